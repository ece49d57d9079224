//! What config.yml, endpoints.yml and credentials.yml say. The loader fills in their defaults.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::{ModelApi, Object, Template};
use crate::values::Locale;

#[derive(Debug, Default)]
pub struct Settings {
    pub assistant_id: Option<String>,
    /// The minor part of the Rasa version whose patterns are in use, such as 13.
    pub rasa_minor: u8,
    /// The code of the language that the project is written in. `None` means English.
    pub language: Option<String>,
    /// `None` follows the language.
    pub locale: Option<Locale>,
    /// The codes of the languages that users may speak besides the project's own.
    pub additional_languages: Vec<String>,
    /// `None` means UTC.
    pub timezone: Option<jiff::tz::TimeZone>,
    pub session: SessionSettings,
    pub generator: GeneratorSettings,
    pub search: SearchSettings,
    /// `nlg: {type: rephrase}`.
    pub rephraser: Option<RephraserSettings>,
    pub action_endpoint: Option<ActionEndpoint>,
    pub action_limits: ActionLimits,
    pub socketio: Option<SocketIoSettings>,
}

#[derive(Debug, Default)]
pub struct SessionSettings {
    /// `None` means never.
    pub expires_after: Option<Duration>,
    pub carry_over_slots: bool,
    pub start_after_expiry: bool,
}

/// How messages become commands.
#[derive(Debug, Clone, Default)]
pub struct GeneratorSettings {
    /// `None` when the project names no model.
    pub model: Option<ModelGroup>,
    /// `None` means the built-in prompt.
    pub prompt: Option<Template>,
    /// Whether small talk is a command of its own. Rasa's third syntax folds it into search.
    pub offers_chitchat: bool,
    /// `None` means no limit.
    pub max_characters: Option<usize>,
    /// `local_answers`: whether a plain answer to the open question skips the model.
    pub local_answers: bool,
    /// `CLARIFY_ON_MULTIPLE_START_FLOWS`: several starts, with no flow active, offer a choice.
    pub clarify_several_starts: bool,
    /// `include_date_time`: whether the prompt has the time.
    pub tells_time: bool,
    pub retrieval: RetrievalSettings,
}

#[derive(Debug, Clone, Default)]
pub struct RetrievalSettings {
    pub active: bool,
    pub num_flows: usize,
    pub turns_to_embed: usize,
    pub embed_slots: bool,
    /// `None` means the local embedding model.
    pub embeddings: Option<ModelGroup>,
}

/// What `action_trigger_search` answers from.
#[derive(Debug, Clone, Default)]
pub struct SearchSettings {
    /// Shared with the project's stored versions.
    pub documents: Arc<[Document]>,
    pub model: Option<ModelGroup>,
    pub prompt: Option<Template>,
}

#[derive(Debug)]
pub struct Document {
    /// Relative to the project.
    pub path: String,
    pub text: String,
}

#[derive(Debug, Clone)]
pub struct RephraserSettings {
    pub model: Option<ModelGroup>,
    pub prompt: Option<Template>,
    pub rephrase_all: bool,
}

/// Models that stand in for one another.
#[derive(Debug, Clone)]
pub struct ModelGroup {
    pub models: Vec<Model>,
}

#[derive(Debug, Clone, Default)]
pub struct Model {
    /// As written, such as `openai`, `azure` or `ollama`.
    pub provider: String,
    /// `model`, `model_name` or Azure's `deployment`.
    pub name: String,
    pub api_base: Option<String>,
    pub api_version: Option<String>,
    pub api: Option<ModelApi>,
    pub key: ModelKey,
    pub timeout: Option<Duration>,
    /// Sampling and limit parameters, under the names that the project gives them.
    pub parameters: Object,
}

#[derive(Debug, Clone, Default)]
pub enum ModelKey {
    /// The project names none, so the provider's usual variable applies.
    #[default]
    Unnamed,
    Set(Secret),
    /// The project names this variable, and it is not set.
    Unset(String),
}

#[derive(Debug, Clone)]
pub enum ActionEndpoint {
    Url {
        url: String,
        auth: Option<Auth>,
        selective_domain: bool,
    },
    /// A Python package in the project, for rasa-sdk to serve.
    Module(String),
}

#[derive(Debug, Clone, Copy, Default)]
pub struct ActionLimits {
    /// `action_endpoint.timeout`, for one run of a custom action.
    pub timeout: Duration,
    /// `action_endpoint.max_events`: how many recent events an action server is sent.
    pub events: usize,
}

#[derive(Debug, Clone)]
pub struct SocketIoSettings {
    pub user_message_event: String,
    pub bot_message_event: String,
    pub session_persistence: bool,
    pub path: String,
    pub namespace: String,
    pub metadata_key: String,
    pub jwt_key: Option<Secret>,
    pub jwt_method: String,
}

#[derive(Debug, Clone)]
pub enum Auth {
    /// A bearer token or an API key, as the header that carries it.
    Header {
        name: String,
        value: Secret,
    },
    OAuth(OAuthClient),
}

/// OAuth 2's client-credentials grant.
#[derive(Debug, Clone)]
pub struct OAuthClient {
    pub token_url: String,
    pub client_id: String,
    pub client_secret: Secret,
    pub scope: Option<String>,
    pub audience: Option<String>,
    /// What the token is for, as in RFC 8707.
    pub resource: Option<String>,
}

/// Text that never shows in a log.
#[derive(Clone, PartialEq, Eq)]
pub struct Secret(String);

impl Secret {
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("[secret]")
    }
}
