//! A step handed to an A2A agent, whose inner loop runs elsewhere.

use super::context::{JobContext, JobResult, JobStatus};
use super::contract;
use crate::conversation::{A2aTask, AgentMessage, FailureKind, Outcome, Request};
use crate::engine::flows::StepError;
use crate::project::{Object, json};

pub fn drive(cx: &mut JobContext, job: &A2aTask) -> JobStatus {
    let Some(agent) = cx.project.agents.get(&job.agent) else { return JobStatus::Done };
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
    }));
    JobStatus::Working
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
        return contract::take_reply(cx, agent, reply, &Object::new(), &mut job.given);
    }
    // A task that stays named here is cancelled. After an unknown outcome the agent may be finishing
    // the work, so it is left alone for an operator to look into.
    job.task = None;
    let Outcome::Failed(failure) = outcome else { return Err(outcome.into()) };
    match failure.kind {
        TimedOut | Unauthorized | AuthRequired | Malformed | Truncated => job.task = sent.task,
        Cancelled | Failed | Raised | Rejected | Unreachable => {}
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
