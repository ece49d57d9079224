//! A conversation's state as Rasa's tracker.

use serde_json::{Value, json};

use super::with_fields;
use crate::conversation::{
    Command, Conversation, Frame, MessageError, Millis, Origin, Situation, Understanding, UserMessage,
};
use crate::project::{Object, Project};

const FIRST_MINOR_WITH_SESSION_IDS: u8 = 16;

/// `events` comes from [`add_event`](super::add_event) or [`action_events`](super::action_events).
pub fn tracker(
    sender: &str,
    project: &Project,
    conversation: &Conversation,
    mut events: Option<Vec<Value>>,
) -> Value {
    let latest = conversation.latest.as_ref();
    let latest_message = match latest {
        Some((message, understanding)) => parse_data(message, understanding),
        None => json!({ "text": null, "intent": {}, "entities": [], "message_id": null, "metadata": {} }),
    };
    let latest_event = events.iter().flatten().next_back().and_then(|event| event["timestamp"].as_f64());
    let mut tracker = json!({
        "sender_id": sender,
        "slots": slots(project, conversation),
        "latest_message": latest_message,
        "latest_event_time": latest_event.or(conversation.last_active.map(seconds)),
        "followup_action": conversation.turn.as_ref().and_then(|turn| turn.followups.front()),
        "paused": conversation.paused,
        "stack": conversation.stack.iter().map(frame).collect::<Value>(),
        "latest_input_channel": latest.map(|(message, _)| &message.channel),
        "active_loop": {},
        "latest_action": { "action_name": conversation.latest_action },
        "latest_action_name": conversation.latest_action,
    });
    if project.settings.rasa_minor >= FIRST_MINOR_WITH_SESSION_IDS {
        tracker["user_id"] = json!(conversation.user_id);
        tracker["current_session_id"] = json!(session_id(sender, conversation.sessions));
        stamp_sessions(sender, conversation.sessions, events.as_deref_mut().unwrap_or_default());
    }
    tracker["events"] = events.map_or(Value::Null, Value::Array);
    tracker
}

fn session_id(sender: &str, number: u32) -> String {
    format!("{sender}:{number}")
}

/// Counts back from the latest session, since `events` may be only the end of the log.
fn stamp_sessions(sender: &str, mut number: u32, events: &mut [Value]) {
    for event in events.iter_mut().rev() {
        if !event["metadata"].is_object() {
            event["metadata"] = json!({});
        }
        event["metadata"]["session_id"] = session_id(sender, number).into();
        if event["event"] == "session_started" {
            number = number.saturating_sub(1);
        }
    }
}

pub fn seconds(at: Millis) -> f64 {
    at as f64 / 1000.0
}

pub(super) fn frame(frame: &Frame) -> Value {
    let step = frame.step.as_deref().unwrap_or("START");
    let mut json = json!({ "frame_id": frame.id.to_string(), "flow_id": frame.flow, "step_id": step });
    if frame.origin == Origin::Pattern {
        json["type"] = json!(frame.flow);
    } else {
        json["frame_type"] = json!(frame.origin);
        json["type"] = json!("flow");
    }
    with_fields(json, frame.context.clone())
}

pub(super) fn parse_data(message: &UserMessage, understanding: &Understanding) -> Value {
    let intent = understanding.intent.as_ref();
    let entities = intent.into_iter().flat_map(|intent| &intent.entities).flat_map(|(entity, values)| {
        let values = values.as_array().map_or(std::slice::from_ref(values), Vec::as_slice);
        values.iter().map(move |value| json!({ "entity": entity, "value": value }))
    });
    let ranked = intent.map(|intent| json!({ "name": intent.name, "confidence": intent.confidence }));
    json!({
        "text": message.text,
        "intent": ranked.clone().unwrap_or_else(|| json!({ "name": null, "confidence": 0.0 })),
        // rasa-sdk's `get_intent_of_latest_message` reads only this.
        "intent_ranking": ranked.as_slice(),
        "entities": entities.collect::<Value>(),
        "message_id": message.id,
        "metadata": message.metadata,
        "commands": understanding.commands.iter().map(command).collect::<Value>(),
        "understood_by": understanding.source,
        "model_failure": understanding.model_failure,
    })
}

fn command(command: &Command) -> Value {
    let plain = |name: &str| json!({ "command": name });
    match command {
        Command::StartFlow(flow) => json!({ "command": "start flow", "flow": flow }),
        Command::SetSlot { name, value } => json!({ "command": "set slot", "name": name, "value": value }),
        Command::ReadBack { name, values } => {
            json!({ "command": "read back", "name": name, "values": values })
        }
        Command::Finish => plain("nothing else"),
        Command::Clarify(options) => json!({ "command": "clarify", "options": options }),
        Command::RestartAgent(agent) => json!({ "command": "restart agent", "agent_id": agent }),
        Command::Error(error) => {
            let error_type = match error {
                MessageError::Empty => "rasa_internal_error_user_input_empty",
                MessageError::TooLong => "rasa_internal_error_user_input_too_long",
                MessageError::Internal => "rasa_internal_error_default",
            };
            json!({ "command": "error", "error_type": error_type })
        }
        Command::CancelFlow => plain("cancel flow"),
        Command::Search => plain("knowledge"),
        Command::ChitChat => plain("chitchat"),
        Command::HumanHandoff => plain("human handoff"),
        Command::SkipQuestion => plain("skip question"),
        Command::RepeatMessages => plain("repeat"),
        Command::ContinueAgent => plain("continue agent"),
        Command::CannotHandle => plain("cannot handle"),
        Command::SessionStart => plain("session start"),
        Command::SessionEnd => plain("session end"),
        Command::Restart => plain("restart"),
        Command::Silence => plain("user silence"),
    }
}

fn slots(project: &Project, conversation: &Conversation) -> Object {
    let mut slots = Situation::new(project, conversation).slots().to_object();
    // An undo needs its step's slots, even those that the project has since lost.
    if conversation.undos.running.is_some() {
        slots.extend(conversation.slots.clone());
    }
    slots
}
