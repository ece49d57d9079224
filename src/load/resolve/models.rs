//! Resolves models and their prompts. A model group is read only if something uses it.

use super::definitions::by_name;
use super::secrets;
use crate::load::directory::Directory;
use crate::load::files;
use crate::load::yaml::{ByName, Yaml};
use crate::project::{Model, ModelApi, ModelGroup, ModelKey, Object, Template, is_supported_provider, rasa};

const NAME_KEYS: &[&str] = &["deployment", "deployment_name", "engine", "model", "model_name", "model_id"];
const PROVIDER_KEYS: &[&str] = &["provider", "api_type", "type", "_type"];
const BASE_KEYS: &[&str] = &["api_base", "openai_api_base", "base_url"];
const VERSION_KEYS: &[&str] = &["api_version", "openai_api_version"];
const TIMEOUT_KEYS: &[&str] = &["timeout", "request_timeout"];
const APIS: &[(&str, ModelApi)] =
    &[("chat_completions", ModelApi::ChatCompletions), ("responses", ModelApi::Responses)];
/// Sent in the request as they are.
const PARAMETERS: &[&str] = &[
    "temperature",
    "top_p",
    "top_k",
    "max_tokens",
    "max_completion_tokens",
    "seed",
    "stop",
    "presence_penalty",
    "frequency_penalty",
    "logit_bias",
    "reasoning_effort",
    "verbosity",
    "service_tier",
    "dimensions",
    "user",
];
/// Maps of further parameters, for what only one server understands.
const EXTRA_PARAMETERS: &[&str] = &["extra_body", "model_kwargs"];

pub struct ModelReader<'a> {
    groups: ByName<'a>,
    pub directory: &'a Directory<'a>,
}

impl<'a> ModelReader<'a> {
    pub fn new(endpoints: Yaml<'a>, directory: &'a Directory<'a>) -> Self {
        let groups = by_name(endpoints.at("model_groups"), "model group", "id", &["id", "models", "router"]);
        Self { groups, directory }
    }

    /// `None` if it names no model.
    pub fn chat(&self, yaml: Yaml<'_>) -> Option<ModelGroup> {
        self.group(yaml, !yaml.report.options.models_replaced)
    }

    /// The local model can always stand in for these.
    pub fn embeddings(&self, yaml: Yaml<'_>) -> Option<ModelGroup> {
        self.group(yaml, false)
    }

    /// The prompt whose path is under the first of these keys that is there.
    pub fn prompt(&self, owner: Yaml<'_>, keys: &[&str]) -> Option<Template> {
        files::prompt(self.directory, owner.get_any(keys)?)
    }

    fn group(&self, yaml: Yaml<'_>, needed: bool) -> Option<ModelGroup> {
        let Some(reference) = yaml.get("model_group") else {
            let is_named = yaml.entries().any(|value| NAME_KEYS.contains(&value.name()));
            let model = is_named.then(|| self.model(yaml, needed))??;
            return Some(ModelGroup { models: vec![model] });
        };
        let id = reference.text()?;
        if !self.groups.contains_key(id) {
            let message = format!("unknown model group `{id}`, so no model is used here");
            let help = "add it under `model_groups:` in endpoints.yml";
            reference.warn_of_unknown(id, self.groups.keys(), message, help);
            return None;
        }
        let listed = self.groups[id].require("models", "[{provider: openai, model: NAME}]")?;
        let models: Vec<_> = listed.items().filter_map(|model| self.model(model, needed)).collect();
        (!models.is_empty()).then(|| ModelGroup { models })
    }

    fn model(&self, yaml: Yaml<'_>, needed: bool) -> Option<Model> {
        let is_replaced = yaml.report.options.models_replaced;
        let key = match yaml.get("api_key") {
            Some(key) => secrets::expanded(key).map_or_else(ModelKey::Unset, ModelKey::Set),
            None => ModelKey::Unnamed,
        };
        if let (ModelKey::Unset(name), false) = (&key, is_replaced) {
            let message = format!("the variable `{name}` is not set, so this model is not used");
            yaml.at("api_key").warn(message, "set it, or carry on without the model");
        }
        let yaml = yaml.needed_if(needed && !matches!(key, ModelKey::Unset(_)));
        let (provider, base) = (yaml.get_any(PROVIDER_KEYS), yaml.get_any(BASE_KEYS));
        let written = provider.and_then(|provider| Some((provider, provider.text()?)));
        match written.filter(|(_, name)| !is_supported_provider(name, base.is_some())) {
            Some(_) if is_replaced => {}
            Some((provider, name)) => provider.warn(
                format!("baton knows no OpenAI-compatible API for `{name}`, so this model is not used"),
                "write `provider: openai` with the `api_base` of such an API or a gateway, or pass --model-url",
            ),
            None => warn_of_unknown_keys(yaml),
        }
        let parameters = parameters(yaml.needed_if(false));
        let name = yaml.get_any(NAME_KEYS).or_else(|| yaml.require("model", "NAME"))?.string()?;
        let api_base = match base {
            // Without its address, the model's key must not go to the provider's usual one.
            Some(base) => Some(base.url()?),
            None => None,
        };
        Some(Model {
            provider: provider.and_then(Yaml::string).unwrap_or_else(|| "openai".to_owned()),
            name,
            api_base,
            api_version: yaml.get_any(VERSION_KEYS).and_then(Yaml::string),
            api: yaml.get("api").and_then(|api| api.choice(APIS)),
            key,
            timeout: yaml.get_any(TIMEOUT_KEYS).and_then(Yaml::seconds),
            parameters,
        })
    }
}

fn parameters(model: Yaml<'_>) -> Object {
    let mut parameters = Object::new();
    for value in model.entries().filter(|value| value.unset_variable().is_none()) {
        if PARAMETERS.contains(&value.name()) {
            parameters.insert(value.name().to_owned(), value.json());
        } else if EXTRA_PARAMETERS.contains(&value.name()) {
            parameters.extend(value.object());
        }
    }
    parameters
}

fn warn_of_unknown_keys(model: Yaml<'_>) {
    let connection =
        [NAME_KEYS, PROVIDER_KEYS, BASE_KEYS, VERSION_KEYS, TIMEOUT_KEYS, &["api_key", "api"]].concat();
    let known = [&connection, PARAMETERS, EXTRA_PARAMETERS, rasa::MODEL_CLIENT_KEYS].concat();
    for value in model.entries().filter(|value| !known.contains(&value.name())) {
        value.warn_of_unknown_key(&known, "to send it with each request, put it under `extra_body`");
    }
}
