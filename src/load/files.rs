//! Finds and parses a project's files. It looks only in the places that the layout names.

use std::path::Path;

use super::diagnostic::Severity;
use super::directory::{Directory, YAML};
use super::report::{Location, Reporter};
use super::yaml::{EnvVariables, Yaml, YamlNode, parse};
use crate::project::{Document, Object, Template, TemplateError};

pub struct ProjectFiles<'a> {
    pub directory: Directory<'a>,
    pub variables: EnvVariables<'a>,
    pub report: &'a Reporter,
}

impl ProjectFiles<'_> {
    /// The files that may hold flows, slots and responses. Where two define one name, the earlier wins.
    pub fn content(&self) -> Vec<YamlNode> {
        let domain = Vec::from_iter(self.first_of(&["domain"]));
        let under = |folder| self.directory.under(folder, YAML, usize::MAX);
        let paths = [under("flows"), domain, under("domain"), under("data")].concat();
        let files: Vec<_> = paths.iter().filter_map(|path| self.yaml(path)).collect();
        let has_flows = files.iter().any(|file| Yaml::new(file, self.report).get("flows").is_some());
        if paths.is_empty() {
            let help = "a project has YAML files under flows/, or Rasa's data/ and domain.yml; `baton init DIR` makes one";
            let root = self.directory.root.to_string_lossy();
            self.report.add_for_path(Severity::Error, &root, "there is no project here", help);
        } else if !has_flows && !self.report.may_be_unread("flows") {
            let message = "no file has any flows, so the assistant can do nothing";
            self.report.add_for_path(Severity::Warning, "flows", message, "write one under `flows:`");
        }
        files
    }

    /// `config`, `endpoints` or `credentials`, from config/ or else the root.
    pub fn settings(&self, name: &str) -> Option<YamlNode> {
        self.directory.watch("config");
        self.yaml(&self.first_of(&[&format!("config/{name}"), name])?)
    }

    pub fn agents(&self) -> Vec<YamlNode> {
        let mut in_rasa_layout = self.directory.under("sub_agents", YAML, 2);
        in_rasa_layout.retain(|path| Path::new(path).file_stem().is_some_and(|stem| stem == "config"));
        let paths = self.directory.under("config/agents", YAML, 1).into_iter().chain(in_rasa_layout);
        paths.filter_map(|path| self.yaml(&path)).collect()
    }

    pub fn documents(&self, folder: &str) -> Vec<Document> {
        let document =
            |path: String| Some(Document { text: self.directory.text(&path, Severity::Warning)?, path });
        self.directory.under(folder, &["txt", "md"], usize::MAX).into_iter().filter_map(document).collect()
    }

    pub fn built_in(&self, text: &str) -> Option<YamlNode> {
        parse(None, text, &self.variables, self.report)
    }

    /// The Jinja file whose path is written at `reference`.
    pub fn prompt(&self, reference: Yaml<'_>) -> Option<Template> {
        let (path, text) =
            self.referenced(reference, Severity::Warning, ", so the built-in prompt is used")?;
        let failed = |error: TemplateError| {
            let at = self.line_in(path, &text, error.line.unwrap_or(1), 0);
            let message = format!("this is not valid Jinja: {error}");
            self.report.add(Severity::Error, at, message, "check the tags on this line");
        };
        Some(Template::compile(&text).map_err(failed).ok()?.with_fuel(self.report.template_fuel))
    }

    /// The JSON file whose path is written at `reference`.
    pub fn json(&self, reference: Yaml<'_>) -> Option<Object> {
        let (path, text) = self.referenced(reference, Severity::Error, "")?;
        let failed = |error: serde_json::Error| {
            let at = self.line_in(path, &text, error.line(), error.column().saturating_sub(1));
            let message = format!("this is not a JSON object: {error}");
            self.report.add(Severity::Error, at, message, "check the commas and quotes");
        };
        serde_json::from_str(&text).map_err(failed).ok()
    }

    fn line_in(&self, path: &str, text: &str, line: usize, indent: usize) -> Location {
        Location::new(Some(self.report.add_file(path, text)), line, indent, usize::MAX)
    }

    fn referenced<'y>(&self, at: Yaml<'y>, severity: Severity, outcome: &str) -> Option<(&'y str, String)> {
        let path = at.text().filter(|_| at.unset_variable().is_none())?;
        let failed = |error| {
            let help = "name a UTF-8 file, by its path from the project's root";
            self.report.add(severity, at.location(), format!("cannot read `{path}`{outcome}: {error}"), help);
        };
        Some((path, self.directory.read(path).map_err(failed).ok()?))
    }

    fn yaml(&self, path: &str) -> Option<YamlNode> {
        let Some(text) = self.directory.text(path, Severity::Error) else {
            self.report.has_unreadable_file.set(true);
            return None;
        };
        parse(Some(path), &text, &self.variables, self.report)
    }

    /// The first YAML file that has one of these paths, less its ending.
    fn first_of(&self, stems: &[&str]) -> Option<String> {
        let paths = stems.iter().flat_map(|stem| YAML.iter().map(move |ending| format!("{stem}.{ending}")));
        let mut present = paths.filter(|path| self.directory.has_file(path));
        let first = present.next()?;
        for other in present {
            let message = format!("this file is ignored, because {first} is read in its place");
            self.report.add_for_path(Severity::Warning, &other, message, "merge the two");
        }
        Some(first)
    }
}
