//! What only projects and clients written for Rasa need. Nothing of baton's own depends on it.

use serde_json::Value;

use super::{Object, SlotValues};

/// The environment variable that turns several starts, with no flow active, into a choice.
pub const CLARIFY_VARIABLE: &str = "CLARIFY_ON_MULTIPLE_START_FLOWS";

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
