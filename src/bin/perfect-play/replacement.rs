//! Writing a file so that its old contents survive until the new ones are whole and on disk.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempDir};

use crate::disk::{sync_folder_of, where_supported};
use crate::drafts::{self, folder_of};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

pub enum Replacement {
    /// A draft beside the target, which is deleted unless it is committed.
    Draft {
        draft: NamedTempFile,
        target: PathBuf,
    },
    /// A pipe, a device or a file that is open already, which can only be added to.
    Stream(Box<dyn Write>),
}

pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether saving to one of these would replace the other.
pub fn is_same_target(a: &Path, b: &Path) -> bool {
    let target = |path: &Path| {
        let path = follow_links(path).ok()??;
        let folder = fs::canonicalize(folder_of(&path)).ok()?;
        Some(folder.join(path.file_name()?))
    };
    a == b || target(a).is_some_and(|target_of_a| Some(target_of_a) == target(b))
}

/// Where a result goes: to `out`, or to standard error if one of the `files` has standard output to itself.
pub fn beside<'a>(files: &[Option<&Path>], out: &'a mut dyn Write) -> Box<dyn Write + 'a> {
    match files.iter().flatten().any(|path| is_dash(path)) {
        true => Box::new(io::BufWriter::new(io::stderr())),
        false => Box::new(out),
    }
}

impl Replacement {
    /// Also removes what killed runs left of the same file.
    pub fn begin(path: &Path) -> io::Result<Self> {
        if let Ok(Some(target)) = follow_links(path) {
            drafts::sweep_for(&target);
        }
        Self::begin_unswept(path)
    }

    /// For one of many files in a folder, which the caller sweeps once.
    pub fn begin_unswept(path: &Path) -> io::Result<Self> {
        if is_dash(path) || is_open_as(path, io::stdout()) {
            return Ok(Self::Stream(Box::new(io::stdout())));
        }
        if is_open_as(path, io::stderr()) {
            return Ok(Self::Stream(Box::new(io::stderr())));
        }
        let old = fs::metadata(path).ok();
        let target = follow_links(path)?.filter(|_| old.as_ref().is_none_or(fs::Metadata::is_file));
        let Some(target) = target else {
            let stream = File::options().append(true).open(path)?;
            return Ok(Self::Stream(Box::new(stream)));
        };
        if target.file_name().is_none() || path.to_string_lossy().ends_with(std::path::is_separator)
        {
            return Err(io::Error::other("this is not the name of a file"));
        }
        if let Some(old) = &old {
            refuse_read_only(old)?;
            File::options().write(true).open(&target)?;
        }
        let draft = drafts::create(&target)?;
        if let Some(old) = old {
            where_supported(draft.as_file().set_permissions(old.permissions()))?;
        }
        Ok(Self::Draft { draft, target })
    }

    /// A folder on the target's disk, which goes when it is dropped.
    pub fn scratch(&self) -> io::Result<Option<TempDir>> {
        match self {
            Self::Draft { draft, .. } => drafts::scratch(draft.path()).map(Some),
            Self::Stream(_) => Ok(None),
        }
    }

    pub fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Draft { draft, .. } => draft.as_file_mut(),
            Self::Stream(stream) => stream,
        }
    }

    pub fn commit(self) -> io::Result<()> {
        match self {
            Self::Draft { draft, target } => {
                where_supported(draft.as_file().sync_all())?;
                draft.persist(&target)?;
                sync_folder_of(&target)
            }
            Self::Stream(mut stream) => stream.flush(),
        }
    }
}

/// The superuser may write to any file, but the mark still says what its owner wants.
pub fn refuse_read_only(file: &fs::Metadata) -> io::Result<()> {
    if file.permissions().readonly() {
        return Err(io::Error::other("left untouched, as it is read-only"));
    }
    Ok(())
}

/// Where a chain of links ends, even if nothing is there. `None` at an open file, as `/dev/fd/3`.
fn follow_links(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let folder = fs::canonicalize(folder_of(&path))?;
        if folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev")) {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(link) => path = folder.join(link),
            Err(_) => return Ok(Some(path)),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// Whether `path` is the very file that `stream` writes to.
#[cfg(unix)]
fn is_open_as(path: &Path, stream: impl std::os::fd::AsFd) -> bool {
    use std::os::unix::fs::MetadataExt;

    let identity = |file: io::Result<fs::Metadata>| file.ok().map(|file| (file.dev(), file.ino()));
    let open = (stream.as_fd().try_clone_to_owned()).and_then(|open| File::from(open).metadata());
    identity(open).is_some_and(|open| Some(open) == identity(fs::metadata(path)))
}

#[cfg(not(unix))]
fn is_open_as(_: &Path, _: impl Write) -> bool {
    false
}
