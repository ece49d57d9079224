//! Collects diagnostics, and keeps the text of each file so that they can quote it.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::rc::Rc;

use super::diagnostic::{Diagnostic, Excerpt, Severity};

/// Each suggestion compares a name with every candidate, so a flood of mistakes goes without.
const MAX_COMPARISONS: usize = 200_000;
/// A longer line was not written by hand, and is not quoted.
const MAX_QUOTED_BYTES: usize = 10_000;
const SECRET_KEYS: &[&str] = &["key", "token", "secret", "password", "authorization"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FileId(usize);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub file: FileId,
    /// From 1.
    pub line: u32,
    /// In characters, from 0.
    pub indent: u32,
    pub width: u32,
}

struct File {
    /// `None` for a built-in file, which is never reported on.
    path: Option<String>,
    text: Rc<str>,
    line_starts: Vec<usize>,
}

#[derive(Default)]
pub struct Report {
    pub unset_is_error: bool,
    pub template_fuel: Option<u64>,
    files: RefCell<Vec<File>>,
    diagnostics: RefCell<Vec<Diagnostic>>,
    /// The words in files that could not be parsed. Any of them may be a name defined there.
    unread_words: RefCell<HashSet<String>>,
    /// A file could not be read at all, so it may define any name.
    pub has_unreadable_file: Cell<bool>,
    comparisons: Cell<usize>,
}

impl Report {
    pub fn new(options: &super::Options) -> Self {
        Self {
            unset_is_error: options.unset_is_error,
            template_fuel: options.template_fuel,
            ..Self::default()
        }
    }

    pub fn add_file(&self, path: Option<&str>, text: Rc<str>) -> FileId {
        let mut files = self.files.borrow_mut();
        files.push(File { path: path.map(str::to_owned), text, line_starts: Vec::new() });
        FileId(files.len() - 1)
    }

    pub fn is_built_in(&self, place: Place) -> bool {
        self.files.borrow()[place.file.0].path.is_none()
    }

    pub fn path(&self, place: Place) -> String {
        self.files.borrow()[place.file.0].path.clone().unwrap_or_default()
    }

    /// Such as `flows/pay.yml:12`.
    pub fn describe(&self, place: Place) -> String {
        format!("{}:{}", self.path(place), place.line)
    }

    pub fn error(&self, place: Place, message: impl Into<String>, help: impl Into<String>) {
        self.add(Severity::Error, place, message.into(), help.into());
    }

    pub fn warn(&self, place: Place, message: impl Into<String>, help: impl Into<String>) {
        self.add(Severity::Warning, place, message.into(), help.into());
    }

    pub fn add(&self, severity: Severity, place: Place, message: String, help: String) {
        let mut files = self.files.borrow_mut();
        let file = &mut files[place.file.0];
        let Some(path) = file.path.clone() else { return };
        let (line, indent) = (place.line as usize, place.indent as usize);
        let excerpt = file.line(line).map(|text| match secret_start(text) {
            Some(start) => {
                Excerpt::new(&format!("{} [hidden]", &text[..start]), indent, place.width as usize)
            }
            None => Excerpt::new(text, indent, place.width as usize),
        });
        let (line, column, message) = (Some(line), Some(indent + 1), one_line(&message));
        self.diagnostics.borrow_mut().push(Diagnostic {
            file: path,
            line,
            column,
            severity,
            message,
            help,
            excerpt,
        });
    }

    /// A problem with a whole file or directory.
    pub fn add_for_path(&self, severity: Severity, path: &str, message: impl Into<String>, help: &str) {
        self.diagnostics.borrow_mut().push(Diagnostic {
            file: path.to_owned(),
            line: None,
            column: None,
            severity,
            message: message.into(),
            help: help.to_owned(),
            excerpt: None,
        });
    }

    pub fn note_unread(&self, text: &str) {
        let words = text.split(|c: char| c.is_whitespace() || ":,{}[]\"'".contains(c));
        self.unread_words.borrow_mut().extend(words.map(str::to_owned));
    }

    /// Whether a file that could not be parsed may define the name. Its error is enough.
    pub fn may_be_unread(&self, name: &str) -> bool {
        self.has_unreadable_file.get() || self.unread_words.borrow().contains(name)
    }

    /// "did you mean …?" if a candidate is close to `name`, or else `otherwise`.
    pub fn suggest<S: AsRef<str>>(
        &self,
        name: &str,
        candidates: impl IntoIterator<Item = S>,
        otherwise: impl Into<String>,
    ) -> String {
        match self.closest(name, candidates) {
            Some(closest) => format!("did you mean `{closest}`?"),
            None => otherwise.into(),
        }
    }

    pub fn closest<S: AsRef<str>>(
        &self,
        name: &str,
        candidates: impl IntoIterator<Item = S>,
    ) -> Option<String> {
        if self.comparisons.get() > MAX_COMPARISONS {
            return None;
        }
        let (name, allowed) = (name.to_lowercase(), name.chars().count().div_ceil(4).min(3));
        candidates
            .into_iter()
            .inspect(|_| self.comparisons.update(|count| count + 1))
            .filter(|candidate| candidate.as_ref().len().abs_diff(name.len()) <= allowed)
            .map(|candidate| (strsim::osa_distance(&name, &candidate.as_ref().to_lowercase()), candidate))
            .filter(|(distance, _)| *distance <= allowed)
            .min_by_key(|(distance, _)| *distance)
            .map(|(_, candidate)| candidate.as_ref().to_owned())
    }

    /// In order of file and line, each once.
    pub fn finish(self) -> Vec<Diagnostic> {
        let mut diagnostics = self.diagnostics.into_inner();
        diagnostics.sort();
        diagnostics.dedup();
        diagnostics
    }
}

impl File {
    fn line(&mut self, number: usize) -> Option<&str> {
        if self.line_starts.is_empty() {
            let after_breaks = self.text.match_indices('\n').map(|(at, _)| at + 1);
            self.line_starts = std::iter::once(0).chain(after_breaks).collect();
        }
        let start = *self.line_starts.get(number.checked_sub(1)?)?;
        let end = self.line_starts.get(number).copied().unwrap_or(self.text.len());
        (end - start <= MAX_QUOTED_BYTES).then(|| self.text[start..end].trim_end())
    }
}

/// Where to cut a line that has a secret written out in it, since diagnostics end up in logs.
fn secret_start(line: &str) -> Option<usize> {
    line.match_indices(':').map(|(at, _)| at + 1).find(|start| {
        if let Some(address) = line[*start..].strip_prefix("//") {
            return address.split(['/', ' ']).next().is_some_and(|authority| authority.contains('@'));
        }
        let key = line[..start - 1]
            .trim_end_matches(['"', '\''])
            .rsplit([' ', '{', ','])
            .next()
            .unwrap_or_default();
        let value = line[*start..].trim_start_matches([' ', '"', '\'']);
        let key = key.to_ascii_lowercase();
        SECRET_KEYS.iter().any(|secret| key.ends_with(secret))
            && !key.starts_with("utter_")
            && !value.is_empty()
            && !value.starts_with(['$', '{'])
    })
}

/// Messages quote names from the project, which can hold anything.
fn one_line(message: &str) -> String {
    message.chars().take(400).map(|c| if c.is_control() { ' ' } else { c }).collect()
}
