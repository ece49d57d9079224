//! Keeps a flow's trail of the steps that it has entered, and takes the flow back along it. A *visit* is
//! an index into the trail.

use super::stop::{stop_job, stop_jobs_of};
use super::undo;
use crate::conversation::{Frame, FrameId, Origin, Phase, Stack, StepPath, frame_ids};
use crate::engine::context::Context;
use crate::project::Project;

/// The top frame's root, and the path from it to the step in hand. `None` within a pattern.
pub fn top_path<'s>(project: &Project, stack: &'s mut Stack) -> Option<(&'s mut Frame, StepPath)> {
    let root = stack.iter().rfind(|frame| frame.origin != Origin::Call).filter(|root| root.is_root())?.id;
    let path =
        stack.starting_at(root).iter().map(|frame| frame.step_index(project)).collect::<Option<_>>()?;
    Some((stack.frame_mut(root), path))
}

/// Says whether the step was new to the trail.
pub fn note_step_entered(project: &Project, stack: &mut Stack) -> bool {
    let Some((root, path)) = top_path(project, stack) else { return false };
    let known = root.trail.iter().position(|own| *own == path);
    for mark in &mut root.undoable {
        mark.visits_since.insert(known.unwrap_or(root.trail.len()));
    }
    root.trail.extend(known.is_none().then_some(path));
    known.is_none()
}

/// After this nothing rewinds past the step in hand, if it is irreversible or may or may not have happened.
pub fn note_step_sent(cx: &mut Context, stack: &mut Stack, is_in_doubt: bool) {
    let irreversible =
        stack.last().and_then(|top| top.current_step(cx.project)).is_some_and(|it| it.irreversible);
    if let Some(owner) = stack.top_owner().filter(|_| irreversible).map(|owner| owner.id) {
        undo::waive(cx, stack.frame_mut(owner));
    }
    if (irreversible || is_in_doubt)
        && let Some((root, path)) = top_path(cx.project, stack)
        && !root.irreversible_sent.contains(&path)
    {
        root.irreversible_sent.push(path);
    }
}

/// Whether such a step has been sent at that visit or since.
pub fn is_too_late(root: &Frame, visit: usize) -> bool {
    root.trail[visit..].iter().any(|path| root.irreversible_sent.contains(path))
}

/// Whether the flow has looped back to before that visit, so that it will come to it anyway.
pub fn stands_before(project: &Project, stack: &Stack, root: FrameId, visit: usize) -> bool {
    stack.frame(root).trail[..visit].contains(&current_path(project, stack, root))
}

pub fn current_path(project: &Project, stack: &Stack, root: FrameId) -> StepPath {
    let flows = stack.chain(root).iter().filter(|frame| frame.origin != Origin::Pattern);
    flows.filter_map(|frame| frame.step_index(project)).collect()
}

/// Goes back to a visit, into a called flow if need be. An agent that waits keeps its place.
pub fn to_visit(cx: &mut Context, stack: &mut Stack, root: FrameId, visit: usize) {
    let here = current_path(cx.project, stack, root);
    let caller = stack
        .chain(root)
        .iter()
        .find(|it| it.running_job().is_some_and(|running| running.job.agent().is_some()));
    let waiting = caller.map(|frame| frame.id).and_then(|id| stack.frame_mut(id).take_job());
    let frame = stack.frame_mut(root);
    if let Some(earlier) =
        waiting.and_then(|running| frame.suspended_agent.replace(Box::new((here, *running))))
    {
        stop_job(cx, &earlier.1.job, &frame.flow, "flow rewound");
    }
    undo::schedule(cx, frame, |mark| !mark.visits_since.contains(&visit));
    let path = frame.trail[visit].clone();
    frame.trail.truncate(visit);
    go_to(cx, stack, root, &path);
}

/// Sends a flow back to its first step, with its answers kept and its agents stopped.
pub fn to_start(cx: &mut Context, stack: &mut Stack, root: FrameId) {
    stop_jobs_of(cx, stack.frame_mut(root), "a value that it used was discarded");
    undo::schedule(cx, stack.frame_mut(root), |_| true);
    stack.frame_mut(root).trail.clear();
    go_to(cx, stack, root, &[0]);
}

fn go_to(cx: &mut Context, stack: &mut Stack, root: FrameId, path: &[usize]) {
    let called = frame_ids(&stack.chain(root)[1..]);
    for mut frame in stack.remove_if(|frame| called.contains(&frame.id)) {
        stop_jobs_of(cx, &mut frame, "flow rewound");
    }
    let mut frame = stack.frame_mut(root);
    if let Phase::Busy(running) = std::mem::take(&mut frame.phase) {
        stop_job(cx, &running.job, &frame.flow, "flow rewound");
    }
    for (depth, index) in path.iter().enumerate() {
        let flow = frame.current_flow(cx.project);
        let Some(step) = flow.and_then(|flow| flow.steps.get(*index)) else { return };
        frame.step = Some(step.id.clone());
        let called = step.called_flow().filter(|_| depth + 1 < path.len());
        let Some(called) = called.and_then(|id| cx.project.flows.get(id)) else {
            return frame.phase = Phase::Due;
        };
        let caller = frame.id;
        let called = stack.insert_above(caller, Frame::new(called, Origin::Call));
        frame = stack.frame_mut(called);
    }
}
