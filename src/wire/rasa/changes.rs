//! Rasa's events and action replies coming in, from an operator or an action server.

use serde_json::{Value, json};

use super::{EXTRAS, as_text, button};
use crate::conversation::{ActionMessage, ActionReply, Change};
use crate::project::{BotMessage, Object};

/// The events that are kept in the log and change nothing.
const ONLY_KEPT: &[&str] = &[
    "action_execution_rejected",
    "active_loop",
    "agent",
    "agent_cancelled",
    "agent_completed",
    "agent_interrupted",
    "agent_resumed",
    "agent_started",
    "cancel_reminder",
    "entities",
    "export",
    "flow_cancelled",
    "flow_completed",
    "flow_interrupted",
    "flow_resumed",
    "flow_started",
    "loop_interrupted",
    "reminder",
    "rewind",
    "undo",
    "user",
    "user_featurization",
];

/// Reads one event, or a list of them.
pub fn changes(events: Value) -> Result<Vec<Change>, String> {
    match events {
        Value::Array(events) => each("event", events, change),
        event => each("event", vec![event], change),
    }
}

/// Reads the body of an action server's successful reply.
pub fn action_reply(body: Value) -> Result<ActionReply, String> {
    let mut body = object(body).map_err(|cause| format!("the reply: {cause}"))?;
    if !body.contains_key("events") && !body.contains_key("responses") {
        return Err("the reply has neither `events` nor `responses`".into());
    }
    let mut list = |key| take(&mut body, key).map(Option::unwrap_or_default);
    Ok(ActionReply {
        messages: each("response", list("responses")?, action_message)?,
        changes: each("event", list("events")?, change)?,
    })
}

/// An error names the item and what is wrong with it.
fn each<T>(noun: &str, items: Vec<Value>, read: fn(Object) -> Result<T, String>) -> Result<Vec<T>, String> {
    let numbered =
        |(item, number)| object(item).and_then(read).map_err(|cause| format!("{noun} {number}: {cause}"));
    items.into_iter().zip(1usize..).map(numbered).collect()
}

fn change(mut event: Object) -> Result<Change, String> {
    let kind = event.get("event").and_then(Value::as_str).ok_or("`event` must name its type")?.to_owned();
    let mut name = || take(&mut event, "name")?.ok_or_else(|| format!("a `{kind}` event needs a `name`"));
    Ok(match kind.as_str() {
        "slot" => Change::SetSlot { name: name()?, value: event.remove("value").unwrap_or_default() },
        "followup" => Change::Followup(name()?),
        "action" => Change::NoteAction(name()?),
        "bot" => {
            let mut data: Object = take(&mut event, "data")?.unwrap_or_default();
            data.extend(event.remove_entry("text"));
            let mut metadata = take(&mut event, "metadata")?.unwrap_or_default();
            Change::Say(BotMessage { response: take(&mut metadata, "utter_action")?, ..message(&mut data)? })
        }
        "reset_slots" => Change::ResetSlots,
        "restart" => Change::Restart,
        "session_started" => Change::StartSession,
        "session_ended" => Change::EndSession,
        "pause" => Change::Pause,
        "resume" => Change::Resume,
        "stack" => return Err("only flows change the stack, so a `stack` event is not accepted".into()),
        known if ONLY_KEPT.contains(&known) => Change::Other(event),
        unknown => return Err(format!("`{unknown}` is not a type of event")),
    })
}

/// Whatever keys are left over fill the placeholders of the response that it names.
fn action_message(mut fields: Object) -> Result<ActionMessage, String> {
    let (response, template) = (take(&mut fields, "response")?, take(&mut fields, "template")?);
    let message = BotMessage { response: Option::or(response, template), ..message(&mut fields)? };
    Ok(ActionMessage { message, variables: fields })
}

/// Takes a message's keys out of `fields`. rasa-sdk sends them all, with the unused ones empty.
fn message(fields: &mut Object) -> Result<BotMessage, String> {
    let text = fields.remove("text").filter(|text| !is_blank(text)).map(as_text);
    let extras =
        EXTRAS.iter().filter_map(|key| fields.remove_entry(*key)).filter(|(_, value)| !is_blank(value));
    let extras = extras.collect();
    let buttons = take::<Vec<Object>>(fields, "buttons")?.into_iter().flatten().map(button).collect();
    Ok(BotMessage { text, extras, buttons, response: None })
}

fn is_blank(value: &Value) -> bool {
    [Value::Null, json!(""), json!([]), json!({})].contains(value)
}

fn object(value: Value) -> Result<Object, String> {
    if let Value::Object(object) = value { Ok(object) } else { Err("expected a JSON object".into()) }
}

/// A missing field and a null are both `None`.
fn take<T: serde::de::DeserializeOwned>(fields: &mut Object, key: &str) -> Result<Option<T>, String> {
    serde_json::from_value(fields.remove(key).unwrap_or_default())
        .map_err(|error| format!("`{key}`: {error}"))
}
