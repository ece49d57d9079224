//! The credentials that must stay out of recordings and reports.
//!
//! Each secret is replaced wherever it occurs, so a token that one call returns and the next one
//! sends still matches on replay.

use std::sync::{Arc, LazyLock};

use regex::Regex;
use serde_json::Value;

use super::call::Exchange;
use crate::conversation::{Fields, Mask, Redactor, SensitiveValue, Source};
use crate::project::{ActionEndpoint, Auth, CardSource, McpTransport, ModelKey, Project, Protocol};
use crate::runtime::language::model_groups;

const MASK: &str = "[secret]";
/// Anything shorter would be found inside ordinary words.
const SHORTEST: usize = 4;
/// The same, for a variable that only has the name of a secret and may be nothing to do with the project.
const SHORTEST_GUESS: usize = 8;

static SECRET_NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?i)(token|secret|password|passwd|credentials?|authorization|(api|access|private|secret)[_-]?key)$",
    )
    .expect("the pattern is valid")
});

#[derive(Clone, Default)]
pub struct Secrets {
    values: Vec<SensitiveValue>,
    /// What the test itself spells out. Apart from credentials, hiding that would keep nothing secret.
    public: Arc<str>,
}

impl Secrets {
    /// The project's credentials, and the variables that are named like one.
    pub fn credentials(project: &Project) -> Self {
        let mut secrets = Self::default();
        for (name, value) in std::env::vars_os() {
            let (name, value) = (name.to_string_lossy(), value.to_string_lossy());
            if value.len() >= SHORTEST_GUESS && is_secret_variable(&name) {
                secrets.add(&value);
            }
        }
        for server in project.mcp_servers.values() {
            secrets.add_named_fields(&server.static_meta.clone().into());
            match &server.endpoint.transport {
                McpTransport::Http { url, auth } => secrets.add_peer(Some(url), auth.as_ref()),
                McpTransport::Stdio { env, .. } => (env.iter())
                    .filter(|(name, _)| is_secret_variable(name))
                    .for_each(|(_, value)| secrets.add(value.reveal())),
            }
        }
        for agent in project.agents.values() {
            if let Protocol::A2a(remote) = &agent.protocol {
                secrets.add_peer(remote.url.as_ref(), remote.auth.as_ref());
                if let CardSource::Url(url) = &remote.card {
                    secrets.add_peer(Some(url), None);
                }
            }
        }
        if let Some(ActionEndpoint::Url { url, auth, .. }) = &project.settings.action_endpoint {
            secrets.add_peer(Some(url), auth.as_ref());
        }
        for model in model_groups(project).into_iter().flat_map(|(_, group)| &group.models) {
            if let ModelKey::Set(key) = &model.key {
                secrets.add(key.reveal());
            }
        }
        secrets
    }

    /// The same, for a test that spells out `public` itself.
    pub fn in_test(project: &Project, public: &Arc<str>) -> Self {
        Self { public: Arc::clone(public), ..Self::credentials(project) }
    }

    pub fn and(mut self, values: &[SensitiveValue]) -> Self {
        self.values.extend_from_slice(values);
        self
    }

    /// These, and the values of fields with names such as `access_token`.
    pub fn and_fields_of(&self, exchanges: &[Exchange]) -> Self {
        let mut secrets = self.clone();
        for exchange in exchanges {
            secrets.add_named_fields(&exchange.call.clone().into());
            secrets.add_named_fields(&exchange.reply);
        }
        secrets
    }

    fn redactor(&self) -> Redactor<'_> {
        Redactor::new(&self.values).with_mask(Mask::Text(MASK))
    }

    pub fn mask_text(&self, text: &str) -> String {
        self.redactor().text(text, Source::Outside).into_owned()
    }

    pub fn mask<T: Fields + Clone>(&self, value: &T) -> T {
        let mut masked = value.clone();
        self.redactor().hide(&mut masked);
        masked
    }

    fn add(&mut self, text: &str) {
        if text.trim().len() >= SHORTEST {
            self.values.push(SensitiveValue { value: text.into(), ..SensitiveValue::default() });
        }
    }

    fn add_named_fields(&mut self, value: &Value) {
        match value {
            Value::String(text) if text.starts_with(['{', '[']) => {
                self.add_named_fields(&serde_json::from_str(text).unwrap_or_default());
            }
            Value::Array(items) => items.iter().for_each(|item| self.add_named_fields(item)),
            Value::Object(fields) => {
                // An action's reply names a slot in one field and gives its value in another.
                let slot = fields.get("name").and_then(Value::as_str);
                for (key, field) in fields {
                    let name = slot.filter(|_| key == "value").unwrap_or(key);
                    if let Some(text) =
                        field.as_str().filter(|it| SECRET_NAME.is_match(name) && !self.public.contains(it))
                    {
                        self.add(text);
                    }
                    self.add_named_fields(field);
                }
            }
            _ => {}
        }
    }

    fn add_peer(&mut self, url: Option<&String>, auth: Option<&Auth>) {
        if let Some(url) = url.and_then(|url| url::Url::parse(url).ok()) {
            self.add(url.password().unwrap_or_default());
            url.query_pairs()
                .filter(|(name, _)| is_secret_variable(name))
                .for_each(|(_, value)| self.add(&value));
        }
        match auth {
            // Without its scheme, such as `Bearer`.
            Some(Auth::Header { value, .. }) => {
                self.add(value.reveal().rsplit(' ').next().unwrap_or_default())
            }
            Some(Auth::OAuth(client)) => self.add(client.client_secret.reveal()),
            None => {}
        }
    }
}

fn is_secret_variable(name: &str) -> bool {
    SECRET_NAME.is_match(name) || name.to_ascii_lowercase().ends_with("key")
}
