//! Changing an earlier answer, or running an agent again. Both rewind the flow.

use serde_json::Value;

use super::stop::stop_job;
use super::{ending, patterns, rewind, slots, step_slots, trail};
use crate::conversation::{Frame, FrameId, Stack};
use crate::engine::context::{Context, object};
use crate::project::{Object, Pattern, Project, Step, StepKind};

/// Tells an agent's step that it runs again at the user's wish.
pub const RESTARTED_AGENT: &str = "restarted_agent";

/// Stacks the correction pattern. Nothing changes until it runs `action_correct_flow_slot`.
pub fn propose(cx: &mut Context, stack: &mut Stack, corrections: Object) {
    if let Some(pending) = stack.top_owner().filter(|owner| owner.is(Pattern::Correction)).map(|it| it.id) {
        ending::withdraw_pattern(cx, stack, pending);
    }
    let targets = rewind_targets(cx.project, stack, &corrections);
    if targets.iter().any(|(root, visit)| trail::is_too_late(stack.frame(*root), *visit)) {
        let context = object([("corrected_slots", corrections.into())]);
        return patterns::push(cx, stack, Pattern::TooLate, context);
    }
    let situation = cx.situation(stack);
    let always_asked =
        |slot: &String| situation.collects_on_stack().any(|it| it.slot == *slot && it.ask_before_filling);
    let target = targets.first().map(|(root, visit)| (stack.frame(*root), *visit));
    let step = target.and_then(|(root, visit)| root.step_at(cx.project, &root.trail[visit]));
    let context = object([
        ("is_reset_only", corrections.keys().all(always_asked).into()),
        ("reset_flow_id", target.map(|(root, _)| root.flow.clone()).into()),
        ("reset_step_id", step.map(|step| step.id.clone()).into()),
        ("new_slot_values", corrections.values().cloned().collect()),
        ("corrected_slots", corrections.into()),
    ]);
    patterns::push(cx, stack, Pattern::Correction, context);
}

/// `action_correct_flow_slot`.
pub fn apply(cx: &mut Context, stack: &mut Stack) {
    let Some(pattern) = stack.iter().rfind(|frame| frame.is(Pattern::Correction)) else { return };
    let Some(Value::Object(corrections)) = pattern.context.get("corrected_slots").cloned() else { return };
    let pattern = pattern.id;
    for (root, visit) in rewind_targets(cx.project, stack, &corrections) {
        let comes_anyway = trail::stands_before(cx.project, stack, root, visit);
        if !comes_anyway && !trail::is_too_late(stack.frame(root), visit) {
            rewind::to_visit(cx, stack, root, visit);
            stop_outdated_agent(cx, stack.frame_mut(root), &corrections);
        }
    }
    slots::set(cx, stack, corrections.clone().into_iter().collect());
    // Checked after the acknowledgement, so just beneath the pattern that gives it.
    let filled = corrections.iter().filter(|(_, value)| !value.is_null());
    for validation in filled.filter_map(|(slot, _)| patterns::validation(cx, slot)) {
        stack.insert_below(pattern, validation);
    }
}

/// An agent does not carry on with an input other than it was started for, or with a call that it proposed for
/// the old values.
fn stop_outdated_agent(cx: &mut Context, root: &mut Frame, corrections: &Object) {
    let Some((path, running)) = root.suspended_agent.as_deref() else { return };
    let is_outdated = |step: &Step| {
        corrections.keys().any(|slot| {
            uses_input(cx.project, &root.flow, step, slot)
                || (running.job.awaits_confirmation() && step_slots::uses(cx.project, step, slot))
        })
    };
    if root.step_at(cx.project, path).is_some_and(is_outdated) {
        stop_job(cx, &running.job, &root.flow, "what it was given has changed");
        root.suspended_agent = None;
    }
}

pub fn restart_agent(cx: &mut Context, stack: &mut Stack, agent: &str) {
    let has_finished = cx.situation(stack).completed_agents().contains(&agent);
    let Some(root) = stack.open_roots().next().filter(|_| has_finished) else { return };
    let calls_it = |step: &Step| matches!(&step.kind, StepKind::CallAgent(call) if call.agent == agent);
    let Some(visit) = first_visit(cx.project, root, calls_it) else { return };
    if trail::is_too_late(root, visit) {
        return patterns::push(cx, stack, Pattern::TooLate, Object::new());
    }
    let root = root.id;
    rewind::to_visit(cx, stack, root, visit);
    stack.frame_mut(root).context.insert(RESTARTED_AGENT.into(), agent.into());
}

/// For each open flow that has passed one of these slots, topmost first: its first such visit.
fn rewind_targets(project: &Project, stack: &Stack, slots: &Object) -> Vec<(FrameId, usize)> {
    let target = |root: &Frame| {
        let is_corrected = |slot: &String| slots.contains_key(slot) && !root.set_aside.contains_key(slot);
        let takes_one = |step: &Step| {
            step.collect().is_some_and(|it| is_corrected(&it.slot))
                || slots.keys().any(|slot| is_corrected(slot) && uses_input(project, &root.flow, step, slot))
        };
        Some((root.id, first_visit(project, root, takes_one)?))
    };
    stack.open_roots().filter_map(target).collect()
}

/// Whether the slot is an input of the flow, and this step of it relies on the value.
pub fn uses_input(project: &Project, flow: &str, step: &Step, slot: &str) -> bool {
    step_slots::uses(project, step, slot)
        && project.flows.get(flow).is_some_and(|flow| project.has_input(flow, slot))
}

fn first_visit(project: &Project, root: &Frame, is_wanted: impl Fn(&Step) -> bool) -> Option<usize> {
    root.trail.iter().position(|path| root.step_at(project, path).is_some_and(&is_wanted))
}
