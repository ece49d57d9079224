//! How much one turn may take in and do.

use serde::Serialize;
use serde_json::Value;

use crate::conversation::{Cause, Change, Command, CommandSource, MessageError, Outcome, Understanding};
use crate::project::Object;

/// serde_json reads 128 levels, and what is stored lies several levels down in an event.
const MAX_NESTING: usize = 64;
const MESSAGE_ID_BYTES: usize = 255;

/// Why a turn does not begin.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    TooLarge(String),
    #[error("the task has ended, and accepts no more messages")]
    TaskEnded,
}

#[derive(Debug, Clone)]
pub struct TurnLimits {
    pub message_bytes: usize,
    pub metadata_bytes: usize,
    pub slot_bytes: usize,
    /// The most steps, and the most effects, in one turn.
    pub steps: u32,
}

impl Default for TurnLimits {
    fn default() -> Self {
        Self { message_bytes: 64 * 1024, metadata_bytes: 64 * 1024, slot_bytes: 256 * 1024, steps: 1000 }
    }
}

impl TurnLimits {
    pub fn admit(&self, cause: &Cause) -> Result<(), Refusal> {
        let message = match cause {
            Cause::Message(message) => message,
            Cause::Changes(changes) => {
                return self.admit_changes(changes).and_then(|()| admit_nesting(changes));
            }
        };
        if let Some(id) = &message.id {
            admit_id("`message_id`", id, MESSAGE_ID_BYTES)?;
        }
        let limit = self.message_bytes;
        if message.text.len() > limit {
            let problem = format!("the message is longer than the limit of {limit} bytes (`message_bytes`)");
            return Err(Refusal::TooLarge(problem));
        }
        if !message.metadata.is_empty() {
            self.admit_metadata(json_bytes(&message.metadata))?;
        }
        for (name, value) in message.data.iter().chain(&message.claims) {
            self.admit_slot(name, value)?;
        }
        let fields = [&message.metadata, &message.data, &message.claims];
        fields.into_iter().flat_map(Object::values).try_for_each(admit_depth)
    }

    pub fn admit_metadata(&self, bytes: usize) -> Result<(), Refusal> {
        let limit = self.metadata_bytes;
        if bytes > limit {
            let problem = format!("`metadata` is larger than the limit of {limit} bytes (`metadata_bytes`)");
            return Err(Refusal::TooLarge(problem));
        }
        Ok(())
    }

    fn admit_changes(&self, changes: &[Change]) -> Result<(), Refusal> {
        for change in changes {
            if let Change::SetSlot { name, value } = change {
                self.admit_slot(name, value)?;
            }
        }
        Ok(())
    }

    fn admit_slot(&self, name: &str, value: &Value) -> Result<(), Refusal> {
        let limit = self.slot_bytes;
        if json_bytes(value) > limit {
            return Err(Refusal::TooLarge(format!(
                "the value for slot `{name}` is larger than the limit of {limit} bytes (`slot_bytes`)"
            )));
        }
        Ok(())
    }

    pub(super) fn admit_outcome(&self, outcome: &Outcome) -> Result<(), Refusal> {
        // These can be large, so they are measured where they lie.
        if let Outcome::ToolReturned(result) = outcome {
            return result.content.iter().chain(&result.structured).try_for_each(admit_depth);
        }
        if let Outcome::AgentReplied(reply) = outcome {
            return reply.data.iter().try_for_each(admit_depth);
        }
        let changes = if let Outcome::ActionReturned(reply) = outcome { &reply.changes[..] } else { &[] };
        self.admit_changes(changes).and_then(|()| admit_nesting(outcome))
    }

    /// A payload or a model can put JSON of any size and depth into a command.
    pub(super) fn bounded_understanding(&self, understanding: Understanding) -> Understanding {
        let set = understanding.commands.iter().filter_map(|command| {
            if let Command::SetSlot { name, value } = command { Some((name, value)) } else { None }
        });
        let mut values = set.chain(understanding.intent.iter().flat_map(|intent| &intent.entities));
        if values.all(|(name, value)| admit_depth(value).is_ok() && self.admit_slot(name, value).is_ok()) {
            return understanding;
        }
        Understanding::new(vec![Command::Error(MessageError::TooLong)], CommandSource::Local)
    }
}

/// Checks an id that a caller chose.
pub fn admit_id(field: &str, id: &str, limit: usize) -> Result<(), Refusal> {
    let problem = if id.trim().is_empty() {
        "must not be empty".to_owned()
    } else if id.len() > limit {
        format!("is longer than the limit of {limit} bytes")
    } else if id.contains(char::is_control) {
        "must not hold control characters".to_owned()
    } else {
        return Ok(());
    };
    Err(Refusal::Invalid(format!("{field} {problem}")))
}

fn json_bytes(value: &impl Serialize) -> usize {
    serde_json::to_vec(value).map_or(usize::MAX, |json| json.len())
}

fn admit_nesting(value: &impl Serialize) -> Result<(), Refusal> {
    let json = serde_json::to_value(value).map_err(|error| Refusal::Invalid(error.to_string()))?;
    admit_depth(&json)
}

/// Anything deeper could be written to the log and never read back.
fn admit_depth(value: &Value) -> Result<(), Refusal> {
    fn depth(value: &Value) -> usize {
        match value {
            Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
            Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
            Value::Null | Value::Bool(_) | Value::Number(_) | Value::String(_) => 0,
        }
    }
    if depth(value) > MAX_NESTING {
        return Err(Refusal::Invalid(format!(
            "JSON is nested deeper than the limit of {MAX_NESTING} levels"
        )));
    }
    Ok(())
}
