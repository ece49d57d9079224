//! Past-tense facts. They are stored for good, so add to them and never change a name.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    Change, Effect, FiredRejection, Frame, Key, ListedCall, Millis, Outcome, SensitiveValue, Source, StepRef,
    TaskStage, Understanding, UndoableStep, UserMessage, is_default,
};
use crate::project::{BotMessage, Object};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    TurnStarted {
        at: Millis,
        cause: Cause,
        /// Of the project that runs the turn. Format 1 has none.
        #[serde(default, skip_serializing_if = "is_default")]
        version: Option<String>,
        /// That of the turn's first decision. Each later one has the next number, until a crash.
        #[serde(default)]
        seed: u64,
    },
    /// The conversation moved to another version of the project, which ran the rest of the turn.
    VersionChanged {
        from: Option<String>,
        to: String,
    },
    /// The turn's [`Cause::Changes`] were taken up. What they did follows.
    ChangesAccepted,
    UserUttered {
        message: UserMessage,
        understanding: Understanding,
        /// The sensitive slots that the message gave a value for, or may have.
        #[serde(default, skip_serializing_if = "is_default")]
        sensitive: Vec<String>,
    },
    /// A reply that waits to be rephrased, or waits behind one that does.
    ReplyDrafted(Draft),
    BotUttered(Utterance),
    TurnEnded,

    SlotSet {
        name: String,
        value: Value,
    },
    SlotsReset,
    /// From here on it is hidden wherever it is found. Noting a key again replaces what was known.
    SensitiveNoted(SensitiveValue),
    /// Nothing holds these any more, so they are masked in what the conversation remembers.
    SensitiveForgotten(Vec<SensitiveValue>),
    /// The user was asked whether they meant one of some values. Their next message may say.
    ValuesReadBack(ReadBack),
    /// They have sent it, so a yes no longer means those values.
    ReadBackClosed,
    /// A message's metadata said how its conversation's numbers and dates are written.
    LocaleSet(String),
    TimeZoneSet(String),
    ActionRan(String),
    FollowupRequested(String),
    /// The turn ran past its limit, so this follow-up was not run.
    FollowupDropped(String),

    /// The top `dropped` frames, above the lowest `kept`, gave way to `frames`.
    StackChanged {
        kept: usize,
        dropped: usize,
        frames: Vec<Frame>,
    },
    FlowStarted {
        flow: String,
        #[serde(default, skip_serializing_if = "is_default")]
        context: Object,
    },
    /// Not recorded for built-in flows.
    StepEntered(StepRef),
    /// `branch` indexes the step's branches, and is their number for `else`.
    BranchTaken {
        from: StepRef,
        branch: usize,
    },
    FlowInterrupted(StepRef),
    FlowResumed(StepRef),
    /// The flow went back to its top, because a value that it had used was discarded.
    FlowRestarted(StepRef),
    FlowCompleted(StepRef),
    /// The flow ended before it had finished.
    FlowCancelled {
        #[serde(flatten)]
        at: StepRef,
        #[serde(default)]
        why: Ending,
    },
    /// This step's question used up its attempts.
    QuestionGivenUp(StepRef),
    /// An action, tool or agent failed at this step.
    StepFailed {
        at: StepRef,
        reason: String,
    },

    UndoNoted(UndoableStep),
    /// The step with this id stands for good.
    UndoWaived(String),
    UndoDue(String),
    /// The first undo that was due began. Until it ends, the slots are those that it noted.
    UndoStarted,
    UndoEnded {
        succeeded: bool,
    },

    AgentStarted(AgentInFlow),
    /// The latest user message was handed to this agent.
    AgentAddressed(String),
    /// The agent named the context that its later tasks in this conversation belong to.
    AgentContextOpened {
        agent: String,
        context: Option<String>,
    },
    AgentInterrupted(AgentInFlow),
    AgentResumed(AgentInFlow),
    AgentCompleted(AgentInFlow),
    AgentCancelled {
        agent: AgentInFlow,
        reason: String,
    },

    EffectStarted(Effect),
    /// The agent named the task that a pending message opened, so a crash need not lose it.
    TaskOpened {
        effect: String,
        task: String,
        context: Option<String>,
    },
    EffectFinished {
        id: String,
        outcome: Outcome,
        millis: u32,
    },
    CallListed(ListedCall),
    /// An operator found out what became of a listed call.
    EffectResolved {
        id: String,
        took_effect: bool,
        note: String,
    },

    /// An A2A caller's task reached this stage. `asks` is the slot that it waits for.
    TaskChanged {
        task: String,
        stage: TaskStage,
        #[serde(default, skip_serializing_if = "is_default")]
        asks: Option<String>,
    },
    /// A flow that ended gave the open task these results.
    TaskYielded(Object),

    SessionStarted,
    SessionEnded,
    Restarted,
    Paused,
    Resumed,
    /// An event in Rasa's shape that baton keeps and does not act on.
    Noted(Object),
}

impl Event {
    pub fn reply(&self) -> Option<&Utterance> {
        if let Self::BotUttered(reply) = self { Some(reply) } else { None }
    }

    /// The version of the project that runs from here on.
    pub fn version(&self) -> Option<&str> {
        if let Self::VersionChanged { to, .. } = self {
            return Some(to);
        }
        if let Self::TurnStarted { version, .. } = self { version.as_deref() } else { None }
    }

    pub fn slot_set(&self) -> Option<(&String, &Value)> {
        if let Self::SlotSet { name, value } = self { Some((name, value)) } else { None }
    }

    pub fn forgotten(&self) -> &[SensitiveValue] {
        if let Self::SensitiveForgotten(values) = self { values } else { &[] }
    }

    pub fn noted(&self) -> Option<&SensitiveValue> {
        if let Self::SensitiveNoted(value) = self { Some(value) } else { None }
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        if let Self::EffectFinished { outcome, .. } = self { Some(outcome) } else { None }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(clippy::large_enum_variant, reason = "nearly every cause is the large one")]
pub enum Cause {
    Message(UserMessage),
    /// An operator's events.
    Changes(Vec<Change>),
}

impl Cause {
    pub fn message(&self) -> Option<&UserMessage> {
        if let Self::Message(message) = self { Some(message) } else { None }
    }
}

/// Why a flow did not finish.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Ending {
    /// By the user, a step or an A2A caller.
    #[default]
    Cancelled,
    Failed,
    Expired,
    /// By `/restart` or a new session.
    Restarted,
    SessionEnded,
    /// It was edited, and the version that it began on is not to be had.
    Outdated,
}

impl Ending {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Cancelled => "the flow was cancelled",
            Self::Failed => "a step failed",
            Self::Expired => "session expired",
            Self::Restarted => "conversation restarted",
            Self::SessionEnded => "session ended",
            Self::Outdated => "the flow was edited",
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Utterance {
    pub message: BotMessage,
    /// The agent that wrote it.
    #[serde(skip_serializing_if = "is_default")]
    pub agent: Option<String>,
    /// The sensitive slots that it is about in such a way that a model or an agent is shown none of it.
    #[serde(skip_serializing_if = "is_default")]
    pub sensitive: Vec<String>,
    /// Present if the message shows sensitive values.
    #[serde(skip_serializing_if = "is_default")]
    pub masked: Option<Box<MaskedReply>>,
    /// The rule that it is the response of. Only the log has this.
    #[serde(skip_serializing_if = "is_default")]
    pub rejection: Option<Box<FiredRejection>>,
}

/// A reply without the sensitive values that it shows.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MaskedReply {
    pub message: BotMessage,
    pub keys: Vec<Key>,
}

impl Utterance {
    /// What anyone but its user may see.
    pub fn public_message(&self) -> &BotMessage {
        self.masked.as_ref().map_or(&self.message, |masked| &masked.message)
    }

    pub fn source(&self) -> Source {
        let is_rendered = self.message.response.is_some() && self.sensitive.is_empty();
        if is_rendered { Source::Accounted } else { Source::Outside }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub reply: Utterance,
    /// The variation that it was rendered from, if it is to be rephrased.
    pub rephrase: Option<usize>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ReadBack {
    pub slot: String,
    pub values: Vec<Value>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AgentInFlow {
    pub agent: String,
    pub flow: String,
}
