//! Finds and reads a project's files. It looks only in the places that the layout names.

use std::cell::RefCell;
use std::io::{self, Read};
use std::path::Path;
use std::rc::Rc;

use walkdir::WalkDir;

use super::diagnostic::Severity;
use super::directory::Sources;
use super::report::{Place, Report};
use super::yaml::parse;
use super::yaml::parse::Node;
use super::yaml::reader::Yaml;
use super::yaml::variables::Variables;
use crate::project::{Document, Object, Template, TemplateError};

const MAX_FILE_BYTES: u64 = 16 << 20;
pub const YAML: &[&str] = &["yml", "yaml"];

pub struct Files<'a> {
    pub root: &'a Path,
    pub variables: Variables<'a>,
    pub report: &'a Report,
    pub sources: RefCell<Sources>,
}

impl Files<'_> {
    /// The files that may hold flows, slots and responses. Where two define one name, the earlier wins.
    pub fn content(&self) -> Vec<Node> {
        let domain = self.first_of(&["domain.yml", "domain.yaml"]);
        let under = |directory| self.under(directory, YAML, usize::MAX);
        let paths: Vec<_> =
            under("flows").into_iter().chain(domain).chain(under("domain")).chain(under("data")).collect();
        if paths.is_empty() {
            let help = "a project has YAML files under flows/, or Rasa's data/ and domain.yml; `baton init DIR` makes one";
            self.report.add_for_path(
                Severity::Error,
                &self.root.to_string_lossy(),
                "there is no project here",
                help,
            );
        }
        let files: Vec<_> = paths.iter().filter_map(|path| self.yaml(path)).collect();
        let has_flows = files.iter().any(|file| Yaml::new(file, self.report).get("flows").is_some());
        if !has_flows && !paths.is_empty() && !self.report.may_be_unread("flows") {
            let message = "no file has any flows, so the assistant can do nothing";
            self.report.add_for_path(Severity::Warning, "flows", message, "write one under `flows:`");
        }
        files
    }

    /// `config`, `endpoints` or `credentials`, from config/ or else the root.
    pub fn settings(&self, name: &str) -> Option<Node> {
        self.sources.borrow_mut().folders.insert(self.root.join("config"));
        let places = ["config/", ""]
            .map(|directory| YAML.iter().map(move |ending| format!("{directory}{name}.{ending}")));
        self.yaml(&self.first_of(&places.into_iter().flatten().collect::<Vec<_>>())?)
    }

    pub fn agents(&self) -> Vec<Node> {
        let mut in_rasa_layout = self.under("sub_agents", YAML, 2);
        in_rasa_layout.retain(|path| Path::new(path).file_stem().is_some_and(|stem| stem == "config"));
        let paths = self.under("config/agents", YAML, 1).into_iter().chain(in_rasa_layout);
        paths.filter_map(|path| self.yaml(&path)).collect()
    }

    pub fn documents(&self, directory: &str) -> Vec<Document> {
        let paths = self.under(directory, &["txt", "md"], usize::MAX).into_iter();
        paths.filter_map(|path| Some(Document { text: self.text(&path, Severity::Warning)?, path })).collect()
    }

    pub fn built_in(&self, text: &str) -> Option<Node> {
        parse::parse(text, self.report.add_file(None, "".into()), &self.variables, self.report)
    }

    /// The Jinja file whose path is written at `reference`.
    pub fn prompt(&self, reference: Yaml<'_>) -> Option<Template> {
        let (path, text) =
            self.referenced(reference, Severity::Warning, ", so the built-in prompt is used")?;
        let failed = |error: TemplateError| {
            let place = self.line_in(path, &text, error.line.unwrap_or(1), 0);
            self.report.error(
                place,
                format!("this is not valid Jinja: {error}"),
                "check the tags on this line",
            );
        };
        Some(Template::compile(&text).map_err(failed).ok()?.with_fuel(self.report.template_fuel))
    }

    /// The JSON file whose path is written at `reference`.
    pub fn json(&self, reference: Yaml<'_>) -> Option<Object> {
        let (path, text) = self.referenced(reference, Severity::Error, "")?;
        let failed = |error: serde_json::Error| {
            let place = self.line_in(path, &text, error.line(), error.column().saturating_sub(1));
            self.report.error(
                place,
                format!("this is not a JSON object: {error}"),
                "check the commas and quotes",
            );
        };
        serde_json::from_str(&text).map_err(failed).ok()
    }

    fn line_in(&self, path: &str, text: &str, line: usize, indent: usize) -> Place {
        let file = self.report.add_file(Some(path), text.into());
        Place { file, line: line as u32, indent: indent as u32, width: u32::MAX }
    }

    fn referenced<'y>(
        &self,
        reference: Yaml<'y>,
        severity: Severity,
        outcome: &str,
    ) -> Option<(&'y str, String)> {
        let path = reference.text().filter(|_| reference.unset_variable().is_none())?;
        let failed = |error| {
            let help = "name a UTF-8 file, by its path from the project's root".to_owned();
            self.report.add(
                severity,
                reference.place(),
                format!("cannot read `{path}`{outcome}: {error}"),
                help,
            );
        };
        Some((path, self.read(path).map_err(failed).ok()?))
    }

    fn yaml(&self, path: &str) -> Option<Node> {
        let Some(text) = self.text(path, Severity::Error).map(Rc::<str>::from) else {
            self.report.has_unreadable_file.set(true);
            return None;
        };
        parse::parse(&text, self.report.add_file(Some(path), text.clone()), &self.variables, self.report)
    }

    pub fn text(&self, path: &str, severity: Severity) -> Option<String> {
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

    fn read(&self, path: &str) -> io::Result<String> {
        let path = self.root.join(path);
        let text = read(&path);
        self.sources.borrow_mut().add_file(path, text.as_ref().map_err(io::Error::kind));
        text
    }

    fn first_of(&self, paths: &[impl AsRef<str>]) -> Option<String> {
        let mut present = paths.iter().map(AsRef::as_ref).filter(|path| self.root.join(path).is_file());
        let first = present.next()?;
        for other in present {
            let message = format!("this file is ignored, because {first} is read in its place");
            self.report.add_for_path(Severity::Warning, other, message, "merge the two");
        }
        Some(first.to_owned())
    }

    /// In order of name, without hidden files.
    pub fn under(&self, directory: &str, endings: &[&str], depth: usize) -> Vec<String> {
        let top = self.root.join(directory);
        self.sources.borrow_mut().folders.insert(top.clone());
        if !top.is_dir() {
            return Vec::new();
        }
        let relative = |path: &Path| {
            path.strip_prefix(self.root)
                .unwrap_or(path)
                .to_string_lossy()
                .replace(std::path::MAIN_SEPARATOR, "/")
        };
        let is_wanted = |path: &Path| {
            path.extension().is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
        };
        let walk = WalkDir::new(&top).min_depth(1).max_depth(depth).follow_links(true).sort_by_file_name();
        let mut paths = Vec::new();
        for entry in walk.into_iter().filter_entry(|entry| !is_hidden(entry.path())) {
            match entry {
                Ok(entry) if entry.file_type().is_file() && is_wanted(entry.path()) => {
                    paths.push(relative(entry.path()))
                }
                Ok(entry) if entry.file_type().is_dir() => {
                    _ = self.sources.borrow_mut().folders.insert(entry.into_path())
                }
                Ok(_) => {}
                // An editor's lock file is a hidden link to nowhere.
                Err(error) if error.path().is_some_and(is_hidden) => {}
                Err(error) => {
                    let path = error.path().unwrap_or(&top);
                    let severity = if is_wanted(path) || error.loop_ancestor().is_none() && path.is_dir() {
                        Severity::Error
                    } else {
                        Severity::Warning
                    };
                    let cause = error
                        .io_error()
                        .map_or("it links back to its own folder".to_owned(), io::Error::to_string);
                    self.report.add_for_path(
                        severity,
                        &relative(path),
                        format!("cannot read this: {cause}"),
                        "fix or remove it",
                    );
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
