//! `waits_for`: a flow that needs another's result starts beneath that flow, and does not interrupt it.

use super::aside;
use super::patterns::flow_name;
use crate::conversation::{Frame, FrameId, Origin, Stack, WAITED_FOR};
use crate::engine::context::{Context, object};
use crate::engine::speech;
use crate::project::Flow;

/// The lowest open flow that is, or has called, one that `flow` waits for.
fn awaited<'s>(stack: &'s Stack, flow: &Flow) -> Option<(&'s Frame, &'s Frame)> {
    stack.open_roots().rev().filter(|root| root.flow != flow.id).find_map(|root| {
        Some((root, stack.chain(root.id).iter().find(|frame| flow.waits_for.contains(&frame.flow))?))
    })
}

/// `starting` are the flows that the same message starts.
pub fn has_to_wait(stack: &Stack, flow: &Flow, starting: &[String]) -> bool {
    let is_under_way = || stack.open_roots().any(|root| root.flow == flow.id && root.step.is_some());
    !flow.waits_for.is_empty()
        && !is_under_way()
        && (awaited(stack, flow).is_some() || starting.iter().any(|id| flow.waits_for.contains(id)))
}

/// `tells` is false if the message also carries the awaited flow on.
pub fn queue(cx: &mut Context, stack: &mut Stack, flow: &Flow, tells: bool) {
    let Some((root, first)) = awaited(stack, flow) else {
        return stack.push(Frame::new(flow, Origin::Regular));
    };
    let (root, tells, first) = (root.id, tells && root.step.is_some(), first.flow.clone());
    if tells {
        let names = [("first", flow_name(cx, &first).into()), ("next", flow_name(cx, &flow.id).into())];
        let draft = speech::draft(cx, stack, "utter_flow_waits", &object(names));
        speech::send(cx, draft);
        aside::note(stack);
    }
    if stack.open_roots().all(|open| open.flow != flow.id) {
        let context = object([(WAITED_FOR, first.into())]);
        stack.insert_below(root, Frame { context, ..Frame::new(flow, Origin::Regular) });
    }
}

/// The lowest frame that ends if the active flow is cancelled, since those that wait for it go with it.
pub fn lowest_to_cancel(stack: &Stack) -> Option<FrameId> {
    let mut roots = stack.open_roots();
    let active = roots.next()?;
    let waiting = roots.take_while(|root| root.step.is_none() && root.context.contains_key(WAITED_FOR));
    Some(waiting.last().unwrap_or(active).id)
}
