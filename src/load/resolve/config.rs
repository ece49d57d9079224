//! Resolves config.yml and `session_config`.

use std::time::Duration;

use indexmap::IndexSet;
use jiff::tz::TimeZone;

use super::models::ModelReader;
use crate::load::builtin::RasaVersion;
use crate::load::yaml::Yaml;
use crate::load::{files, keys};
use crate::project::{
    DefaultAction, GeneratorSettings, Project, RetrievalSettings, SearchSettings, SessionSettings, rasa,
};
use crate::understanding::has_passages;
use crate::values::{Locale, time_zone};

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
    config.at("rasa_version").parsed("a Rasa version", "write one from 3.7 to 3.16", |text| text.parse().ok())
}

pub fn locale(config: Yaml<'_>) -> Option<Locale> {
    config.at("locale").parsed("a locale", "write a language and a region, such as `en-GB`", Locale::parse)
}

pub fn tells_time(owner: Yaml<'_>) -> bool {
    owner.flag_at("include_date_time").unwrap_or(true)
}

pub fn timezone(owner: Yaml<'_>) -> Option<TimeZone> {
    let help = "use a name from the tz database, such as `Europe/Berlin`";
    owner.at("timezone").parsed("a time zone", help, time_zone)
}

pub fn session(yaml: Yaml<'_>) -> SessionSettings {
    let time = yaml.with_table(keys::SESSION).at("session_expiration_time");
    let minutes = time.parsed("a number of minutes", "write 0 for never", |text| {
        text.parse::<f64>().ok().filter(|minutes| (0.0..=1e9).contains(minutes))
    });
    let minutes = minutes.unwrap_or(60.0);
    SessionSettings {
        expires_after: (minutes > 0.0).then(|| Duration::from_secs_f64(minutes * 60.0)),
        carry_over_slots: yaml.flag_at("carry_over_slots_to_new_session").unwrap_or(true),
        start_after_expiry: yaml.flag_at("start_session_after_expiry").unwrap_or(true),
    }
}

/// A component with its class, and whether it is the project's own Python.
fn component(yaml: Yaml<'_>) -> Option<(Yaml<'_>, &str, bool)> {
    let (class, is_custom) = rasa::component_class(yaml.expect_map().require("name", "COMPONENT")?.text()?);
    Some((yaml, class, is_custom))
}

/// Only its first command generator has any effect. Rasa's projects give the time zone there.
pub fn pipeline(config: Yaml<'_>, models: &ModelReader<'_>) -> (GeneratorSettings, Option<TimeZone>) {
    let (mut generator, mut trained) = (None, Vec::new());
    for (yaml, name, is_custom) in config.list("pipeline").filter_map(component) {
        let is_generator = rasa::is_generator(name, is_custom);
        if is_generator && generator.is_some() {
            yaml.warn("only the first command generator is used", "remove this one");
        } else if is_generator && is_custom {
            let message =
                format!("`{name}` is Python, so the built-in command generator runs with its settings");
            yaml.warn(message, "move what it adds to a `prompt_template`");
            generator = Some((yaml, name));
        } else if is_generator {
            generator = Some((yaml.with_keys(GENERATOR_KEYS), name));
        } else if is_custom {
            warn_of_python(yaml, name);
        } else if name.ends_with("Router") {
            let help = "write flows for what rules and stories handled";
            yaml.warn(format!("`{name}` is not run: every message goes to the flows"), help);
        } else if let Some(help) = yaml.report.did_you_mean(name, rasa::GENERATORS) {
            yaml.error(format!("unknown component `{name}`"), help);
        } else if name != "NLUCommandAdapter" {
            trained.push((yaml, name));
        }
    }
    let help = "flows are chosen by their `description` and `examples`; `/intent` payloads still work";
    warn_of_trained(&trained, "no intents or entities are predicted", help);

    let (yaml, name) = generator.unwrap_or((Yaml::absent(config.report), ""));
    let input = yaml.at("user_input").with_keys(&["max_characters"]);
    let limit = input.at("max_characters").number().unwrap_or(420.0);
    let clarify = config.report.options.variable(rasa::CLARIFY_VARIABLE);
    let settings = GeneratorSettings {
        model: models.chat(yaml.at("llm")),
        prompt: models.prompt(yaml, &["prompt_template", "prompt"]),
        offers_chitchat: !name.contains("SearchReady"),
        max_characters: (limit >= 0.0).then_some(limit as usize),
        local_answers: yaml.flag_at("local_answers").unwrap_or(true),
        clarify_several_starts: clarify.is_some_and(|on| on.eq_ignore_ascii_case("true")),
        tells_time: tells_time(yaml),
        retrieval: retrieval(yaml.at("flow_retrieval"), models),
    };
    (settings, timezone(yaml))
}

fn retrieval(yaml: Yaml<'_>, models: &ModelReader<'_>) -> RetrievalSettings {
    yaml.with_keys(&["active", "num_flows", "turns_to_embed", "should_embed_slots", "embeddings"]);
    let active = yaml.flag_at("active").unwrap_or(true);
    RetrievalSettings {
        active,
        num_flows: yaml.count_at("num_flows").unwrap_or(20),
        turns_to_embed: yaml.count_at("turns_to_embed").unwrap_or(1),
        embed_slots: yaml.flag_at("should_embed_slots").unwrap_or(true),
        embeddings: if active { models.embeddings(yaml.at("embeddings")) } else { None },
    }
}

/// The policy for search, if there is one. No other has any effect.
fn search_policy(config: Yaml<'_>) -> Yaml<'_> {
    let (mut search, mut trained) = (Yaml::absent(config.report), Vec::new());
    for (yaml, name, is_custom) in config.list("policies").filter_map(component) {
        if is_custom {
            warn_of_python(yaml, name);
        }
        match name {
            _ if name.contains("EnterpriseSearch") => search = yaml,
            _ if is_custom => {}
            "FlowPolicy" => {}
            "IntentlessPolicy" => yaml.warn(
                "`IntentlessPolicy` is not run, so `action_trigger_chitchat` only declines",
                "answer small talk with `utter_free_chitchat_response` and the rephraser",
            ),
            _ => trained.push((yaml, name)),
        }
    }
    warn_of_trained(&trained, "only flows decide what happens", "write rules and stories as flows");
    search
}

/// Documents are read only if a flow searches them.
pub fn search(config: Yaml<'_>, project: &Project, models: &ModelReader<'_>) -> SearchSettings {
    let policy = search_policy(config);
    let mut steps = project.flows.values().flat_map(|flow| &flow.steps);
    if !steps.any(|step| step.action() == Some(DefaultAction::TriggerSearch.name())) {
        return SearchSettings::default();
    }
    let store = policy.at("vector_store");
    if let Some(kind) = store.get("type").filter(|kind| kind.text() != Some("faiss")) {
        kind.warn("vector stores and custom retrievers are not used, so only the project's own documents are searched", "put them under docs/ as .txt or .md files");
    }
    let source = store.at("source").text().map_or("docs", |source| source.trim_start_matches("./"));
    let documents = files::documents(models.directory, source);
    if documents.is_empty() {
        let message = "`action_trigger_search` has no documents to answer from";
        models.directory.warn(source, message, "add .txt or .md files here");
    }
    for document in documents.iter().filter(|document| !has_passages(document)) {
        let message = "this document gives no passage, so nothing can be answered from it";
        models.directory.warn(&document.path, message, "write some text that is not a heading");
    }
    let prompt = models.prompt(policy, &["prompt_template", "prompt"]);
    SearchSettings { documents: documents.into(), model: models.chat(policy.at("llm")), prompt }
}

fn warn_of_python(yaml: Yaml<'_>, name: &str) {
    let help = "move what it does to a custom action or an MCP server";
    yaml.warn(format!("`{name}` is a Python component, and is not run"), help);
}

fn warn_of_trained(components: &[(Yaml<'_>, &str)], consequence: &str, help: &str) {
    let Some((first, _)) = components.first() else { return };
    let names = Vec::from_iter(components.iter().map(|(_, name)| *name).collect::<IndexSet<_>>()).join(", ");
    first.warn(format!("trained components are not run, so {consequence}: {names}"), help);
}
