//! The flags of every command that runs a project, and how they get one going.

use std::path::Path;
use std::sync::Arc;

use anyhow::bail;

use crate::clients::actions::RustActions;
use crate::load::{self, Diagnostic, Loaded, RasaVersion, Sources};
use crate::project::Project;
use crate::runtime::language::LanguageOptions;
use crate::runtime::{Clients, Deployment, Servers};

#[derive(clap::Args)]
#[command(next_help_heading = "Models and actions")]
pub struct ProjectArgs {
    #[command(flatten)]
    pub language: LanguageOptions,
    /// Replace the project's action endpoint
    #[arg(long, env = "BATON_ACTIONS_URL", value_name = "URL", hide_env_values = true)]
    actions_url: Option<String>,
    /// The Rasa version whose default patterns to use
    #[arg(long, env = "BATON_RASA_VERSION", value_name = "X.Y")]
    rasa_version: Option<RasaVersion>,
}

impl ProjectArgs {
    /// The error lists every mistake. `variables` are looked up before the environment.
    pub fn load(&self, root: &Path, variables: Vec<(String, String)>) -> anyhow::Result<Arc<Project>> {
        Ok(self.load_with(root, &self.options(variables))?.0)
    }

    pub fn options(&self, variables: Vec<(String, String)>) -> load::Options {
        load::Options {
            variables,
            rasa_version: self.rasa_version,
            unset_is_error: true,
            models_replaced: self.language.no_model
                || self.language.model_url.is_some()
                || self.language.model.is_some(),
            actions_url: self.actions_url.clone(),
            template_fuel: None,
        }
    }

    /// Like [`Self::load`], with the warnings and the files that were read.
    pub fn load_with(
        &self,
        root: &Path,
        options: &load::Options,
    ) -> anyhow::Result<(Arc<Project>, Vec<Diagnostic>, Sources)> {
        let Loaded { project, diagnostics, sources } = load::load(root, options);
        let Some(project) = project else {
            let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
            let errors: Vec<_> = errors.map(ToString::to_string).collect();
            bail!("the project in {} cannot start\n\n{}", root.display(), errors.join("\n\n"));
        };
        if !diagnostics.is_empty() {
            tracing::warn!(count = diagnostics.len(), "the project has warnings, which `baton check` lists");
        }
        Ok((Arc::new(project), diagnostics, sources))
    }

    /// Loads a project whose addresses and keys may be unset. Nothing must connect to its servers.
    pub fn load_unconnected(&self, root: &Path) -> Option<Arc<Project>> {
        let (rasa_version, actions_url) = (self.rasa_version, self.actions_url.clone());
        load::load(root, &load::Options { rasa_version, actions_url, ..Default::default() })
            .project
            .map(Arc::new)
    }

    /// Starts the project's clients. The lines say how messages will be understood.
    pub async fn connect(
        &self,
        project: Arc<Project>,
        root: &Path,
        actions: RustActions,
    ) -> anyhow::Result<(Deployment, Vec<String>)> {
        let clients = Clients::start(&project, root, &self.language, actions).await?;
        let description = clients.language.describe();
        Ok((Deployment { project, world: Box::new(clients) }, description))
    }

    /// Like [`Self::connect`], for a project that replaces one whose `servers` still run.
    pub async fn reconnect(
        &self,
        project: Arc<Project>,
        root: &Path,
        servers: Servers,
    ) -> anyhow::Result<Deployment> {
        let clients =
            Clients::take_over(&project, root, &self.language, RustActions::default(), servers).await?;
        Ok(Deployment { project, world: Box::new(clients) })
    }
}
