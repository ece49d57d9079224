//! Checks a flow's earlier answers again after an interruption or a new version, which may have changed a limit.

use serde_json::Value;

use super::step_slots::{first_rejection, misfit};
use super::{rewind, slots, trail};
use crate::conversation::{Frame, FrameId, Stack, StepPath};
use crate::engine::context::Context;
use crate::project::{Scope, Step};

/// Whether the step is a question whose answer it would take just now.
fn would_accept(cx: &Context, root: &Frame, path: &StepPath) -> bool {
    let Some(collect) = root.step_at(cx.project, path).and_then(Step::collect) else { return false };
    let Some(slot) = cx.project.slots.get(&collect.slot) else { return false };
    let scope = Scope { slots: cx.slots(), context: &root.context };
    let value = cx.slot(&slot.name);
    !value.is_null()
        && misfit(cx.situation(&[]), slot, value).is_none()
        && matches!(first_rejection(slot, &collect.rejections, scope), Ok(None))
}

/// Has each open flow check all that it has been told, when it next runs.
pub fn everything(cx: &Context, stack: &mut Stack) {
    for root in Vec::from_iter(stack.open_roots().map(|root| root.id)) {
        let frame = stack.frame(root);
        let is_answered = |path: &&StepPath| {
            let slot = frame.step_at(cx.project, path).and_then(Step::collect).map(|collect| &collect.slot);
            slot.is_some_and(|slot| !frame.set_aside.get(slot).unwrap_or(cx.slot(slot)).is_null())
        };
        let answered =
            Vec::from_iter(trail::passed(cx.project, stack, root).iter().filter(is_answered).cloned());
        stack.frame_mut(root).to_recheck.extend(answered);
    }
}

/// Only the answers that are good now count, since the flow's own later steps may have spoilt others.
pub fn prepare(cx: &Context, stack: &mut Stack, root: FrameId) {
    let frame = stack.frame(root);
    if frame.to_recheck.is_empty() {
        let passed = trail::passed(cx.project, stack, root).iter();
        stack.frame_mut(root).to_recheck = passed.filter(|it| would_accept(cx, frame, it)).cloned().collect();
    }
}

/// Takes the flow in hand back to the first answer that no longer passes, or call that is due again, and says whether there was one.
pub fn run(cx: &mut Context, stack: &mut Stack) -> bool {
    let owner = stack.top_owner().filter(|owner| !owner.to_recheck.is_empty() && !owner.is_over());
    let Some(root) = owner.map(|owner| owner.id) else { return false };
    let paths = std::mem::take(&mut stack.frame_mut(root).to_recheck);
    let frame = stack.frame(root);
    let spoilt = frame.trail.iter().enumerate().position(|(visit, path)| {
        paths.contains(path) && !would_accept(cx, frame, path) && !trail::is_too_late(frame, visit)
    });
    spoilt.map(|visit| rewind::to_visit(cx, stack, root, visit)).is_some()
}

/// A yes that was given on the way to another flow lapses at the next message. Otherwise a payment could
/// go out much later, even in answer to a "cancel".
pub fn lapse_consent(cx: &mut Context, stack: &mut Stack) {
    for root in Vec::from_iter(stack.open_roots().filter(|root| root.interrupted).map(|root| root.id)) {
        let step = stack.frame(root).step_at(cx.project, &trail::current_path(cx.project, stack, root));
        let Some(consent) = step.and_then(Step::collect).filter(|collect| collect.is_consent) else {
            continue;
        };
        match stack.frame_mut(root).set_aside.get_mut(&consent.slot) {
            Some(value) => *value = Value::Null,
            None if cx.slot(&consent.slot).is_null() => {}
            None => slots::set(cx, stack, vec![(consent.slot.clone(), Value::Null)]),
        }
    }
}
