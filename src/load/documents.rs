//! YAML that lies beside a project, such as its tests, read with the same care as the project's own.

use std::path::Path;

use super::diagnostic::{Diagnostic, Severity};
use super::directory::{Directory, YAML};
use super::report::Reporter;
use super::yaml::{EnvVariables, Yaml, YamlNode, parse};

/// Paths are relative to `root`, or else absolute.
pub struct Documents<'a> {
    root: &'a Path,
    report: Reporter,
}

impl<'a> Documents<'a> {
    pub fn new(root: &'a Path) -> Self {
        Self { root, report: Reporter::default() }
    }

    /// The YAML files at any depth, in order of name.
    pub fn under(&self, directory: &str) -> Vec<String> {
        Directory::new(self.root, &self.report).under(directory, YAML, usize::MAX)
    }

    pub fn text(&self, path: &str) -> Option<String> {
        Directory::new(self.root, &self.report).text(path, Severity::Error)
    }

    pub fn parse(&self, path: &str, text: &str) -> Option<YamlNode> {
        parse(Some(path), text, &EnvVariables(&[]), &self.report)
    }

    pub fn yaml<'n>(&'n self, node: &'n YamlNode) -> Yaml<'n> {
        Yaml::new(node, &self.report)
    }

    pub fn refuse(&self, path: &str, message: &str, help: &str) {
        self.report.add_for_path(Severity::Error, path, message, help);
    }

    pub fn finish(self) -> Vec<Diagnostic> {
        self.report.finish()
    }
}
