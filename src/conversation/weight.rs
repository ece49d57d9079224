//! Roughly how much memory outside data takes once it is parsed, for whatever has to stay within a size.

use serde_json::Value;

use super::Field;
use crate::project::{BotMessage, Object};

/// In bytes, of the fields that `walk` visits.
pub fn weight(walk: impl FnOnce(&mut dyn FnMut(Field<'_>))) -> usize {
    let mut bytes = 0;
    walk(&mut |field| {
        bytes += size_of::<Value>()
            + match field {
                Field::Text(text, _) | Field::Said(text) => text.len(),
                Field::Json(value) | Field::Slot(_, value) => of_value(value),
                Field::Object(fields) => of_object(fields),
                Field::Reply(reply) => of_message(&reply.message) * (1 + usize::from(reply.masked.is_some())),
                Field::Noted(noted) => of_value(&noted.value),
            }
    });
    bytes
}

fn of_value(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len(),
        Value::Array(items) => {
            items.capacity() * size_of::<Value>() + items.iter().map(of_value).sum::<usize>()
        }
        Value::Object(fields) => of_object(fields),
        Value::Null | Value::Bool(_) | Value::Number(_) => 0,
    }
}

fn of_object(fields: &Object) -> usize {
    fields.iter().map(|(name, field)| 2 * size_of::<Value>() + name.len() + of_value(field)).sum()
}

pub(super) fn of_message(message: &BotMessage) -> usize {
    let buttons = message.buttons.iter().map(|button| {
        size_of_val(button)
            + button.title.len()
            + button.payload.as_ref().map_or(0, String::len)
            + of_object(&button.extras)
    });
    message.text.as_ref().map_or(0, String::len) + buttons.sum::<usize>() + of_object(&message.extras)
}
