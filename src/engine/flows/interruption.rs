//! Starting a flow over another, and going back.

use super::patterns::flow_name;
use super::{answers, ending, recheck, waiting};
use crate::conversation::{Event, Frame, FrameId, Origin, Stack, frame_ids};
use crate::engine::context::Context;

/// Stacks the flows so that the first runs first. `carries_on` is for a message that also answers the active one.
pub fn start_flows(cx: &mut Context, stack: &mut Stack, ids: &[String], carries_on: bool) {
    let flows = ids.iter().filter_map(|id| cx.project.flows.get(id));
    let (later, flows): (Vec<_>, Vec<_>) = flows.partition(|flow| waiting::has_to_wait(stack, flow, ids));
    let interrupts = flows.iter().any(|flow| !flow.is_pattern()) && interrupt_active_flow(cx, stack);
    let origin = if interrupts { Origin::Interrupt } else { Origin::Regular };
    for flow in flows.into_iter().rev() {
        match stack.iter().find(|frame| frame.flow == flow.id && frame.is_root()).map(|root| root.id) {
            Some(root) => resume(cx, stack, root),
            None => stack.push(Frame::new(flow, if flow.is_pattern() { Origin::Pattern } else { origin })),
        }
    }
    later.into_iter().for_each(|flow| waiting::queue(cx, stack, flow, !carries_on));
}

/// Marks the active flow as interrupted, and says whether there is one.
pub fn interrupt_active_flow(cx: &mut Context, stack: &mut Stack) -> bool {
    let Some(root) = stack.open_roots().next().map(|root| root.id) else { return false };
    let frame = stack.frame_mut(root);
    if frame.step.is_some() && !std::mem::replace(&mut frame.interrupted, true) {
        cx.record(Event::FlowInterrupted(frame.step_ref()));
        recheck::prepare(cx, stack, root);
    }
    true
}

pub fn note_resumption(cx: &mut Context, stack: &mut Stack) {
    let Some(root) = stack.iter().rfind(|frame| frame.is_root()).map(|root| root.id) else { return };
    let root = stack.frame_mut(root);
    if !root.is_over() && std::mem::take(&mut root.interrupted) {
        cx.record(Event::FlowResumed(root.step_ref()));
    }
}

fn resume(cx: &mut Context, stack: &mut Stack, root: FrameId) {
    stack.bring_to_top(root);
    note_resumption(cx, stack);
}

/// `action_continue_interrupted_flow`: the flow that the user named, or else the latest.
pub fn continue_interrupted_flow(cx: &mut Context, stack: &mut Stack) {
    let roots: Vec<_> = stack.open_roots().collect();
    let chosen = cx.slot("interrupted_flow_to_continue").as_str().and_then(|wanted| {
        let names: Vec<_> = roots.iter().map(|root| flow_name(cx, &root.flow)).collect();
        let by_id = roots.iter().position(|root| root.flow == wanted);
        by_id.or_else(|| cx.situation(stack).reader().choose(&names, wanted))
    });
    // The pattern's own condition knows only English words for "none".
    let is_refusal = |said| cx.situation(stack).reader().confirm(&[], said) == Some(None);
    if chosen.is_none() && cx.slot("interrupted_flow_to_continue").as_str().is_some_and(is_refusal) {
        return cancel_interrupted_flows(cx, stack);
    }
    if let Some(root) = chosen.map(|index| roots[index].id).filter(|root| !stack.above(*root).is_empty()) {
        stack.beneath_top(1, |stack| resume(cx, stack, root));
        answers::hand_over(cx, stack);
    }
    note_resumption(cx, stack);
}

/// `action_cancel_interrupted_flows`: each goes through the cancel pattern, once the asking one ends.
pub fn cancel_interrupted_flows(cx: &mut Context, stack: &mut Stack) {
    let Some(lowest) = stack.open_roots().next_back() else { return };
    let mut frames = frame_ids(stack.starting_at(lowest.id));
    let Some(asker) = frames.pop().filter(|_| !frames.is_empty()) else { return };
    let names = Vec::from_iter(stack.open_roots().map(|root| flow_name(cx, &root.flow)));
    if let Some(frame) = ending::cancel_pattern(cx, stack, frames, cx.situation(&[]).locale().both(&names)) {
        stack.insert_below(asker, frame);
    }
}
