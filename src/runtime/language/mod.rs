//! Everything in a turn that reads or writes language. It chooses between the model and local
//! understanding, and falls back on the second when the first fails.

mod encoder;
mod indexes;
mod models;
mod options;
mod writing;

use std::sync::Arc;
use std::time::Duration;

pub use models::model_groups;
pub use options::LanguageOptions;

use crate::clients::llm::LlmClient;
use crate::conversation::{
    Command, CommandSource, Conversation, Failure, FailureKind, MessageError, Millis, Outcome, Request,
    Situation, Understanding,
};
use crate::engine::ModelUse;
use crate::net::Pen;
use crate::project::Project;
use crate::understanding::prompt::CommandPrompt;
use crate::understanding::{OutgoingMessage, Stray, answers, as_pressed, commands, local};
use indexes::Indexes;
use models::{ChatModels, ModelRole, ask};
use writing::TextWriter;

pub struct Language {
    project: Arc<Project>,
    models: ChatModels,
    indexes: Indexes,
    prompt: CommandPrompt,
}

impl Language {
    /// Fails only on a bad option. A model that cannot be had is done without.
    pub async fn start(project: Arc<Project>, options: &LanguageOptions) -> anyhow::Result<Self> {
        Self::start_beside(project, options, None).await
    }

    /// A stored version shares what it can of `current`'s embedding model and index of documents.
    pub async fn start_beside(
        project: Arc<Project>,
        options: &LanguageOptions,
        current: Option<&Self>,
    ) -> anyhow::Result<Self> {
        let models = ChatModels::new(&project, options)?;
        let has_model = models.get(ModelRole::Commands).is_some();
        let indexes =
            Indexes::start(project.clone(), options, has_model, current.map(|it| &it.indexes)).await?;
        let prompt = CommandPrompt::new(&project, indexes.retrieves())?;
        Ok(Self { project, models, indexes, prompt })
    }

    /// What start-up says about the models in use.
    pub fn describe(&self) -> Vec<String> {
        [self.models.describe(), self.indexes.description.clone()].concat()
    }

    /// `None` if flows are matched by meaning.
    pub fn why_by_words(&self) -> Option<&str> {
        self.indexes.why_by_words.as_deref()
    }

    /// Waits until the documents are embedded. Before that they are matched by words.
    pub async fn ready(&self) {
        self.indexes.ready.clone().await;
    }

    pub fn strays(&self) -> Vec<Stray> {
        self.indexes.chooser.strays(&self.project)
    }

    pub fn has_model(&self, purpose: ModelUse<'_>) -> bool {
        match purpose {
            ModelUse::Agent(name) => self.models.get(ModelRole::Agent(name.to_owned())).is_some(),
            ModelUse::Rephrasing => self.models.get(ModelRole::Rephrasing).is_some(),
        }
    }

    /// The model that scores a test's generated answers.
    pub fn judge(&self) -> Option<&LlmClient> {
        self.models.get(ModelRole::Commands)
    }

    /// The meaning of a message that could not be read literally.
    pub async fn understand(&self, conversation: &Conversation, text: &str, now: Millis) -> Understanding {
        let situation = Situation::new(&self.project, conversation);
        let Some(model) = self.models.get(ModelRole::Commands) else {
            return self.understand_locally(situation, text).await;
        };
        if self.project.settings.generator.local_answers
            && let Some(understanding) = answers::plain(situation, text, true)
        {
            return understanding;
        }
        let pressed = as_pressed(situation, text);
        let outgoing = OutgoingMessage::new(situation, pressed);
        if outgoing.is_private() {
            let understanding = self.understand_locally(situation, text).await;
            if outgoing.is_settled_by(&understanding) {
                return understanding;
            }
        }
        let retrieved = self.indexes.retrieve(situation, &outgoing.for_retrieval()).await;
        let request = self.prompt.request(situation, &outgoing.text, retrieved.as_deref(), now);
        match ask(model, request, None, &outgoing.redactor(), None).await {
            Ok(call) => Understanding {
                commands: commands::understand(
                    situation,
                    pressed,
                    &outgoing.unmasked(&call.reply.message.text),
                ),
                source: CommandSource::Model,
                model_call: Some(call),
                ..Understanding::default()
            },
            Err(failure) => {
                let mut understanding = self.understand_locally(situation, text).await;
                // The fault is ours, so the user gets an apology and is not asked to rephrase. But a model
                // may well have found nothing to say to such a message either.
                if understanding.commands == [Command::CannotHandle] && failure.kind != FailureKind::Empty {
                    understanding.commands = vec![Command::Error(MessageError::Internal)];
                }
                Understanding { model_failure: Some(failure), ..understanding }
            }
        }
    }

    /// Performs [`Request::AskModel`], [`Request::Search`] or [`Request::Rephrase`].
    pub async fn perform(
        &self,
        conversation: &Conversation,
        request: &Request,
        now: Millis,
        pen: Option<&Pen>,
    ) -> Outcome {
        let situation = Situation::new(&self.project, conversation);
        let spent = conversation.last_active.and_then(|start| now.saturating_sub(start).try_into().ok());
        let spent = Duration::from_millis(spent.unwrap_or(0));
        let writer = |role| TextWriter { model: self.models.get(role), situation, spent };
        let no_model =
            || Outcome::Failed(Failure::new(FailureKind::Unreachable, "no model is configured for this"));
        match request {
            Request::Search { question } => {
                let found = self.indexes.search(question).await;
                Outcome::Written(writer(ModelRole::Search).answer(question, found, pen).await)
            }
            Request::Rephrase { response, variation, text } => {
                let response = self.project.responses.get(response);
                let prompt = response.and_then(|it| it.variations.get(*variation)?.rephrase_prompt.as_ref());
                Outcome::Written(writer(ModelRole::Rephrasing).rephrase(text, prompt).await)
            }
            Request::AskModel { agent, request, timeout_millis } => {
                let Some(model) = self.models.get(ModelRole::Agent(agent.clone())) else { return no_model() };
                let limit = Some(Duration::from_millis(*timeout_millis));
                let reply = model.chat(request, limit, &conversation.redactor(), pen).await;
                reply.map_or_else(Outcome::Failed, Outcome::ModelReplied)
            }
            _ => no_model(),
        }
    }

    async fn understand_locally(&self, situation: Situation<'_>, text: &str) -> Understanding {
        if let Some(understanding) = local::without_ranking(situation, text) {
            return understanding;
        }
        let text = as_pressed(situation, text);
        let ranking = self
            .indexes
            .rank(situation, &local::wanted(situation, text), local::is_question(situation, text))
            .await;
        local::understand(situation, text, &ranking)
    }
}
