//! Resolves config.yml and `session_config`.

use std::time::Duration;

use jiff::tz::TimeZone;

use super::lookup::Resolver;
use crate::load::builtin::RasaVersion;
use crate::load::diagnostic::Severity;
use crate::load::yaml::reader::Yaml;
use crate::project::{ActionName, GeneratorSettings, RetrievalSettings, SessionSettings, StepKind};

const CONFIG_KEYS: &[&str] = &[
    "language",
    "additional_languages",
    "assistant_id",
    "rasa_version",
    "pipeline",
    "policies",
    "recipe",
    "version",
];
const GENERATORS: &[&str] = &[
    "CompactLLMCommandGenerator",
    "SearchReadyLLMCommandGenerator",
    "SingleStepLLMCommandGenerator",
    "MultiStepLLMCommandGenerator",
    "LLMCommandGenerator",
];
const GENERATOR_KEYS: &[&str] = &[
    "name",
    "llm",
    "prompt_template",
    "prompt",
    "user_input",
    "flow_retrieval",
    "local_answers",
    "include_date_time",
    "timezone",
    "minimize_num_calls",
];

pub fn rasa_version(config: Yaml<'_>) -> Option<RasaVersion> {
    config
        .get("rasa_version")?
        .parsed("a Rasa version", "write one from 3.7 to 3.16", |text| text.parse().ok())
}

/// The zone to tell a model the time in, from `include_date_time` and `timezone`.
pub fn timezone(owner: Yaml<'_>) -> Option<TimeZone> {
    let help = "use a name from the tz database, such as `Europe/Berlin`";
    let zone = owner
        .get("timezone")
        .and_then(|name| name.parsed("a time zone", help, |name| TimeZone::get(name).ok()));
    owner.flag_at("include_date_time").unwrap_or(true).then(|| zone.unwrap_or(TimeZone::UTC))
}

pub fn session(yaml: Yaml<'_>) -> SessionSettings {
    let usual = SessionSettings::default();
    yaml.with_keys(&[
        "session_expiration_time",
        "carry_over_slots_to_new_session",
        "start_session_after_expiry",
    ]);
    let minutes = yaml.get("session_expiration_time").and_then(|time| {
        time.parsed("a number of minutes", "write 0 for never", |text| {
            text.parse::<f64>().ok().filter(|minutes| (0.0..=1e9).contains(minutes))
        })
    });
    SessionSettings {
        expires_after: minutes.map_or(usual.expires_after, |minutes| {
            (minutes > 0.0).then(|| Duration::from_secs_f64(minutes * 60.0))
        }),
        carry_over_slots: yaml.flag_at("carry_over_slots_to_new_session").unwrap_or(usual.carry_over_slots),
        start_after_expiry: yaml.flag_at("start_session_after_expiry").unwrap_or(usual.start_after_expiry),
    }
}

/// A component with the last part of its name, and whether it is the project's own Python.
fn component(yaml: Yaml<'_>) -> Option<(Yaml<'_>, &str, bool)> {
    let name = yaml.expect_map().require("name", "COMPONENT")?.text()?;
    let is_custom = name.contains('.') && !name.starts_with("rasa.") && !name.starts_with("rasa_plus.");
    Some((yaml, name.rsplit('.').next()?, is_custom))
}

impl<'a> Resolver<'a> {
    pub fn resolve_config(&mut self, config: Yaml<'a>) {
        self.project.settings.assistant_id = config.with_keys(CONFIG_KEYS).string_at("assistant_id");
        if let Some(language) = config.string_at("language")
            && let Some(slot) = self.project.slots.get_mut("language").filter(|slot| slot.built_in)
        {
            slot.initial_value = language.into();
        }
        let (mut has_generator, mut classic) = (false, Vec::new());
        for (yaml, name, is_custom) in config.list("pipeline").filter_map(component) {
            let is_generator = GENERATORS.contains(&name)
                || (is_custom && name.contains("Command") && name.contains("Generator"));
            if is_generator && has_generator {
                yaml.warn("only the first command generator is used", "remove this one");
            } else if is_generator {
                has_generator = true;
                if is_custom {
                    yaml.warn(
                        format!(
                            "`{name}` is Python, so the built-in command generator runs with its settings"
                        ),
                        "move what it adds to a `prompt_template`",
                    );
                }
                self.project.settings.generator =
                    self.generator(if is_custom { yaml } else { yaml.with_keys(GENERATOR_KEYS) }, name);
            } else if is_custom {
                warn_of_python(yaml, name);
            } else if name.ends_with("Router") {
                yaml.warn(
                    format!("`{name}` is not run: every message goes to the flows"),
                    "write flows for what rules and stories handled",
                );
            } else if let Some(meant) = yaml.report.closest(name, GENERATORS) {
                yaml.error(format!("unknown component `{name}`"), format!("did you mean `{meant}`?"));
            } else if name != "NLUCommandAdapter" {
                classic.push((yaml, name));
            }
        }
        warn_of_classic(
            &classic,
            "no intents or entities are predicted",
            "flows are chosen by their `description` and `examples`; `/intent` payloads still work",
        );
    }

    fn generator(&self, yaml: Yaml<'a>, name: &str) -> GeneratorSettings {
        let usual = GeneratorSettings::default();
        let limit = yaml
            .get("user_input")
            .and_then(|input| input.with_keys(&["max_characters"]).get("max_characters")?.number());
        GeneratorSettings {
            model: yaml.get("llm").and_then(|llm| self.models.chat(llm)),
            prompt: yaml.get_any(&["prompt_template", "prompt"]).and_then(|path| self.files.prompt(path)),
            offers_chitchat: !name.contains("SearchReady"),
            max_characters: limit
                .map_or(usual.max_characters, |limit| (limit >= 0.0).then_some(limit as usize)),
            local_answers: yaml.flag_at("local_answers").unwrap_or(usual.local_answers),
            clarify_several_starts: usual.clarify_several_starts,
            timezone: timezone(yaml),
            retrieval: yaml
                .get("flow_retrieval")
                .map_or(usual.retrieval, |retrieval| self.retrieval(retrieval)),
        }
    }

    fn retrieval(&self, yaml: Yaml<'a>) -> RetrievalSettings {
        let usual = RetrievalSettings::default();
        yaml.with_keys(&["active", "num_flows", "turns_to_embed", "should_embed_slots", "embeddings"]);
        let active = yaml.flag_at("active").unwrap_or(usual.active);
        RetrievalSettings {
            active,
            num_flows: yaml.count_at("num_flows").unwrap_or(usual.num_flows),
            turns_to_embed: yaml.count_at("turns_to_embed").unwrap_or(usual.turns_to_embed),
            embed_slots: yaml.flag_at("should_embed_slots").unwrap_or(usual.embed_slots),
            embeddings: yaml
                .get("embeddings")
                .filter(|_| active)
                .and_then(|model| self.models.embeddings(model)),
        }
    }

    /// Needs the flows, because documents are read only if one of them searches.
    pub fn resolve_policies(&mut self, config: Option<Yaml<'a>>) {
        let (mut search, mut classic) = (None, Vec::new());
        for (yaml, name, is_custom) in
            config.into_iter().flat_map(|config| config.list("policies")).filter_map(component)
        {
            if is_custom {
                warn_of_python(yaml, name);
            }
            match name {
                _ if name.contains("EnterpriseSearch") => search = Some(yaml),
                _ if is_custom => {}
                "FlowPolicy" => {}
                "IntentlessPolicy" => yaml.warn(
                    "`IntentlessPolicy` is not run, so `action_trigger_chitchat` only declines",
                    "answer small talk with `utter_free_chitchat_response` and the rephraser",
                ),
                _ => classic.push((yaml, name)),
            }
        }
        warn_of_classic(&classic, "only flows decide what happens", "write rules and stories as flows");
        let searches = |kind: &StepKind| matches!(kind, StepKind::Action(ActionName::Fixed(name)) if name == "action_trigger_search");
        if self.project.flows.values().flat_map(|flow| &flow.steps).any(|step| searches(&step.kind)) {
            self.search(search);
        }
    }

    fn search(&mut self, policy: Option<Yaml<'a>>) {
        let store = policy.and_then(|policy| policy.get("vector_store"));
        if let Some(kind) =
            store.and_then(|store| store.get("type")).filter(|kind| kind.text() != Some("faiss"))
        {
            kind.warn("vector stores and custom retrievers are not used, so only the project's own documents are searched", "put them under docs/ as .txt or .md files");
        }
        let source = store.and_then(|store| store.string_at("source"));
        let source = source.as_deref().map_or("docs", |source| source.trim_start_matches("./"));
        let search = &mut self.project.settings.search;
        search.documents = self.files.documents(source);
        if search.documents.is_empty() {
            let (message, help) =
                ("`action_trigger_search` has no documents to answer from", "add .txt or .md files here");
            self.files.report.add_for_path(Severity::Warning, source, message, help);
        }
        search.model = policy.and_then(|policy| self.models.chat(policy.get("llm")?));
        search.prompt =
            policy.and_then(|policy| self.files.prompt(policy.get_any(&["prompt_template", "prompt"])?));
    }
}

fn warn_of_python(yaml: Yaml<'_>, name: &str) {
    yaml.warn(
        format!("`{name}` is a Python component, and is not run"),
        "move what it does to a custom action or an MCP server",
    );
}

fn warn_of_classic(components: &[(Yaml<'_>, &str)], consequence: &str, help: &str) {
    let names: indexmap::IndexSet<_> = components.iter().map(|(_, name)| *name).collect();
    if let Some((first, _)) = components.first() {
        first.warn(
            format!("trained components are not run, so {consequence}: {}", Vec::from_iter(names).join(", ")),
            help,
        );
    }
}
