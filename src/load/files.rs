//! Finds and parses a project's files. It looks only in the places that the layout names.

use std::path::Path;

use super::diagnostic::Severity;
use super::directory::{Directory, YAML};
use super::keys;
use super::report::Location;
use super::yaml::{Yaml, YamlNode, shape};
use crate::project::{Document, Object, Template, TemplateError};

/// The files that may hold flows, slots and responses. Where two define one name, the earlier wins.
pub fn content(directory: &Directory<'_>) -> Vec<YamlNode> {
    let domain = Vec::from_iter(first_of(directory, &["domain"]));
    let paths =
        [directory.under("flows"), domain, directory.under("domain"), directory.under("data")].concat();
    let files: Vec<_> = paths.iter().filter_map(|path| parsed(directory, path)).collect();
    let has_flows = files.iter().any(|file| directory.yaml(file).get("flows").is_some());
    if paths.is_empty() {
        let help = "a project has YAML files under flows/, or Rasa's data/ and domain.yml; `baton init DIR` makes one";
        directory.refuse(&directory.root.to_string_lossy(), "there is no project here", help);
    } else if !has_flows && !directory.report.may_be_unread("flows") {
        let message = "no file has any flows, so the assistant can do nothing";
        directory.warn("flows", message, "write one under `flows:`");
    }
    files
}

/// `config`, `endpoints` or `credentials`, from config/ or else the root.
pub fn settings(directory: &Directory<'_>, name: &str) -> Option<YamlNode> {
    directory.watch("config");
    parsed(directory, &first_of(directory, &[&format!("config/{name}"), name])?)
}

pub fn agents(directory: &Directory<'_>) -> Vec<YamlNode> {
    let mut in_rasa_layout = directory.list("sub_agents", YAML, 2);
    in_rasa_layout.retain(|path| Path::new(path).file_stem().is_some_and(|stem| stem == "config"));
    let paths = directory.list("config/agents", YAML, 1).into_iter().chain(in_rasa_layout);
    paths.filter_map(|path| parsed(directory, &path)).collect()
}

pub fn documents(directory: &Directory<'_>, folder: &str) -> Vec<Document> {
    let document =
        |path: String| Some(Document { text: directory.read_or_report(&path, Severity::Warning)?, path });
    directory.list(folder, &["txt", "md"], usize::MAX).into_iter().filter_map(document).collect()
}

/// The Jinja file whose path is written at `reference`.
pub fn prompt(directory: &Directory<'_>, reference: Yaml<'_>) -> Option<Template> {
    let (path, text) =
        referenced(directory, reference, Severity::Warning, ", so the built-in prompt is used")?;
    let failed = |error: TemplateError| {
        let at = line_in(directory, path, &text, error.line.unwrap_or(1), 0);
        let message = format!("this is not valid Jinja: {error}");
        directory.report.add(Severity::Error, at, message, "check the tags on this line");
    };
    Some(Template::compile(&text).map_err(failed).ok()?.with_fuel(directory.report.options.template_fuel))
}

/// The JSON file whose path is written at `reference`.
pub fn json(directory: &Directory<'_>, reference: Yaml<'_>) -> Option<Object> {
    let (path, text) = referenced(directory, reference, Severity::Error, "")?;
    let failed = |error: serde_json::Error| {
        let at = line_in(directory, path, &text, error.line(), error.column().saturating_sub(1));
        let message = format!("this is not a JSON object: {error}");
        directory.report.add(Severity::Error, at, message, "check the commas and quotes");
    };
    serde_json::from_str(&text).map_err(failed).ok()
}

fn line_in(directory: &Directory<'_>, path: &str, text: &str, line: usize, indent: usize) -> Location {
    Location::new(Some(directory.report.add_file(path, text)), line, indent, usize::MAX)
}

fn referenced<'y>(
    directory: &Directory<'_>,
    at: Yaml<'y>,
    severity: Severity,
    outcome: &str,
) -> Option<(&'y str, String)> {
    let path = at.text().filter(|_| at.unset_variable().is_none())?;
    let failed = |error| {
        let help = "name a UTF-8 file, by its path from the project's root";
        at.report.add(severity, at.location(), format!("cannot read `{path}`{outcome}: {error}"), help);
    };
    Some((path, directory.read(path).map_err(failed).ok()?))
}

fn parsed(directory: &Directory<'_>, path: &str) -> Option<YamlNode> {
    let Some(text) = directory.text(path) else {
        directory.report.has_unreadable_file.set(true);
        return None;
    };
    directory.parse(path, &text)
}

/// Whether one of the [`content`] files has any key that baton reads.
pub fn is_read(file: Yaml<'_>) -> bool {
    shape::names(keys::FILE).iter().any(|key| file.entry(key).is_some())
}

/// The first YAML file that has one of these paths, less its ending.
fn first_of(directory: &Directory<'_>, stems: &[&str]) -> Option<String> {
    let paths = stems.iter().flat_map(|stem| YAML.iter().map(move |ending| format!("{stem}.{ending}")));
    let mut present = paths.filter(|path| directory.has_file(path));
    let first = present.next()?;
    for other in present {
        let message = format!("this file is ignored, because {first} is read in its place");
        directory.warn(&other, &message, "merge the two");
    }
    Some(first)
}
