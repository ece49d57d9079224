//! What a flow's calls set, and what follows when another open flow was relying on one of those slots.

use serde_json::Value;

use super::{answers, slots, trail};
use crate::conversation::{Frame, Stack, StepPath};
use crate::engine::context::Context;
use crate::project::{Project, StepKind};

/// Sets slots for the action, tool or agent of the step in hand.
pub fn set(cx: &mut Context, stack: &mut Stack, values: Vec<(String, Value)>) {
    if let Some((writer, path)) = trail::top_path(cx.project, stack).filter(|_| !values.is_empty()) {
        let shared = answers::persisted(cx.project, writer);
        let own = Vec::from_iter(values.iter().filter(|(name, _)| !shared.contains(&name)));
        writer.results.extend(own.iter().map(|(name, _)| (name.clone(), path.clone())));
        let writer = writer.id;
        let others = stack.open_roots().filter(|other| other.id != writer && other.step.is_some());
        for id in Vec::from_iter(others.map(|other| other.id)) {
            let here = trail::current_path(cx.project, stack, id);
            protect(cx, stack.frame_mut(id), &here, &own);
        }
    }
    slots::set_in_step(cx, stack, values);
}

/// A flow keeps its answers and what follows from them. A result may be its own, like a fee, or the
/// world's, like a balance. To call again is right for both, so it does that where it safely can.
fn protect(cx: &Context, frame: &mut Frame, here: &StepPath, values: &[&(String, Value)]) {
    let belongings = frame.current_flow(cx.project).map(|flow| answers::belongings(cx.project, flow));
    for (name, value) in values {
        if belongings.as_ref().is_some_and(|own| own.contains(name)) {
            frame.set_aside.entry(name).or_insert_with(|| cx.slot(name).clone());
        }
        let kept = frame.set_aside.get(name);
        let Some(path) = frame.results.get(name).filter(|_| kept.unwrap_or(cx.slot(name)) != value) else {
            continue;
        };
        let Some(visit) = frame.visit_of(path).filter(|visit| !trail::is_too_late(frame, *visit)) else {
            continue;
        };
        let since = trail::entered_since(frame, visit);
        let mut steps = since.iter().filter_map(|path| frame.step_at(cx.project, path));
        let is_agents =
            frame.step_at(cx.project, path).is_some_and(|it| matches!(it.kind, StepKind::CallAgent(_)));
        // An agent would start afresh, and a value that is safe is no reason to give back a hold.
        let is_settled = is_agents || (kept.is_some() && steps.any(|step| step.undo.is_some()));
        if !is_settled && since.iter().all(|it| *it == here || may_resend(cx.project, frame, it)) {
            frame.to_recheck.push(path.clone());
        }
    }
}

/// By the step's own mark, or that of a `call` that led to it. An irreversible step that has not sealed
/// the way back was refused.
fn may_resend(project: &Project, frame: &Frame, path: &StepPath) -> bool {
    let mut steps = (1..=path.len()).filter_map(|depth| frame.step_at(project, &path[..depth]));
    frame.step_at(project, path).is_some_and(|step| project.may_resend(step))
        || steps.any(|step| step.repeatable || step.irreversible || step.undo.is_some())
}
