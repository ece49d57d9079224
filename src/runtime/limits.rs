//! The server's limits, and the checks that hold input to them.

use std::num::NonZeroU32;
use std::str::FromStr;
use std::time::Duration;

use serde::Serialize;
use serde_json::Value;

use super::TurnError;
use crate::conversation::{
    Cause, Change, Command, Failure, FailureKind, MessageError, Outcome, Understanding, UserMessage,
};
use crate::project::Object;

/// How the ids of A2A callers' conversations start.
pub const A2A_PREFIX: &str = "a2a:";
/// serde_json reads 128 levels, and what is stored lies several levels down in an event.
const MAX_NESTING: usize = 64;
const MESSAGE_ID_BYTES: usize = 255;
/// PostgreSQL cannot index a key of much over 2,600 bytes.
const MOST_SENDER_BYTES: u32 = 1000;

#[derive(Debug, Clone)]
pub struct Limits {
    pub body_bytes: usize,
    pub message_bytes: usize,
    pub sender_bytes: usize,
    pub slot_bytes: usize,
    /// For one conversation, counting the one that is running.
    pub queued_turns: usize,
    pub turns_in_flight: usize,
    pub steps: u32,
    /// `None` leaves each to its own default, like `reply_bytes`.
    pub template_fuel: Option<u64>,
    pub reply_bytes: Option<usize>,
    pub lease: Duration,
    pub drain: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            body_bytes: 1024 * 1024,
            message_bytes: 64 * 1024,
            sender_bytes: 255,
            slot_bytes: 256 * 1024,
            queued_turns: 100,
            turns_in_flight: 10_000,
            steps: 1000,
            template_fuel: None,
            reply_bytes: None,
            lease: Duration::from_secs(15),
            drain: Duration::from_secs(25),
        }
    }
}

type Setter = fn(&mut Limits, u32);

const SETTERS: &[(&str, Setter)] = &[
    ("body_bytes", |limits, n| limits.body_bytes = n as usize),
    ("message_bytes", |limits, n| limits.message_bytes = n as usize),
    ("sender_bytes", |limits, n| limits.sender_bytes = n as usize),
    ("slot_bytes", |limits, n| limits.slot_bytes = n as usize),
    ("queued_turns", |limits, n| limits.queued_turns = n as usize),
    ("turns_in_flight", |limits, n| limits.turns_in_flight = n as usize),
    ("steps", |limits, n| limits.steps = n),
    ("template_fuel", |limits, n| limits.template_fuel = Some(n.into())),
    ("reply_bytes", |limits, n| limits.reply_bytes = Some(n as usize)),
    ("lease_seconds", |limits, n| limits.lease = Duration::from_secs(n.into())),
    ("drain_seconds", |limits, n| limits.drain = Duration::from_secs(n.into())),
];

/// One `NAME=NUMBER`.
#[derive(Clone)]
pub struct LimitSetting(Setter, u32);

impl FromStr for LimitSetting {
    type Err = String;

    fn from_str(setting: &str) -> Result<Self, String> {
        let (name, number) =
            setting.trim().split_once('=').ok_or("expected NAME=NUMBER, such as steps=500")?;
        let Some((_, setter)) = SETTERS.iter().find(|(known, _)| *known == name) else {
            let names: Vec<_> = SETTERS.iter().map(|(name, _)| *name).collect();
            return Err(format!("there is no limit `{name}`; the limits are {}", names.join(", ")));
        };
        let most = if name == "sender_bytes" { MOST_SENDER_BYTES } else { u32::MAX };
        match number.parse().map(NonZeroU32::get) {
            Ok(number) if number <= most => Ok(Self(*setter, number)),
            _ => Err(format!("`{name}` must be a whole number from 1 to {most}")),
        }
    }
}

impl Limits {
    pub fn with(settings: &[LimitSetting]) -> Self {
        let mut limits = Self::default();
        settings.iter().for_each(|LimitSetting(set, number)| set(&mut limits, *number));
        limits
    }

    pub(super) fn admit_conversation_id(&self, id: &str) -> Result<(), TurnError> {
        admit_id("`sender`", id, self.sender_bytes)
    }

    pub(super) fn admit(&self, cause: &Cause) -> Result<(), TurnError> {
        match cause {
            Cause::Message(message) => {
                if let Some(id) = &message.id {
                    admit_id("`message_id`", id, MESSAGE_ID_BYTES)?;
                }
                if message.text.len() > self.message_bytes {
                    let limit = self.message_bytes;
                    return Err(TurnError::TooLarge(format!(
                        "the message is longer than the limit of {limit} bytes (`message_bytes`)"
                    )));
                }
                message
                    .data
                    .iter()
                    .chain(&message.claims)
                    .try_for_each(|(name, value)| self.admit_slot(name, value))?;
                admit_depth(
                    [&message.metadata, &message.data, &message.claims].into_iter().flat_map(Object::values),
                )
            }
            Cause::Changes(changes) => self.admit_changes(changes).and_then(|()| admit_nesting(changes)),
        }
    }

    fn admit_changes(&self, changes: &[Change]) -> Result<(), TurnError> {
        changes.iter().try_for_each(|change| match change {
            Change::SetSlot { name, value } => self.admit_slot(name, value),
            _ => Ok(()),
        })
    }

    fn admit_slot(&self, name: &str, value: &Value) -> Result<(), TurnError> {
        let limit = self.slot_bytes;
        if value.to_string().len() > limit {
            return Err(TurnError::TooLarge(format!(
                "the value for slot `{name}` is larger than the limit of {limit} bytes (`slot_bytes`)"
            )));
        }
        Ok(())
    }

    /// The outcome, or a failure if it is past a limit.
    pub fn bounded_outcome(&self, outcome: Outcome) -> Outcome {
        let changes = if let Outcome::ActionReturned(reply) = &outcome { &reply.changes[..] } else { &[] };
        match self.admit_changes(changes).and_then(|()| admit_nesting(&outcome)) {
            Ok(()) => outcome,
            Err(error) => Outcome::Failed(Failure::new(FailureKind::Malformed, error.to_string())),
        }
    }

    /// A payload or a model can put JSON of any size and depth into a command.
    pub fn bounded_understanding(&self, understanding: Understanding) -> Understanding {
        let set = understanding.commands.iter().filter_map(|command| match command {
            Command::SetSlot { name, value } => Some((name, value)),
            _ => None,
        });
        let mut values = set.chain(understanding.intent.iter().flat_map(|intent| &intent.entities));
        let admit = |(name, value)| {
            admit_depth(std::iter::once(value)).and(self.admit_slot(String::as_str(name), value))
        };
        match values.try_for_each(admit) {
            Ok(()) => understanding,
            Err(_) => Understanding {
                commands: vec![Command::Error(MessageError::TooLong)],
                ..Understanding::default()
            },
        }
    }
}

/// Keeps the other channels out of A2A's conversations.
pub fn admit_channel(conversation: &str, cause: &Cause) -> Result<(), TurnError> {
    match cause {
        Cause::Message(UserMessage { task: None, from_operator: false, .. })
            if conversation.starts_with(A2A_PREFIX) =>
        {
            Err(TurnError::Invalid(format!(
                "a `sender` that starts with `{A2A_PREFIX}` is for A2A callers only"
            )))
        }
        _ => Ok(()),
    }
}

fn admit_id(field: &str, id: &str, limit: usize) -> Result<(), TurnError> {
    let problem = if id.trim().is_empty() {
        "must not be empty".to_owned()
    } else if id.len() > limit {
        format!("is longer than the limit of {limit} bytes")
    } else if id.contains(char::is_control) {
        "must not hold control characters".to_owned()
    } else {
        return Ok(());
    };
    Err(TurnError::Invalid(format!("{field} {problem}")))
}

fn admit_nesting(value: &impl Serialize) -> Result<(), TurnError> {
    let json = serde_json::to_value(value).map_err(|error| TurnError::Invalid(error.to_string()))?;
    admit_depth(std::iter::once(&json))
}

/// Anything deeper could be written to the log and never read back.
fn admit_depth<'a>(mut values: impl Iterator<Item = &'a Value>) -> Result<(), TurnError> {
    fn depth(value: &Value) -> usize {
        match value {
            Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
            Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
            _ => 0,
        }
    }
    if values.any(|value| depth(value) > MAX_NESTING) {
        return Err(TurnError::Invalid(format!(
            "JSON is nested deeper than the limit of {MAX_NESTING} levels"
        )));
    }
    Ok(())
}
