//! Stops the tools and agents of a frame that will not finish them.

use crate::conversation::{Event, Frame, Job};
use crate::engine::context::Context;

pub fn stop_job(cx: &mut Context, job: &Job, flow: &str, reason: &str) {
    for request in job.cancellations() {
        cx.request(request);
    }
    cx.record_for_agent(job, flow, |agent| Event::AgentCancelled { agent, reason: reason.to_owned() });
}

pub fn stop_jobs_of(cx: &mut Context, frame: &mut Frame, reason: &str) {
    let running = frame.take_job().map(|running| running.job);
    let suspended = frame.suspended_agent.take().map(|suspended| suspended.1.job);
    for job in running.iter().chain(&suspended) {
        stop_job(cx, job, &frame.flow, reason);
    }
}
