//! The progress bar.

use std::fmt;
use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

const BAR_WIDTH: usize = 20;

/// What a bar's length stands for.
#[derive(Clone, Copy)]
pub enum Extent {
    Unknown,
    Time(Duration),
    Boards(u32),
    Bytes(u64),
}

/// Hidden unless standard error is a terminal, and cleared when dropped.
pub fn bar(extent: Extent) -> ProgressBar {
    if !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let draw_share = move |state: &ProgressState, out: &mut dyn fmt::Write| {
        let share = match extent {
            Extent::Unknown => return,
            Extent::Time(time) => state.elapsed().div_duration_f64(time),
            Extent::Boards(count) => state.pos() as f64 / f64::from(count),
            Extent::Bytes(count) => state.pos() as f64 / count as f64,
        };
        let filled = "#".repeat((share.min(1.0) * BAR_WIDTH as f64) as usize);
        let _ = write!(out, "[{filled:-<BAR_WIDTH$}] ");
    };
    let style = ProgressStyle::with_template("{spinner} {share}{elapsed_precise} {wide_msg}")
        .expect("the template is well formed")
        .with_key("share", draw_share);
    let bar = ProgressBar::new_spinner()
        .with_style(style)
        .with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
}
