//! What a load looked at, so that a watcher knows where to listen and what has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Sources {
    /// Where a new file could count. They need not exist.
    pub folders: BTreeSet<PathBuf>,
    /// Every file that was wanted, with a digest of what came of reading it.
    pub files: BTreeMap<PathBuf, u64>,
}

impl Sources {
    pub fn add_file(&mut self, path: PathBuf, contents: impl Hash) {
        let mut digest = DefaultHasher::new();
        contents.hash(&mut digest);
        self.files.insert(path, digest.finish());
    }

    /// The files that were added, edited or removed.
    pub fn changed_since<'a>(&'a self, earlier: &'a Self) -> BTreeSet<&'a Path> {
        let all = self.files.keys().chain(earlier.files.keys());
        all.filter(|path| self.files.get(*path) != earlier.files.get(*path)).map(PathBuf::as_path).collect()
    }
}
