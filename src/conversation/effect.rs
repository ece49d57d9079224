//! What the engine asks of the outside world, and what comes back.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{AgentQuestion, ModelCall, ModelReply, ModelRequest, is_default};
use crate::project::{BotMessage, Object, json};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    /// The same on every retry, so it serves as the idempotency key and as A2A's `messageId`.
    pub id: String,
    pub request: Request,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// Gives [`Outcome::ActionReturned`].
    RunAction { name: String, repeatable: bool },
    /// Gives [`Outcome::ToolsListed`], leaving out any server that is down unless all are.
    ListTools { servers: Vec<String> },
    /// Gives [`Outcome::ToolReturned`] or [`Outcome::ToolAsked`].
    CallTool(ToolCall),
    /// Tells a server that its live question will get no answer. Gives [`Outcome::Dismissed`].
    DismissTool { server: String, pause: ToolPause },
    /// One round of an MCP agent's loop. Gives [`Outcome::ModelReplied`].
    AskModel { agent: String, request: ModelRequest, timeout_millis: u64 },
    /// Gives [`Outcome::AgentReplied`].
    SendToAgent(AgentMessage),
    /// Gives [`Outcome::Dismissed`].
    CancelTask { agent: String, task: String },
    /// Answers the question from the project's documents. Gives [`Outcome::Written`].
    Search { question: String },
    /// Rewords that variation of the response. Gives [`Outcome::Written`].
    Rephrase { response: String, variation: usize, text: String },
}

/// What to do about an effect that was started and whose outcome was never stored.
#[derive(Debug, PartialEq, Eq)]
pub enum Recovery {
    /// Perform it again, since a second one can do no harm.
    Retry,
    /// Send it again under the same id, as the project allows. If that is refused, the first is still in doubt.
    Repeat,
    /// Ask the agent how the task stands, and take that as the outcome.
    Inspect,
    /// Never resend it: its outcome is [`Outcome::Unknown`].
    GiveUp,
}

impl Request {
    /// Its kind, and the name of what it goes to.
    pub fn addressee(&self) -> (&'static str, String) {
        match self {
            Self::RunAction { name, .. } => ("action", name.clone()),
            Self::ListTools { servers } => ("list_tools", servers.join(",")),
            Self::CallTool(call) => ("tool", format!("{}/{}", call.server, call.tool)),
            Self::DismissTool { server, .. } => ("dismiss_tool", server.clone()),
            Self::AskModel { agent, .. } => ("model", agent.clone()),
            Self::SendToAgent(message) => ("agent", message.agent.clone()),
            Self::CancelTask { agent, .. } => ("cancel_task", agent.clone()),
            Self::Search { .. } => ("search", String::new()),
            Self::Rephrase { response, .. } => ("rephrase", response.clone()),
        }
    }

    /// Such as `tool bank/submit_application`.
    pub fn target(&self) -> String {
        let (kind, name) = self.addressee();
        format!("{kind} {name}").trim_end().to_owned()
    }

    /// Whether it must be committed before it is sent, and its outcome before anything follows.
    pub fn changes_the_world(&self) -> bool {
        match self {
            Self::RunAction { .. }
            | Self::CallTool(_)
            | Self::DismissTool { .. }
            | Self::SendToAgent(_)
            | Self::CancelTask { .. } => true,
            Self::ListTools { .. } | Self::AskModel { .. } | Self::Search { .. } | Self::Rephrase { .. } => {
                false
            }
        }
    }

    pub fn recovery(&self) -> Recovery {
        match self {
            Self::SendToAgent(AgentMessage { task: Some(_), .. }) => Recovery::Inspect,
            Self::SendToAgent(_)
            | Self::RunAction { repeatable: false, .. }
            | Self::CallTool(ToolCall { repeatable: false, .. }) => Recovery::GiveUp,
            Self::RunAction { repeatable: true, .. } | Self::CallTool(ToolCall { repeatable: true, .. }) => {
                Recovery::Repeat
            }
            Self::ListTools { .. }
            | Self::DismissTool { .. }
            | Self::AskModel { .. }
            | Self::CancelTask { .. }
            | Self::Search { .. }
            | Self::Rephrase { .. } => Recovery::Retry,
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ToolCall {
    pub server: String,
    pub tool: String,
    pub arguments: Object,
    #[serde(skip_serializing_if = "is_default")]
    pub meta: Object,
    #[serde(skip_serializing_if = "is_default")]
    pub repeatable: bool,
    /// Overrides the server's timeout.
    #[serde(skip_serializing_if = "is_default")]
    pub timeout_millis: Option<u64>,
    /// Present when this carries on a call that asked the user something.
    #[serde(skip_serializing_if = "is_default")]
    pub resume: Option<ToolResume>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ToolResume {
    pub pause: ToolPause,
    /// By [`Form::key`].
    pub replies: IndexMap<String, FormReply>,
}

/// How a server holds a call while the user answers.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToolPause {
    /// From MCP 2026-07-28: the opaque `requestState`, if any, to send back with the same call.
    State(Option<String>),
    /// Before that: a request that stays open in one process, known by this token.
    Live(String),
}

impl ToolPause {
    pub(super) fn state_mut(&mut self) -> Option<&mut String> {
        if let Self::State(state) = self { state.as_mut() } else { None }
    }
}

/// One elicitation.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Form {
    pub key: String,
    pub message: String,
    /// A flat JSON Schema object. Empty when there is only a `url`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub schema: Object,
    /// A page that the user is asked to open.
    #[serde(default, skip_serializing_if = "is_default")]
    pub url: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FormReply {
    Accept(Object),
    /// The user has been to the form's `url`.
    Opened,
    Decline,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct AgentMessage {
    pub agent: String,
    pub text: String,
    /// Slots by name, sent as one data part unless there are none.
    pub data: Object,
    /// Sent as `conversation_history` in the message's metadata.
    #[serde(skip_serializing_if = "is_default")]
    pub transcript: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub task: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub context: Option<String>,
    /// [`AgentReply::seen`] from the task's last reply. It is not sent to the agent.
    #[serde(skip_serializing_if = "is_default")]
    pub seen: Vec<String>,
    /// [`AgentReply::questions`], answered. If there are any, they are sent in place of the text and data.
    #[serde(skip_serializing_if = "is_default")]
    pub answers: Vec<AgentQuestion>,
    /// The task last wanted the user to sign in, so it may have gone on by itself.
    #[serde(skip_serializing_if = "is_default")]
    pub follows_sign_in: bool,
    /// A request to sign in is a failure, and no question.
    #[serde(skip_serializing_if = "is_default")]
    pub refuses_sign_in: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    ActionReturned(ActionReply),
    ToolsListed(Vec<ToolSpec>),
    ToolReturned(ToolResult),
    ToolAsked {
        forms: Vec<Form>,
        pause: ToolPause,
    },
    ModelReplied(ModelReply),
    AgentReplied(AgentReply),
    Written(GeneratedText),
    /// Whether the far end confirmed that it stopped.
    Dismissed {
        confirmed: bool,
    },
    /// It did not take effect, or the far end said that it failed.
    Failed(Failure),
    /// It was sent, and whether it took effect is not known. Holds the reason.
    Unknown(String),
}

impl Outcome {
    /// Whether it says that the work was not done.
    pub fn is_refusal(&self) -> bool {
        matches!(self, Self::Failed(_) | Self::ToolReturned(ToolResult { is_error: true, .. }))
    }

    /// What a chat model answered on the way to it, if one was asked.
    pub fn model_reply(&self) -> Option<&ModelReply> {
        if let Self::Written(written) = self {
            return written.model_call.as_ref().map(|call| &call.reply);
        }
        if let Self::ModelReplied(reply) = self { Some(reply) } else { None }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{detail}")]
pub struct Failure {
    pub kind: FailureKind,
    /// For designers and operators. Never shown to the user.
    pub detail: String,
}

impl Failure {
    pub fn new(kind: FailureKind, detail: impl Into<String>) -> Self {
        Self { kind, detail: detail.into() }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum FailureKind {
    /// Nothing was sent.
    Unreachable,
    /// Only for what is harmless or safe to repeat. Any other timeout is [`Outcome::Unknown`].
    TimedOut,
    /// Our credentials were refused.
    Unauthorized,
    /// The agent wants the user to sign in, and that cannot be left to the user.
    AuthRequired,
    /// The far end declined the work.
    Rejected,
    /// The far end tried and failed.
    Failed,
    /// An action threw an exception, perhaps after doing part of its work.
    #[strum(serialize = "failed")]
    Raised,
    /// A model said nothing.
    #[strum(serialize = "failed")]
    Empty,
    /// The far end stopped the task by itself.
    Cancelled,
    /// The reply broke the protocol, a contract or a size limit.
    Malformed,
    /// A model ran out of tokens.
    Truncated,
    /// The far end has forgotten the task, or its question has expired.
    Gone,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ActionReply {
    pub messages: Vec<ActionMessage>,
    pub changes: Vec<Change>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ActionMessage {
    /// If it names a `response`, that is rendered and the other fields are laid over it.
    pub message: BotMessage,
    /// For that response's placeholders.
    #[serde(skip_serializing_if = "is_default")]
    pub variables: Object,
}

/// What a custom action or an operator may ask to have recorded.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    SetSlot {
        name: String,
        value: Value,
    },
    Say(BotMessage),
    Followup(String),
    /// Notes that an action ran, without running it.
    NoteAction(String),
    ResetSlots,
    Restart,
    StartSession,
    EndSession,
    Pause,
    Resume,
    /// Only an A2A caller asks for this, of its own task.
    CancelTask(String),
    /// An event in Rasa's shape that is kept in the log and changes nothing.
    Other(Object),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ToolSpec {
    pub server: String,
    pub name: String,
    pub description: String,
    /// A JSON Schema.
    pub input: Object,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ToolResult {
    /// MCP content blocks, as output mappings see them.
    pub content: Vec<Value>,
    #[serde(skip_serializing_if = "is_default")]
    pub structured: Option<Value>,
    #[serde(skip_serializing_if = "is_default")]
    pub is_error: bool,
    /// There was a structured result, and it was too large to keep.
    #[serde(skip_serializing_if = "is_default")]
    pub structured_lost: bool,
}

impl ToolResult {
    pub fn text(&self) -> String {
        let texts: Vec<_> = self.content.iter().filter_map(|block| block["text"].as_str()).collect();
        texts.join("\n")
    }

    /// The structured result, or else the text if that is JSON.
    pub fn data(&self) -> Option<Value> {
        self.structured.clone().or_else(|| json::parse(self.text().as_bytes()).ok())
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct AgentReply {
    /// Otherwise the agent waits for the user.
    pub completed: bool,
    /// What to show: each once, nothing shown on an earlier turn, and the question last.
    pub texts: Vec<String>,
    /// The data parts, merged.
    #[serde(skip_serializing_if = "is_default")]
    pub data: Option<Value>,
    pub task: Option<String>,
    pub context: Option<String>,
    /// What the client needs in order not to show an artifact twice. Sent back as it is.
    #[serde(skip_serializing_if = "is_default")]
    pub seen: Vec<String>,
    /// What is to be asked after the texts.
    #[serde(skip_serializing_if = "is_default")]
    pub questions: Vec<AgentQuestion>,
    /// The last text says how to sign in, or what else must be authorised.
    #[serde(skip_serializing_if = "is_default")]
    pub wants_sign_in: bool,
}

/// A knowledge answer or a rephrasing.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GeneratedText {
    /// `None` if nothing relevant was found, or the rephrasing is not to be used.
    pub text: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub model_call: Option<Box<ModelCall>>,
}
