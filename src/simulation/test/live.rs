//! The project's real clients. Each part starts when a case first needs it, so a replayed or stubbed
//! run fetches no model and starts no process.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tokio::sync::OnceCell;

use crate::conversation::{Millis, Outcome, Request};
use crate::project::Project;
use crate::runtime::language::{Language, LanguageOptions};
use crate::runtime::{Attempt, Clients, EffectCall, World, outcome_of};

/// An error is kept, so that every case that needs the part is told the same thing.
type Lazy<T> = OnceCell<Result<T, String>>;

pub struct LiveClients {
    project: Arc<Project>,
    root: PathBuf,
    options: LanguageOptions,
    /// Why the project's servers cannot be reached, if it was loaded without their variables.
    unconnectable: Option<String>,
    models: Lazy<Language>,
    language: Lazy<Language>,
    clients: Lazy<Clients>,
}

impl LiveClients {
    pub fn new(
        project: Arc<Project>,
        root: &Path,
        options: LanguageOptions,
        unconnectable: Option<String>,
    ) -> Self {
        let (models, language, clients) = Default::default();
        Self { project, root: root.to_owned(), options, unconnectable, models, language, clients }
    }

    /// The chat models, with no embeddings.
    pub(super) async fn models(&self) -> Result<&Language, String> {
        let options = LanguageOptions { no_embeddings: true, ..self.options.clone() };
        started(&self.models, Language::start(Arc::clone(&self.project), &options)).await
    }

    pub(super) async fn language(&self) -> Result<&Language, String> {
        started(&self.language, Language::start(Arc::clone(&self.project), &self.options)).await
    }

    async fn clients(&self) -> Result<&Clients, String> {
        if let Some(cause) = &self.unconnectable {
            return Err(cause.clone());
        }
        let options = LanguageOptions { no_model: true, no_embeddings: true, ..LanguageOptions::default() };
        let (actions, servers) = Default::default();
        started(&self.clients, Clients::take_over(&self.project, &self.root, &options, actions, servers))
            .await
    }

    /// The error says why the part that performs it cannot start.
    pub(super) async fn perform(&self, call: EffectCall<'_>, now: Millis) -> Result<Outcome, String> {
        let request = &call.effect.request;
        let language = match request {
            Request::Search { .. } => self.language().await?,
            Request::AskModel { .. } | Request::Rephrase { .. } => self.models().await?,
            _ => return Ok(outcome_of(self.clients().await?, call, Attempt::First).await),
        };
        Ok(language.perform(call.conversation, request, now).await)
    }

    /// Closes whatever a case's conversation has held open.
    pub(super) fn forget(&self, sender: &str) {
        if let Some(Ok(clients)) = self.clients.get() {
            clients.forget(sender);
        }
    }

    /// How messages were understood, if any had to be.
    pub fn describe(&self) -> Vec<String> {
        if let Some(Ok(language)) = self.language.get() { language.describe() } else { Vec::new() }
    }
}

async fn started<T>(cell: &Lazy<T>, start: impl Future<Output = anyhow::Result<T>>) -> Result<&T, String> {
    let start = || async { start.await.map_err(|error| format!("{error:#}")) };
    cell.get_or_init(start).await.as_ref().map_err(Clone::clone)
}
