//! Checking files within limits, and several at once.

use std::io::{self, Read};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::error::{Error, Reason};
use super::ledger;
use super::piece::Piece;
use super::proved::Proved;
use super::records::{Kind, Records};
use crate::limits::{Budget, Limits, Meter, limit_builders, with_helpers};

/// Reads a certificate to its end and says what it proves.
///
/// The input may come from a stranger: it is read once, through a buffer, in under 100 MB whatever
/// it holds. A file that needs others, such as one that leans on the board before, is rejected here:
/// give those to a [`Ledger`](super::Ledger).
///
/// # Errors
///
/// [`Error::Rejected`] with the line and the reason at the first fault, or [`Error::Io`] if reading
/// fails.
pub fn check(input: impl Read) -> Result<Proved, Error> {
    Checker::new().check(input)
}

/// Checks certificates within limits. A node is a line of a file.
///
/// ```
/// use perfect_play::taxman::{self, certificate::{Checker, Error}};
///
/// let mut text = Vec::new();
/// taxman::certify(100, &mut text)?;
/// let checker = Checker::new().time_limit(std::time::Duration::from_secs(60));
/// assert_eq!(checker.check(&text[..])?.score(), 3164);
/// assert!(matches!(checker.node_limit(3).check(&text[..]), Err(Error::Stopped { .. })));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Those of [`check`], and [`Error::Stopped`] at a limit.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Checker {
    limits: Limits,
}

impl Checker {
    /// A checker with no limits, on one thread.
    pub fn new() -> Self {
        Self::default()
    }

    limit_builders!(limits: time_limit, node_limit, cancel_with, threads, on_progress);

    /// As [`check`].
    pub fn check(&self, input: impl Read) -> Result<Proved, Error> {
        let meter = Meter::start(&self.limits)?;
        let mut records = Records::new(Box::new(input), Budget::new(&meter));
        let kind @ (Kind::Alone | Kind::Leaning) = records.header()? else {
            return Err(records.reject(Reason::PieceOfJob));
        };
        let piece = Piece::read(&mut records, kind)?;
        ledger::complete(&piece, None, &[]).map_err(|reason| records.reject(reason))
    }

    /// Opens each of `files` and checks it as [`Piece::check`] does, one to a thread, and gives the
    /// results in their order. The limits are for them all. Put the largest first, so that the
    /// threads finish together.
    pub fn check_pieces<F: Sync, R: Read>(
        &self,
        files: &[F],
        open: impl Fn(&F) -> io::Result<R> + Sync,
    ) -> Vec<Result<Piece, Error>> {
        let Ok(meter) = Meter::start(&self.limits) else {
            return files.iter().map(|_| Err(Error::NoClock)).collect();
        };
        let checked: Vec<OnceLock<_>> = files.iter().map(|_| OnceLock::new()).collect();
        let taken = AtomicUsize::new(0);
        let work = |thread: usize| {
            let next = || taken.fetch_add(1, Ordering::Relaxed);
            for index in std::iter::repeat_with(next).take_while(|&index| index < files.len()) {
                checked[index].get_or_init(|| {
                    meter.check()?;
                    Piece::check_within(open(&files[index])?, Budget::of_thread(&meter, thread))
                });
            }
        };
        let threads: usize = self.limits.thread_count().min(files.len());
        with_helpers(threads.saturating_sub(1), work, || work(0));
        Vec::from_iter(checked.into_iter().filter_map(OnceLock::into_inner))
    }
}
