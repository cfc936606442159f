//! The file behind `play --save`.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// No saved game comes near this size.
const LARGEST: u64 = 1 << 20;

#[derive(Debug)]
pub(super) struct SaveFile {
    path: PathBuf,
    /// What the file held when it was last read or written.
    content: String,
}

impl SaveFile {
    /// Reads the file. One that does not exist yet is empty.
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        // Replacing a link would leave the file that it points to behind.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let file = Self { content: read(&path)?, path };
        file.clear_leftovers();
        Ok(file)
    }

    fn folder(&self) -> &Path {
        self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    /// How the names of this file's temporary copies begin.
    fn prefix(&self) -> String {
        format!(".{:.50}.tenpin-", self.path.file_name().unwrap_or_default().to_string_lossy())
    }

    /// Deletes the temporary copies that killed runs have left. One that will not go does no harm.
    fn clear_leftovers(&self) {
        let (prefix, entries) = (self.prefix(), fs::read_dir(self.folder()).into_iter().flatten().flatten());
        for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(&prefix)) {
            let _ = fs::remove_file(entry.path());
        }
    }

    pub(super) fn content(&self) -> &str {
        &self.content
    }

    /// Replaces the file in one step, so that a game killed at any moment leaves the old text or the new.
    pub(super) fn replace(&mut self, content: String) -> io::Result<()> {
        let held = read(&self.path)?;
        if held != self.content && !held.is_empty() {
            return Err(io::Error::other("something else has changed the file"));
        }
        let mut builder = tempfile::Builder::new();
        let permissions = fs::metadata(&self.path).ok().map(|metadata| metadata.permissions());
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(io::Error::other("the file is read-only"));
        }
        // The copy is never more readable than the file. A first save is like any other new file.
        #[cfg(unix)]
        builder
            .permissions(permissions.clone().unwrap_or(std::os::unix::fs::PermissionsExt::from_mode(0o666)));
        let (folder, prefix) = (self.folder().to_owned(), self.prefix());
        let mut file = builder.prefix(&prefix).tempfile_in(&folder).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => io::Error::other(format!("there is no folder `{}`", folder.display())),
            kind => kind.into(),
        })?;
        file.write_all(content.as_bytes())?;
        permissions.map_or(Ok(()), |permissions| file.as_file().set_permissions(permissions))?;
        file.as_file().sync_all()?;
        file.persist(&self.path)?;
        self.content = content;
        // The new name lasts through a power cut only once the folder is synced. Not every system can open one.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

fn read(path: &Path) -> io::Result<String> {
    let mut content = String::new();
    match fs::symlink_metadata(path) {
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {}
        Ok(metadata) if !metadata.is_file() || metadata.len() > LARGEST => {
            return Err(io::Error::other("it is not a saved game"));
        }
        _ => drop(File::open(path)?.read_to_string(&mut content)?),
    }
    Ok(content)
}
