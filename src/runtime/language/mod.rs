//! Everything in a turn that reads or writes language. It chooses between the model and local
//! understanding, and falls back on the second when the first fails.

mod indexes;
mod models;
mod writing;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use self::indexes::Meaning;
use self::models::Models;
use crate::clients::embedding::SharedEmbedder;
use crate::clients::llm::Client;
use crate::conversation::{
    Command, CommandSource, Conversation, Failure, FailureKind, MessageError, Millis, ModelCall,
    ModelRequest, Outcome, Request, Situation, Understanding,
};
use crate::engine::ModelUse;
use crate::net::trace::{Trace, in_span};
use crate::project::{Project, TemplateError};
use crate::understanding::payload::{self, Reading};
use crate::understanding::prompt::CommandPrompt;
use crate::understanding::{commands, local};

#[derive(Debug, Clone, Default, clap::Args)]
pub struct LanguageOptions {
    /// Use this OpenAI-compatible server in place of every chat model that the project names
    #[arg(long, env = "BATON_MODEL_URL", value_name = "URL", hide_env_values = true)]
    pub model_url: Option<String>,
    /// Use the model of this name in place of every chat model that the project names
    #[arg(long, env = "BATON_MODEL", value_name = "NAME")]
    pub model: Option<String>,
    /// Use no chat model
    #[arg(long, env = "BATON_NO_MODEL", value_parser = clap::builder::FalseyValueParser::new())]
    pub no_model: bool,
    /// Match by words alone, and fetch no embedding model
    #[arg(long, env = "BATON_NO_EMBEDDINGS", value_parser = clap::builder::FalseyValueParser::new())]
    pub no_embeddings: bool,
    /// Read the embedding model from this folder instead of fetching it
    #[arg(long, env = "BATON_EMBEDDINGS_DIR", value_name = "DIR")]
    pub embeddings_dir: Option<PathBuf>,
    #[arg(skip)]
    pub embedder: SharedEmbedder,
}

pub struct Language {
    project: Arc<Project>,
    models: Models,
    meaning: Meaning,
    prompt: CommandPrompt,
}

impl Language {
    /// Fails only on a bad option. A model that cannot be had is done without.
    pub async fn start(project: Arc<Project>, options: &LanguageOptions) -> anyhow::Result<Self> {
        let models = Models::new(&project, options)?;
        let meaning = Meaning::start(project.clone(), options, models.commands().is_some()).await?;
        let prompt = CommandPrompt::new(&project, meaning.retrieves())?;
        Ok(Self { project, models, meaning, prompt })
    }

    /// What start-up says about the models in use.
    pub fn describe(&self) -> Vec<String> {
        [self.models.describe(), self.meaning.describe()].concat()
    }

    pub fn has_model(&self, purpose: ModelUse<'_>) -> bool {
        match purpose {
            ModelUse::Agent(name) => self.models.agent(name).is_some(),
            ModelUse::Rephrasing => self.models.rephrasing().is_some(),
        }
    }

    /// The model that scores a test's generated answers.
    pub fn judge(&self) -> Option<&Client> {
        self.models.commands()
    }

    /// The meaning of [`Conversation::pending_message`].
    pub async fn understand(&self, conversation: &Conversation, now: Millis) -> Understanding {
        let situation = Situation::new(&self.project, conversation);
        let text = match conversation.pending_message().map(|message| payload::read(situation, message)) {
            Some(Reading::Text(text)) => text,
            Some(Reading::Understood(understanding)) => return understanding,
            None => return Understanding::default(),
        };
        // Boxed, so that a button's payload does not pay for the state of a model call.
        Box::pin(self.understand_text(situation, text, now)).await
    }

    async fn understand_text(&self, situation: Situation<'_>, text: &str, now: Millis) -> Understanding {
        if let Some(understanding) = local::verbatim(situation, text) {
            return understanding;
        }
        let Some(model) = self.models.commands() else {
            return self.understand_locally(situation, text).await;
        };
        if self.project.settings.generator.local_answers
            && let Some(understanding) = local::plain_answer(situation, text)
        {
            return understanding;
        }
        let retrieved = self.meaning.retrieve(situation, text).await;
        match ask(model, self.prompt.request(situation, text, retrieved.as_deref(), now), None).await {
            Ok(call) => Understanding {
                commands: commands::parse(&self.project, &call.reply.message.text),
                source: CommandSource::Model,
                model_call: Some(call),
                ..Understanding::default()
            },
            Err(failure) => {
                let mut understanding = self.understand_locally(situation, text).await;
                // The fault is ours, so the user gets an apology and is not asked to rephrase.
                if understanding.commands == [Command::CannotHandle] {
                    understanding.commands = vec![Command::Error(MessageError::Internal)];
                }
                Understanding { model_failure: Some(failure), ..understanding }
            }
        }
    }

    /// Performs [`Request::AskModel`], [`Request::Search`] or [`Request::Rephrase`].
    pub async fn perform(&self, conversation: &Conversation, request: &Request, now: Millis) -> Outcome {
        let situation = Situation::new(&self.project, conversation);
        let spent = conversation.last_active.and_then(|start| now.saturating_sub(start).try_into().ok());
        let spent = Duration::from_millis(spent.unwrap_or(0));
        let no_model =
            || Outcome::Failed(Failure::new(FailureKind::Unreachable, "no model is configured for this"));
        match request {
            Request::Search { question } => Outcome::Written(self.search(situation, question, spent).await),
            Request::Rephrase { response, variation, text } => {
                Outcome::Written(self.rephrase(situation, response, *variation, text, spent).await)
            }
            Request::AskModel { agent, request, timeout_millis } => {
                let Some(model) = self.models.agent(agent) else { return no_model() };
                let reply = model.chat(request, Some(Duration::from_millis(*timeout_millis))).await;
                reply.map_or_else(Outcome::Failed, Outcome::ModelReplied)
            }
            _ => no_model(),
        }
    }

    async fn understand_locally(&self, situation: Situation<'_>, text: &str) -> Understanding {
        if let Some(understanding) = local::at_a_glance(situation, text) {
            return understanding;
        }
        let ranking = self.meaning.rank(situation, &local::wanted(text)).await;
        local::understand(situation, text, &ranking)
    }
}

async fn ask(
    model: &Client,
    request: Result<ModelRequest, TemplateError>,
    limit: Option<Duration>,
) -> Result<Box<ModelCall>, Failure> {
    let request = request.map_err(|error| {
        tracing::warn!("a prompt cannot be rendered: {error}");
        Failure::new(FailureKind::Malformed, format!("the prompt cannot be rendered: {error}"))
    })?;
    let started = Instant::now();
    let reply = in_span(Trace::current(), tracing::info_span!("model"), model.chat(&request, limit)).await?;
    Ok(Box::new(ModelCall {
        request,
        reply,
        millis: started.elapsed().as_millis().try_into().unwrap_or(u32::MAX),
    }))
}
