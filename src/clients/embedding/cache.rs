//! The user's cache directory, and the vectors that are kept there between starts.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::project::sha256;

/// One model's vectors of flows and documents, a file for each text. Messages are never kept.
/// Its methods block.
#[derive(Clone)]
pub struct VectorCache {
    folder: Option<PathBuf>,
}

impl VectorCache {
    /// Vectors are shared only among those who give the same `identity`.
    pub fn new(identity: &str) -> Self {
        Self { folder: cache_dir().map(|cache| cache.join("vectors").join(&sha256(identity)[..16])) }
    }

    pub fn get(&self, text: &str) -> Option<Vec<f32>> {
        let bytes = std::fs::read(self.folder.as_ref()?.join(sha256(text))).ok()?;
        let vector: Vec<_> = bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        // Every vector has length one, so a damaged file shows.
        ((vector.iter().map(|part| part * part).sum::<f32>() - 1.0).abs() < 1e-4).then_some(vector)
    }

    /// A vector that cannot be kept is only computed again at the next start.
    pub fn put(&self, text: &str, vector: &[f32]) {
        let bytes: Vec<_> = vector.iter().flat_map(|part| part.to_le_bytes()).collect();
        if let Some(folder) = &self.folder
            && let Err(error) = write_atomically(folder, &sha256(text), &bytes[..])
        {
            tracing::debug!("cannot keep a vector in {}: {error}", folder.display());
        }
    }
}

pub(super) fn cache_dir() -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join("baton"))
}

/// Another process that starts at the same time sees the whole file or none.
pub(super) fn write_atomically(folder: &Path, name: &str, mut content: impl Read) -> io::Result<File> {
    std::fs::create_dir_all(folder)?;
    let mut file = NamedTempFile::new_in(folder)?;
    io::copy(&mut content, file.as_file_mut())?;
    Ok(file.persist(folder.join(name))?)
}
