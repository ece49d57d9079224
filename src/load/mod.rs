//! Reads a project's files into a checked [`Project`], reporting every problem in one pass.
//!
//! Files are parsed into trees that keep their positions, merged by name over the built-in
//! patterns, resolved, and then reasoned about. It opens no connection and runs no project code.

mod builtin;
mod diagnostic;
mod directory;
mod documents;
mod files;
mod graph;
mod lint;
mod report;
mod resolve;
mod schema;
mod yaml;

use std::path::Path;

pub use self::builtin::RasaVersion;
pub use self::directory::Sources;
pub use self::yaml::reader::Yaml;
pub use diagnostic::Diagnostic;
pub use documents::Documents;
pub use schema::flow_schema;

use self::files::Files;
use self::report::Report;
use self::resolve::config;
use self::resolve::definitions::Definitions;
use self::resolve::lookup::Resolver;
use self::resolve::models::Models;
use self::yaml::parse::Node;
use self::yaml::variables::Variables;
use crate::project::{Project, rasa};

#[derive(Debug, Clone, Default)]
pub struct Options {
    /// Looked up before the environment.
    pub variables: Vec<(String, String)>,
    /// Overrides config.yml's.
    pub rasa_version: Option<RasaVersion>,
    /// Whether an unset variable that the project needs stops it. If not, what depends on the
    /// variable is left out, and the project is good only for checking and replaying tests.
    pub unset_is_error: bool,
    /// A flag has replaced or turned off every chat model.
    pub models_replaced: bool,
    /// Replaces the action endpoint.
    pub actions_url: Option<String>,
    pub template_fuel: Option<u64>,
}

pub struct Loaded {
    /// `None` if any diagnostic is an error.
    pub project: Option<Project>,
    /// In order of file and line.
    pub diagnostics: Vec<Diagnostic>,
    pub sources: Sources,
}

pub fn load(root: &Path, options: &Options) -> Loaded {
    let report = Report::new(options);
    let files = Files {
        root,
        variables: Variables(&options.variables),
        report: &report,
        sources: Default::default(),
    };
    let project = resolve(&files, options);
    let sources = files.sources.into_inner();
    let diagnostics = report.finish();
    Loaded {
        project: Some(project).filter(|_| !diagnostics.iter().any(Diagnostic::is_error)),
        diagnostics,
        sources,
    }
}

fn resolve(files: &Files<'_>, options: &Options) -> Project {
    let settings = ["config", "endpoints", "credentials"].map(|name| files.settings(name));
    let [config, endpoints, credentials] =
        settings.each_ref().map(|node| Some(Yaml::new(node.as_ref()?, files.report)));
    let version = options.rasa_version.or(config.and_then(config::rasa_version)).unwrap_or_default();
    let built_in: Vec<_> = version.built_in_files().filter_map(|text| files.built_in(text)).collect();
    let (content, agents) = (files.content(), files.agents());
    let defined = Definitions::merge(&readers(&content, files.report), &readers(&built_in, files.report));
    let models = Models::new(endpoints, &files.variables, options.models_replaced);

    let mut resolver = Resolver::new(files, &defined, &models);
    resolver.name_agents(&readers(&agents, files.report));
    resolver.resolve_actions_and_intents();
    resolver.resolve_slots();
    resolver.resolve_responses();
    if let Some(endpoints) = endpoints {
        resolver.resolve_servers(endpoints);
    }
    resolver.resolve_agents();
    let written = resolver.resolve_flows();
    resolver.reason(&written);
    if let Some(config) = config {
        resolver.resolve_config(config);
    }
    resolver.resolve_policies(config);
    resolver.resolve_endpoints(endpoints, options.actions_url.as_deref());
    if let Some(credentials) = credentials {
        resolver.resolve_credentials(credentials);
    }

    let mut project = resolver.project;
    project.settings.rasa_minor = version.minor;
    project.settings.generator.clarify_several_starts =
        files.variables.get(rasa::CLARIFY_VARIABLE).is_some_and(|on| on.eq_ignore_ascii_case("true"));
    project.settings.session = defined.session.map(config::session).unwrap_or_default();
    project.domain = defined.domain();
    project
}

fn readers<'a>(files: &'a [Node], report: &'a Report) -> Vec<Yaml<'a>> {
    files.iter().map(|node| Yaml::new(node, report)).collect()
}
