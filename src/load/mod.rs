//! Reads a project's files into a checked [`Project`], reporting every problem in one pass.
//!
//! Files are parsed into trees that keep their positions, merged by name over the built-in
//! patterns, resolved, and then linted. It opens no connection and runs no project code.

mod builtin;
mod diagnostic;
mod directory;
mod files;
mod graph;
mod keys;
mod languages;
mod lint;
mod options;
mod report;
mod resolve;
mod schema;
#[cfg(test)]
mod tests;
mod version;
mod yaml;

use std::path::Path;

pub use builtin::RasaVersion;
pub use diagnostic::Diagnostic;
pub use directory::{Directory, Sources};
pub use options::Options;
pub use schema::flow_schema;
pub use yaml::Yaml;

use crate::project::{Project, Version};

pub struct Loaded {
    /// `None` if any diagnostic is an error.
    pub project: Option<Project>,
    /// In order of file and line.
    pub diagnostics: Vec<Diagnostic>,
    pub sources: Sources,
}

pub fn load(root: &Path, options: &Options) -> Loaded {
    let directory = Directory::with_options(root, options.clone());
    let project = resolve::project(&directory);
    let (sources, diagnostics) = (directory.sources.take(), directory.finish());
    let is_sound = !diagnostics.iter().any(Diagnostic::is_error);
    Loaded { project: is_sound.then_some(project), diagnostics, sources }
}

/// Loads a stored version, with the endpoints, credentials and models of `current`. The error is its first mistake.
pub fn load_version(version: Version, current: &Project, options: &Options) -> Result<Project, String> {
    let directory = Directory::of_version(&version.files, Options { rasa_version: None, ..options.clone() });
    let mut project = resolve::project(&directory);
    if let Some(error) = directory.finish().into_iter().find(Diagnostic::is_error) {
        return Err(format!("{}: {}", error.file, error.message));
    }
    version::connect(&mut project, current);
    Ok(Project { version, ..project })
}
