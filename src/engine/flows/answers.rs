//! A flow's answers are its own. When two open flows use one slot, the higher holds it, and the lower
//! keeps its value set aside on its frame. A slot in either's `persisted_slots` is shared.

use std::collections::BTreeSet;

use super::{slots, step_slots};
use crate::conversation::{Event, Frame, Origin, Stack};
use crate::engine::context::Context;
use crate::project::{Flow, Project, StepKind};

/// A called flow's slots are its caller's.
fn flow_of<'p>(project: &'p Project, frame: &Frame) -> Option<&'p Flow> {
    (frame.origin != Origin::Call).then(|| project.flows.get(&frame.flow))?
}

/// The flow's inputs and the slots of its `collect` and `set_slots` steps, in order, and whether each is persisted.
fn filled<'p>(project: &'p Project, flow: &'p Flow) -> Vec<(&'p String, bool)> {
    let (flows, mut seen) = (project.with_called(flow), BTreeSet::new());
    let names = flows.iter().flat_map(|flow| &flow.steps).flat_map(step_slots::reset_at_end);
    let names = flows.iter().flat_map(|flow| &flow.inputs).map(|input| &input.slot).chain(names);
    let is_persisted = |name| flows.iter().any(|flow| flow.persisted_slots.contains(name));
    names.filter(|name| seen.insert(*name)).map(|name| (name, is_persisted(name))).collect()
}

/// The flow's answers, and what is worked out from them by `derived_from` or by its tool calls.
pub fn belongings<'p>(project: &'p Project, flow: &'p Flow) -> BTreeSet<&'p String> {
    let (flows, filled) = (project.with_called(flow), filled(project, flow));
    let steps = flows.iter().flat_map(|flow| &flow.steps);
    let tools =
        steps.filter_map(|step| if let StepKind::CallTool(it) = &step.kind { Some(it) } else { None });
    let mut found = BTreeSet::new();
    let mut unvisited = Vec::from_iter(filled.iter().map(|(name, _)| *name));
    while let Some(name) = unvisited.pop() {
        if !filled.contains(&(name, true)) && found.insert(name) {
            unvisited.extend(project.slots.get(name).into_iter().flat_map(|slot| &slot.dependents));
            let fed = tools.clone().filter(|tool| tool.inputs.iter().any(|input| input.slot == *name));
            unvisited.extend(fed.flat_map(|tool| &tool.outputs).map(|output| &output.slot));
        }
    }
    found
}

/// With what its calls have set. Empty for a frame that has no slots of its own to set aside.
pub fn belongings_of<'p>(project: &'p Project, frame: &Frame) -> BTreeSet<&'p String> {
    let flow = flow_of(project, frame).filter(|flow| !flow.built_in && frame.origin != Origin::Undo);
    let mut own = flow.map(|flow| belongings(project, flow)).unwrap_or_default();
    own.extend(frame.results.keys().filter_map(|name| Some(&project.slots.get(name)?.name)));
    own
}

/// The slots that the frame's flow shares on purpose.
pub fn persisted<'p>(project: &'p Project, frame: &Frame) -> Vec<&'p String> {
    let flows = flow_of(project, frame).map(|flow| project.with_called(flow)).unwrap_or_default();
    flows.into_iter().flat_map(|flow| &flow.persisted_slots).collect()
}

/// Gives each slot to the highest flow that uses it. To be called when the order of flows has changed.
pub fn hand_over(cx: &mut Context, stack: &mut Stack) {
    let may_claim = |frame: &Frame| {
        !frame.is_over() && (!frame.set_aside.is_empty() || (frame.step.is_none() && stack.len() > 1))
    };
    if cx.conversation().undos.running.is_some() || !stack.iter().any(may_claim) {
        return;
    }
    let project = cx.project;
    let owners = Vec::from_iter(stack.iter().rev().map(|frame| (frame.id, belongings_of(project, frame))));
    for (depth, (id, own)) in owners.iter().enumerate() {
        let (above, below) = (&owners[..depth], &owners[depth + 1..]);
        for slot in own.iter().filter(|slot| above.iter().all(|(_, theirs)| !theirs.contains(*slot))) {
            let users =
                below.iter().filter(|(_, theirs)| theirs.contains(slot)).map(|(id, _)| stack.frame(*id));
            // One that has yet to start has set nothing aside either.
            let holders = users.filter(|user| !user.set_aside.contains_key(*slot));
            let holder = holders.min_by_key(|user| user.step.is_none()).map(|user| user.id);
            let frame = stack.frame_mut(*id);
            let fresh = (frame.step.is_none() && holder.is_some()).then(|| slots::initial(project, slot));
            let Some(value) = frame.set_aside.shift_remove(*slot).or(fresh) else { continue };
            if let Some(holder) = holder {
                stack.frame_mut(holder).set_aside.insert((*slot).clone(), cx.slot(slot).clone());
            }
            // Nothing is discarded, since what was derived from the value changes hands with it.
            if *cx.slot(slot) != value {
                cx.record(Event::SlotSet { name: (*slot).clone(), value });
            }
        }
    }
}

/// Resets the answers of a frame that has left the stack, but for any that another open flow holds.
pub fn reset(cx: &mut Context, stack: &mut Stack, ended: &Frame) {
    let project = cx.project;
    let mut names = flow_of(project, ended).map(|flow| filled(project, flow)).unwrap_or_default();
    // Nothing says now what an edited flow asked for, so no answer may be left to fill a later question.
    if ended.is_root() && ended.current_flow(project).is_none() {
        let all = project.flows.values().filter(|flow| !flow.built_in).flat_map(|flow| filled(project, flow));
        names.extend(all.filter(|(name, _)| *cx.slot(name) != slots::initial(project, name)));
        let shared = BTreeSet::from_iter(names.iter().filter(|it| it.1).map(|it| it.0));
        names.retain(|(name, _)| !shared.contains(name));
    }
    names.retain(|(_, is_persisted)| !is_persisted);
    if !names.is_empty() {
        for open in stack.open_roots().filter(|open| open.step.is_some()) {
            let theirs = flow_of(project, open).map(|flow| filled(project, flow)).unwrap_or_default();
            let uses = |name| theirs.iter().any(|it| it.0 == name) || open.results.contains_key(name);
            let holds = |name| uses(name) && !open.set_aside.contains_key(name);
            names.retain(|(name, _)| !holds(*name));
        }
        let resets = names.into_iter().map(|(name, _)| (name.clone(), slots::initial(project, name)));
        slots::set(cx, stack, resets.collect());
    }
    hand_over(cx, stack);
}
