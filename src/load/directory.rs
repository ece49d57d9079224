//! All of the loader's access to files: a project's, those beside it such as its tests, or a stored version's.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use walkdir::WalkDir;

use super::diagnostic::{Diagnostic, Severity};
use super::options::Options;
use super::report::Reporter;
use super::yaml::{Yaml, YamlNode, parse};

const MAX_FILE_BYTES: u64 = 16 << 20;
pub const YAML: &[&str] = &["yml", "yaml"];

/// What a load looked at, so that a watcher knows where to listen and what has changed.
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

/// Paths are relative to `root`, or else absolute.
pub struct Directory<'a> {
    pub root: &'a Path,
    pub sources: RefCell<Sources>,
    pub report: Reporter,
    /// A stored version's files, which are read in place of the disk.
    pub stored: Option<&'a BTreeMap<String, String>>,
    texts: RefCell<BTreeMap<String, String>>,
}

impl<'a> Directory<'a> {
    pub fn new(root: &'a Path) -> Self {
        Self::with_options(root, Options::default())
    }

    pub fn with_options(root: &'a Path, options: Options) -> Self {
        Self {
            root,
            sources: RefCell::default(),
            report: Reporter::new(options),
            stored: None,
            texts: RefCell::default(),
        }
    }

    pub fn of_version(files: &'a BTreeMap<String, String>, options: Options) -> Self {
        Self { stored: Some(files), ..Self::with_options(Path::new(""), options) }
    }

    pub fn parse(&self, path: &str, text: &str) -> Option<YamlNode> {
        parse(Some(path), text, &self.report)
    }

    pub fn yaml<'n>(&'n self, node: &'n YamlNode) -> Yaml<'n> {
        Yaml::new(node, &self.report)
    }

    pub fn refuse(&self, path: &str, message: &str, help: &str) {
        self.report.add_for_path(Severity::Error, path, message, help);
    }

    pub fn warn(&self, path: &str, message: &str, help: &str) {
        self.report.add_for_path(Severity::Warning, path, message, help);
    }

    pub fn finish(self) -> Vec<Diagnostic> {
        self.report.finish()
    }

    pub fn has_file(&self, path: &str) -> bool {
        self.stored.map_or_else(|| self.root.join(path).is_file(), |files| files.contains_key(path))
    }

    /// Notes a folder where a new file could count.
    pub fn watch(&self, folder: &str) {
        self.sources.borrow_mut().folders.insert(self.root.join(folder));
    }

    pub fn read(&self, path: &str) -> io::Result<String> {
        if let Some(files) = self.stored {
            return files.get(path).cloned().ok_or(io::ErrorKind::NotFound.into());
        }
        let text = read(&self.root.join(path));
        self.texts.borrow_mut().extend(text.iter().map(|text| (path.to_owned(), text.clone())));
        self.sources.borrow_mut().add_file(self.root.join(path), text.as_ref().map_err(io::Error::kind));
        text
    }

    /// As it was when it was read, whatever has been saved since.
    pub fn text_read(&self, path: &str) -> Option<String> {
        self.texts.borrow().get(path).cloned()
    }

    pub fn text(&self, path: &str) -> Option<String> {
        self.read_or_report(path, Severity::Error)
    }

    pub fn read_or_report(&self, path: &str, severity: Severity) -> Option<String> {
        let failed = |error: io::Error| {
            let help = match error.kind() {
                io::ErrorKind::InvalidData => "save it as UTF-8",
                io::ErrorKind::FileTooLarge => "split it into several files",
                _ => "make it readable, or move it out of the project",
            };
            self.report.add_for_path(severity, path, format!("cannot read this file: {error}"), help);
        };
        self.read(path).map_err(failed).ok()
    }

    /// The YAML files at any depth.
    pub fn under(&self, folder: &str) -> Vec<String> {
        self.list(folder, YAML, usize::MAX)
    }

    /// In order of name, without hidden files.
    pub fn list(&self, folder: &str, endings: &[&str], depth: usize) -> Vec<String> {
        let is_wanted = |path: &Path| {
            path.extension().is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
        };
        if let Some(files) = self.stored {
            let is_within =
                |path: &Path| path.strip_prefix(folder).is_ok_and(|rest| rest.iter().count() <= depth);
            let paths = files.keys().map(Path::new).filter(|path| is_within(path) && is_wanted(path));
            return BTreeSet::from_iter(paths)
                .into_iter()
                .map(|path| path.to_string_lossy().into())
                .collect();
        }
        self.watch(folder);
        let top = self.root.join(folder);
        if !top.is_dir() {
            return Vec::new();
        }
        let relative = |path: &Path| {
            path.strip_prefix(self.root).unwrap_or(path).to_string_lossy().replace(MAIN_SEPARATOR, "/")
        };
        let walk = WalkDir::new(&top).min_depth(1).max_depth(depth).follow_links(true).sort_by_file_name();
        let (mut paths, folders) = (Vec::new(), &mut self.sources.borrow_mut().folders);
        for entry in walk.into_iter().filter_entry(|entry| !is_hidden(entry.path())) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => _ = folders.insert(entry.into_path()),
                Ok(entry) if entry.file_type().is_file() && is_wanted(entry.path()) => {
                    paths.push(relative(entry.path()))
                }
                Ok(_) => {}
                // An editor's lock file is a hidden link to nowhere.
                Err(error) if error.path().is_some_and(is_hidden) => {}
                Err(error) => {
                    let path = error.path().unwrap_or(&top);
                    let is_needed = is_wanted(path) || error.loop_ancestor().is_none() && path.is_dir();
                    let severity = if is_needed { Severity::Error } else { Severity::Warning };
                    let cause = error.io_error().map(io::Error::to_string);
                    let cause = cause.as_deref().unwrap_or("it links back to its own folder");
                    let message = format!("cannot read this: {cause}");
                    self.report.add_for_path(severity, &relative(path), message, "fix or remove it");
                }
            }
        }
        paths
    }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn read(path: &Path) -> io::Result<String> {
    let file = std::fs::File::open(path)?;
    if file.metadata()?.len() > MAX_FILE_BYTES {
        let message = format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    let text = io::read_to_string(file.take(MAX_FILE_BYTES))?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}
