//! Rasa's JSON shapes: channel messages, events and the tracker.

mod changes;
mod events;
mod messages;
mod tracker;

pub use changes::{EventError, action_reply, changes};
pub use events::{IncludeEvents, action_events, events};
pub use messages::{rest_items, socket_items};
pub use tracker::tracker;

use serde_json::Value;

use crate::project::Object;

/// The keys of a message besides its text and buttons.
const EXTRAS: [&str; 5] = ["elements", "quick_replies", "attachment", "image", "custom"];

/// Adds fields to a JSON object, leaving alone those that it has.
fn with_fields(mut value: Value, fields: Object) -> Value {
    if let Value::Object(object) = &mut value {
        for (key, field) in fields {
            object.entry(key).or_insert(field);
        }
    }
    value
}
