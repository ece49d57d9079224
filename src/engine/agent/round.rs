//! One round of an MCP agent's loop: what the model is sent, and what is made of its reply.

use std::sync::LazyLock;

use serde_json::Value;

use super::drive::{Brief, failed};
use super::tools::{Offer, Purpose, exit_slots, misfit};
use crate::conversation::{
    AgentLoop, AssistantMessage, ChatMessage, FailureKind, ModelRequest, Request, RequestedCall, Speaker,
    ToolUse,
};
use crate::engine::context::{Run, object};
use crate::engine::jobs::contract::Handover;
use crate::engine::turn::jobs::Progress;
use crate::project::{Object, Template, TemplateError};

static PROMPT: LazyLock<Result<Template, TemplateError>> =
    LazyLock::new(|| Template::compile(include_str!("prompt.jinja2")));

/// What became of one call that the model asked for.
enum Taken {
    /// It goes to a server, and gets its result later.
    Started,
    Recorded,
    Closing(Closing),
}

/// How the model handed control back.
enum Closing {
    Question(String),
    Answer(String, Object),
}

impl Run<'_> {
    pub fn ask_model(&mut self, state: &mut AgentLoop, brief: Brief<'_>) -> Progress {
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
        let now = settings.timezone.as_ref().map(|zone| self.situation().time_in(zone, self.environment.now));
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
        let timeout_millis = state.deadline.abs_diff(self.environment.now);
        self.request(Request::AskModel { agent: agent.name.clone(), request, timeout_millis });
        Progress::Working
    }

    pub fn model_replied(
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
            return self.hand_back(state, brief, &text, None, Handover::Interim);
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
        match closing.filter(|_| !self.exit_holds(brief.call)) {
            Some(Closing::Question(text)) => self.hand_back(state, brief, &text, None, Handover::Interim),
            Some(Closing::Answer(text, data)) => {
                self.hand_back(state, brief, &text, Some(data.into()), Handover::Final)
            }
            None => Progress::Working,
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
                if misfit(&spec.input, &call.arguments).is_some() {
                    // Models often write null for an optional argument that they mean to leave out.
                    arguments.retain(|_, value| !value.is_null());
                    misfit(&spec.input, &arguments.clone().into()).map_or(Ok(()), Err)?;
                }
                let tool_use = self.agent_tool_use(brief, &spec.server, &spec.name, arguments);
                if state.lost.contains(&tool_use.call) {
                    return Err(
                        "this call was sent before and may have taken effect, so it was not sent again."
                            .into(),
                    );
                }
                if state.expired.contains(&tool_use.call) {
                    return Err("ask the user before you make this call again.".into());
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
}
