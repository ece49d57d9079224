//! Rasa's JSON shapes: events, the tracker, and what an action server returns.

mod changes;
mod events;
mod tracker;

pub use changes::{action_reply, changes};
pub use events::{IncludeEvents, action_events, add_event};
pub use tracker::{seconds, tracker};

use serde_json::Value;

use crate::project::{Button, Object};

/// The keys of a message besides its text and buttons.
const EXTRAS: [&str; 5] = ["elements", "quick_replies", "attachment", "image", "custom"];

/// Adds fields to a JSON object, leaving alone those that it has.
pub fn with_fields(mut value: Value, fields: Object) -> Value {
    if let Value::Object(object) = &mut value {
        for (key, field) in fields {
            object.entry(key).or_insert(field);
        }
    }
    value
}

/// Python actions put numbers where text belongs, and Rasa passes them on.
pub fn as_text(value: Value) -> String {
    match value {
        Value::String(text) => text,
        other => other.to_string(),
    }
}

pub fn button(mut extras: Object) -> Button {
    let payload_is_json = extras.get("payload").is_some_and(|it| it.is_object() || it.is_array());
    // Stored beside the field of that name, it would make the button unreadable.
    extras.shift_remove("payload_is_json");
    let mut text = |key| extras.shift_remove(key).filter(|value| !value.is_null()).map(as_text);
    Button { title: text("title").unwrap_or_default(), payload: text("payload"), payload_is_json, extras }
}
