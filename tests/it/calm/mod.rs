//! The rules of the CALM format, each shown by a conversation.

mod cleaning;
mod conditions;
mod corrections;
mod patterns;
mod payloads;
mod prompts;
mod responses;
mod sessions;
mod slots;
mod stack;
mod steps;
mod versions;

const PIZZERIA: &str = include_str!("pizzeria.yml");

// The built-in responses that most conversations meet.
const ANYTHING_ELSE: &str = "utter_can_do_something_else";
const CANCELLED: &str = "utter_flow_cancelled_rasa";
const CORRECTED: &str = "utter_corrected_previous_input";
const REPHRASE: &str = "utter_ask_rephrase";
const RESUMING: &str = "utter_flow_continue_interrupted";
