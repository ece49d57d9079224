//! What only projects and clients written for Rasa need. Nothing of baton's own depends on it.

use serde_json::Value;

use super::{Object, SlotValues};

/// The environment variable that turns several starts, with no flow active, into a choice.
pub const CLARIFY_VARIABLE: &str = "CLARIFY_ON_MULTIPLE_START_FLOWS";
/// The slot that limits how many flows are offered at once.
pub const CLARIFICATION_CAP: &str = "max_clarification_options";

/// Rasa's default actions for rules, stories and forms.
pub const CLASSIC_ACTIONS: &[&str] = &[
    "action_back",
    "action_deactivate_loop",
    "action_default_ask_affirmation",
    "action_default_ask_rephrase",
    "action_extract_slots",
    "action_revert_fallback_events",
    "action_send_text",
    "action_two_stage_fallback",
    "action_unlikely_intent",
];

/// What only classic Rasa runs: the key, what changes, and what to do.
pub const CLASSIC_SECTIONS: &[(&str, &str, &str)] = &[
    (
        "nlu",
        "NLU training data is not used: no intent classifier is trained",
        "copy typical phrases to a flow's `examples`; a typed `/intent` still starts its flow",
    ),
    ("rules", "rules are not run", "write each as a flow, with `nlu_trigger` for its intent"),
    ("stories", "stories are not run", "write each as a flow"),
    ("forms", "forms are not run", "write each as a flow with a `collect` step for every required slot"),
];

/// Rasa's services that baton does without: the key, what changes, and what to do.
pub const UNUSED_ENDPOINTS: &[(&str, &str, &str)] = &[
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

// Keys that are accepted and have no effect, by where they are written.
pub const CLASSIC_FILE_KEYS: &[&str] = &["nlu", "rules", "stories", "forms", "e2e_actions", "config"];
pub const CLASSIC_SLOT_KEYS: &[&str] = &["influence_conversation"];
pub const ENTITY_MAPPING_KEYS: &[&str] = &["role", "group"];
pub const COEXISTENCE_MAPPING_KEYS: &[&str] = &["coexistence_system"];
pub const FORM_CONDITION_KEYS: &[&str] = &["active_loop", "requested_slot"];
pub const VOICE_STEP_KEYS: &[&str] = &["silence_timeout", "dtmf"];
pub const VOICE_VARIATION_KEYS: &[&str] = &["allow_interruptions"];
/// Settings of Rasa's own client, which change nothing about an answer.
pub const MODEL_CLIENT_KEYS: &[&str] =
    &["cache", "num_retries", "max_retries", "use_chat_completions_endpoint", "drop_params", "rpm", "tpm"];

/// Rasa's command generators. baton's own runs in place of each.
pub const GENERATORS: &[&str] = &[
    "CompactLLMCommandGenerator",
    "SearchReadyLLMCommandGenerator",
    "SingleStepLLMCommandGenerator",
    "MultiStepLLMCommandGenerator",
    "LLMCommandGenerator",
];

/// The class that a component's name ends in, and whether it is the project's own Python.
pub fn component_class(name: &str) -> (&str, bool) {
    let is_custom = name.contains('.') && !name.starts_with("rasa.") && !name.starts_with("rasa_plus.");
    (name.rsplit('.').next().unwrap_or(name), is_custom)
}

pub fn is_generator(class: &str, is_custom: bool) -> bool {
    GENERATORS.contains(&class) || (is_custom && class.contains("Command") && class.contains("Generator"))
}

/// What `action_reset_routing` sets: each changed slot that is not `shared_for_coexistence` starts afresh.
pub fn routing_resets(slots: SlotValues<'_>) -> Vec<(String, Value)> {
    let changed =
        slots.iter().filter(|(slot, value)| !slot.shared_for_coexistence && **value != slot.initial_value);
    changed.map(|(slot, _)| (slot.name.clone(), slot.initial_value.clone())).collect()
}

/// An action that did not run, as readers of Rasa's tracker expect to see it.
pub fn action_event(name: &str) -> Object {
    Object::from_iter([("event".into(), "action".into()), ("name".into(), name.into())])
}
