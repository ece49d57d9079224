//! What the user said, and what it was understood to mean.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{DropReason, Failure, ForTask, ModelCall, NearFlow, is_default};
use crate::project::Object;
use crate::values::Reading;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct UserMessage {
    pub text: String,
    /// Such as `rest`, `socketio` or `a2a`.
    pub channel: String,
    /// The client's `message_id`.
    #[serde(skip_serializing_if = "is_default")]
    pub id: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub metadata: Object,
    /// Slot values sent beside the text. They follow the rules of `/SetSlots`.
    #[serde(skip_serializing_if = "is_default")]
    pub data: Object,
    /// Slot values that the channel vouches for, such as a token's claims. No rule limits them.
    #[serde(skip_serializing_if = "is_default")]
    pub claims: Object,
    /// Sent by an operator, so an intent may start a flow whose guard is false.
    #[serde(skip_serializing_if = "is_default")]
    pub from_operator: bool,
    /// Its sender had not been shown the question that is open, so it answers nothing.
    #[serde(skip_serializing_if = "is_default")]
    pub stale: bool,
    /// Present if the message is an A2A caller's.
    #[serde(skip_serializing_if = "is_default")]
    pub task: Option<ForTask>,
}

/// A proposal. The engine checks each one before it acts.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    StartFlow(String),
    /// The value may be text still; the engine converts it to the slot's type.
    SetSlot {
        name: String,
        value: Value,
    },
    /// Ask whether one of these is what the user meant for the slot.
    ReadBack {
        name: String,
        values: Vec<Value>,
    },
    CancelFlow,
    /// Offer a choice between these flow ids.
    Clarify(Vec<String>),
    Search,
    ChitChat,
    HumanHandoff,
    SkipQuestion,
    RepeatMessages,
    /// Give the message to whichever agent or tool is waiting for one.
    ContinueAgent,
    RestartAgent(String),
    /// The user needs nothing more.
    Finish,
    CannotHandle,
    Error(MessageError),
    SessionStart,
    SessionEnd,
    Restart,
    Silence,
}

impl Command {
    /// What is to be done with a reading. The engine says why an unfit value will not do.
    pub fn of_reading(slot: &str, reading: Reading) -> Self {
        match reading {
            Reading::Sure(value) | Reading::Unfit(value, _) => Self::SetSlot { name: slot.to_owned(), value },
            Reading::Unsure(values) => Self::ReadBack { name: slot.to_owned(), values },
        }
    }

    /// The slot that it has a value for.
    pub fn slot(&self) -> Option<&String> {
        if let Self::SetSlot { name, .. } | Self::ReadBack { name, .. } = self { Some(name) } else { None }
    }
}

/// A flow that could not be offered appears as the command to start it, and a value sent beside the text as
/// the command to set it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Dropped {
    pub command: Command,
    pub why: DropReason,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MessageError {
    Empty,
    TooLong,
    /// Understanding itself failed.
    Internal,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Understanding {
    pub commands: Vec<Command>,
    pub source: CommandSource,
    /// From an `/intent` payload.
    #[serde(skip_serializing_if = "is_default")]
    pub intent: Option<Intent>,
    #[serde(skip_serializing_if = "is_default")]
    pub model_call: Option<Box<ModelCall>>,
    /// Why the model's answer was not used, if it was asked and failed.
    #[serde(skip_serializing_if = "is_default")]
    pub model_failure: Option<Failure>,
    /// Best first, if local understanding ranked the flows.
    #[serde(skip_serializing_if = "is_default")]
    pub nearest: Vec<NearFlow>,
    /// It only settles a doubt about the message before it, which was the request.
    #[serde(skip_serializing_if = "is_default")]
    pub follows_request: bool,
    /// What the engine did not obey. It adds these as it takes the message up.
    #[serde(skip_serializing_if = "is_default")]
    pub dropped: Box<[Dropped]>,
}

impl Understanding {
    pub fn new(commands: Vec<Command>, source: CommandSource) -> Self {
        Self { commands, source, ..Self::default() }
    }

    pub fn local(commands: Vec<Command>) -> Self {
        Self::new(commands, CommandSource::Local)
    }

    /// The meaning alone, without how it was arrived at or what became of it.
    pub fn meaning(&self) -> Self {
        Self {
            intent: self.intent.clone(),
            follows_request: self.follows_request,
            ..Self::new(self.commands.clone(), self.source)
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum CommandSource {
    /// `/SetSlots(…)` or `/intent`. Mappings do not limit its slots.
    Payload,
    #[default]
    Local,
    Model,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Intent {
    pub name: String,
    pub confidence: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub entities: Object,
}
