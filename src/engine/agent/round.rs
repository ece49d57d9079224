//! One round of an MCP agent's loop: what the model is sent, and what is made of its reply.

use std::sync::LazyLock;

use super::step::{AgentStep, HandBack};
use super::tools::{self, Offer, ToolRole, check_arguments};
use crate::conversation::{
    AgentLoop, AssistantMessage, ChatMessage, ModelRequest, Request, RequestedCall, Speaker, ToolUse,
    TranscriptLine,
};
use crate::engine::context::object;
use crate::engine::flows::StepError;
use crate::engine::jobs::{JobContext, JobResult, JobStatus, contract};
use crate::project::{MASK, Template, TemplateError};

static PROMPT: LazyLock<Result<Template, TemplateError>> =
    LazyLock::new(|| Template::compile(include_str!("prompt.jinja2")));

/// What became of one call that the model asked for.
enum CallTaken {
    /// It goes to a server, and gets its result later.
    Started,
    Recorded,
    HandsBack(HandBack),
}

pub fn ask_model(cx: &mut JobContext, step: AgentStep<'_>, state: &mut AgentLoop) -> JobResult {
    let AgentStep { agent, settings, .. } = step;
    let is_own = |line: &&TranscriptLine| {
        state.resumed && line.speaker == Speaker::Assistant && line.agent.as_ref() == Some(&agent.name)
    };
    let mut own_lines = cx.transcript().iter().rev().filter(is_own);
    let last_question =
        own_lines.find_map(|line| line.shown(&contract::redactor(cx, agent)).map(String::from));
    // A button's payload or a bare number does not show the model which language to write in.
    let language = cx.situation().language().filter(|_| !cx.project.is_only_in_english());
    let variables = object([
        ("description", agent.description.as_str().into()),
        ("slots", contract::shared_slots(cx, agent).into()),
        ("slot_names", step.exit_slots().into()),
        ("user_message", contract::shared_message(cx, agent).into()),
        ("conversation_history", contract::shared_transcript(cx, agent).into()),
        ("enable_filler_messages", settings.filler_messages.into()),
        ("resumed_after_interruption", state.resumed.into()),
        ("resumed_last_request", last_question.into()),
        ("restarted", state.restarted.into()),
        ("language", language.into()),
    ]);
    let now = settings.tells_time.then(|| cx.time_in(settings.timezone.clone()));
    let template = settings.prompt.as_ref().map_or(PROMPT.as_ref().map_err(Clone::clone), Ok);
    let prompt = (template.and_then(|template| template.render_at(&variables, now.as_ref())))
        .map_err(|error| StepError::malformed(format!("the agent's prompt: {error}")))?;
    let offers = tools::offers(cx, step, state.tools.as_deref().unwrap_or_default());
    let request = ModelRequest {
        messages: [ChatMessage::System(prompt)].into_iter().chain(state.messages.iter().cloned()).collect(),
        tools: offers.into_iter().map(|offer| offer.tool).collect(),
    };
    state.rounds += 1;
    let timeout_millis = state.deadline.abs_diff(cx.now);
    cx.request(Request::AskModel { agent: agent.name.clone(), request, timeout_millis });
    Ok(JobStatus::Working)
}

pub fn take_reply(
    cx: &mut JobContext,
    step: AgentStep<'_>,
    state: &mut AgentLoop,
    message: AssistantMessage,
) -> JobResult {
    let text = message.text.trim().to_owned();
    if text.is_empty() && message.calls.is_empty() {
        // Providers refuse an empty message in history, so the round is just spent.
        return Ok(JobStatus::Working);
    }
    state.messages.push(ChatMessage::Assistant(message.clone()));
    if message.calls.is_empty() {
        return step.hand_back(cx, state, HandBack::Question(text, None));
    }
    let listed = state.tools.clone().unwrap_or_default();
    let offers = tools::offers(cx, step, &listed);
    let offer_for = |call: &RequestedCall| offers.iter().find(|offer| offer.tool.name == call.name);
    let runs_tools =
        message.calls.iter().filter_map(offer_for).any(|it| matches!(it.role, ToolRole::Server(_)));
    let mut hand_back = None;
    for call in &message.calls {
        let result = match take_call(cx, step, state, call, offer_for(call), &text) {
            Ok(CallTaken::Started) => continue,
            Ok(CallTaken::HandsBack(_)) if runs_tools || hand_back.is_some() => {
                "Error: call this by itself, after you have seen the other results.".to_owned()
            }
            Ok(CallTaken::HandsBack(how)) => {
                hand_back = Some(how);
                "Sent to the user.".to_owned()
            }
            Ok(CallTaken::Recorded) => "Recorded.".to_owned(),
            Err(problem) => format!("Error: {problem}"),
        };
        state.messages.push(ChatMessage::Tool { call: call.id.clone(), text: result });
    }
    match hand_back.filter(|_| !step.exit_holds(cx)) {
        Some(how) => step.hand_back(cx, state, how),
        None => Ok(JobStatus::Working),
    }
}

fn take_call(
    cx: &mut JobContext,
    step: AgentStep<'_>,
    state: &mut AgentLoop,
    call: &RequestedCall,
    offer: Option<&Offer<'_>>,
    text_beside: &str,
) -> Result<CallTaken, String> {
    let offer = offer.ok_or_else(|| format!("there is no tool named `{}`.", call.name))?;
    let mut arguments = call.arguments.as_object().cloned().ok_or("the arguments are not a JSON object.")?;
    let is_passed_on = matches!(offer.role, ToolRole::Server(_) | ToolRole::SetSlot(_));
    if is_passed_on
        && !cx.situation().conversation.sensitive.is_empty()
        && call.arguments.to_string().contains(MASK)
    {
        return Err(format!("{MASK} stands for a value that you may not have, so nothing was done."));
    }
    let words = call.words(text_beside).unwrap_or_default().to_owned();
    match &offer.role {
        ToolRole::Server(spec) => {
            if check_arguments(&spec.input, &call.arguments).is_err() {
                // Models often write null for an optional argument that they mean to leave out.
                arguments.retain(|_, value| !value.is_null());
                check_arguments(&spec.input, &arguments.clone().into())?;
            }
            let tool_use = step.new_tool_use(cx, &spec.server, &spec.name, arguments);
            if state.lost.contains(&tool_use.call) {
                return Err(
                    "this call was sent before and may have taken effect, so it was not sent again.".into()
                );
            }
            if state.expired.contains(&tool_use.call) {
                return Err("ask the user before you make this call again.".into());
            }
            state.uses.push(ToolUse { requested_as: call.id.clone(), ..tool_use });
            Ok(CallTaken::Started)
        }
        ToolRole::AskUser if words.is_empty() => Err("give the `question` to ask.".into()),
        ToolRole::AskUser => {
            let buttons = arguments.get("buttons").filter(|buttons| buttons[0].is_string());
            let data = buttons.map(|buttons| object([("buttons", buttons.clone())]).into());
            Ok(CallTaken::HandsBack(HandBack::Question(words, data)))
        }
        ToolRole::Complete => {
            arguments.retain(|_, value| !value.is_null());
            arguments.insert("message".into(), words.as_str().into());
            let data = arguments.into();
            check_arguments(&offer.tool.parameters, &data)?;
            Ok(CallTaken::HandsBack(HandBack::Answer(words, Some(data))))
        }
        ToolRole::SetSlot(name) => {
            let given = arguments.get("slot_value").ok_or("give the `slot_value`.")?;
            let value =
                cx.project.slots.get(name).and_then(|slot| cx.reader().accept(cx.wanted(slot), given).sure());
            cx.set_slots(vec![(name.clone(), value.ok_or("that value does not fit the slot.")?)]);
            Ok(CallTaken::Recorded)
        }
    }
}
