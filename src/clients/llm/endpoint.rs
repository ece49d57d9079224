//! Where a model is, and which key may go there.

use std::fmt;
use std::time::Duration;

use url::Url;

use crate::net::{Authorizer, web_url};
use crate::project::{
    ADDRESS_VARIABLES, Auth, INCOMPATIBLE_PROVIDERS, Model, ModelApi, ModelKey, Object, PROVIDERS, Secret,
};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);
/// A model on a laptop's processor can take minutes over its first prompt.
const LOCAL_TIMEOUT: Duration = Duration::from_secs(240);

#[derive(Debug, thiserror::Error)]
pub enum Unusable {
    #[error("{0} is not set")]
    NoKey(String),
    #[error("the provider `{0}` needs the `api_base` of an OpenAI-compatible server")]
    NoAddress(String),
    #[error("the provider `{0}` is not supported")]
    Incompatible(String),
    #[error("a model's address must be an http or https URL")]
    BadAddress,
}

#[derive(Clone)]
pub struct Endpoint {
    provider: String,
    pub(super) model: String,
    pub(super) base: Url,
    /// `None` leaves it to what the model turns out to need.
    pub(super) api: Option<ModelApi>,
    key: Option<Secret>,
    pub(super) timeout: Duration,
    pub(super) parameters: Object,
}

impl Endpoint {
    pub fn configured(model: &Model) -> Result<Self, Unusable> {
        let provider = if model.provider.is_empty() { "openai" } else { &model.provider };
        if INCOMPATIBLE_PROVIDERS.contains(&provider) {
            return Err(Unusable::Incompatible(provider.into()));
        }
        let name = model
            .name
            .strip_prefix(&format!("{provider}/"))
            .filter(|_| model.api_base.is_none() || provider == "ollama");
        let name = name.unwrap_or(&model.name);
        let base = address(provider, name, model)?;
        let key = match &model.key {
            ModelKey::Set(key) => Some(key.clone()),
            ModelKey::Unset(name) => return Err(Unusable::NoKey(name.clone())),
            ModelKey::Unnamed => usual_key(provider, &base)?,
        };
        let timeout =
            model.timeout.unwrap_or(if provider == "ollama" { LOCAL_TIMEOUT } else { DEFAULT_TIMEOUT });
        Ok(Self {
            provider: provider.into(),
            model: name.into(),
            base,
            api: model.api,
            key,
            timeout,
            parameters: model.parameters.clone(),
        })
    }

    /// The model that the command line names. It gets a key only if one is configured for its host:
    /// by one of the project's `models`, or as that provider's usual variable.
    pub fn replacing(
        url: Option<&str>,
        name: &str,
        models: &[&Model],
        timeout: Option<Duration>,
    ) -> Result<Self, Unusable> {
        let base = parse(&url.map(str::to_owned).or_else(|| usual_address("openai")).unwrap_or_default())?;
        let mut configured = models.iter().filter_map(|model| Self::configured(model).ok());
        let sibling = configured.find(|other| other.base.origin() == base.origin() && other.key.is_some());
        let usual = || PROVIDERS.iter().find_map(|(provider, ..)| usual_key(provider, &base).ok()?);
        Ok(Self {
            provider: sibling.as_ref().map_or("openai", |sibling| &sibling.provider).into(),
            model: name.into(),
            key: sibling.and_then(|sibling| sibling.key).or_else(usual),
            base,
            api: None,
            timeout: timeout.unwrap_or(LOCAL_TIMEOUT),
            parameters: Object::new(),
        })
    }

    /// Tells models apart, wherever they are served.
    pub fn identity(&self) -> String {
        format!("{}/{}", self.provider, self.model)
    }

    /// `route` starts with a slash.
    pub(super) fn url(&self, route: &str) -> Url {
        let (mut url, path) = (self.base.clone(), self.base.path().trim_end_matches('/'));
        match path.split_once("/openai/deployments/").filter(|_| route == "/responses") {
            // Azure serves this for the whole resource, and with no version.
            Some((root, _)) => {
                url.set_path(&format!("{root}/openai/v1{route}"));
                url.set_query(None);
            }
            None => url.set_path(&format!("{path}{route}")),
        }
        url
    }

    /// The start of every request. It holds no sampling or limit parameter but those that the project
    /// configures, since each is refused by some server.
    pub(super) fn body(&self) -> Object {
        let mut body = self.parameters.clone();
        body.retain(|key, _| key != "stream" && key != "stream_options");
        body.insert("model".into(), self.model.as_str().into());
        body
    }

    pub(super) fn authorizer(&self) -> Authorizer {
        Authorizer::new(self.key.as_ref().map(|key| match self.provider.as_str() {
            "azure" => Auth::Header { name: "api-key".into(), value: key.clone() },
            _ => Auth::Header {
                name: "authorization".into(),
                value: Secret::new(format!("Bearer {}", key.reveal().trim())),
            },
        }))
    }

    /// Some servers quote the key that they refuse.
    pub(super) fn redact(&self, text: &str) -> String {
        let key = self.key.as_ref().map(|key| key.reveal().trim()).filter(|key| key.len() >= 8);
        key.map_or_else(|| text.to_owned(), |key| text.replace(key, "[secret]"))
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}", self.model, self.base.origin().ascii_serialization())
    }
}

fn address(provider: &str, name: &str, model: &Model) -> Result<Url, Unusable> {
    let written = model.api_base.clone().or_else(|| usual_address(provider));
    let mut base = parse(&written.ok_or_else(|| Unusable::NoAddress(provider.into()))?)?;
    if base.path() == "/" {
        let version = model.api_version.clone().or_else(|| variable("AZURE_API_VERSION"));
        match (provider, version) {
            ("ollama", _) => base.set_path("v1"),
            ("azure", None) => base.set_path("openai/v1"),
            ("azure", Some(version)) => {
                base.set_path(&format!("openai/deployments/{name}"));
                base.query_pairs_mut().append_pair("api-version", &version);
            }
            _ => {}
        }
    }
    Ok(base)
}

fn usual_address(provider: &str) -> Option<String> {
    let moved = ADDRESS_VARIABLES.iter().find(|(name, _)| *name == provider);
    let listed = PROVIDERS.iter().find(|(name, ..)| *name == provider).map(|(_, url, _)| *url);
    let usual = if provider == "ollama" { Some("http://localhost:11434") } else { listed };
    moved.and_then(|(_, name)| variable(name)).or_else(|| usual.map(str::to_owned))
}

/// A provider's variable is for that provider's host. Any other host is called without a key.
fn usual_key(provider: &str, base: &Url) -> Result<Option<Secret>, Unusable> {
    let home = usual_address(provider).and_then(|home| web_url(&home).ok());
    let name = match PROVIDERS.iter().find(|(name, ..)| *name == provider) {
        Some((.., name)) if home.is_some_and(|home| home.origin() == base.origin()) => name,
        // Every Azure resource has a host of its own.
        None if provider == "azure" => "AZURE_API_KEY",
        _ => return Ok(None),
    };
    variable(name).map(|key| Some(Secret::new(key))).ok_or_else(|| Unusable::NoKey(name.into()))
}

fn parse(address: &str) -> Result<Url, Unusable> {
    web_url(address).map_err(|_| Unusable::BadAddress)
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.trim().is_empty())
}
