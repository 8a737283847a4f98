//! `--svg`.

use std::path::Path;

use crate::failure::Failure;
use crate::replacement::{Replacement, is_dash};

/// A file that is known to be writable before any long search for what goes in it.
pub struct Picture<'a> {
    path: &'a Path,
    file: Replacement,
}

impl<'a> Picture<'a> {
    pub fn begin(path: &'a Path) -> Result<Self, Failure> {
        let file = Replacement::begin(path).map_err(|error| Failure::file(path, error))?;
        Ok(Self { path, file })
    }

    pub fn save(mut self, svg: &str) -> Result<(), Failure> {
        let written = self.file.writer().write_all(svg.as_bytes());
        let saved = written.and_then(|()| self.file.commit());
        saved.map_err(|error| match is_dash(self.path) {
            true => Failure::Output(error),
            false => Failure::file(self.path, error),
        })
    }
}
