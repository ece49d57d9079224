//! Agents, their contracts, and the MCP servers that flows and agents call.

use std::time::Duration;

use indexmap::IndexMap;

use super::{Auth, Condition, Expression, ModelGroup, Object, Output, Secret, SlotParam, Template};
use crate::values::Kind;

#[derive(Debug)]
pub struct Agent {
    pub name: String,
    pub description: String,
    /// Without one, the agent gets every slot that is not sensitive, and the whole transcript.
    pub contract: Option<Contract>,
    pub protocol: Protocol,
}

#[derive(Debug)]
pub enum Protocol {
    Mcp(McpAgent),
    A2a(A2aAgent),
}

#[derive(Debug)]
pub struct Contract {
    pub slots: Vec<String>,
    pub transcript: TranscriptScope,
    /// The optional arguments of `task_completed`, each as a JSON Schema.
    pub returns: Object,
    /// Each sees `text`, `data` and `tools`.
    pub outputs: Vec<Output>,
    /// Gives a question's buttons. `None` means `data.buttons`.
    pub buttons: Option<Expression>,
    /// The first that holds is for the agent's question.
    pub awaits: Vec<Awaited>,
}

/// The kind of answer that an agent's question takes.
#[derive(Debug)]
pub struct Awaited {
    pub when: Option<Expression>,
    pub kind: Kind,
    /// A response that is said ahead of the question, if one of its variations applies.
    pub remark: Option<String>,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum TranscriptScope {
    /// Only the turns that this agent took part in.
    #[default]
    Own,
    All,
}

#[derive(Debug)]
pub struct McpAgent {
    /// `None` means the model that understands messages.
    pub model: Option<ModelGroup>,
    /// `None` means the built-in prompt.
    pub prompt: Option<Template>,
    pub limits: AgentLimits,
    pub without_model: Option<WithoutModel>,
    pub connections: Vec<Connection>,
    /// Overrides each server's own.
    pub tool_timeout: Option<Duration>,
    /// Whether its prompt has the time.
    pub tells_time: bool,
    /// `None` means the conversation's.
    pub timezone: Option<jiff::tz::TimeZone>,
    /// Whether text that the model writes beside a tool call is shown as progress.
    pub filler_messages: bool,
}

/// What an agent may spend on one user message.
#[derive(Debug, Clone, Copy)]
pub struct AgentLimits {
    pub rounds: u32,
    pub time: Duration,
    /// A longer tool result is cut before the model sees it.
    pub result_bytes: usize,
}

/// One call that stands in for the loop when there is no model.
#[derive(Debug)]
pub struct WithoutModel {
    pub tool: String,
    /// Each sees `user_message` and the contract's `slots`.
    pub arguments: IndexMap<String, Expression>,
}

#[derive(Debug)]
pub struct Connection {
    pub server: String,
    pub tools: ToolFilter,
}

#[derive(Debug)]
pub enum ToolFilter {
    All,
    Only(Vec<String>),
    Except(Vec<String>),
}

impl ToolFilter {
    pub fn allows(&self, tool: &str) -> bool {
        match self {
            Self::All => true,
            Self::Only(names) => names.iter().any(|name| name == tool),
            Self::Except(names) => names.iter().all(|name| name != tool),
        }
    }
}

#[derive(Debug, Clone)]
pub struct A2aAgent {
    pub card: CardSource,
    /// Overrides the card's address.
    pub url: Option<String>,
    /// Origins besides the card's own that its address may point to.
    pub allowed_origins: Vec<String>,
    pub auth: Option<Auth>,
    /// For one request, or one silence on a stream. `timeout`, 30 s by default.
    pub timeout: Duration,
    /// For a task to stop working. `max_polling_time`, 60 s by default.
    pub max_wait: Duration,
    /// `polling_initial_delay`.
    pub first_poll: Option<Duration>,
}

#[derive(Debug, Clone)]
pub enum CardSource {
    /// The contents of a file in the project.
    File(Object),
    Url(String),
}

#[derive(Debug)]
pub struct McpServer {
    pub name: String,
    pub endpoint: McpEndpoint,
    pub tools: IndexMap<String, ToolPolicy>,
    /// `meta_map`: sent as `_meta` with every call, out of the model's sight.
    pub static_meta: Object,
    pub slot_meta: Vec<SlotParam>,
}

#[derive(Debug, Clone)]
pub struct McpEndpoint {
    pub transport: McpTransport,
    /// `protocol_version`, such as `2025-11-25`. `None` asks the server.
    pub revision: Option<String>,
    /// For one call, not counting time spent waiting for the user. 30 s by default.
    pub timeout: Duration,
}

#[derive(Debug, Clone)]
pub enum McpTransport {
    Http { url: String, auth: Option<Auth> },
    Stdio { command: String, args: Vec<String>, env: IndexMap<String, Secret> },
}

#[derive(Debug)]
pub struct ToolPolicy {
    /// Safe to send twice.
    pub repeatable: bool,
    /// Nothing calls it, and no agent sees it, unless this holds.
    pub gate: Option<Condition>,
    /// The response that asks the user before each call.
    pub confirm: Option<String>,
}
