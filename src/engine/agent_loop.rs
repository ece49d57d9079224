//! An MCP agent's inner loop: ask the model, run the tools that it asks for, and go round again
//! until it answers, asks the user, or reaches a limit.

use std::sync::LazyLock;

use serde_json::Value;

use super::ModelUse;
use super::agent_tools::{Offer, Purpose, exit_slots, misfit};
use super::contract::{Handover, agent_result, outputs};
use super::failure::Trouble;
use super::run::{Run, object};
use super::tool_use::result_of;
use super::work::Progress;
use crate::conversation::{
    AgentLoop, AssistantMessage, ChatMessage, Failure, FailureKind, Millis, ModelRequest, Outcome, Request,
    RequestedCall, Speaker, Stage, ToolEnd, ToolUse,
};
use crate::project::{
    Agent, AgentCall, BotMessage, McpAgent, Object, Protocol, StepKind, Template, TemplateError,
};

static PROMPT: LazyLock<Result<Template, TemplateError>> =
    LazyLock::new(|| Template::compile(include_str!("agent_prompt.jinja2")));

/// Past this many messages, the oldest exchanges are forgotten.
const REMEMBERED_MESSAGES: usize = 60;

/// What the project says about the agent in hand.
#[derive(Clone, Copy)]
struct Brief<'a> {
    agent: &'a Agent,
    settings: &'a McpAgent,
    call: &'a AgentCall,
}

/// How the model handed control back.
enum Closing {
    Question(String),
    Answer(String, Object),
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

    fn exit_holds(&self, call: &AgentCall) -> bool {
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
            return self.close(state, brief, Closing::Answer(String::new(), Object::new()));
        }
        if state.rounds >= brief.settings.limits.rounds {
            return failed(
                FailureKind::Failed,
                format!("the agent had no answer after {} rounds", state.rounds),
            );
        }
        if self.moment.now >= state.deadline {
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
        state.deadline = self.moment.now.saturating_add(allowed);
        if let Some(asking) = state.uses.iter_mut().find(|it| !matches!(it.stage, Stage::Ended(_))) {
            return self.tool_heard(asking, Some(&brief.agent.name));
        }
        state.rounds = 0;
        state.without_model = !(self.moment.has_model)(ModelUse::Agent(&brief.agent.name));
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
        for tool_use in state.uses.iter_mut().filter(|it| it.stage == Stage::Ready) {
            // Checked at the last moment, since a slot may have changed while the user confirmed.
            if self.may_use(brief.settings, &tool_use.call.server, &tool_use.call.tool) {
                sent = Some(self.drive_tool(tool_use, agent));
            } else {
                let failure = Failure::new(FailureKind::Rejected, "this tool is not available now");
                tool_use.stage = Stage::Ended(ToolEnd::Failed(failure));
            }
        }
        sent.or_else(|| {
            let open = state.uses.iter_mut().find(|it| !matches!(it.stage, Stage::Ended(_)))?;
            Some(self.drive_tool(open, agent))
        })
    }

    fn list_tools(&mut self, brief: Brief<'_>) -> Progress {
        let servers = brief.settings.connections.iter().map(|connection| connection.server.clone()).collect();
        self.request(Request::ListTools { servers });
        Progress::Working
    }

    fn agent_tool_use(&self, brief: Brief<'_>, server: &str, tool: &str, arguments: Object) -> ToolUse {
        let mut tool_use = self.new_tool_use(server, tool, arguments);
        let timeout = brief.settings.tool_timeout;
        tool_use.call.timeout_millis = timeout.and_then(|timeout| timeout.as_millis().try_into().ok());
        tool_use
    }

    /// `without_model`: makes the one declared call, and takes its result as the answer.
    fn drive_declared_call(&mut self, state: &mut AgentLoop, brief: Brief<'_>) -> Progress {
        let Some(declared) = &brief.settings.without_model else {
            return failed(
                FailureKind::Unreachable,
                "there is no model, and the agent has no `without_model`",
            );
        };
        if let Some(ToolUse { stage: Stage::Ended(end), .. }) = state.uses.pop() {
            return match result_of(&end) {
                Err(trouble) => Progress::Failed(trouble),
                Ok(result) => {
                    state.results.extend(result.data().map(|data| (declared.tool.clone(), data)));
                    self.hand_back(state, brief, &result.text(), result.data(), Handover::Final)
                }
            };
        }
        let server = match (brief.settings.connections.as_slice(), &state.tools) {
            ([only], _) => Some(&only.server),
            (_, Some(listed)) => {
                listed.iter().find(|spec| spec.name == declared.tool).map(|spec| &spec.server)
            }
            (_, None) => return self.list_tools(brief),
        };
        let Some(server) = server.filter(|server| self.may_use(brief.settings, server, &declared.tool))
        else {
            return failed(FailureKind::Rejected, format!("the tool `{}` is not available", declared.tool));
        };
        let slots = self.shared_slots(brief.agent);
        let known =
            object([("user_message", self.shared_message(brief.agent).into()), ("slots", slots.into())]);
        let mut arguments = Object::new();
        for (name, expression) in &declared.arguments {
            match expression.evaluate(&known) {
                Ok(value) => arguments.extend(value.filter(|it| !it.is_null()).map(|it| (name.clone(), it))),
                Err(error) => {
                    return failed(FailureKind::Malformed, format!("the argument `{name}`: {error}"));
                }
            }
        }
        state.uses = vec![self.agent_tool_use(brief, server, &declared.tool, arguments)];
        Progress::Working
    }

    /// Gives every call of the last round its one result.
    fn report_results(&mut self, state: &mut AgentLoop, brief: Brief<'_>) {
        for ToolUse { requested_as, call, stage } in std::mem::take(&mut state.uses) {
            let Stage::Ended(end) = stage else { continue };
            let mut text = match result_of(&end) {
                Ok(result) => {
                    state.results.extend(result.data().map(|data| (call.tool.clone(), data)));
                    let structured = result.structured.as_ref().map(Value::to_string);
                    let text = result.text();
                    let repeats = serde_json::from_str::<Value>(&text).ok() == result.structured;
                    let parts = [Some(text).filter(|it| !it.is_empty()), structured.filter(|_| !repeats)];
                    parts.into_iter().flatten().collect::<Vec<_>>().join("\n")
                }
                Err(Trouble::Failed(failure)) => format!("Error: {failure}"),
                Err(Trouble::Explained { kind: "declined", .. }) => {
                    "Error: the user said no, so this was not done.".into()
                }
                Err(trouble @ Trouble::Explained { .. }) => {
                    self.respond(trouble.response());
                    "Error: the tool's question expired. Ask the user before you call it again.".into()
                }
                Err(trouble @ Trouble::Unknown(_)) => {
                    self.respond(trouble.response());
                    state.lost.push(call);
                    "Error: the call timed out or was cut off, and may have taken effect. Do not repeat it."
                        .into()
                }
            };
            let limit = brief.settings.limits.result_bytes;
            if text.len() > limit {
                text.truncate(text.floor_char_boundary(limit));
                text.push_str("\n[truncated]");
            }
            state.messages.push(ChatMessage::Tool { call: requested_as, text });
        }
    }

    fn ask_model(&mut self, state: &mut AgentLoop, brief: Brief<'_>) -> Progress {
        let Brief { agent, settings, call } = brief;
        let last_question = self.conversation().transcript.iter().rfind(|line| {
            line.speaker == Speaker::Assistant
                && line.agent.as_ref() == Some(&agent.name)
                && line.sensitive.is_empty()
        });
        let variables = object([
            ("description", agent.description.as_str().into()),
            ("slots", self.shared_slots(agent).into()),
            ("slot_names", exit_slots(call).into()),
            ("user_message", self.shared_message(agent).into()),
            ("conversation_history", self.shared_transcript(agent).into()),
            ("enable_filler_messages", settings.filler_messages.into()),
            ("resumed_after_interruption", state.resumed.into()),
            (
                "resumed_last_request",
                last_question.filter(|_| state.resumed).map(|line| line.text.clone()).into(),
            ),
            ("restarted", state.restarted.into()),
        ]);
        let now = settings.timezone.as_ref().map(|zone| self.situation().time_in(zone, self.moment.now));
        let template = settings.prompt.as_ref().map_or(PROMPT.as_ref().map_err(Clone::clone), Ok);
        let prompt = match template.and_then(|template| template.render_at(&variables, now.as_ref())) {
            Ok(prompt) => prompt,
            Err(error) => return failed(FailureKind::Malformed, format!("the agent's prompt: {error}")),
        };
        let offers = self.offers(agent, settings, call, state.tools.as_deref().unwrap_or_default());
        let request = ModelRequest {
            messages: [ChatMessage::System(prompt)]
                .into_iter()
                .chain(state.messages.iter().cloned())
                .collect(),
            tools: offers.into_iter().map(|offer| offer.tool).collect(),
        };
        state.rounds += 1;
        let timeout_millis = state.deadline.abs_diff(self.moment.now);
        self.request(Request::AskModel { agent: agent.name.clone(), request, timeout_millis });
        Progress::Working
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
                let sent =
                    state.uses.iter_mut().find(|it| matches!(&it.stage, Stage::Sent(effect) if effect == id));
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

    /// After the first round the model may have made that very call, so it must be safe to repeat.
    fn declared_call_can_stand_in(&self, state: &AgentLoop, brief: Brief<'_>) -> bool {
        brief.settings.without_model.as_ref().is_some_and(|declared| {
            let mut policies = brief
                .settings
                .connections
                .iter()
                .filter_map(|it| self.tool_policy(&it.server, &declared.tool));
            state.rounds <= 1 || policies.any(|policy| policy.repeatable)
        })
    }

    fn model_replied(
        &mut self,
        state: &mut AgentLoop,
        brief: Brief<'_>,
        message: AssistantMessage,
    ) -> Progress {
        let text = message.text.trim().to_owned();
        if text.is_empty() && message.calls.is_empty() {
            // Providers refuse an empty message in history, so the round is just spent.
            return Progress::Working;
        }
        state.messages.push(ChatMessage::Assistant(message.clone()));
        if message.calls.is_empty() {
            return self.close(state, brief, Closing::Question(text));
        }
        let listed = state.tools.clone().unwrap_or_default();
        let offers = self.offers(brief.agent, brief.settings, brief.call, &listed);
        let offer_for = |call: &RequestedCall| offers.iter().find(|offer| offer.tool.name == call.name);
        let runs_tools =
            message.calls.iter().filter_map(offer_for).any(|it| matches!(it.purpose, Purpose::Server(_)));
        let mut closing = None;
        for call in &message.calls {
            let result = match self.take_call(state, brief, call, offer_for(call), &text) {
                Ok(Taken::Started) => continue,
                Ok(Taken::Closing(_)) if runs_tools || closing.is_some() => {
                    "Error: call this by itself, after you have seen the other results.".to_owned()
                }
                Ok(Taken::Closing(wish)) => {
                    closing = Some(wish);
                    "Sent to the user.".to_owned()
                }
                Ok(Taken::Recorded) => "Recorded.".to_owned(),
                Err(problem) => format!("Error: {problem}"),
            };
            state.messages.push(ChatMessage::Tool { call: call.id.clone(), text: result });
        }
        match closing {
            Some(closing) if !self.exit_holds(brief.call) => self.close(state, brief, closing),
            _ => Progress::Working,
        }
    }

    fn take_call(
        &mut self,
        state: &mut AgentLoop,
        brief: Brief<'_>,
        call: &RequestedCall,
        offer: Option<&Offer<'_>>,
        beside: &str,
    ) -> Result<Taken, String> {
        let offer = offer.ok_or_else(|| format!("there is no tool named `{}`.", call.name))?;
        let mut arguments =
            call.arguments.as_object().cloned().ok_or("the arguments are not a JSON object.")?;
        let words = |arguments: &Object, key: &str| {
            let written = arguments.get(key).or(arguments.get("message")).and_then(Value::as_str);
            written.filter(|text| !text.trim().is_empty()).unwrap_or(beside).to_owned()
        };
        match &offer.purpose {
            Purpose::Server(spec) => {
                misfit(&spec.input, &call.arguments).map_or(Ok(()), Err)?;
                let tool_use = self.agent_tool_use(brief, &spec.server, &spec.name, arguments);
                if state.lost.contains(&tool_use.call) {
                    return Err(
                        "this call was sent before and may have taken effect, so it was not sent again."
                            .into(),
                    );
                }
                state.uses.push(ToolUse { requested_as: call.id.clone(), ..tool_use });
                Ok(Taken::Started)
            }
            Purpose::AskUser => match words(&arguments, "question") {
                question if question.is_empty() => Err("give the `question` to ask.".into()),
                question => Ok(Taken::Closing(Closing::Question(question))),
            },
            Purpose::Complete => {
                let answer = words(&arguments, "message");
                arguments.retain(|_, value| !value.is_null());
                arguments.insert("message".into(), answer.as_str().into());
                misfit(&offer.tool.parameters, &arguments.clone().into()).map_or(Ok(()), Err)?;
                Ok(Taken::Closing(Closing::Answer(answer, arguments)))
            }
            Purpose::SetSlot(name) => {
                let given = arguments.get("slot_value").ok_or("give the `slot_value`.")?;
                let value = self.project.slots.get(name).and_then(|slot| slot.kind.convert(given));
                self.set_slots_in_step(vec![(
                    name.clone(),
                    value.ok_or("that value does not fit the slot.")?,
                )]);
                Ok(Taken::Recorded)
            }
        }
    }

    fn close(&mut self, state: &mut AgentLoop, brief: Brief<'_>, closing: Closing) -> Progress {
        match closing {
            Closing::Question(text) => self.hand_back(state, brief, &text, None, Handover::Interim),
            Closing::Answer(text, data) => {
                self.hand_back(state, brief, &text, Some(data.into()), Handover::Final)
            }
        }
    }

    fn hand_back(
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

/// What became of one call that the model asked for.
enum Taken {
    /// It goes to a server, and gets its result later.
    Started,
    Recorded,
    Closing(Closing),
}

fn failed(kind: FailureKind, detail: impl Into<String>) -> Progress {
    Progress::Failed(Trouble::Failed(Failure::new(kind, detail)))
}
