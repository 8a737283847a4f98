//! The commands, their arguments and their help.

mod boxes;
mod taxman;
mod threads;

use std::time::Duration;

use clap::Parser;
use perfect_play::Limits;

pub use boxes::*;
pub use taxman::*;
pub use threads::Threads;

/// Solves games exactly and proves its answers
#[derive(Parser)]
#[command(
    name = "perfect-play",
    version,
    max_term_width = 80,
    after_help = "\
Examples:
  perfect-play taxman solve 100
  perfect-play taxman explain 12
  perfect-play taxman play 12
  perfect-play boxes solve 7 8 17"
)]
pub enum Command {
    /// Tax Man: pick from the cards 1 to N, and pay each pick's divisors as tax
    #[command(
        subcommand,
        after_help = "\
Examples:
  perfect-play taxman solve 500 --certificate 500.cert
  perfect-play taxman check 500.cert
  perfect-play taxman table 1..100"
    )]
    Taxman(TaxmanCommand),

    /// The chocolate boxes: empty one box and refill it from another, until someone cannot
    #[command(
        subcommand,
        after_help = "\
Examples:
  perfect-play boxes solve 7 8 17
  perfect-play boxes explain --total 32
  perfect-play boxes play 7 8 17"
    )]
    Boxes(BoxesCommand),
}

/// The limits that `--time` sets.
pub fn limits(time: Option<Duration>) -> Limits {
    time.map_or(Limits::new(), |time| Limits::new().time_limit(time))
}
