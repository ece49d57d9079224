//! Why the engine turned down a command or a value, kept for designers.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DropReason {
    UnknownFlow,
    Pattern,
    Guard,
    AlreadyRunning,
    /// It offered a choice of flows, beside some other command.
    LastResort,
    NothingToCancel,
    NoWaitingAgent,
    AgentNotFinished,
    /// The waiting agent may not have a sensitive value that is in the message.
    KeptPrivate,
    /// The question about this slot has `force_slot_filling`.
    Forced(String),
    /// It answers a question that is no longer open, or that its sender had not seen.
    Stale,
    /// The open flows have been edited since they started.
    Outdated,

    UnknownSlot,
    Controlled,
    /// None of the slot's mappings lets understanding fill it here.
    Unmapped,
    NotCollected,
    /// Its step has `ask_before_filling`, and has not asked.
    NotAsked,
    /// It may be for the open flow or for the one that the message starts.
    ForEitherFlow,
    NoChoicesYet,
    /// Holds the name of the [`Problem`](crate::values::Problem).
    Unfit(String),
    Unchanged,
    /// Another of the message's values is being read back.
    SecondReadBack,
    /// A yes to an irreversible step, when another question was the last to be asked.
    ConsentOutOfTurn,
    /// Such a yes, in a message that also wants something changed.
    ConsentWithChange,
    /// Such a yes from a model, when the message does not read as one.
    ConsentNotSaid,
    /// Such a yes, or one to a tool, that may only acknowledge a reply about something else.
    ConsentAfterAside,
}

/// One of a slot's or a step's `rejections`, which held.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FiredRejection {
    pub slot: String,
    /// `None` if the slot is sensitive, or the condition reads one that is.
    pub condition: Option<String>,
}
