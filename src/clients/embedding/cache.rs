//! The user's cache directory, and the vectors that are kept there between starts.

use std::io::{self, Write};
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
            && let Err(error) = write_atomically(folder, &sha256(text), &bytes)
        {
            tracing::debug!("cannot keep a vector in {}: {error}", folder.display());
        }
    }
}

pub(super) fn cache_dir() -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join("baton"))
}

/// Written under another name and then renamed, so that another process sees the whole file or none.
pub(super) fn temporary_file(folder: &Path) -> io::Result<NamedTempFile> {
    NamedTempFile::new_in(folder).or_else(|_| {
        std::fs::create_dir_all(folder)?;
        NamedTempFile::new_in(folder)
    })
}

fn write_atomically(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<()> {
    let mut file = temporary_file(folder)?;
    file.write_all(bytes)?;
    file.persist(folder.join(name))?;
    Ok(())
}
