//! Resolves endpoints.yml, but for its models and MCP servers, and credentials.yml.

use std::time::Duration;

use super::models::ModelReader;
use super::secrets::{AUTH_KEYS, auth, secret};
use crate::load::yaml::Yaml;
use crate::project::{ActionEndpoint, ActionLimits, RephraserSettings, SocketIoSettings, rasa};

const SECTIONS: &[&str] = &["action_endpoint", "model_groups", "mcp_servers", "nlg"];
const ACTION_KEYS: &[&str] = &["url", "actions_module", "enable_selective_domain", "timeout", "max_events"];
const REPHRASER_KEYS: &[&str] = &[
    "type",
    "llm",
    "prompt",
    "prompt_template",
    "rephrase_all",
    "summarize_history",
    "max_historical_turns",
];
const SOCKETIO_KEYS: &[&str] = &[
    "user_message_evt",
    "bot_message_evt",
    "session_persistence",
    "socketio_path",
    "namespace",
    "metadata_key",
    "jwt_key",
    "jwt_method",
];

pub fn warn_of_unused(endpoints: Yaml<'_>) {
    let known = [&Vec::from_iter(rasa::UNUSED_ENDPOINTS.iter().map(|(key, ..)| *key)), SECTIONS].concat();
    for section in endpoints.entries().filter(|own| !SECTIONS.contains(&own.name()) && !own.node.is_null()) {
        match rasa::UNUSED_ENDPOINTS.iter().find(|(key, ..)| *key == section.name()) {
            Some((key, change, help)) => section.key().warn(format!("`{key}` is not used: {change}"), *help),
            None => section.warn_of_unknown_key(&known, "remove it, unless your own code reads it"),
        }
    }
}

pub fn action_limits(endpoints: Yaml<'_>) -> ActionLimits {
    let own = endpoints.at("action_endpoint");
    let timeout = own.at("timeout").seconds().unwrap_or(Duration::from_secs(5 * 60));
    ActionLimits { timeout, events: own.count_at("max_events").unwrap_or(200) }
}

/// `action` is where the first custom action is listed. A URL among the options replaces what is written.
pub fn action_endpoint(endpoints: Yaml<'_>, action: Option<Yaml<'_>>) -> Option<ActionEndpoint> {
    let selective_domain = endpoints.at("action_endpoint").is_on("enable_selective_domain");
    if let Some(url) = endpoints.report.options.actions_url.clone() {
        return Some(ActionEndpoint::Url { url, auth: None, selective_domain });
    }
    let Some(yaml) = endpoints.get("action_endpoint") else {
        if let Some(action) = action.filter(|_| !endpoints.report.may_be_unread("action_endpoint")) {
            let help = "add `action_endpoint` to endpoints.yml, unless a Rust program registers them";
            action.warn("custom actions are listed, but nothing says where they run", help);
        }
        return None;
    };
    let yaml = yaml.needed_if(action.is_some()).with_keys(&[ACTION_KEYS, AUTH_KEYS].concat());
    if let Some(module) = yaml.string_at("actions_module") {
        return Some(ActionEndpoint::Module(module));
    }
    let url = yaml.require("url", "http://localhost:5055/webhook")?;
    if url.text()?.starts_with("grpc") {
        let help = "start the action server without --grpc, and give its http address";
        url.warn("gRPC is not spoken, so custom actions will fail", help);
        return None;
    }
    Some(ActionEndpoint::Url { auth: auth(yaml), url: url.url()?, selective_domain })
}

pub fn rephraser(endpoints: Yaml<'_>, models: &ModelReader<'_>) -> Option<RephraserSettings> {
    let yaml = *endpoints.get("nlg")?.one_or_more().first()?;
    let kind = yaml.string_at("type").unwrap_or_default();
    if !kind.to_lowercase().contains("rephrase") {
        let message = "this response generator is not used, so responses are sent as they are written";
        yaml.warn(message, "use `type: rephrase`, or remove it");
        return None;
    }
    if kind == "rephrase" || kind.starts_with("rasa") {
        yaml.with_keys(REPHRASER_KEYS);
    } else {
        let message = format!("`{kind}` is Python, so the built-in rephraser runs with its settings");
        yaml.warn(message, "move what it adds to a `prompt`");
    }
    Some(RephraserSettings {
        model: models.chat(yaml.at("llm")),
        prompt: models.prompt(yaml, &["prompt", "prompt_template"]),
        rephrase_all: yaml.is_on("rephrase_all"),
    })
}

pub fn channels(credentials: Yaml<'_>) -> Option<SocketIoSettings> {
    // REST is always open, and `rasa` is boilerplate for a product that is gone.
    for channel in credentials.entries().filter(|own| !["rest", "rasa", "socketio"].contains(&own.name())) {
        let help = "relay its messages to the REST channel or Socket.IO";
        let help = channel.report.suggest(channel.name(), ["rest", "socketio"], help);
        channel.key().warn(format!("the channel `{}` is not opened", channel.name()), help);
    }
    let others = credentials.entries().filter(|own| own.name() != "socketio");
    let is_meant =
        |own: &Yaml<'_>| own.name() == "rest" || own.report.did_you_mean(own.name(), ["socketio"]).is_some();
    for stray in
        std::iter::once(credentials).chain(others.filter(is_meant)).filter_map(|own| own.get("jwt_key"))
    {
        stray
            .key()
            .error("`jwt_key` is not read here, so every channel would be open", "put it under `socketio`");
    }
    credentials.entry("socketio").map(|channel| socketio(channel.with_keys(SOCKETIO_KEYS)))
}

fn socketio(yaml: Yaml<'_>) -> SocketIoSettings {
    let text = |key, usual: &str| yaml.string_at(key).unwrap_or_else(|| usual.to_owned());
    if let Some(path) = yaml.get("socketio_path")
        && path.node.scalar().is_some_and(|path| path.trim_matches('/').is_empty())
    {
        path.error("Socket.IO would take over every other route", "give it a path, such as `/socket.io`");
    }
    SocketIoSettings {
        user_message_event: text("user_message_evt", "user_uttered"),
        bot_message_event: text("bot_message_evt", "bot_uttered"),
        session_persistence: yaml.is_on("session_persistence"),
        path: text("socketio_path", "/socket.io"),
        namespace: text("namespace", "/"),
        metadata_key: text("metadata_key", "metadata"),
        jwt_key: yaml.get("jwt_key").and_then(secret),
        jwt_method: text("jwt_method", "HS256"),
    }
}
