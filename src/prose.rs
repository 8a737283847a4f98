//! Plain text that fits a terminal.

use std::fmt::{self, Display, Write};

const LINE_WIDTH: usize = 80;

/// The space before each column of a table.
const TABLE_GAP: usize = 3;

const LONGEST_UNBROKEN_SUM: usize = 36;

/// Writes `words` with spaces between, breaking the line where it would pass 80 columns. The first
/// line starts with `lead`, and the others with `indent` spaces. The last is not ended.
pub(crate) fn fill(
    out: &mut impl Write,
    lead: &str,
    indent: usize,
    words: impl IntoIterator<Item = impl Display>,
) -> fmt::Result {
    out.write_str(lead)?;
    let (mut column, mut text) = (lead.len(), String::new());
    for word in words {
        text.clear();
        write!(text, "{word}")?;
        if column > 0 && column + 1 + text.len() > LINE_WIDTH {
            write!(out, "\n{:indent$}", "")?;
            column = indent;
        } else if column > 0 {
            out.write_char(' ')?;
            column += 1;
        }
        out.write_str(&text)?;
        column += text.len();
    }
    Ok(())
}

/// Breaks `text` into lines. A `~` is a space that never breaks.
fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ').map(|word| word.replace('~', " ")) {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= width => line.extend([" ", &word]),
            _ => lines.push(word),
        }
    }
    lines
}

/// Writes `text` as a paragraph, without ending its last line.
pub(crate) fn paragraph(out: &mut impl Write, text: &str) -> fmt::Result {
    out.write_str(&wrapped(text, LINE_WIDTH).join("\n"))
}

/// A part of an argument, which a terminal and a page each set at their own width.
#[derive(Debug)]
pub(crate) enum Block {
    Heading(String),
    Paragraph(String),
    /// A paragraph with a label in its margin.
    Step {
        label: String,
        text: String,
    },
    /// Short entries in columns, read across.
    Table(Vec<String>),
}

/// A piece of a line, and the column where it starts.
#[derive(Debug)]
pub(crate) struct Run {
    pub column: usize,
    pub text: String,
}

impl Block {
    pub(crate) fn step(label: &str, text: impl Into<String>) -> Self {
        let (label, text) = (label.into(), text.into());
        Self::Step { label, text }
    }

    /// Sets it within `width` columns.
    pub(crate) fn lines(&self, width: usize) -> Vec<Vec<Run>> {
        let indented = |text: &str, column: usize| -> Vec<Vec<Run>> {
            let lines = wrapped(text, width - column).into_iter();
            lines.map(|text| vec![Run { column, text }]).collect()
        };
        match self {
            Self::Heading(text) | Self::Paragraph(text) => indented(text, 0),
            Self::Step { label, text } => {
                let mut lines = indented(text, label.len() + 1);
                let text = label.clone();
                lines[0].insert(0, Run { column: 0, text });
                lines
            }
            Self::Table(entries) => {
                let tab = TABLE_GAP + entries.iter().map(String::len).max().unwrap_or(0);
                let row = |entries: &[String]| {
                    let cells = (TABLE_GAP..).step_by(tab).zip(entries.iter().cloned());
                    cells.map(|(column, text)| Run { column, text }).collect()
                };
                entries.chunks((width / tab).max(1)).map(row).collect()
            }
        }
    }
}

/// Writes the blocks for a terminal, with a blank line between and the headings underlined.
pub(crate) fn write_blocks(out: &mut impl Write, blocks: &[Block]) -> fmt::Result {
    let mut gap = "";
    for block in blocks {
        for runs in block.lines(LINE_WIDTH) {
            let pad = |line: String, Run { column, text }| format!("{line:column$}{text}");
            write!(out, "{gap}{}", runs.into_iter().fold(String::new(), pad))?;
            gap = "\n";
        }
        match block {
            Block::Heading(text) => write!(out, "\n{}", "-".repeat(text.len()))?,
            _ => gap = "\n\n",
        }
    }
    Ok(())
}

pub(crate) fn joined(items: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(between)
}

/// Such as "4, 6 and 9".
pub(crate) fn and_list(items: &[impl Display]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", joined(rest, ", ")),
        _ => joined(items, ""),
    }
}

/// Such as "1 move" or "3 moves".
pub(crate) fn counted(count: impl Into<u128>, noun: &str) -> String {
    match count.into() {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}

/// Such as "9 + 8 = 17". A single term stands alone.
pub(crate) fn sum(terms: impl ExactSizeIterator<Item = impl Display>, total: u64) -> String {
    if terms.len() == 1 {
        return joined(terms, "");
    }
    let sum = format!("{}~=~{total}", joined(terms, " +~"));
    match sum.len() {
        ..=LONGEST_UNBROKEN_SUM => sum.replace(' ', "~"),
        _ => sum,
    }
}
