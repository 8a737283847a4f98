//! Naming drafts, and removing those that a killed run left.
//!
//! A draft of `NAME` is `NAME.perfect-play-RANDOM.partial`, and is locked while its run lives. Some
//! shared disks keep locks within each machine, so a run removes only drafts of its own targets.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use fs4::FileExt;
use tempfile::{Builder, NamedTempFile, TempDir};

const MARK: &str = ".perfect-play-";
const SUFFIX: &str = ".partial";

/// Of a target's name, so that its draft's is not too long.
const MOST_CHARACTERS: usize = 50;

pub fn folder_of(path: &Path) -> PathBuf {
    path.with_file_name(".")
}

/// A draft beside `target`, which goes when it is dropped.
pub fn create(target: &Path) -> io::Result<NamedTempFile> {
    let create_locked = |path: &Path| {
        let file = File::create_new(path)?;
        // Where there are no locks, nobody takes the draft for abandoned.
        let _ = FileExt::lock(&file);
        match path.exists() {
            true => Ok(file),
            // A rival removed it before the lock. This error asks for another name.
            false => Err(io::ErrorKind::AlreadyExists.into()),
        }
    };
    let (prefix, folder) = (short_name(target) + MARK, folder_of(target));
    (Builder::new().prefix(&prefix).suffix(SUFFIX)).make_in(folder, create_locked)
}

/// A folder beside `draft`, which goes when it is dropped.
pub fn scratch(draft: &Path) -> io::Result<TempDir> {
    let folder: PathBuf = scratch_path(draft);
    let name = folder.file_name().unwrap_or_default();
    (Builder::new().prefix(name).rand_bytes(0)).tempdir_in(folder_of(draft))
}

/// Removes the abandoned drafts of `target`.
pub fn sweep_for(target: &Path) {
    let ours: String = short_name(target);
    sweep(&folder_of(target), |name| name == ours);
}

/// Removes the abandoned drafts in `folder` of the files whose names pass `is_target`.
pub fn sweep(folder: &Path, is_target: impl Fn(&str) -> bool) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if target_of(&entry.file_name().to_string_lossy()).is_some_and(&is_target)
            && let Ok(draft) = File::options().read(true).write(true).open(entry.path())
            && FileExt::try_lock(&draft).is_ok()
        {
            let _ = fs::remove_dir_all(scratch_path(&entry.path()));
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn target_of(draft: &str) -> Option<&str> {
    Some(draft.strip_suffix(SUFFIX)?.rsplit_once(MARK)?.0)
}

fn scratch_path(draft: &Path) -> PathBuf {
    draft.with_extension("work.partial")
}

fn short_name(target: &Path) -> String {
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    name.chars().take(MOST_CHARACTERS).collect()
}
