//! Settles what a call's outcome counts as, given the step that made it.

use crate::conversation::{
    Effect, Event, Failure, FailureKind, Frame, Job, Outcome, Recovery, Request, RunningJob, Stack,
};
use crate::engine::context::Context;
use crate::engine::flows::{StepError, is_irreversible, is_marked_as_a_change, rewind};
use crate::project::StepKind;

/// A client says what came back. Whether that shows that nothing happened depends on the step too.
pub fn judge(cx: &Context, stack: &Stack, request: &Request, outcome: Outcome) -> Outcome {
    if let Err(refusal) = cx.environment.limits.admit_outcome(&outcome) {
        let reason = format!("{}: {refusal}", request.target());
        return match request.changes_the_world() {
            true => Outcome::Unknown(reason),
            false => Outcome::Failed(Failure::new(FailureKind::Malformed, reason)),
        };
    }
    if !is_for_the_step(stack, request) {
        return outcome;
    }
    let step = stack.last().and_then(|top| top.current_step(cx.project));
    let has_outputs =
        matches!(step.map(|it| &it.kind), Some(StepKind::CallTool(it)) if !it.outputs.is_empty());
    if let Outcome::Failed(Failure { kind: FailureKind::Raised, detail }) = &outcome
        && is_irreversible(cx.project, stack)
    {
        Outcome::Unknown(detail.clone())
    } else if has_outputs
        && matches!(&outcome, Outcome::ToolReturned(it) if it.structured_lost && !it.is_error)
    {
        Outcome::Unknown(format!("{}: its structured result is too large to read", request.target()))
    } else {
        outcome
    }
}

/// Lists a call that is in doubt, and keeps corrections from sending again what may have happened.
pub fn note(cx: &mut Context, stack: &mut Stack, effect: &Effect, outcome: &Outcome) {
    let Effect { id, request } = effect;
    let doubt = if let Outcome::Unknown(reason) = outcome { Some(reason) } else { None };
    if let Some(reason) = doubt.filter(|_| request.changes_the_world()) {
        cx.record(Event::CallListed(cx.conversation().in_doubt(id, request.target(), reason.clone())));
    }
    if !is_for_the_step(stack, request) {
        return;
    }
    let is_repeatable = request.recovery() == Recovery::Repeat;
    if !outcome.is_refusal() {
        rewind::note_call_sent(cx, stack, is_repeatable, doubt.is_some());
    }
    let has_worked =
        doubt.is_none() && !outcome.is_refusal() && !matches!(outcome, Outcome::ToolAsked { .. });
    // An MCP agent makes many calls, and one that fails takes back none before it.
    if let Some(running) = stack.running_jobs_mut().last()
        && (!matches!(running.job, Job::McpAgent(_)) || (has_worked && !is_repeatable))
    {
        running.worked = has_worked.then(|| (id.clone(), request.target()));
    }
}

/// A job can fail after its call has worked, as when the result lacks a required output. To call that a
/// failure would invite doing it again, or leave it with no undo.
pub fn of_failed_job(cx: &mut Context, stack: &mut Stack, job: &RunningJob, error: StepError) -> StepError {
    let (Some((effect, target)), StepError::Failed(failure)) = (&job.worked, &error) else { return error };
    if !is_marked_as_a_change(cx.project, stack) {
        return error;
    }
    cx.record(Event::CallListed(cx.conversation().in_doubt(effect, target.clone(), failure.to_string())));
    rewind::note_call_sent(cx, stack, false, true);
    StepError::Unknown(failure.to_string())
}

/// A follow-up action is no step's, and nor is the cancelling of a task.
fn is_for_the_step(stack: &Stack, request: &Request) -> bool {
    matches!(request, Request::RunAction { .. } | Request::CallTool(_) | Request::SendToAgent(_))
        && stack.last().and_then(Frame::running_job).is_some_and(|running| running.question.is_none())
}
