//! The one way for a flow to end.
//!
//! [`end`] records why, stops the flow's tools and agents, and settles its undos. The frame then leaves
//! the stack and its answers are reset. That can wait until it comes to the top, so that the pattern
//! above it can still name those answers.

use super::stop::stop_jobs_of;
use super::{answers, patterns, step_slots, undo};
use crate::conversation::{Ending, Event, Frame, FrameId, Phase, Stack, frame_ids};
use crate::engine::context::{Context, object};
use crate::engine::speech;
use crate::project::{DefaultAction, Object, Pattern};

/// `None` is for a flow that has finished.
fn end(cx: &mut Context, frame: &mut Frame, why: Option<Ending>) {
    stop_jobs_of(cx, frame, why.map_or("flow ended", Ending::describe));
    match why {
        Some(why) => {
            if frame.is_root() {
                cx.record(Event::FlowCancelled { at: frame.step_ref(), why });
            }
            undo::schedule(cx, frame, |_| true);
            frame.phase = Phase::Cancelled;
        }
        None => {
            undo::waive(cx, frame);
            yield_results(cx, frame);
        }
    }
}

/// Ends the frames, the highest first, and leaves each on the stack until it next comes to the top.
pub fn cut_short(cx: &mut Context, stack: &mut Stack, ids: &[FrameId], why: Ending) {
    for id in ids.iter().rev() {
        let frame = stack.frame_mut(*id);
        if frame.phase != Phase::Cancelled {
            end(cx, frame, Some(why));
        }
    }
}

/// Ends the frames, and takes them off the stack at once. No pattern follows.
pub fn remove(cx: &mut Context, stack: &mut Stack, ids: &[FrameId], why: Ending) {
    cut_short(cx, stack, ids, why);
    for frame in stack.remove_if(|frame| ids.contains(&frame.id)).iter().rev() {
        answers::reset(cx, stack, frame);
    }
}

/// Takes the top frame off the stack. Unless it was cut short, it has finished.
pub fn pop(cx: &mut Context, stack: &mut Stack) -> Option<Frame> {
    let mut frame = stack.pop()?;
    let has_finished = frame.phase != Phase::Cancelled;
    if has_finished {
        end(cx, &mut frame, None);
    }
    answers::reset(cx, stack, &frame);
    if has_finished {
        cx.record(Event::FlowCompleted(frame.step_ref()));
    }
    Some(frame)
}

/// Removes a pattern and all above it, as if it had never asked.
pub fn withdraw_pattern(cx: &mut Context, stack: &mut Stack, pattern: FrameId) {
    remove(cx, stack, &frame_ids(stack.starting_at(pattern)), Ending::Cancelled);
}

/// The pattern that cancels these frames, for the caller to put on the stack.
pub fn cancel_pattern(cx: &mut Context, stack: &mut Stack, ids: Vec<FrameId>, name: String) -> Option<Frame> {
    let mut context = object([("canceled_name", name.into()), ("canceled_frames", ids.clone().into())]);
    context.extend(speech::sent_context(ids.iter().map(|id| stack.frame(*id))));
    // Rasa's projects look for `flow_cancelled` ahead of the pattern. That is true only if it cannot ask first.
    let cancel = DefaultAction::CancelFlow.name();
    let first = cx.project.flows.get(Pattern::CancelFlow.id()).and_then(|pattern| pattern.steps.first());
    if first.is_some_and(|step| step.action() == Some(cancel)) && !cx.project.actions.contains_key(cancel) {
        cut_short(cx, stack, &ids, Ending::Cancelled);
    }
    patterns::frame(cx, Pattern::CancelFlow, context)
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
