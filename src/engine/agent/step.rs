//! What the project says about the agent in hand, and what every part of its loop does with that.

use serde_json::Value;

use crate::conversation::{AgentLoop, AgentReply, Request, ToolUse};
use crate::engine::jobs::{JobContext, JobResult, JobStatus, contract, tool_use};
use crate::project::{Agent, AgentCall, McpAgent, Object, Protocol, StepKind};

#[derive(Clone, Copy)]
pub struct AgentStep<'a> {
    pub agent: &'a Agent,
    pub settings: &'a McpAgent,
    pub call: &'a AgentCall,
}

/// How the agent hands the conversation back.
pub enum HandBack {
    /// With any buttons, in the form that the contract reads.
    Question(String, Option<Value>),
    Answer(String, Option<Value>),
}

impl<'a> AgentStep<'a> {
    pub fn current(cx: &JobContext<'_, 'a>) -> Option<Self> {
        let StepKind::CallAgent(call) = &cx.step()?.kind else { return None };
        let agent = cx.project.agents.get(&call.agent)?;
        let Protocol::Mcp(settings) = &agent.protocol else { return None };
        Some(Self { agent, settings, call })
    }

    /// The slots that a task agent is there to fill.
    pub fn exit_slots(self) -> Vec<&'a str> {
        let mut slots: Vec<_> =
            self.call.exit_if.iter().flat_map(|it| it.slots()).map(String::as_str).collect();
        slots.sort_unstable();
        slots.dedup();
        slots
    }

    pub fn exit_holds(self, cx: &JobContext) -> bool {
        !self.call.exit_if.is_empty() && self.call.exit_if.iter().all(|condition| cx.holds(condition))
    }

    pub fn connects_to(self, server: &str, tool: &str) -> bool {
        self.settings.connections.iter().any(|it| it.server == server && it.tools.allows(tool))
    }

    /// Whether the agent's connections and the tool's gate let it be used at this moment.
    pub fn may_use(self, cx: &JobContext, server: &str, tool: &str) -> bool {
        self.connects_to(server, tool) && tool_use::is_gate_open(cx, server, tool)
    }

    pub fn list_tools(self, cx: &mut JobContext) -> JobStatus {
        let servers = self.settings.connections.iter().map(|connection| connection.server.clone()).collect();
        cx.request(Request::ListTools { servers });
        JobStatus::Working
    }

    pub fn new_tool_use(self, cx: &JobContext, server: &str, tool: &str, arguments: Object) -> ToolUse {
        let mut tool_use = tool_use::new(cx, server, tool, arguments);
        let timeout = self.settings.tool_timeout;
        tool_use.call.timeout_millis = timeout.and_then(|timeout| timeout.as_millis().try_into().ok());
        tool_use
    }

    pub fn hand_back(self, cx: &mut JobContext, state: &mut AgentLoop, how: HandBack) -> JobResult {
        // Listed again for the next message, so that a waiting frame stays small.
        (state.tools, state.resumed) = (None, false);
        let (text, data, completed) = match how {
            HandBack::Question(text, data) => (text, data, false),
            HandBack::Answer(text, data) => (text, data, true),
        };
        let reply = AgentReply { texts: vec![text], data, completed, ..AgentReply::default() };
        contract::take_reply(cx, self.agent, reply, &state.results, &mut state.given)
    }
}
