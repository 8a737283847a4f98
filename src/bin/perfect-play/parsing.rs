//! Reading the command, and saying in one line what is wrong with it.

use clap::Parser;
use clap::error::ErrorKind;

use crate::args::Command;
use crate::failure::Failure;

/// The command asked for. A request for help or the version is answered here, and exits.
pub fn parse() -> Result<Command, Failure> {
    Command::try_parse().map_err(|error| match error.kind() {
        ErrorKind::DisplayHelp
        | ErrorKind::DisplayVersion
        | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => error.exit(),
        ErrorKind::UnknownArgument => {
            let cause = negative_argument().or_else(spaced_picks);
            Failure::BadInput(cause.unwrap_or_else(|| one_line(&error.to_string())))
        }
        _ => Failure::BadInput(one_line(&error.to_string())),
    })
}

/// To clap, `-3`, `-3..9` and `-7,8,17` are unknown flags.
fn negative_argument() -> Option<String> {
    std::env::args_os().find_map(|argument| {
        let rest = argument.to_str()?.strip_prefix('-')?;
        let digits = rest.split(|c: char| !c.is_ascii_digit()).next()?;
        (!digits.is_empty()).then(|| format!("-{digits} is negative"))
    })
}

/// In `--after 11 9`, clap takes only the 11.
fn spaced_picks() -> Option<String> {
    let arguments = std::env::args_os().map(|argument| argument.to_string_lossy().into_owned());
    let after = arguments.skip_while(|argument| argument != "--after");
    let pick = |word: String| word.trim_end_matches(',').parse().ok();
    let picks: Vec<u32> = after.skip(1).map_while(pick).collect();
    let together = crate::text::listed(&picks).replace(' ', "");
    (picks.len() > 1)
        .then(|| format!("--after takes its picks as one word: write --after {together}"))
}

/// The cause and any spelling tip from one of clap's messages, without the usage that follows.
fn one_line(message: &str) -> String {
    let message = message.strip_prefix("error: ").unwrap_or(message);
    let mut paragraphs = message.split("\n\n").map(|paragraph| {
        let lines: Vec<&str> = paragraph.lines().map(str::trim).collect();
        lines.join(" ")
    });
    let cause = paragraphs.next().unwrap_or_default();
    match paragraphs.find(|paragraph| paragraph.contains("similar")) {
        Some(tip) => format!("{cause}; {tip}"),
        None => cause,
    }
}
