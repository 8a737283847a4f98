//! Writing a file so that it appears whole and on disk, or not at all.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use super::{Checksum, VERSION};
use crate::disk::{sync_folder_of, where_supported};
use crate::taxman::rules::{Error, Position};
use crate::taxman::solver::writer;

/// A file under a name of its own, which is deleted unless it is sealed.
pub(crate) struct Draft {
    file: BufWriter<File>,
    path: PathBuf,
    sum: Checksum,
}

impl Draft {
    /// Starts a file in `folder`.
    pub(crate) fn new(folder: &Path) -> Result<Self, Error> {
        // Workers on different machines can have the same process number.
        let path = folder.join(format!("{:016x}.partial", RandomState::new().hash_one(())));
        let file = File::create_new(&path).map_err(|error| Error::file(folder, &error))?;
        Ok(Self {
            file: BufWriter::new(file),
            path,
            sum: Checksum::EMPTY,
        })
    }

    /// Removes the drafts that a killed run left in `folder`, where no other run may be writing.
    pub(crate) fn remove_all(folder: &Path) {
        let is_ours = |stem: &str| stem.len() == 16 && u64::from_str_radix(stem, 16).is_ok();
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let name = entry.file_name();
            if (name.to_string_lossy().strip_suffix(".partial")).is_some_and(is_ours) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }

    /// Starts a file with its kind and its game.
    pub(crate) fn of_kind(folder: &Path, kind: &str, game: &Position) -> Result<Self, Error> {
        let mut draft = Self::new(folder)?;
        draft.write(&writer::head(kind, VERSION, game))?;
        Ok(draft)
    }

    pub(crate) fn write(&mut self, text: &[u8]) -> Result<(), Error> {
        self.sum = self.sum.and(text);
        (self.file.write_all(text)).map_err(|error| Error::file(&self.path, &error))
    }

    pub(crate) fn line(&mut self, line: impl std::fmt::Display) -> Result<(), Error> {
        self.write(format!("{line}\n").as_bytes())
    }

    /// Adds the last two lines, and returns the checksum.
    pub(crate) fn end(&mut self) -> Result<u64, Error> {
        self.line("end")?;
        let sum = self.sum.0;
        self.line(format_args!("checksum {sum}"))?;
        Ok(sum)
    }

    /// Puts the file in place of `target`.
    pub(crate) fn commit(mut self, target: &Path) -> Result<(), Error> {
        (self.file.flush())
            .and_then(|()| where_supported(self.file.get_ref().sync_all()))
            .and_then(|()| fs::rename(&self.path, target))
            .and_then(|()| sync_folder_of(target))
            .map_err(|error| Error::file(target, &error))
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

pub(crate) fn make_folder(folder: &Path) -> Result<(), Error> {
    if folder.is_dir() {
        return Ok(());
    }
    (fs::create_dir_all(folder).and_then(|()| sync_folder_of(folder)))
        .map_err(|error| Error::file(folder, &error))
}
