//! The server's limits, as `--limits` names them, and the checks on a conversation's id.

use std::num::NonZeroU32;
use std::str::FromStr;
use std::time::Duration;

use super::TurnError;
use crate::conversation::Cause;
use crate::engine::{TurnLimits, admit_id};

/// How the ids of A2A callers' conversations start.
pub const A2A_PREFIX: &str = "a2a:";
/// PostgreSQL cannot index a key of much over 2,600 bytes.
const MOST_SENDER_BYTES: u32 = 1000;

#[derive(Debug, Clone)]
pub struct Limits {
    pub turn: TurnLimits,
    pub body_bytes: usize,
    pub sender_bytes: usize,
    /// For one conversation, counting the one that is running.
    pub queued_turns: usize,
    pub turns_in_flight: usize,
    /// `None` leaves each to its own default, like `reply_bytes`.
    pub template_fuel: Option<u64>,
    pub reply_bytes: Option<usize>,
    pub request: Duration,
    pub lease: Duration,
    pub drain: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            turn: TurnLimits::default(),
            body_bytes: 1024 * 1024,
            sender_bytes: 255,
            queued_turns: 100,
            turns_in_flight: 10_000,
            template_fuel: None,
            reply_bytes: None,
            request: Duration::from_secs(30),
            lease: Duration::from_secs(15),
            drain: Duration::from_secs(25),
        }
    }
}

type Setter = fn(&mut Limits, u32);

const SETTERS: &[(&str, Setter)] = &[
    ("body_bytes", |limits, n| limits.body_bytes = n as usize),
    ("message_bytes", |limits, n| limits.turn.message_bytes = n as usize),
    ("metadata_bytes", |limits, n| limits.turn.metadata_bytes = n as usize),
    ("sender_bytes", |limits, n| limits.sender_bytes = n as usize),
    ("slot_bytes", |limits, n| limits.turn.slot_bytes = n as usize),
    ("queued_turns", |limits, n| limits.queued_turns = n as usize),
    ("turns_in_flight", |limits, n| limits.turns_in_flight = n as usize),
    ("steps", |limits, n| limits.turn.steps = n),
    ("template_fuel", |limits, n| limits.template_fuel = Some(n.into())),
    ("reply_bytes", |limits, n| limits.reply_bytes = Some(n as usize)),
    ("request_seconds", |limits, n| limits.request = Duration::from_secs(n.into())),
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
        Ok(admit_id("`sender`", id, self.sender_bytes)?)
    }

    pub(super) fn admit_turn(&self, id: &str, cause: &Cause) -> Result<(), TurnError> {
        // Keeps the other channels out of A2A's conversations.
        let is_from_a_user = cause.message().is_some_and(|it| it.task.is_none() && !it.from_operator);
        if is_from_a_user && id.starts_with(A2A_PREFIX) {
            let problem = format!("a `sender` that starts with `{A2A_PREFIX}` is for A2A callers only");
            return Err(TurnError::Invalid(problem));
        }
        self.turn.admit(cause)?;
        self.admit_conversation_id(id)
    }
}
