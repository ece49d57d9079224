//! Custom actions: those written in Rust, and those behind Rasa's action server protocol.

mod output;
mod python;
mod remote;
mod run;
mod rust;

use std::path::Path;
use std::sync::Arc;

pub use python::{PythonServer, StartError};
pub use run::ActionRun;
pub use rust::{Action, ActionContext, ActionError, RustActions};

use crate::conversation::Outcome;
use crate::net::CallError;
use crate::project::{ActionEndpoint, Project};
use remote::ActionClient;

/// Runs a project's custom actions. Dropping it stops the Python server, if it started one.
pub struct Actions {
    project: Arc<Project>,
    rust: RustActions,
    client: ActionClient,
    python: Option<Arc<PythonServer>>,
}

impl Actions {
    /// Returns once the project's `actions_module`, if it needs one, is being served. `running` is
    /// a server that serves it already.
    pub async fn start(
        project: Arc<Project>,
        root: &Path,
        rust: RustActions,
        running: Option<Arc<PythonServer>>,
    ) -> Result<Self, StartError> {
        let needs_server = project.actions.keys().any(|name| rust.names().all(|own| own != name));
        let python = match &project.settings.action_endpoint {
            Some(ActionEndpoint::Module(module)) if needs_server => match running {
                None => Some(Arc::new(PythonServer::start(root, module).await?)),
                running => running,
            },
            _ => None,
        };
        Ok(Self { client: ActionClient::new(&project), project, rust, python })
    }

    pub fn python(&self) -> Option<Arc<PythonServer>> {
        self.python.clone()
    }

    /// Runs the action once. Whether an unknown outcome is tried again is for the caller to say.
    pub async fn run(&self, run: ActionRun<'_>) -> Outcome {
        if let Some(outcome) = self.rust.run(&self.project, run).await {
            return outcome;
        }
        let _hidden = self.python.as_ref().map(|python| python.output.hiding(&run.conversation.sensitive));
        let url = match (&self.python, &self.project.settings.action_endpoint) {
            (Some(python), _) => python.url().await.ok_or("the Python action server has not come back up"),
            (None, Some(ActionEndpoint::Url { url, .. })) => Ok(url.clone()),
            (None, _) => Err("nothing serves it; set `action_endpoint` in endpoints.yml, or --actions-url"),
        };
        let outcome = match url {
            Ok(url) => self.client.post(&url, &self.project, run).await,
            Err(cause) => Err(CallError::NotSent(cause.into())),
        };
        outcome.unwrap_or_else(|error| error.outcome(&format!("action `{}`", run.name)))
    }
}
