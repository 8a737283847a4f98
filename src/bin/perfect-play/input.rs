//! Numbers, lists, ranges and times, as people type them. Each error names its cause.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

const MOST_THREADS: usize = 256;

pub fn number<T: FromStr>(text: &str) -> Result<T, String> {
    let text = text.trim();
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
    text.parse().map_err(|_| match text.strip_prefix('-') {
        Some(rest) if is_digits(rest) => format!("{text} is negative"),
        _ if is_digits(text) => format!("{text} is too large"),
        _ if text.is_empty() => "a number is missing".into(),
        _ => format!("'{}' is not a whole number in digits", text.escape_debug()),
    })
}

/// Numbers between spaces or commas, in brackets or not.
pub fn list<T: FromStr>(text: &str) -> Result<Vec<T>, String> {
    let words = unbracketed(text).split_whitespace();
    let words: Vec<&str> = words.map(|word| word.trim_end_matches(',')).collect();
    let ambiguous = words.iter().find(|word| is_in_thousands(word));
    if let Some(word) = ambiguous.filter(|_| words.len() > 1) {
        let (one, several) = (word.replace(',', ""), word.replace(',', " "));
        return Err(format!(
            "{word} is ambiguous: write {one} for one number, or {several} for several"
        ));
    }
    list_at_every_comma(text)
}

/// As [`list`], where the count of numbers shows that no comma marks thousands.
pub fn list_at_every_comma<T: FromStr>(text: &str) -> Result<Vec<T>, String> {
    let mut numbers = Vec::new();
    for between_commas in unbracketed(text).trim().split_terminator(',') {
        if between_commas.trim().is_empty() {
            return Err("a number is missing before a comma".into());
        }
        for word in between_commas.split_whitespace() {
            numbers.push(number(word)?);
        }
    }
    Ok(numbers)
}

/// The three boxes that `command` needs.
pub fn three_boxes(words: &[String], command: &str) -> Result<(u64, u64, u64), String> {
    match list(&words.join(" "))?[..] {
        [a, b, c] => Ok((a, b, c)),
        ref other => Err(format!("{command} needs three boxes, not {}", other.len())),
    }
}

fn unbracketed(text: &str) -> &str {
    let text = text.trim();
    let inside = |open, close| text.strip_prefix(open)?.strip_suffix(close);
    inside('(', ')').or(inside('[', ']')).unwrap_or(text)
}

/// Whether `word` reads as one number with commas between its thousands.
fn is_in_thousands(word: &str) -> bool {
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let is_thousand = |group: &str| group.len() == 3 && is_digits(group);
    word.split_once(',').is_some_and(|(first, rest)| {
        (1..=3).contains(&first.len()) && is_digits(first) && rest.split(',').all(is_thousand)
    })
}

/// Both ends are included, whichever way it is written. A lone number is a range of one.
pub fn range(text: &str) -> Result<RangeInclusive<u32>, String> {
    let text = text.trim();
    let at_dash = || {
        // A dash at the very start is a minus sign.
        let (dash, _) = text.match_indices('-').find(|&(at, _)| at > 0)?;
        Some((&text[..dash], &text[dash + 1..]))
    };
    let ends = text.split_once("..=").or(text.split_once(".."));
    let (first, last) = ends.or_else(at_dash).unwrap_or((text, text));
    let (first, last) = (number(first)?, number(last)?);
    if first > last {
        return Err(format!("the range runs backwards; write {last}..{first}"));
    }
    Ok(first..=last)
}

/// A number, which may have a fraction, and a unit, which is seconds if left out.
pub fn duration(text: &str) -> Result<Duration, String> {
    let text = text.trim();
    if text.starts_with('-') {
        return Err("a time cannot be negative".into());
    }
    let unit = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let seconds_each = match unit.trim().to_ascii_lowercase().as_str() {
        "ms" => Some(0.001),
        "" | "s" | "sec" => Some(1.0),
        "m" | "min" => Some(60.0),
        "h" => Some(3600.0),
        _ => None,
    };
    let count = text[..text.len() - unit.len()].parse::<f64>();
    let (Ok(count), Some(seconds_each)) = (count, seconds_each) else {
        return Err("a time is a number and one unit, such as 500ms, 10s, 2m or 1.5h".into());
    };
    Duration::try_from_secs_f64(count * seconds_each).map_err(|_| "the time is too large".into())
}

pub fn threads(text: &str) -> Result<usize, String> {
    match number(text)? {
        count @ 1..=MOST_THREADS => Ok(count),
        _ => Err(format!(
            "the number of threads must be from 1 to {MOST_THREADS}"
        )),
    }
}
