//! Everything that whoever starts a project decides, apart from the project's own files.

use std::path::PathBuf;
use std::time::Duration;

use crate::clients::actions::RustActions;
use crate::load::{self, RasaVersion};
use crate::runtime::Limits;
use crate::runtime::language::LanguageOptions;
use crate::server::AccessOptions;

/// Where a project keeps its store and its token, unless told otherwise.
pub const STATE_DIR: &str = ".baton";

#[derive(Clone, Default)]
pub struct Config {
    pub root: PathBuf,
    /// Looked up before the environment.
    pub variables: Vec<(String, String)>,
    pub rasa_version: Option<RasaVersion>,
    pub actions_url: Option<String>,
    pub actions: RustActions,
    pub language: LanguageOptions,
    /// Left as text, because clap would print a faulty URL with its password.
    pub store: Option<String>,
    /// Where the SQLite file and the token go, unless they are given.
    pub state_dir: PathBuf,
    pub retention: Option<Duration>,
    pub limits: Limits,
    pub access: AccessOptions,
    pub watch: bool,
}

impl Config {
    pub(super) fn load_options(&self) -> load::Options {
        let LanguageOptions { no_model, model_url, model, .. } = &self.language;
        load::Options {
            variables: self.variables.clone(),
            rasa_version: self.rasa_version,
            unset_is_error: true,
            models_replaced: *no_model || model_url.is_some() || model.is_some(),
            actions_url: self.actions_url.clone(),
            template_fuel: self.limits.template_fuel,
            no_variables: false,
        }
    }
}

pub struct BridgeConfig {
    /// Each is a URL or a project's directory, perhaps after `NAME=`.
    pub agents: Vec<String>,
    pub wait: Duration,
    /// For every project, each of which has its own `root` and `state_dir`.
    pub projects: Config,
}
