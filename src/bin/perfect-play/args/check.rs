//! The arguments of `taxman check`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::threads::Threads;
use crate::input;

#[derive(Args)]
pub struct CheckArgs {
    /// Certificates, results of parts, folders of either, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,

    /// Also hold each "n score" line of FILE against what is proved
    #[arg(long, value_name = "FILE")]
    pub table: Option<PathBuf>,

    /// Stop after this long (10s, 2m, 500ms) with what is proved so far
    #[arg(long, value_parser = input::duration)]
    pub time: Option<Duration>,

    #[command(flatten)]
    pub threads: Threads,

    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}
