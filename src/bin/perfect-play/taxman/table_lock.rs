//! Keeping a second run off a table.
//!
//! A lock on the table holds for every name and user. But on Windows and SMB it also keeps readers
//! out, so there only the lock on a file beside the table is kept.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use fs4::{FileExt, TryLockError};

/// The file beside the table. Both locks go once it and the table are closed, as by a kill.
pub struct TableLock(Option<(File, PathBuf)>);

impl TableLock {
    /// `None` if another run has it. Where the file system has no locks, every run gets one.
    pub fn take(path: &Path, table: &File) -> io::Result<Option<Self>> {
        let is_taken =
            |file: &File| matches!(FileExt::try_lock(file), Err(TryLockError::WouldBlock));
        let mut name = fs::canonicalize(path)?.into_os_string();
        name.push(".perfect-play-lock");
        let name = PathBuf::from(name);
        // It may be another user's, and a table may be writable in a folder that is not.
        let beside = File::create_new(&name).or_else(|_| File::open(&name)).ok();
        // A run that was ending may have removed it since it was opened.
        if (beside.as_ref()).is_some_and(|file| is_taken(file) || !name.exists()) {
            return Ok(None);
        }
        let lock = Self(beside.map(|file| (file, name)));
        if is_taken(table) {
            return Ok(None);
        }
        let try_to_read = || File::open(path)?.read(&mut [0]);
        if lock.0.is_some() && (cfg!(windows) || try_to_read().is_err()) {
            let _ = FileExt::unlock(table);
        }
        Ok(Some(lock))
    }
}

impl Drop for TableLock {
    fn drop(&mut self) {
        let _ = self.0.as_ref().map(|(_, name)| fs::remove_file(name));
    }
}
