//! The loop itself: ask the model, run the tools that it asks for, and go round again until it answers,
//! asks the user, or reaches a limit.

use serde_json::Value;

use super::step::{AgentStep, HandBack};
use super::{results, round, without_model};
use crate::conversation::{
    AgentLoop, AssistantMessage, ChatMessage, Effect, Failure, FailureKind, Job, Millis, Outcome, Request,
    Speaker, ToolEnd, ToolStage, ToolUse,
};
use crate::engine::flows::StepError;
use crate::engine::jobs::{JobContext, JobResult, JobStatus, contract, tool_use};
use crate::project::Object;

/// Past this many messages, the oldest exchanges are forgotten.
const REMEMBERED_MESSAGES: usize = 60;

pub fn start(cx: &mut JobContext, step: AgentStep<'_>, restarted: bool) -> Job {
    // Left from an earlier run, they would end this one before it began.
    if restarted || step.exit_holds(cx) {
        cx.set_slots(step.exit_slots().into_iter().map(|slot| (slot.to_owned(), Value::Null)).collect());
    }
    let history = contract::shared_history(cx, step.agent).into_iter().map(|(speaker, text)| match speaker {
        Speaker::User => ChatMessage::User(text),
        Speaker::Assistant => ChatMessage::Assistant(AssistantMessage { text, ..Default::default() }),
    });
    let (agent, messages) = (step.agent.name.clone(), history.collect());
    Job::McpAgent(AgentLoop { agent, messages, restarted, ..AgentLoop::default() })
}

pub fn drive(cx: &mut JobContext, state: &mut AgentLoop, addressed: bool) -> JobResult {
    let Some(step) = AgentStep::current(cx) else {
        return Err(StepError::new(FailureKind::Gone, "the agent is no longer in the project"));
    };
    if addressed {
        take_message(cx, step, state);
    }
    if let Some(result) = drive_tools(cx, step, state) {
        return result;
    }
    if state.without_model {
        return without_model::drive(cx, step, state);
    }
    results::report(cx, step, state);
    if step.exit_holds(cx) {
        return step.hand_back(cx, state, HandBack::Answer(String::new(), Some(Object::new().into())));
    }
    if state.rounds >= step.settings.limits.rounds {
        let detail = format!("the agent had no answer after {} rounds", state.rounds);
        return Err(StepError::new(FailureKind::Failed, detail));
    }
    if cx.now >= state.deadline {
        return Err(StepError::new(FailureKind::TimedOut, "the agent ran out of time"));
    }
    if state.tools.is_none() { Ok(step.list_tools(cx)) } else { round::ask_model(cx, step, state) }
}

fn first_unfinished(uses: &mut [ToolUse]) -> Option<&mut ToolUse> {
    uses.iter_mut().find(|it| !matches!(it.stage, ToolStage::Ended(_)))
}

fn take_message(cx: &mut JobContext, step: AgentStep<'_>, state: &mut AgentLoop) {
    // The time that the user took to answer is not the agent's.
    let allowed = Millis::try_from(step.settings.limits.time.as_millis()).unwrap_or(Millis::MAX);
    state.deadline = cx.now.saturating_add(allowed);
    if let Some(asking) = first_unfinished(&mut state.uses) {
        return tool_use::take_answer(cx, asking, Some(&step.agent.name));
    }
    state.rounds = 0;
    state.expired.clear();
    state.without_model = !cx.has_model_for(&step.agent.name);
    state.messages.push(ChatMessage::User(contract::shared_message(cx, step.agent)));
    // Cut only before a user's message, so that no call is parted from its result.
    let excess = state.messages.len().saturating_sub(REMEMBERED_MESSAGES);
    let cut = state.messages[excess..].iter().position(|message| matches!(message, ChatMessage::User(_)));
    state.messages.drain(..if excess > 0 { excess + cut.unwrap_or(0) } else { 0 });
}

/// Sends every call that is ready, side by side, and then asks the user about one at a time.
fn drive_tools(cx: &mut JobContext, step: AgentStep<'_>, state: &mut AgentLoop) -> Option<JobResult> {
    let agent = Some(step.agent.name.as_str());
    let mut sent = None;
    for ready in state.uses.iter_mut().filter(|it| it.stage == ToolStage::Ready) {
        // Checked at the last moment, since a slot may have changed while the user confirmed.
        if step.may_use(cx, &ready.call.server, &ready.call.tool) {
            sent = Some(tool_use::drive(cx, ready, agent));
        } else {
            let failure = Failure::new(FailureKind::Rejected, "this tool is not available now");
            ready.stage = ToolStage::Ended(ToolEnd::Failed(failure));
        }
    }
    sent.or_else(|| Some(tool_use::drive(cx, first_unfinished(&mut state.uses)?, agent)))
}

pub fn take_outcome(cx: &mut JobContext, state: &mut AgentLoop, sent: Effect, outcome: Outcome) -> JobResult {
    let Some(step) = AgentStep::current(cx) else { return Ok(JobStatus::Working) };
    let asked_model = matches!(sent.request, Request::AskModel { .. });
    if let Request::CallTool(_) = sent.request {
        let was_sent = |it: &&mut ToolUse| matches!(&it.stage, ToolStage::Sent(id) if *id == sent.id);
        if let Some(called) = state.uses.iter_mut().find(was_sent) {
            tool_use::take_outcome(cx, called, outcome);
        }
    } else if let Outcome::ToolsListed(tools) = outcome {
        state.tools = Some(tools);
    } else if let Outcome::ModelReplied(reply) = outcome {
        return round::take_reply(cx, step, state, reply.message);
    } else if asked_model && without_model::can_stand_in(cx, step, state) {
        state.without_model = true;
    } else {
        return Err(outcome.into());
    }
    Ok(JobStatus::Working)
}
