//! The project's real clients. Each part starts when a case first needs it, so a run of payloads
//! fetches no model, and a replayed or stubbed one starts no process.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tokio::sync::OnceCell;

use crate::conversation::{Millis, Outcome, Request};
use crate::project::Project;
use crate::runtime::language::{Language, LanguageOptions};
use crate::runtime::{Attempt, Clients, EffectCall, World, outcome_of};
use crate::understanding::Stray;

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
    local: Lazy<Language>,
    clients: Lazy<Clients>,
}

impl LiveClients {
    pub fn new(
        project: Arc<Project>,
        root: &Path,
        options: LanguageOptions,
        unconnectable: Option<String>,
    ) -> Self {
        let (models, language, local, clients) = Default::default();
        Self { project, root: root.to_owned(), options, unconnectable, models, language, local, clients }
    }

    /// The chat models, with no embeddings.
    pub(super) async fn models(&self) -> Result<&Language, String> {
        let options = LanguageOptions { no_embeddings: true, ..self.options.clone() };
        started(&self.models, Language::start(Arc::clone(&self.project), &options)).await
    }

    pub(super) async fn language(&self) -> Result<&Language, String> {
        started(&self.language, self.ready(&self.options)).await
    }

    /// Local understanding, even if the project has a model.
    pub(super) async fn local(&self) -> Result<&Language, String> {
        let options = LanguageOptions { no_model: true, ..self.options.clone() };
        started(&self.local, self.ready(&options)).await
    }

    /// With its documents embedded, so that a message means the same on every run.
    async fn ready(&self, options: &LanguageOptions) -> anyhow::Result<Language> {
        let language = Language::start(Arc::clone(&self.project), options).await?;
        language.ready().await;
        Ok(language)
    }

    /// The examples that local understanding would give to another flow. The embedding model is loaded for
    /// this only if `may_load`.
    pub async fn strays(&self, may_load: bool) -> Vec<Stray> {
        let language = match self.language.get().or(self.local.get()) {
            Some(started) => started.as_ref().ok(),
            None if may_load || self.options.no_embeddings => self.local().await.ok(),
            None => None,
        };
        language.map(Language::strays).unwrap_or_default()
    }

    pub(super) fn wants_no_embeddings(&self) -> bool {
        self.options.no_embeddings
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
        Ok(language.perform(call.conversation, request, now, None).await)
    }

    /// Closes whatever a case's conversation has held open.
    pub(super) fn forget(&self, sender: &str) {
        if let Some(Ok(clients)) = self.clients.get() {
            clients.forget(sender);
        }
    }

    /// How messages were understood, if any had to be.
    pub fn describe(&self) -> Vec<String> {
        match (self.language.get(), self.local.get()) {
            (Some(Ok(language)), _) => language.describe(),
            // Its other line would give a flag that nobody passed as the reason for having no model.
            (_, Some(Ok(local))) => {
                local.describe().into_iter().filter(|it| it.starts_with("Matching:")).collect()
            }
            _ => Vec::new(),
        }
    }
}

async fn started<T>(cell: &Lazy<T>, start: impl Future<Output = anyhow::Result<T>>) -> Result<&T, String> {
    let start = || async { start.await.map_err(|error| format!("{error:#}")) };
    cell.get_or_init(start).await.as_ref().map_err(Clone::clone)
}
