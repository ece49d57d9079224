//! One problem in a project, as its author reads it.

use std::fmt;

use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The project does not start.
    Error,
    Warning,
}

/// Its serialised form is what `baton check --format json` prints.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Diagnostic {
    /// Relative to the project, with forward slashes.
    pub file: String,
    /// From 1. Absent when the problem is with a whole file.
    pub line: Option<usize>,
    /// In characters, from 1.
    pub column: Option<usize>,
    pub severity: Severity,
    pub message: String,
    /// The next step.
    pub help: String,
    #[serde(rename = "source")]
    #[cfg_attr(test, ts(as = "Option<String>"))]
    pub excerpt: Option<Excerpt>,
}

/// The source line, or the part of a long one that holds the problem.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(transparent)]
pub struct Excerpt {
    text: String,
    #[serde(skip)]
    indent: usize,
    #[serde(skip)]
    width: usize,
}

const EXCERPT_WIDTH: usize = 120;

impl Excerpt {
    /// Marks `width` characters of `line`, after the first `indent`.
    pub(super) fn new(line: &str, indent: usize, width: usize) -> Self {
        let skipped = if indent < EXCERPT_WIDTH - 20 { 0 } else { indent - 20 };
        let shown = line.chars().skip(skipped).take(EXCERPT_WIDTH);
        // A control character could drive the reader's terminal, and a tab would shift the marks.
        let text: String = shown.map(|c| if c.is_control() { ' ' } else { c }).collect();
        let (text, indent) = (text.trim_end().to_owned(), indent - skipped);
        let width = width.min(text.chars().count().saturating_sub(indent)).max(1);
        Self { text, indent, width }
    }
}

impl Diagnostic {
    /// An error that has no line.
    pub fn error_in(file: &str, message: String, help: &str) -> Self {
        let (file, help) = (file.to_owned(), help.to_owned());
        Self { file, line: None, column: None, severity: Severity::Error, message, help, excerpt: None }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file)?;
        if let Some((line, column)) = self.line.zip(self.column) {
            write!(f, ":{line}:{column}")?;
        }
        writeln!(f, ": {}: {}", if self.is_error() { "error" } else { "warning" }, self.message)?;
        if let Some((line, Excerpt { text, indent, width })) = self.line.zip(self.excerpt.as_ref()) {
            writeln!(f, "{line:>5} | {text}")?;
            writeln!(f, "      | {}{}", " ".repeat(*indent), "^".repeat(*width))?;
        }
        write!(f, "      = help: {}", self.help.replace('\n', "\n        "))
    }
}
