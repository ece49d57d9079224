//! Resolves endpoints.yml, but for its models and MCP servers, and credentials.yml.

use super::lookup::Resolver;
use super::secrets::{AUTH_KEYS, auth, secret};
use crate::load::yaml::reader::Yaml;
use crate::project::{ActionEndpoint, RephraserSettings, SocketIoSettings};

/// Rasa's services that baton does without: the key, what changes, and what to do.
const UNUSED: &[(&str, &str, &str)] = &[
    (
        "tracker_store",
        "conversations are kept in baton's own store",
        "choose it with --store: SQLite or PostgreSQL",
    ),
    ("lock_store", "the conversation store also orders turns", "remove it; replicas need only share --store"),
    ("timer_store", "a session's expiry is noticed at its next message", "remove it"),
    ("event_broker", "events are not published", "read them from the tracker route"),
    (
        "tracing",
        "no traces are sent to it",
        "build with `--features otlp`, and set OTEL_EXPORTER_OTLP_ENDPOINT",
    ),
    ("metrics", "no metrics are sent to it", "scrape /metrics"),
    (
        "vector_store",
        "only the project's own documents are searched",
        "put them under docs/ as .txt or .md files",
    ),
    ("interaction_handling", "there are no voice channels, so silence is not timed", "remove it"),
    ("models", "there is no trained model to fetch", "remove it"),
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

impl<'a> Resolver<'a> {
    /// `actions_url` replaces the action endpoint, which is then not read at all.
    pub fn resolve_endpoints(&mut self, endpoints: Option<Yaml<'a>>, actions_url: Option<&str>) {
        let written = endpoints.and_then(|endpoints| endpoints.get("action_endpoint"));
        let selective_domain =
            written.and_then(|own| own.flag_at("enable_selective_domain")).unwrap_or(false);
        let limits = &mut self.project.settings.action_limits;
        limits.timeout = written.and_then(|own| own.get("timeout")?.seconds()).unwrap_or(limits.timeout);
        limits.events = written.and_then(|own| own.count_at("max_events")).unwrap_or(limits.events);
        self.project.settings.action_endpoint = match actions_url {
            Some(url) => Some(ActionEndpoint::Url { url: url.to_owned(), auth: None, selective_domain }),
            None => written.and_then(|own| {
                self.action_endpoint(own.needed_if(!self.project.actions.is_empty()), selective_domain)
            }),
        };
        if let Some(first) = self.project.actions.keys().next().filter(|_| {
            written.is_none() && actions_url.is_none() && !self.files.report.may_be_unread("action_endpoint")
        }) {
            let help = "add `action_endpoint` to endpoints.yml, unless a Rust program registers them";
            self.defined.actions[first.as_str()]
                .warn("custom actions are listed, but nothing says where they run", help);
        }
        let Some(endpoints) = endpoints else { return };

        let used = ["action_endpoint", "model_groups", "mcp_servers", "nlg"];
        let known: Vec<_> = UNUSED.iter().map(|(key, ..)| *key).chain(used).collect();
        for section in
            endpoints.entries().filter(|section| !used.contains(&section.name()) && !section.node.is_null())
        {
            match UNUSED.iter().find(|(key, ..)| *key == section.name()) {
                Some((key, change, help)) => {
                    section.key().warn(format!("`{key}` is not used: {change}"), *help)
                }
                None => section.warn_of_unknown_key(&known, "remove it, unless your own code reads it"),
            }
        }
        let nlg = endpoints.get("nlg").and_then(|nlg| nlg.one_or_more().into_iter().next());
        self.project.settings.rephraser = nlg.and_then(|nlg| self.rephraser(nlg));
    }

    fn action_endpoint(&self, yaml: Yaml<'a>, selective_domain: bool) -> Option<ActionEndpoint> {
        yaml.with_keys(
            &[&["url", "actions_module", "enable_selective_domain", "timeout", "max_events"], AUTH_KEYS]
                .concat(),
        );
        if let Some(module) = yaml.string_at("actions_module") {
            return Some(ActionEndpoint::Module(module));
        }
        let url = yaml.require("url", "http://localhost:5055/webhook")?;
        if url.text()?.starts_with("grpc") {
            url.warn(
                "gRPC is not spoken, so custom actions will fail",
                "start the action server without --grpc, and give its http address",
            );
            return None;
        }
        Some(ActionEndpoint::Url {
            auth: auth(yaml, &self.files.variables),
            url: url.url()?,
            selective_domain,
        })
    }

    fn rephraser(&self, yaml: Yaml<'a>) -> Option<RephraserSettings> {
        let kind = yaml.string_at("type").unwrap_or_default();
        if !kind.to_lowercase().contains("rephrase") {
            yaml.warn(
                "this response generator is not used, so responses are sent as they are written",
                "use `type: rephrase`, or remove it",
            );
            return None;
        }
        if kind == "rephrase" || kind.starts_with("rasa") {
            yaml.with_keys(&[
                "type",
                "llm",
                "prompt",
                "prompt_template",
                "rephrase_all",
                "summarize_history",
                "max_historical_turns",
            ]);
        } else {
            yaml.warn(
                format!("`{kind}` is Python, so the built-in rephraser runs with its settings"),
                "move what it adds to a `prompt`",
            );
        }
        Some(RephraserSettings {
            model: yaml.get("llm").and_then(|llm| self.models.chat(llm)),
            prompt: yaml.get_any(&["prompt", "prompt_template"]).and_then(|path| self.files.prompt(path)),
            rephrase_all: yaml.flag_at("rephrase_all").unwrap_or(false),
        })
    }

    pub fn resolve_credentials(&mut self, credentials: Yaml<'a>) {
        for channel in credentials.entries() {
            match channel.name() {
                // REST is always open, and `rasa` is boilerplate for a product that is gone.
                "rest" | "rasa" => {}
                "socketio" => {
                    self.project.settings.socketio = Some(self.socketio(channel.with_keys(SOCKETIO_KEYS)))
                }
                name => {
                    let help = channel.report.suggest(
                        name,
                        ["rest", "socketio"],
                        "relay its messages to the REST channel or Socket.IO",
                    );
                    channel.key().warn(format!("the channel `{name}` is not opened"), help);
                }
            }
        }
    }

    fn socketio(&self, yaml: Yaml<'a>) -> SocketIoSettings {
        let text = |key, usual: &str| yaml.string_at(key).unwrap_or_else(|| usual.to_owned());
        if let Some(path) = yaml.get("socketio_path")
            && path.node.scalar().is_some_and(|path| path.trim_matches('/').is_empty())
        {
            path.error("Socket.IO would take over every other route", "give it a path, such as `/socket.io`");
        }
        SocketIoSettings {
            user_message_event: text("user_message_evt", "user_uttered"),
            bot_message_event: text("bot_message_evt", "bot_uttered"),
            session_persistence: yaml.flag_at("session_persistence").unwrap_or(false),
            path: text("socketio_path", "/socket.io"),
            namespace: text("namespace", "/"),
            metadata_key: text("metadata_key", "metadata"),
            jwt_key: yaml.get("jwt_key").and_then(|key| secret(key, &self.files.variables)),
            jwt_method: text("jwt_method", "HS256"),
        }
    }
}
