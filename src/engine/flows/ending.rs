//! The ways for a flow to end. Each stops the flow's jobs; they differ in when the frame leaves the
//! stack, whether its slots are reset, and what is recorded. None records `FlowCancelled`.

use super::stop::stop_jobs_of;
use super::{slots, step_slots};
use crate::conversation::{Command, Event, Frame, FrameId, Origin, Phase, Stack, frame_ids};
use crate::engine::context::Context;
use crate::project::{Flow, Object};

/// Ends the top flow and resets its slots. Unless it was marked cancelled, it counts as completed.
pub fn pop_and_reset(cx: &mut Context, stack: &mut Stack) -> Option<Frame> {
    let mut frame = stack.pop()?;
    stop_jobs_of(cx, &mut frame, "flow ended");
    let cancelled = frame.phase == Phase::Cancelled;
    if !cancelled {
        yield_results(cx, &frame);
    }
    if let Some(flow) = cx.project.flows.get(&frame.flow).filter(|_| frame.origin != Origin::Call) {
        reset_slots_of(cx, stack, flow, cancelled);
    }
    if !cancelled {
        cx.record(Event::FlowCompleted(frame.step_ref()));
    }
    Some(frame)
}

/// Leaves the frames on the stack, for each to end when it next comes to the top.
pub fn mark_cancelled(cx: &mut Context, stack: &mut Stack, ids: Vec<FrameId>, reason: &str) {
    for id in ids {
        let frame = stack.frame_mut(id);
        stop_jobs_of(cx, frame, reason);
        frame.phase = Phase::Cancelled;
    }
}

/// Removes the frames at once, and leaves their slots as they are.
pub fn remove_without_reset(cx: &mut Context, stack: &mut Stack, ids: Vec<FrameId>, reason: &str) {
    for mut frame in stack.remove_if(|frame| ids.contains(&frame.id)) {
        stop_jobs_of(cx, &mut frame, reason);
    }
}

/// Removes a pattern and all above it at once, as if it had never asked. Only its own slots are reset.
pub fn withdraw_pattern(cx: &mut Context, stack: &mut Stack, pattern: FrameId) {
    remove_without_reset(cx, stack, frame_ids(stack.above(pattern)), "question dismissed");
    stack.frame_mut(pattern).phase = Phase::Cancelled;
    pop_and_reset(cx, stack);
}

/// Empties the stack at once and resets every flow's slots, with no pattern to follow.
pub fn cancel_and_reset_all(cx: &mut Context, stack: &mut Stack, reason: &str) {
    mark_cancelled(cx, stack, frame_ids(stack), reason);
    while pop_and_reset(cx, stack).is_some() {}
}

/// Notes what a flow has achieved for an A2A caller's open task, before its slots are reset.
fn yield_results(cx: &mut Context, finished: &Frame) {
    if cx.conversation().task.is_none() {
        return;
    }
    let names = finished.visited_steps(cx.project).flat_map(|step| step_slots::results(cx.project, step));
    let results: Object = names
        .filter(|name| cx.project.slots.get(*name).is_some_and(|slot| !slot.sensitive && !slot.built_in))
        .map(|name| (name.clone(), cx.slot(name).clone()))
        .filter(|(_, value)| !value.is_null())
        .collect();
    if !results.is_empty() {
        cx.record(Event::TaskYielded(results));
    }
}

fn reset_slots_of(cx: &mut Context, stack: &mut Stack, flow: &Flow, cancelled: bool) {
    let flows = cx.project.with_called(flow);
    let mut resets = Vec::new();
    for name in flows.iter().flat_map(|flow| &flow.steps).flat_map(step_slots::reset_at_end) {
        let kept = flows.iter().any(|flow| flow.persisted_slots.contains(name))
            || (cancelled && was_just_given_to_another_flow(cx, stack, name));
        if !kept && resets.iter().all(|(reset, _)| reset != name) {
            let initial = cx.project.slots.get(name).map(|slot| slot.initial_value.clone());
            resets.push((name.clone(), initial.unwrap_or_default()));
        }
    }
    slots::set(cx, stack, resets);
}

/// "Forget that, send it to Ann instead" must not lose Ann when the first flow is cleared away.
fn was_just_given_to_another_flow(cx: &Context, stack: &Stack, slot: &str) -> bool {
    cx.latest_commands().iter().filter_map(Command::slot).any(|name| name == slot)
        && cx.situation(stack).collects_on_stack().any(|step| step.slot == slot && !step.ask_before_filling)
}
