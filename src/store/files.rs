//! Files that only their owner may read.

use std::fs::File;
use std::io;
use std::path::Path;

/// Opens a file for reading and appending, and creates it if need be.
pub fn private_file(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).read(true).append(true).open(path)
}

/// Closes a file or a folder that anyone may read. One that is open only to a group was meant to be.
pub fn make_private(path: &Path) {
    #[cfg(unix)]
    if let Ok(mode) = path.metadata().map(|it| std::os::unix::fs::MetadataExt::mode(&it))
        && mode & 0o004 != 0
        && let Err(error) =
            std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode & 0o700))
    {
        tracing::warn!("anyone may read {}, and that cannot be changed: {error}", path.display());
    }
}
