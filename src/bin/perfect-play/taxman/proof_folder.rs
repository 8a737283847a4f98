//! The folder of `table --certificates`, which has an `N.cert` for each board.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use crate::drafts;

/// How much is read at each end of a certificate.
const END_BYTES: u64 = 4096;

pub fn path(folder: &Path, n: u32) -> PathBuf {
    folder.join(format!("{n}.cert"))
}

/// Whether the file of board `n` starts and ends as its certificate would. To check all between
/// could take hours, each time that a run is resumed.
pub fn holds(folder: &Path, n: u32) -> bool {
    let path: PathBuf = path(folder, n);
    path.is_file()
        && ends(&path).is_ok_and(|[head, tail]| {
            let head = head.trim_start_matches('\u{feff}');
            let words: Vec<&str> = head.split_ascii_whitespace().take(6).collect();
            matches!(words[..], ["perfect-play", "taxman", "certificate", _, "cards", cards]
                if cards.parse() == Ok(n))
                && tail.split_ascii_whitespace().next_back() == Some("end")
        })
}

/// Removes the drafts that killed runs left for these boards.
pub fn sweep(folder: &Path, boards: &RangeInclusive<u32>) {
    let board = |name: &str| name.strip_suffix(".cert")?.parse::<u32>().ok();
    drafts::sweep(folder, |name| {
        board(name).is_some_and(|n| boards.contains(&n))
    });
}

fn ends(path: &Path) -> io::Result<[String; 2]> {
    let mut file = File::open(path)?;
    let last: u64 = file.metadata()?.len().saturating_sub(END_BYTES);
    let mut text_from = |start: u64| -> io::Result<String> {
        file.seek(SeekFrom::Start(start))?;
        io::read_to_string((&file).take(END_BYTES))
    };
    Ok([text_from(0)?, text_from(last)?])
}
