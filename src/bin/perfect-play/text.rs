//! Words for people, within 80 columns.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

const LINE_WIDTH: usize = 80;

/// Writes `text` and ends its line. A word longer than a line, as a path may be, stays whole.
pub fn say(out: &mut (impl Write + ?Sized), text: impl Display) -> io::Result<()> {
    let options = textwrap::Options::new(LINE_WIDTH)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    writeln!(out, "{}", textwrap::fill(&text.to_string(), options))
}

/// Writes to standard error. For a script or a log, that is always one line. Unlike `eprintln!`,
/// it does not panic if the stream is closed.
pub fn note(message: impl Display) {
    let _ = match io::stderr().is_terminal() {
        true => say(&mut io::stderr(), message),
        false => writeln!(io::stderr(), "{message}"),
    };
}

pub fn listed(numbers: &[impl ToString]) -> String {
    let numbers: Vec<String> = numbers.iter().map(ToString::to_string).collect();
    numbers.join(", ")
}

/// Such as "part 3" or "parts 1-4,9".
pub fn named(noun: &str, numbers: &[u32]) -> String {
    let plural = if numbers.len() == 1 { "" } else { "s" };
    format!("{noun}{plural} {}", runs(numbers))
}

/// Such as "1-4,9", the form that Slurm takes.
pub fn runs(numbers: &[u32]) -> String {
    let run = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => listed(run),
    };
    let runs = numbers.chunk_by(|a, b| a.checked_add(1) == Some(*b));
    runs.map(run).collect::<Vec<_>>().join(",")
}
