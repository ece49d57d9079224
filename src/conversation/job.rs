//! The state of a step that waits for an action, a tool or an agent. It is data on the step's frame.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{
    AgentQuestion, AgentQuestionKind, ChatMessage, Failure, Form, FormReply, Millis, Request, ToolCall,
    ToolPause, ToolResult, ToolSpec, is_default,
};
use crate::project::{BotMessage, Object};

/// A job on its frame, and how it stands with the user.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RunningJob {
    pub job: Job,
    /// What the user was asked, while the job waits for the answer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub question: Option<Vec<BotMessage>>,
    /// Which of its contract's `awaits` an agent's question goes by.
    #[serde(default, skip_serializing_if = "is_default")]
    pub awaits: Option<usize>,
    /// The user has said something else since.
    #[serde(default, skip_serializing_if = "is_default")]
    pub interrupted: bool,
    /// The latest user message is for this job.
    #[serde(default, skip_serializing_if = "is_default")]
    pub addressed: bool,
    /// The id and the target of a call of its that has done its work, whatever becomes of the job.
    #[serde(default, skip_serializing_if = "is_default")]
    pub worked: Option<(String, String)>,
}

impl RunningJob {
    pub fn new(job: Job) -> Self {
        Self { job, question: None, awaits: None, interrupted: false, addressed: false, worked: None }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(clippy::large_enum_variant, reason = "a job is kept in a boxed `RunningJob`")]
pub enum Job {
    /// A custom action, or a default one that has an effect.
    Action(String),
    Tool(ToolUse),
    #[serde(rename = "remote")]
    A2aAgent(A2aTask),
    #[serde(rename = "loop")]
    McpAgent(AgentLoop),
}

impl Job {
    pub fn agent(&self) -> Option<&str> {
        match self {
            Self::Action(_) | Self::Tool(_) => None,
            Self::A2aAgent(task) => Some(&task.agent),
            Self::McpAgent(agent_loop) => Some(&agent_loop.agent),
        }
    }

    /// Whether it has asked the user about a particular call.
    pub fn awaits_confirmation(&self) -> bool {
        match self {
            Self::Action(_) => false,
            Self::Tool(_) => true,
            Self::McpAgent(agent) => agent.uses.iter().any(|it| it.stage.waits_for_user()),
            Self::A2aAgent(task) => {
                task.open_question().is_some_and(|it| it.kind == AgentQuestionKind::Confirmation)
            }
        }
    }

    /// What tells the far ends, where there are any to tell, that the job will not be finished.
    pub fn cancellations(&self) -> Vec<Request> {
        match self {
            Self::Action(_) => Vec::new(),
            Self::Tool(tool_use) => Vec::from_iter(tool_use.dismissal()),
            Self::A2aAgent(A2aTask { agent, task, .. }) => {
                Vec::from_iter(task.clone().map(|task| Request::CancelTask { agent: agent.clone(), task }))
            }
            Self::McpAgent(agent_loop) => agent_loop.uses.iter().filter_map(ToolUse::dismissal).collect(),
        }
    }
}

/// A conversation with an A2A agent.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct A2aTask {
    pub agent: String,
    pub task: Option<String>,
    pub seen: Vec<String>,
    /// The outputs that its replies have given so far.
    #[serde(skip_serializing_if = "is_default")]
    pub given: Vec<String>,
    /// The questions of its last reply, until all have answers.
    #[serde(skip_serializing_if = "is_default")]
    pub questions: Vec<AgentQuestion>,
    #[serde(skip_serializing_if = "is_default")]
    pub wants_sign_in: bool,
}

impl A2aTask {
    pub fn open_question(&self) -> Option<&AgentQuestion> {
        self.questions.iter().find(|question| question.answer.is_none())
    }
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
    /// The outputs that it has given so far.
    #[serde(skip_serializing_if = "is_default")]
    pub given: Vec<String>,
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

impl ToolUse {
    /// Only a live question holds anything open on the server.
    fn dismissal(&self) -> Option<Request> {
        let ToolStage::Asking(Elicitation { pause, .. }) = &self.stage else { return None };
        matches!(pause, ToolPause::Live(_))
            .then(|| Request::DismissTool { server: self.call.server.clone(), pause: pause.clone() })
    }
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

impl ToolStage {
    pub fn waits_for_user(&self) -> bool {
        matches!(self, Self::Unconfirmed | Self::Asking(_))
    }
}

/// A server's forms, being filled in one field at a time.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Elicitation {
    /// The forms still to do. The first is open.
    pub forms: Vec<Form>,
    /// How many fields of the open form are behind us.
    pub field: usize,
    pub values: Object,
    /// What the user may have meant for the open field, while they are being asked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub read_back: Vec<serde_json::Value>,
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
