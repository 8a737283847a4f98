//! The `perfect-play` command: parses its arguments, calls the library and prints.

mod args;
mod boxes;
#[path = "../../disk.rs"]
mod disk;
mod drafts;
mod failure;
mod input;
mod parsing;
mod picture;
mod play;
mod progress;
mod replacement;
mod signals;
mod taxman;
mod text;

use std::io::{self, Write};
use std::process::ExitCode;

use args::{BoxesCommand, Command, TaxmanCommand};
use failure::Failure;
use text::note;

fn main() -> ExitCode {
    match parsing::parse().and_then(run) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            note(&failure);
            ExitCode::from(failure.exit_code())
        }
    }
}

fn run(command: Command) -> Result<(), Failure> {
    let out = &mut io::BufWriter::new(io::stdout());
    let result = match command {
        Command::Taxman(TaxmanCommand::Solve(args)) => taxman::solve(&args, out),
        Command::Taxman(TaxmanCommand::Table(args)) => taxman::table(&args, out),
        Command::Taxman(TaxmanCommand::Explain(args)) => taxman::explain(&args, out),
        Command::Taxman(TaxmanCommand::Review(args)) => taxman::review(&args, out),
        Command::Taxman(TaxmanCommand::Compare(args)) => taxman::compare(&args, out),
        Command::Taxman(TaxmanCommand::Check(args)) => taxman::check(&args, out),
        Command::Taxman(TaxmanCommand::Split(args)) => taxman::split(&args, out),
        Command::Taxman(TaxmanCommand::Work(args)) => taxman::work(&args, out),
        Command::Taxman(TaxmanCommand::Merge(args)) => taxman::merge(&args, out),
        Command::Taxman(TaxmanCommand::Play(args)) => play::taxman(&args, out),
        Command::Boxes(BoxesCommand::Solve(args)) => boxes::solve(&args, out),
        Command::Boxes(BoxesCommand::Check(args)) => boxes::check(&args, out),
        Command::Boxes(BoxesCommand::Explain(args)) => boxes::explain(&args, out),
        Command::Boxes(BoxesCommand::Play(args)) => play::boxes(&args, out),
    };
    result.and(out.flush().map_err(Failure::Output))
}
