//! Collects diagnostics, and keeps the text of each file so that they can quote it.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;

use super::diagnostic::{Diagnostic, Excerpt, Severity};
use super::options::Options;

/// Each suggestion compares a name with every candidate, so a flood of mistakes goes without.
const MAX_COMPARISONS: usize = 200_000;
/// A longer line was not written by hand, and is not quoted.
const MAX_QUOTED_BYTES: usize = 10_000;
const SECRET_KEYS: &[&str] = &["key", "token", "secret", "password", "authorization"];

#[derive(Clone, Copy)]
pub struct FileId(usize);

#[derive(Clone, Copy)]
pub struct Location {
    /// `None` in a built-in file, which is never reported on.
    pub file: Option<FileId>,
    /// From 1.
    pub line: u32,
    /// In characters, from 0.
    pub indent: u32,
    pub width: u32,
}

impl Location {
    pub const fn new(file: Option<FileId>, line: usize, indent: usize, width: usize) -> Self {
        Self { file, line: line as u32, indent: indent as u32, width: width as u32 }
    }
}

struct QuotedFile {
    path: String,
    text: String,
    line_starts: Vec<usize>,
}

#[derive(Default)]
pub struct Reporter {
    /// Kept here because every value that is read has its reporter at hand.
    pub options: Options,
    files: RefCell<Vec<QuotedFile>>,
    diagnostics: RefCell<Vec<Diagnostic>>,
    /// The words in files that could not be parsed. Any of them may be a name defined there.
    unread_words: RefCell<HashSet<String>>,
    /// A file could not be read at all, so it may define any name.
    pub has_unreadable_file: Cell<bool>,
    comparisons: Cell<usize>,
}

impl Reporter {
    pub fn new(options: Options) -> Self {
        Self { options, ..Self::default() }
    }

    pub fn add_file(&self, path: &str, text: &str) -> FileId {
        let mut files = self.files.borrow_mut();
        files.push(QuotedFile { path: path.to_owned(), text: text.to_owned(), line_starts: Vec::new() });
        FileId(files.len() - 1)
    }

    pub fn path(&self, location: Location) -> String {
        location.file.map(|file| self.files.borrow()[file.0].path.clone()).unwrap_or_default()
    }

    pub fn add(&self, severity: Severity, at: Location, message: impl Into<String>, help: impl Into<String>) {
        let Some(FileId(index)) = at.file else { return };
        let file = &mut self.files.borrow_mut()[index];
        let (line, indent, width) = (at.line as usize, at.indent as usize, at.width as usize);
        let excerpt = file.line(line).map(|text| match secret_start(text) {
            Some(start) => Excerpt::new(&format!("{} [hidden]", &text[..start]), indent, width),
            None => Excerpt::new(text, indent, width),
        });
        let (line, column) = (Some(line), Some(indent + 1));
        let error = Diagnostic::error_in(&file.path, one_line(&message.into()), &help.into());
        self.diagnostics.borrow_mut().push(Diagnostic { severity, line, column, excerpt, ..error });
    }

    /// A problem with a whole file or directory.
    pub fn add_for_path(&self, severity: Severity, path: &str, message: impl Into<String>, help: &str) {
        let error = Diagnostic::error_in(path, message.into(), help);
        self.diagnostics.borrow_mut().push(Diagnostic { severity, ..error });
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
    pub fn suggest(
        &self,
        name: &str,
        candidates: impl IntoIterator<Item: AsRef<str>>,
        otherwise: impl Into<String>,
    ) -> String {
        self.did_you_mean(name, candidates).unwrap_or_else(|| otherwise.into())
    }

    pub fn did_you_mean(
        &self,
        name: &str,
        candidates: impl IntoIterator<Item: AsRef<str>>,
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
            .map(|(_, candidate)| format!("did you mean `{}`?", candidate.as_ref()))
    }

    /// In order of file and line, each once.
    pub fn finish(self) -> Vec<Diagnostic> {
        let mut diagnostics = self.diagnostics.into_inner();
        diagnostics.sort();
        diagnostics.dedup();
        diagnostics
    }
}

impl QuotedFile {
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
        let before = line[..start - 1].trim_end_matches(['"', '\'']);
        let key = before.rsplit([' ', '{', ',']).next().unwrap_or_default().to_ascii_lowercase();
        let value = line[*start..].trim_start_matches([' ', '"', '\'']);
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
