//! A step handed to an A2A agent, whose inner loop runs elsewhere.

use super::context::{JobContext, JobResult, JobStatus};
use super::{agent_question, contract};
use crate::conversation::{A2aTask, AgentMessage, FailureKind, Outcome, Request};
use crate::engine::flows::StepError;
use crate::project::{BotMessage, Object, json};

pub fn drive(cx: &mut JobContext, job: &mut A2aTask, addressed: bool) -> JobResult {
    let Some(agent) = cx.project.agents.get(&job.agent) else { return Ok(JobStatus::Done) };
    if job.wants_sign_in && addressed && agent_question::declines_to_sign_in(cx) {
        return Err(StepError::Explained { kind: "declined", response: "utter_tool_declined" });
    }
    if let Some(open) = job.questions.iter_mut().find(|it| it.answer.is_none()).filter(|_| addressed) {
        agent_question::take_answer(cx, agent, open);
    }
    if let Some(open) = job.open_question() {
        return agent_question::ask(cx, agent, open);
    }
    let mut data = contract::shared_slots(cx, agent);
    data.retain(|_, value| !value.is_null());
    cx.request(Request::SendToAgent(AgentMessage {
        agent: agent.name.clone(),
        text: contract::shared_message(cx, agent),
        data,
        // The agent already has its own turns, under the context id.
        transcript: contract::sees_everything(agent).then(|| contract::shared_transcript(cx, agent)),
        task: job.task.clone(),
        context: cx.a2a_context(&agent.name).cloned(),
        seen: job.seen.clone(),
        answers: std::mem::take(&mut job.questions),
        follows_sign_in: std::mem::take(&mut job.wants_sign_in),
        // An undo asks nothing, and a flow with a branch for it has its own way to sign users in.
        refuses_sign_in: cx.is_undoing() || cx.has_branch_for(FailureKind::AuthRequired),
    }));
    Ok(JobStatus::Working)
}

pub fn take_outcome(cx: &mut JobContext, job: &mut A2aTask, sent: Request, outcome: Outcome) -> JobResult {
    use FailureKind::*;
    let Request::SendToAgent(sent) = sent else { return Ok(JobStatus::Working) };
    note_context(cx, &job.agent, sent.context);
    if let Outcome::AgentReplied(mut reply) = outcome {
        let Some(agent) = cx.project.agents.get(&job.agent) else { return Ok(JobStatus::Done) };
        job.task = reply.task.take().filter(|_| !reply.completed);
        job.seen = std::mem::take(&mut reply.seen);
        note_context(cx, &agent.name, reply.context.take());
        reply.data = reply.data.or_else(|| json::parse(reply.texts.join("\n\n").as_bytes()).ok());
        (job.questions, job.wants_sign_in) = (std::mem::take(&mut reply.questions), reply.wants_sign_in);
        if job.questions.is_empty() && !job.wants_sign_in {
            return contract::take_reply(cx, agent, reply, &Object::new(), &mut job.given);
        }
        contract::take_outputs(cx, agent, &reply, &Object::new(), &mut job.given)?;
        let mut messages = Vec::from_iter(reply.texts.into_iter().map(BotMessage::text));
        if job.wants_sign_in && messages.is_empty() {
            messages.push(cx.render("utter_agent_waits_for_sign_in", &Object::new())?);
        }
        if let Some(last) = messages.last_mut().filter(|_| job.wants_sign_in) {
            last.buttons = agent_question::sign_in_buttons(cx);
        }
        let asked = cx.ask(messages, Some(&agent.name));
        return job.open_question().map_or(Ok(asked), |open| agent_question::ask(cx, agent, open));
    }
    // A task that stays named here is cancelled. After an unknown outcome the agent may be finishing
    // the work, so it is left alone for an operator to look into.
    job.task = None;
    let Outcome::Failed(failure) = outcome else { return Err(outcome.into()) };
    match failure.kind {
        TimedOut | Unauthorized | AuthRequired | Malformed | Truncated => job.task = sent.task,
        Cancelled | Failed | Raised | Empty | Rejected | Unreachable => {}
        Gone => {
            cx.set_a2a_context(&job.agent, None);
            return Err(StepError::Explained { kind: "gone", response: "utter_task_lost" });
        }
    }
    Err(StepError::Failed(failure))
}

fn note_context(cx: &mut JobContext, agent: &str, context: Option<String>) {
    if context.is_some() && context.as_ref() != cx.a2a_context(agent) {
        cx.set_a2a_context(agent, context);
    }
}
