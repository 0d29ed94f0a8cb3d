//! Writes files whole or not at all. Only a replacement writes over another.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

type Contents<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// Writes `path`, which must not exist.
pub fn create(path: &Path, contents: &str) -> io::Result<()> {
    let draft = draft(folder_of(path), &|out| out.write_all(contents.as_bytes()))?;
    draft.persist_noclobber(path).map(drop).map_err(|failed| failed.error)
}

/// Writes `path`, whether it exists or not.
pub fn replace(path: &Path, contents: &str) -> io::Result<()> {
    Replacement::of(path, contents.as_bytes())?.make()
}

/// A file's new contents, ready beside it. Dropped, it leaves the file as it was.
pub struct Replacement {
    draft: NamedTempFile,
    path: PathBuf,
}

impl Replacement {
    /// A link stays a link, and the file keeps its permissions.
    pub fn of(path: &Path, contents: &[u8]) -> io::Result<Self> {
        let path = path.canonicalize().unwrap_or(path.into());
        let draft = draft(folder_of(&path), &|out| out.write_all(contents))?;
        if let Ok(permissions) = path.metadata().map(|old| old.permissions()) {
            if permissions.readonly() {
                return Err(io::Error::other("it is read-only"));
            }
            draft.as_file().set_permissions(permissions)?;
        }
        Ok(Self { draft, path })
    }

    pub fn make(self) -> io::Result<()> {
        self.draft.persist(self.path).map(drop).map_err(|failed| failed.error)
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Writes `stem.extension` in a folder or, if that is taken, `stem-2.extension` and so on.
pub fn create_numbered(
    folder: &Path,
    stem: &str,
    extension: &str,
    write: Contents,
) -> io::Result<PathBuf> {
    let (mut draft, mut number) = (draft(folder, write)?, 1);
    loop {
        let suffix = if number == 1 { String::new() } else { format!("-{number}") };
        let path = folder.join(format!("{stem}{suffix}.{extension}"));
        match draft.persist_noclobber(&path) {
            Ok(_) => return Ok(path),
            Err(failed) if failed.error.kind() == ErrorKind::AlreadyExists => draft = failed.file,
            Err(failed) => return Err(failed.error),
        }
        number += 1;
    }
}

fn draft(folder: &Path, write: Contents) -> io::Result<NamedTempFile> {
    // Opened as any other file is, so that it gets the usual permissions.
    let draft = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    let mut out = BufWriter::new(draft.as_file());
    write(&mut out)?;
    out.into_inner()?.sync_all()?;
    Ok(draft)
}
