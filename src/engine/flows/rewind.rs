//! Takes a flow back along its trail, and seals the steps that it must not go back past.

use super::stop::{stop_job, stop_jobs_of};
use super::trail::{current_path, is_too_late, steps_in_hand, top_path};
use super::undo;
use crate::conversation::{Frame, FrameId, Origin, Phase, Stack, frame_ids};
use crate::engine::context::Context;

/// The step in hand has made a call that was not refused. A mark on a `call` that led to it counts,
/// unless the step has a mark of its own.
pub fn note_call_sent(cx: &mut Context, stack: &mut Stack, is_repeatable: bool, is_in_doubt: bool) {
    let steps = steps_in_hand(cx.project, stack);
    let is_marked = is_repeatable || steps.first().is_some_and(|step| step.undo.is_some());
    let is_irreversible =
        steps.iter().take(if is_marked { 1 } else { steps.len() }).any(|it| it.irreversible);
    if is_irreversible || (is_in_doubt && !is_repeatable) {
        seal(cx, stack, is_irreversible);
    }
}

/// For a response that has been said, or a called flow that has finished.
pub fn note_step_done(cx: &mut Context, stack: &mut Stack) {
    if stack.last().and_then(|top| top.current_step(cx.project)).is_some_and(|step| step.irreversible) {
        seal(cx, stack, true);
    }
}

/// After this nothing rewinds past the step in hand. Nothing before an irreversible one is undone.
fn seal(cx: &mut Context, stack: &mut Stack, is_irreversible: bool) {
    if let Some(owner) = stack.top_owner().filter(|_| is_irreversible).map(|owner| owner.id) {
        undo::waive(cx, stack.frame_mut(owner));
    }
    let Some((root, path)) = top_path(cx.project, stack) else { return };
    if is_irreversible {
        root.last_irreversible.clone_from(&path);
    }
    root.since_sealed.clear();
    if !root.sealed.contains(&path) {
        root.sealed.push(path);
    }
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
    // A called flow that is undone as a whole has to be run again as a whole.
    let passed = frame.undoable.iter().filter(|mark| mark.is_since(visit));
    let around = passed.filter(|mark| frame.trail[visit].starts_with(&mark.path));
    let calls =
        around.filter_map(|mark| frame.visit_of(&mark.path)).filter(|call| !is_too_late(frame, *call));
    let visit = calls.fold(visit, usize::min);
    undo::schedule(cx, frame, |mark| mark.is_since(visit));
    let dropped = frame.trail.split_off(visit);
    frame.since_sealed.retain(|kept| *kept < visit);
    // An earlier round's seal leaves the trail, and must go on guarding what came before the loop.
    if dropped.iter().any(|path| frame.sealed.contains(path)) {
        frame.sealed.extend(frame.trail.last().filter(|last| !frame.sealed.contains(last)).cloned());
    }
    go_to(cx, stack, root, &dropped[0]);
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
