//! The flags that the commands share with the Rust API, and the configuration that they make.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use axum::http::uri::Authority;
use axum::http::{HeaderValue, Uri};
use clap::Args;
use clap::builder::FalseyValueParser;

use super::config::{BridgeConfig, Config, STATE_DIR};
use crate::channels::http::JwtOptions;
use crate::load::RasaVersion;
use crate::runtime::language::LanguageOptions;
use crate::runtime::{LimitSetting, Limits};
use crate::server::{AccessOptions, Origins};

/// Reads the flags that a program passes to the Rust API.
pub(super) fn parse<T: Args>(flags: Vec<OsString>) -> Result<T, clap::Error> {
    let command = clap::Command::new("baton").no_binary_name(true).disable_help_flag(true);
    T::from_arg_matches(&T::augment_args(command).try_get_matches_from(flags)?)
}

#[derive(Args)]
#[command(next_help_heading = "Models and actions")]
pub struct ProjectFlags {
    /// Use this OpenAI-compatible server in place of every chat model that the project names
    #[arg(long, env = "BATON_MODEL_URL", value_name = "URL", hide_env_values = true)]
    model_url: Option<String>,
    /// Use the model of this name in place of every chat model that the project names
    #[arg(long, env = "BATON_MODEL", value_name = "NAME")]
    model: Option<String>,
    /// Use no chat model
    #[arg(long, env = "BATON_NO_MODEL", value_parser = FalseyValueParser::new())]
    no_model: bool,
    /// Match by words alone, and fetch no embedding model
    #[arg(long, env = "BATON_NO_EMBEDDINGS", value_parser = FalseyValueParser::new())]
    no_embeddings: bool,
    /// Read the embedding model from this folder instead of fetching it
    #[arg(long, env = "BATON_EMBEDDINGS_DIR", value_name = "DIR")]
    embeddings_dir: Option<PathBuf>,
    /// Replace the project's action endpoint
    #[arg(long, env = "BATON_ACTIONS_URL", value_name = "URL", hide_env_values = true)]
    actions_url: Option<String>,
    /// The Rasa version whose default patterns to use
    #[arg(long, env = "BATON_RASA_VERSION", value_name = "X.Y")]
    rasa_version: Option<RasaVersion>,
}

impl ProjectFlags {
    pub fn config(self, root: PathBuf) -> Config {
        let Self { model_url, model, no_model, no_embeddings, embeddings_dir, actions_url, rasa_version } =
            self;
        let embedder = Default::default();
        let language =
            LanguageOptions { model_url, model, no_model, no_embeddings, embeddings_dir, embedder };
        let state_dir = root.join(STATE_DIR);
        Config { root, state_dir, language, actions_url, rasa_version, ..Config::default() }
    }
}

#[derive(Args)]
struct RuntimeFlags {
    /// Where conversations are kept: sqlite:PATH or postgres://... [default: SQLite under .baton/]
    #[arg(long, env = "BATON_STORE", value_name = "URL", hide_env_values = true)]
    store: Option<String>,
    /// Delete each conversation that has been idle this long, such as 90d or 12h [default: never]
    #[arg(long, env = "BATON_RETENTION", value_name = "TIME", value_parser = duration)]
    retention: Option<Duration>,
    /// Change limits, such as body_bytes=65536,steps=500
    #[arg(long, env = "BATON_LIMITS", value_name = "NAME=N,...", value_delimiter = ',')]
    limits: Vec<LimitSetting>,
    #[command(flatten)]
    project: ProjectFlags,
}

impl RuntimeFlags {
    fn config(self, root: PathBuf) -> Config {
        let Self { store, retention, limits, project } = self;
        Config { store, retention, limits: Limits::with(&limits), ..project.config(root) }
    }
}

#[derive(Args)]
pub struct ServerFlags {
    #[command(flatten)]
    runtime: RuntimeFlags,
    #[command(flatten, next_help_heading = "Access")]
    access: AccessFlags,
}

#[derive(Args)]
struct AccessFlags {
    /// The operators' token [default: one that is made, and kept in .baton/token]
    #[arg(long, env = "BATON_TOKEN", hide_env_values = true)]
    token: Option<String>,
    /// Let programs on this machine use the operator routes without a token. Only on loopback
    #[arg(long, env = "BATON_ENABLE_API", value_parser = FalseyValueParser::new())]
    enable_api: bool,
    /// Take any caller's word for who is sending. Only where nothing but your own back end can reach the server
    #[arg(long, env = "BATON_TRUST_SENDERS", value_parser = FalseyValueParser::new())]
    trust_senders: bool,
    /// Require a JWT from users, checked with this shared secret or PEM public key. Its `sub` is the sender id
    #[arg(long, env = "BATON_JWT_KEY", value_name = "KEY", hide_env_values = true)]
    #[arg(allow_hyphen_values = true)]
    jwt_key: Option<String>,
    /// The JWT's algorithm, such as RS256 or ES256 [default: HS256]
    #[arg(long, env = "BATON_JWT_METHOD", value_name = "ALGORITHM")]
    jwt_method: Option<String>,
    /// The `aud` that a JWT must have
    #[arg(long, env = "BATON_JWT_AUDIENCE", value_name = "AUDIENCE")]
    jwt_audience: Option<String>,
    /// Fill slots from the JWT's claims with every message
    #[arg(long, env = "BATON_JWT_SLOTS", value_name = "SLOT=CLAIM,...", value_delimiter = ',')]
    jwt_slots: Vec<String>,
    /// Web origins whose pages may call the server, such as https://shop.example.com, or *
    #[arg(long, env = "BATON_CORS", value_name = "ORIGIN,...", value_delimiter = ',', value_parser = origin)]
    cors: Vec<HeaderValue>,
    /// The names by which a proxy in front of the server is reached
    #[arg(long, env = "BATON_ALLOWED_HOSTS", value_name = "NAME,...", value_delimiter = ',')]
    allowed_hosts: Vec<Authority>,
    /// The server's address as its callers know it, for the agent card [default: from each request]
    #[arg(long, env = "BATON_PUBLIC_URL", value_name = "URL", value_parser = public_url)]
    public_url: Option<Uri>,
}

impl ServerFlags {
    pub fn config(self, root: PathBuf) -> Config {
        let AccessFlags { token, enable_api, trust_senders, cors, allowed_hosts, public_url, .. } =
            self.access;
        let AccessFlags { jwt_key, jwt_method, jwt_audience, jwt_slots, .. } = self.access;
        let jwt = JwtOptions { key: jwt_key, method: jwt_method, audience: jwt_audience, slots: jwt_slots };
        let origins = Origins { cors, allowed_hosts, public_url };
        Config {
            access: AccessOptions { token, enable_api, trust_senders, jwt, origins },
            ..self.runtime.config(root)
        }
    }
}

#[derive(Args)]
pub struct BridgeFlags {
    /// An A2A agent's URL, or a project's directory, perhaps after `NAME=`. Those with no name are numbered, URLs first
    #[arg(required = true, value_name = "AGENT")]
    agents: Vec<String>,
    /// How long a call waits for a task before it returns `working`
    #[arg(long, env = "BATON_WAIT", value_name = "SECONDS", default_value_t = 25)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=3600))]
    wait: u64,
    #[command(flatten, next_help_heading = "Projects")]
    runtime: RuntimeFlags,
}

impl BridgeFlags {
    pub fn config(self) -> BridgeConfig {
        let projects = self.runtime.config(PathBuf::new());
        BridgeConfig { agents: self.agents, wait: Duration::from_secs(self.wait), projects }
    }
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let days_are_24_hours = jiff::SpanRelativeTo::days_are_24_hours();
    let duration = text.parse::<jiff::Span>().and_then(|span| span.to_duration(days_are_24_hours));
    let duration = duration.ok().and_then(|duration| Duration::try_from(duration).ok());
    duration
        .filter(|duration| duration.as_secs() > 0)
        .ok_or("expected a length of time such as 90d, 12h or 30m")
}

fn public_url(text: &str) -> Result<Uri, &'static str> {
    let is_plain = |url: &Uri| matches!(url.scheme_str(), Some("http" | "https")) && url.query().is_none();
    text.parse().ok().filter(is_plain).ok_or("expected an address such as https://assistant.example.com")
}

fn origin(text: &str) -> Result<HeaderValue, &'static str> {
    let origin = match url::Url::parse(text).map(|url| url.origin()) {
        Ok(origin) if origin.is_tuple() => origin.ascii_serialization().parse().ok(),
        _ => (text == "*").then_some(HeaderValue::from_static("*")),
    };
    origin.ok_or("expected * or an origin such as https://shop.example.com")
}
