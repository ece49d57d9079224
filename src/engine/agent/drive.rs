//! An MCP agent's inner loop: ask the model, run the tools that it asks for, and go round again
//! until it answers, asks the user, or reaches a limit.

use serde_json::Value;

use super::tools::exit_slots;
use crate::conversation::{
    AgentLoop, AssistantMessage, ChatMessage, Failure, FailureKind, Millis, Outcome, Request, Speaker,
    ToolEnd, ToolStage, ToolUse,
};
use crate::engine::ModelUse;
use crate::engine::context::Run;
use crate::engine::flows::failure::Trouble;
use crate::engine::jobs::contract::{Handover, agent_result, outputs};
use crate::engine::turn::jobs::Progress;
use crate::project::{Agent, AgentCall, BotMessage, McpAgent, Object, Protocol, StepKind};

/// Past this many messages, the oldest exchanges are forgotten.
const REMEMBERED_MESSAGES: usize = 60;

/// What the project says about the agent in hand.
#[derive(Clone, Copy)]
pub struct Brief<'a> {
    pub agent: &'a Agent,
    pub settings: &'a McpAgent,
    pub call: &'a AgentCall,
}

impl<'a> Run<'a> {
    pub fn new_loop(&mut self, agent: &Agent, call: &AgentCall, restarted: bool) -> AgentLoop {
        // Left from an earlier run, they would end this one before it began.
        if restarted || self.exit_holds(call) {
            self.set_slots_in_step(
                exit_slots(call).into_iter().map(|slot| (slot.to_owned(), Value::Null)).collect(),
            );
        }
        let history = self.shared_history(agent).into_iter().map(|(speaker, text)| match speaker {
            Speaker::User => ChatMessage::User(text.to_owned()),
            Speaker::Assistant => {
                ChatMessage::Assistant(AssistantMessage { text: text.to_owned(), ..Default::default() })
            }
        });
        AgentLoop {
            agent: agent.name.clone(),
            messages: history.collect(),
            restarted,
            ..AgentLoop::default()
        }
    }

    fn brief(&self) -> Option<Brief<'a>> {
        let StepKind::CallAgent(call) = &self.top_step()?.kind else { return None };
        let agent = self.project.agents.get(&call.agent)?;
        let Protocol::Mcp(settings) = &agent.protocol else { return None };
        Some(Brief { agent, settings, call })
    }

    pub fn exit_holds(&self, call: &AgentCall) -> bool {
        !call.exit_if.is_empty()
            && call.exit_if.iter().all(|condition| condition.holds(self.situation().scope()))
    }

    pub fn drive_loop(&mut self, state: &mut AgentLoop, hears: bool) -> Progress {
        let Some(brief) = self.brief() else {
            return failed(FailureKind::Gone, "the agent is no longer in the project");
        };
        if hears {
            self.loop_heard(state, brief);
        }
        if let Some(progress) = self.drive_tools(state, brief) {
            return progress;
        }
        if state.without_model {
            return self.drive_declared_call(state, brief);
        }
        self.report_results(state, brief);
        if self.exit_holds(brief.call) {
            return self.hand_back(state, brief, "", Some(Object::new().into()), Handover::Final);
        }
        if state.rounds >= brief.settings.limits.rounds {
            return failed(
                FailureKind::Failed,
                format!("the agent had no answer after {} rounds", state.rounds),
            );
        }
        if self.environment.now >= state.deadline {
            return failed(FailureKind::TimedOut, "the agent ran out of time");
        }
        match &state.tools {
            None => self.list_tools(brief),
            Some(_) => self.ask_model(state, brief),
        }
    }

    fn loop_heard(&mut self, state: &mut AgentLoop, brief: Brief<'_>) {
        // The time that the user took to answer is not the agent's.
        let allowed = Millis::try_from(brief.settings.limits.time.as_millis()).unwrap_or(Millis::MAX);
        state.deadline = self.environment.now.saturating_add(allowed);
        if let Some(asking) = state.uses.iter_mut().find(|it| !matches!(it.stage, ToolStage::Ended(_))) {
            return self.tool_heard(asking, Some(&brief.agent.name));
        }
        state.rounds = 0;
        state.expired.clear();
        state.without_model = !(self.environment.has_model)(ModelUse::Agent(&brief.agent.name));
        state.messages.push(ChatMessage::User(self.shared_message(brief.agent)));
        // Cut only before a user's message, so that no call is parted from its result.
        let excess = state.messages.len().saturating_sub(REMEMBERED_MESSAGES);
        let cut = state.messages[excess..].iter().position(|message| matches!(message, ChatMessage::User(_)));
        state.messages.drain(..if excess > 0 { excess + cut.unwrap_or(0) } else { 0 });
    }

    /// Sends every call that is ready, side by side, and then asks the user about one at a time.
    fn drive_tools(&mut self, state: &mut AgentLoop, brief: Brief<'_>) -> Option<Progress> {
        let agent = Some(brief.agent.name.as_str());
        let mut sent = None;
        for tool_use in state.uses.iter_mut().filter(|it| it.stage == ToolStage::Ready) {
            // Checked at the last moment, since a slot may have changed while the user confirmed.
            if self.may_use(brief.settings, &tool_use.call.server, &tool_use.call.tool) {
                sent = Some(self.drive_tool(tool_use, agent));
            } else {
                let failure = Failure::new(FailureKind::Rejected, "this tool is not available now");
                tool_use.stage = ToolStage::Ended(ToolEnd::Failed(failure));
            }
        }
        sent.or_else(|| {
            let open = state.uses.iter_mut().find(|it| !matches!(it.stage, ToolStage::Ended(_)))?;
            Some(self.drive_tool(open, agent))
        })
    }

    pub fn list_tools(&mut self, brief: Brief<'_>) -> Progress {
        let servers = brief.settings.connections.iter().map(|connection| connection.server.clone()).collect();
        self.request(Request::ListTools { servers });
        Progress::Working
    }

    pub fn agent_tool_use(&self, brief: Brief<'_>, server: &str, tool: &str, arguments: Object) -> ToolUse {
        let mut tool_use = self.new_tool_use(server, tool, arguments);
        let timeout = brief.settings.tool_timeout;
        tool_use.call.timeout_millis = timeout.and_then(|timeout| timeout.as_millis().try_into().ok());
        tool_use
    }

    pub fn loop_took_outcome(
        &mut self,
        state: &mut AgentLoop,
        id: &str,
        request: &Request,
        outcome: Outcome,
    ) -> Progress {
        let Some(brief) = self.brief() else { return Progress::Working };
        match (request, outcome) {
            (Request::CallTool(_), outcome) => {
                let sent = state
                    .uses
                    .iter_mut()
                    .find(|it| matches!(&it.stage, ToolStage::Sent(effect) if effect == id));
                sent.map_or(Progress::Working, |tool_use| self.tool_answered(tool_use, outcome))
            }
            (_, Outcome::ToolsListed(tools)) => {
                state.tools = Some(tools);
                Progress::Working
            }
            (_, Outcome::ModelReplied(reply)) => self.model_replied(state, brief, reply.message),
            (Request::AskModel { .. }, _) if self.declared_call_can_stand_in(state, brief) => {
                state.without_model = true;
                Progress::Working
            }
            (_, other) => Progress::Failed(other.into()),
        }
    }

    pub fn hand_back(
        &mut self,
        state: &mut AgentLoop,
        brief: Brief<'_>,
        text: &str,
        data: Option<Value>,
        handover: Handover,
    ) -> Progress {
        // Listed again for the next message, so that a waiting frame stays small.
        (state.tools, state.resumed) = (None, false);
        if let Err(trouble) =
            self.apply_outputs(outputs(brief.agent), &agent_result(text, data, &state.results), handover)
        {
            return Progress::Failed(trouble);
        }
        let asked = self.ask(vec![BotMessage::text(text)], Some(&brief.agent.name));
        if handover == Handover::Final { Progress::Done } else { asked }
    }
}

pub fn failed(kind: FailureKind, detail: impl Into<String>) -> Progress {
    Progress::Failed(Trouble::Failed(Failure::new(kind, detail)))
}
