//! The arguments of the `taxman` commands.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Subcommand};

use super::threads::Threads;
use crate::input;

#[derive(Subcommand)]
pub enum TaxmanCommand {
    /// Find the best game, and prove that none scores more
    #[command(after_help = "\
Examples:
  perfect-play taxman solve 100
  perfect-play taxman solve 12 --after 11,9 --json
  perfect-play taxman solve 5000 --time 10s
  perfect-play taxman solve 500 --certificate 500.cert
  perfect-play taxman solve 425 --all
  perfect-play taxman solve 24 --svg handout.svg

Ctrl-C prints the best game so far.")]
    Solve(SolveArgs),

    /// Print the best score for each of a run of boards, as "n score" lines
    #[command(after_help = "\
Examples:
  perfect-play taxman table 1..100
  perfect-play taxman table 1..1300 --out scores.txt --certificates proofs")]
    Table(TableArgs),

    /// Say in plain words why no game beats the best one
    #[command(after_help = "\
Examples:
  perfect-play taxman explain 12
  perfect-play taxman explain 24 --svg handout.svg")]
    Explain(ExplainArgs),

    /// Say what each of someone's picks cost, and what was better
    #[command(after_help = "\
Example:
  perfect-play taxman review 12 10,8,12")]
    Review(ReviewArgs),

    /// Set three simple strategies beside the optimum and the three bounds
    #[command(after_help = "\
Examples:
  perfect-play taxman compare 48
  perfect-play taxman compare 5000 --time 10s")]
    Compare(CompareArgs),

    /// Check certificates, or a job's proofs; exit 1 if any is rejected
    #[command(after_help = "\
Examples:
  perfect-play taxman check 500.cert
  gunzip -c 500.cert.gz | perfect-play taxman check -
  perfect-play taxman check proofs --table scores.txt")]
    Check(CheckArgs),

    /// Cut the proof for one board into parts, for many machines
    #[command(after_help = "\
Example:
  perfect-play taxman split 2288 --parts 64 --dir job
  perfect-play taxman work job
  perfect-play taxman merge job --certificate 2288.cert")]
    Split(SplitArgs),

    /// Do one part of a job, or any that are left
    #[command(after_help = "\
Examples:
  perfect-play taxman work job
  perfect-play taxman work job --part 7 --threads 1 --time 4h

Stopped work is saved, and the same command carries it on.")]
    Work(WorkArgs),

    /// Give the result of a job; exit 3 if a part is undone
    #[command(after_help = "\
Examples:
  perfect-play taxman merge job
  perfect-play taxman merge job --certificate 2288.cert --json")]
    Merge(MergeArgs),

    /// Play in the terminal, with hints and undo
    #[command(after_help = "\
Example:
  perfect-play taxman play 12")]
    Play(BoardArgs),
}

#[derive(Args)]
pub struct BoardArgs {
    /// The number of cards
    #[arg(value_parser = input::number::<u32>)]
    pub n: u32,

    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct ExplainArgs {
    #[command(flatten)]
    pub board: BoardArgs,

    /// Also draw the cards, the game and the proof on a page; - is standard output
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
}

#[derive(Args)]
pub struct ReviewArgs {
    /// The number of cards
    #[arg(value_parser = input::number::<u32>)]
    pub n: u32,

    /// The picks in playing order, such as 10,8,12; the game need not be over
    #[arg(required = true)]
    pub picks: Vec<String>,

    /// Stop after this long (10s, 2m, 500ms) with the picks judged so far
    #[arg(long, value_parser = input::duration)]
    pub time: Option<Duration>,

    #[command(flatten)]
    pub threads: Threads,

    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct CompareArgs {
    /// The number of cards
    #[arg(value_parser = input::number::<u32>)]
    pub n: u32,

    /// Stop the search after this long (10s, 2m, 500ms) with the best game found
    #[arg(long, value_parser = input::duration)]
    pub time: Option<Duration>,

    #[command(flatten)]
    pub threads: Threads,

    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct SolveArgs {
    /// The number of cards
    #[arg(value_parser = input::number::<u32>)]
    pub n: u32,

    /// Start from the position after these picks, such as 11,9
    #[arg(long, value_name = "PICKS")]
    pub after: Option<String>,

    /// Stop after this long (10s, 2m, 500ms) with the best game found and a proved bound
    #[arg(long, value_parser = input::duration)]
    pub time: Option<Duration>,

    #[command(flatten)]
    pub threads: Threads,

    /// List every optimal set of picks; with --json, one a line
    #[arg(long, conflicts_with = "certificate")]
    pub all: bool,

    /// Draw the game as a handout; - is standard output
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,

    /// Save a proof that `taxman check` can verify; - is standard output
    #[arg(long, value_name = "FILE")]
    pub certificate: Option<PathBuf>,

    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct TableArgs {
    /// The boards, both ends included: 1..100, 1..=100 or 1-100
    #[arg(value_name = "FIRST..LAST", value_parser = input::range)]
    pub boards: RangeInclusive<u32>,

    #[command(flatten)]
    pub threads: Threads,

    /// Save each line to FILE as it is proved, carrying on from the lines already there
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,

    /// Save a proof of each board as DIR/N.cert, leaning on the board before
    #[arg(long, value_name = "DIR")]
    pub certificates: Option<PathBuf>,

    /// Stop the whole run after this long (10s, 2m, 500ms)
    #[arg(long, value_parser = input::duration)]
    pub time: Option<Duration>,

    /// Print each board as a line of JSON, with its picks
    #[arg(long)]
    pub json: bool,
}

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

#[derive(Args)]
pub struct SplitArgs {
    /// The number of cards
    #[arg(value_parser = input::number::<u32>)]
    pub n: u32,

    /// How many parts to make; they are numbered from 1
    #[arg(long, value_name = "K", value_parser = input::number::<u32>)]
    pub parts: u32,

    /// The folder that the workers will share
    #[arg(long)]
    pub dir: PathBuf,

    /// Look for a good game for at most this long
    #[arg(long, value_parser = input::duration, default_value = "1m")]
    pub time: Duration,

    /// Keep no proofs: faster and far smaller, but nothing can be checked
    #[arg(long)]
    pub no_proofs: bool,

    #[command(flatten)]
    pub threads: Threads,

    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct WorkArgs {
    /// The job's folder
    pub dir: PathBuf,

    /// Do only this part
    #[arg(long, value_name = "I", value_parser = input::number::<u32>)]
    pub part: Option<u32>,

    /// Save the work and stop after this long (10s, 2m, 500ms)
    #[arg(long, value_parser = input::duration)]
    pub time: Option<Duration>,

    #[command(flatten)]
    pub threads: Threads,

    /// Print a line of JSON for each part that is done
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct MergeArgs {
    /// The job's folder
    pub dir: PathBuf,

    /// Save one proof of the whole board; - is standard output
    #[arg(long, value_name = "FILE")]
    pub certificate: Option<PathBuf>,

    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}
