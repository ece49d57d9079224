//! YAML that lies beside a project, such as its tests, read with the same care as the project's own.

use std::path::Path;

use super::diagnostic::{Diagnostic, Severity};
use super::files::{Files, YAML};
use super::report::Report;
use super::yaml::parse;
use super::yaml::parse::Node;
use super::yaml::reader::Yaml;
use super::yaml::variables::Variables;

/// Paths are relative to `root`, or else absolute.
pub struct Documents<'a> {
    root: &'a Path,
    report: Report,
}

impl<'a> Documents<'a> {
    pub fn new(root: &'a Path) -> Self {
        Self { root, report: Report::default() }
    }

    fn files(&self) -> Files<'_> {
        Files {
            root: self.root,
            variables: Variables(&[]),
            report: &self.report,
            sources: Default::default(),
        }
    }

    /// The YAML files at any depth, in order of name.
    pub fn under(&self, directory: &str) -> Vec<String> {
        self.files().under(directory, YAML, usize::MAX)
    }

    pub fn text(&self, path: &str) -> Option<String> {
        self.files().text(path, Severity::Error)
    }

    pub fn parse(&self, path: &str, text: &str) -> Option<Node> {
        parse::parse(text, self.report.add_file(Some(path), text.into()), &Variables(&[]), &self.report)
    }

    pub fn yaml<'n>(&'n self, node: &'n Node) -> Yaml<'n> {
        Yaml::new(node, &self.report)
    }

    pub fn refuse(&self, path: &str, message: &str, help: &str) {
        self.report.add_for_path(Severity::Error, path, message, help);
    }

    pub fn finish(self) -> Vec<Diagnostic> {
        self.report.finish()
    }
}
