//! Starts the top frame's job, drives it, and hands it its outcomes.

use super::verdict;
use crate::conversation::{
    A2aTask, AgentInFlow, Effect, Event, Frame, Job, Outcome, Phase, RunningJob, Stack,
};
use crate::engine::agent::{self, AgentStep};
use crate::engine::context::Context;
use crate::engine::flows::correction::RESTARTED_AGENT;
use crate::engine::flows::{fail_step, stop, trail, undo};
use crate::engine::jobs::{JobContext, JobResult, JobStatus, a2a_agent, tool_step, tool_use};
use crate::project::{AgentCall, DefaultAction, Protocol};
use crate::understanding::awaited;

/// Makes the step in hand wait for the job.
pub fn start(stack: &mut Stack, running: RunningJob) {
    if let Some(top) = stack.top_mut() {
        top.phase = Phase::Busy(Box::new(running));
    }
}

pub fn start_agent(cx: &mut Context, stack: &mut Stack, flow: &str, call: &AgentCall) {
    let Some(agent) = cx.project.agents.get(&call.agent) else { return };
    let mut restarted = false;
    if let Some((root, path)) = trail::top_path(cx.project, stack) {
        restarted = root.context.shift_remove(RESTARTED_AGENT).is_some();
        if let Some(suspended) = root.suspended_agent.take_if(|suspended| suspended.0 == path) {
            return start(stack, suspended.1);
        }
    }
    cx.record(Event::AgentStarted(AgentInFlow { agent: agent.name.clone(), flow: flow.to_owned() }));
    let job = match &agent.protocol {
        Protocol::A2a(_) => Job::A2aAgent(A2aTask { agent: agent.name.clone(), ..A2aTask::default() }),
        Protocol::Mcp(settings) => {
            agent::start(&mut JobContext::new(cx, stack), AgentStep { agent, settings, call }, restarted)
        }
    };
    start(stack, RunningJob { addressed: true, ..RunningJob::new(job) });
}

/// Drives the top frame's job, which has no effect pending.
pub fn drive(cx: &mut Context, stack: &mut Stack) {
    let Some(top) = stack.top_mut() else { return };
    let Some(mut running) = top.take_job() else { return };
    let addressed = std::mem::take(&mut running.addressed);
    if std::mem::take(&mut running.interrupted) {
        cx.record_for_agent(&running.job, &top.flow, Event::AgentResumed);
        if let Job::McpAgent(state) = &mut running.job {
            state.resumed = true;
        }
    }
    if let Some(agent) = running.job.agent().filter(|_| addressed) {
        cx.record(Event::AgentAddressed(agent.to_owned()));
    }
    let job_cx = &mut JobContext::new(cx, stack);
    if addressed {
        let pressed = awaited::pressed(job_cx.project, job_cx.reader(), &running, job_cx.user_text());
        job_cx.pressed = pressed.map(str::to_owned);
    }
    let result = match (running.question.take().filter(|_| !addressed), &mut running.job) {
        (Some(question), job) => Ok(job_cx.ask(question, job.agent()).awaiting(running.awaits)),
        (None, Job::Action(_)) => Ok(JobStatus::Done),
        (None, Job::Tool(tool)) => tool_step::drive(job_cx, tool, addressed),
        (None, Job::A2aAgent(task)) => a2a_agent::drive(job_cx, task, addressed),
        (None, Job::McpAgent(state)) => agent::drive(job_cx, state, addressed),
    };
    keep_or_finish(cx, stack, running, result);
}

pub fn take_outcome(cx: &mut Context, stack: &mut Stack, effect: Effect, outcome: Outcome) {
    let Some(mut running) = stack.top_mut().and_then(Frame::take_job) else { return };
    let job_cx = &mut JobContext::new(cx, stack);
    let result = match &mut running.job {
        Job::Action(_) => Ok(JobStatus::Working),
        Job::Tool(tool) => Ok(tool_use::take_outcome(job_cx, tool, outcome)),
        Job::A2aAgent(task) => a2a_agent::take_outcome(job_cx, task, effect.request, outcome),
        Job::McpAgent(state) => agent::take_outcome(job_cx, state, effect, outcome),
    };
    keep_or_finish(cx, stack, running, result);
}

fn keep_or_finish(cx: &mut Context, stack: &mut Stack, mut running: Box<RunningJob>, result: JobResult) {
    let Some(top) = stack.top_mut() else { return };
    match result {
        Ok(JobStatus::Working) => top.phase = Phase::Busy(running),
        Ok(JobStatus::Asked { question, awaits }) => {
            if running.job.agent().is_some() {
                cx.record_action(DefaultAction::AgentRequestUserInput.name());
            }
            cx.listen();
            (running.question, running.awaits) = (Some(question), awaits);
            top.phase = Phase::Busy(running);
        }
        Ok(JobStatus::Done) => {
            cx.record_for_agent(&running.job, &top.flow, Event::AgentCompleted);
            undo::note(cx, stack);
        }
        Err(error) => {
            stop::stop_job(cx, &running.job, &top.flow, "it failed");
            let error = verdict::of_failed_job(cx, stack, &running, error);
            fail_step(cx, stack, error);
        }
    }
}
