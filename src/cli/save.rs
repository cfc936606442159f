//! The file behind `play --save`.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// No saved game comes near this size.
const MAX_FILE_BYTES: u64 = 1 << 20;

#[derive(Debug)]
pub(super) struct SaveFile {
    path: PathBuf,
    /// What the file held when it was last read or written.
    content: String,
}

impl SaveFile {
    /// Reads the file. One that does not exist yet is empty.
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        Ok(Self { content: read(&path)?, path })
    }

    pub(super) fn content(&self) -> &str {
        &self.content
    }

    /// Replaces the file, unless something else has written to it.
    pub(super) fn replace(&mut self, content: String) -> io::Result<()> {
        let on_disk = read(&self.path)?;
        if on_disk != self.content && !on_disk.is_empty() {
            return Err(io::Error::other("something else has changed the file"));
        }
        super::replace::replace(&self.path, content.as_bytes(), None)?;
        self.content = content;
        Ok(())
    }
}

fn read(path: &Path) -> io::Result<String> {
    let mut content = String::new();
    match fs::symlink_metadata(path) {
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {}
        Ok(metadata) if !metadata.is_file() || metadata.len() > MAX_FILE_BYTES => {
            return Err(io::Error::other("it is not a saved game"));
        }
        _ => drop(File::open(path)?.read_to_string(&mut content)?),
    }
    Ok(content)
}
