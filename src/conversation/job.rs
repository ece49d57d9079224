//! The frames of the dialogue stack. Whatever waits for the user waits here, as data.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{
    ChatMessage, Failure, Form, FormReply, Millis, StepRef, ToolCall, ToolPause, ToolResult, ToolSpec,
    is_default,
};
use crate::project::{BotMessage, Object};

pub const COLLECT_PATTERN: &str = "pattern_collect_information";
pub const VALIDATE_PATTERN: &str = "pattern_validate_slot";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Frame {
    pub id: u32,
    pub flow: String,
    /// The flow's fingerprint when it started.
    pub version: u32,
    pub origin: Origin,
    /// The step entered last, or `None` before the first.
    #[serde(skip_serializing_if = "is_default")]
    pub step: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub phase: Phase,
    #[serde(skip_serializing_if = "is_default")]
    pub context: Object,
    /// The steps that this flow and those it called have entered, in order of first visit. Only a
    /// user flow that was not called keeps one.
    #[serde(skip_serializing_if = "is_default")]
    pub trail: Vec<StepPath>,
    /// The irreversible steps on the trail that have been sent.
    #[serde(skip_serializing_if = "is_default")]
    pub sealed: Vec<StepPath>,
    /// An agent that a correction rewound away from, to carry on if its step is reached again.
    #[serde(skip_serializing_if = "is_default")]
    pub parked: Option<Box<(StepPath, Work)>>,
    /// Whether another flow has been started over this one.
    #[serde(skip_serializing_if = "is_default")]
    pub interrupted: bool,
}

/// Step indexes: those of the `call` steps that lead from a flow to a step, then the step's own.
pub type StepPath = Vec<usize>;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    #[default]
    Regular,
    Interrupt,
    Call,
    Link,
    Pattern,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// The step is done, and its `next` decides what follows.
    #[default]
    Done,
    /// The step is to be entered, because of a jump or a rewind.
    Due,
    Busy(Box<Work>),
    /// The flow ends when it next comes to the top.
    Ending,
    /// The same, after a cancel.
    Cancelled,
}

impl Frame {
    /// Whether it is one of the patterns that put a slot's question.
    pub fn asks_for_a_slot(&self) -> bool {
        [COLLECT_PATTERN, VALIDATE_PATTERN].contains(&self.flow.as_str())
    }

    pub fn place(&self) -> StepRef {
        StepRef { flow: self.flow.clone(), step: self.step.clone().unwrap_or_else(|| "START".into()) }
    }

    /// Whether this is a user flow that stands by itself, not a pattern or a called flow.
    pub fn is_root(&self) -> bool {
        !matches!(self.origin, Origin::Call | Origin::Pattern)
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Ending | Phase::Cancelled)
    }

    pub fn work(&self) -> Option<&Work> {
        match &self.phase {
            Phase::Busy(work) => Some(work),
            _ => None,
        }
    }
}

/// A step that has been handed to an action, a tool or an agent.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Work {
    pub job: Job,
    /// What the user was asked, while the job waits for the answer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub question: Option<Vec<BotMessage>>,
    /// The user has said something else since.
    #[serde(default, skip_serializing_if = "is_default")]
    pub interrupted: bool,
    /// The latest user message is for this job.
    #[serde(default, skip_serializing_if = "is_default")]
    pub addressed: bool,
}

impl Work {
    pub fn new(job: Job) -> Self {
        Self { job, question: None, interrupted: false, addressed: false }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(clippy::large_enum_variant, reason = "a job is kept in a boxed `Work`")]
pub enum Job {
    /// A custom action, or a default one that has an effect.
    Action(String),
    Tool(ToolUse),
    Remote(RemoteTask),
    Loop(AgentLoop),
}

impl Job {
    pub fn agent(&self) -> Option<&str> {
        match self {
            Self::Action(_) | Self::Tool(_) => None,
            Self::Remote(task) => Some(&task.agent),
            Self::Loop(agent_loop) => Some(&agent_loop.agent),
        }
    }
}

/// A conversation with an A2A agent.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RemoteTask {
    pub agent: String,
    pub task: Option<String>,
    pub seen: Vec<String>,
}

/// An MCP agent's inner loop.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct AgentLoop {
    pub agent: String,
    /// `None` until listed for the current user message.
    pub tools: Option<Vec<ToolSpec>>,
    /// The exchange with the model since the agent started, without the system prompt.
    pub messages: Vec<ChatMessage>,
    /// The calls of the latest round, until every one has a result.
    pub uses: Vec<ToolUse>,
    /// Each tool's last structured result.
    pub results: Object,
    /// The calls whose outcome is unknown, which the model may not make again.
    pub lost: Vec<ToolCall>,
    /// The calls whose question expired, which it may not make again until the user has spoken.
    pub expired: Vec<ToolCall>,
    /// Model calls made for the current user message.
    pub rounds: u32,
    pub deadline: Millis,
    /// The one declared call is standing in for the model.
    pub without_model: bool,
    /// The user digressed, and the model has not been told yet.
    pub resumed: bool,
    /// The agent had already finished once in this flow.
    pub restarted: bool,
}

/// One call of an MCP tool, from the wish to the result.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ToolUse {
    /// The model's id for the call, if a model asked for it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub requested_as: String,
    pub call: ToolCall,
    pub stage: ToolStage,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToolStage {
    /// The user has to agree first.
    Unconfirmed,
    Ready,
    /// Sent as the effect with this id.
    Sent(String),
    Asking(Elicitation),
    Ended(ToolEnd),
}

/// A server's forms, being filled in one field at a time.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Elicitation {
    /// The forms still to do. The first is open.
    pub forms: Vec<Form>,
    /// How many fields of the open form are behind us.
    pub field: usize,
    pub values: Object,
    pub replies: IndexMap<String, FormReply>,
    pub pause: ToolPause,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToolEnd {
    Returned(ToolResult),
    /// The user said no to the confirmation.
    Declined,
    /// The server's question lapsed before the user answered.
    Expired,
    Failed(Failure),
    Unknown(String),
}
