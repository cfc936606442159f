//! Replaces a file in one step, so that a run killed at any moment leaves the old content or the new.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::Path;

/// The new file is no more readable than the old one, nor than a `source` whose content it has.
pub(super) fn replace(path: &Path, content: &[u8], source: Option<&Permissions>) -> io::Result<()> {
    // Replacing a link would leave the file that it points to behind.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let prefix = format!(".{:.50}.tenpin-", path.file_name().unwrap_or_default().to_string_lossy());
    let permissions = fs::metadata(path).ok().map(|metadata| metadata.permissions());
    if permissions.as_ref().is_some_and(Permissions::readonly) {
        return Err(io::Error::other("the file is read-only"));
    }
    clear_leftovers(folder, &prefix);
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    let permissions = {
        use std::os::unix::fs::PermissionsExt;
        let within_source = |mode: u32| {
            Permissions::from_mode(mode & source.map_or(u32::MAX, |source| source.mode() | 0o700))
        };
        // A first save is like any other new file, so the user's mask applies to it.
        builder.permissions(within_source(permissions.as_ref().map_or(0o666, PermissionsExt::mode)));
        permissions.map(|permissions| within_source(permissions.mode()))
    };
    #[cfg(not(unix))]
    let _ = source;
    let mut file = builder.prefix(&prefix).tempfile_in(folder).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => io::Error::other(format!("there is no folder `{}`", folder.display())),
        kind => kind.into(),
    })?;
    file.write_all(content)?;
    permissions.map_or(Ok(()), |permissions| file.as_file().set_permissions(permissions))?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    // The new name lasts through a power cut only once the folder is synced. Not every system can open one.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Deletes the temporary copies that killed runs have left. One that will not go does no harm.
fn clear_leftovers(folder: &Path, prefix: &str) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix)) {
        let _ = fs::remove_file(entry.path());
    }
}
