//! Keeping a second run off a table.
//!
//! On Windows and SMB a lock also keeps readers out, so it is taken on a file beside the table.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use fs4::{FileExt, TryLockError};

/// Held until it is dropped, or the run is killed.
pub struct TableLock {
    _locked: File,
    /// The file that was made for it.
    path: Option<PathBuf>,
}

impl TableLock {
    /// `None` if another run has it. Where the file system has no locks, every run gets one.
    pub fn take(table: &Path) -> io::Result<Option<Self>> {
        let mut name = fs::canonicalize(table)?.into_os_string();
        name.push(".perfect-play-lock");
        let beside = File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(&name);
        let (file, path) = match beside {
            Ok(file) => (file, Some(name.into())),
            // A table may be writable in a folder that is not.
            Err(_) => (File::open(table)?, None),
        };
        Ok(match FileExt::try_lock(&file) {
            Err(TryLockError::WouldBlock) => None,
            _ => Some(Self {
                _locked: file,
                path,
            }),
        })
    }
}

impl Drop for TableLock {
    fn drop(&mut self) {
        let _ = self.path.as_ref().map(fs::remove_file);
    }
}
