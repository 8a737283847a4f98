//! Putting files on disk, where the file system can. The command compiles this file too.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;

/// The system's codes for "unsupported" that have no [`ErrorKind`].
const UNSUPPORTED: &[i32] = if cfg!(target_vendor = "apple") {
    &[25, 45] // ENOTTY, ENOTSUP
} else if cfg!(windows) {
    &[1, 50] // ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED
} else {
    &[]
};

/// Passes over a call that the file system does not offer, as a network share may not offer a sync.
pub(crate) fn where_supported(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| match error.kind() {
        ErrorKind::Unsupported | ErrorKind::InvalidInput => Ok(()),
        _ if (error.raw_os_error()).is_some_and(|code| UNSUPPORTED.contains(&code)) => Ok(()),
        _ => Err(error),
    })
}

/// Puts a new name on disk. Only some systems can open a folder.
pub(crate) fn sync_folder_of(path: &Path) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    File::open(path.with_file_name(".")).map_or(Ok(()), |folder| where_supported(folder.sync_all()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_call_that_is_not_offered_is_passed_over() {
        let is_passed_over = |error: io::Error| where_supported(Err(error)).is_ok();
        assert!(is_passed_over(ErrorKind::Unsupported.into()));
        assert!(is_passed_over(ErrorKind::InvalidInput.into()));
        assert!(!is_passed_over(ErrorKind::StorageFull.into()));
        let is_apple = cfg!(target_vendor = "apple");
        assert_eq!(is_passed_over(io::Error::from_raw_os_error(45)), is_apple);
    }
}
