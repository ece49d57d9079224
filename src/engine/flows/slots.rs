//! Sets slots, discards what was derived from their old values, and sends back to its top any flow
//! that had used a discarded value.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{rewind, step_slots};
use crate::conversation::{Event, Frame, FrameId, Stack, frame_ids, is_equal};
use crate::engine::context::Context;
use crate::project::{Project, Step};

/// For values that come from outside every flow: the user, an operator, the end of a flow.
pub fn set(cx: &mut Context, stack: &mut Stack, values: Vec<(String, Value)>) {
    change(cx, stack, values, None);
}

/// For the step in hand. Its own flow meant the change, so that flow carries on.
pub fn set_in_step(cx: &mut Context, stack: &mut Stack, values: Vec<(String, Value)>) {
    change(cx, stack, values, stack.top_owner().map(|owner| owner.id));
}

pub fn initial(project: &Project, slot: &str) -> Value {
    project.slots.get(slot).map(|slot| slot.initial_value.clone()).unwrap_or_default()
}

fn change(cx: &mut Context, stack: &mut Stack, values: Vec<(String, Value)>, spared: Option<FrameId>) {
    let project = cx.project;
    let changed = values.iter().filter(|(name, value)| differs(cx.slot(name), value));
    let sources =
        changed.filter_map(|(name, _)| project.slots.get(name)).filter(|it| !it.dependents.is_empty());
    let sources = Vec::from_iter(sources.map(|slot| &slot.name));
    let discarded = write(cx, values, &sources);
    // An undo writes to its own copy of the slots, which no flow has used.
    if sources.is_empty() || cx.conversation().undos.running.is_some() {
        return;
    }
    for id in frame_ids(stack).into_iter().rev().filter(|id| Some(*id) != spared) {
        let frame = stack.frame_mut(id);
        let mut lost = discard_set_aside(project, frame, &sources);
        lost.extend(discarded.iter().filter(|slot| !frame.set_aside.contains_key(*slot)));
        let uses_one = |step: &Step| lost.iter().any(|slot| step_slots::uses(project, step, slot));
        // Starting again would send an irreversible step twice.
        if frame.sealed.is_empty() && !frame.is_over() && frame.visited_steps(project).any(uses_one) {
            cx.record(Event::FlowRestarted(frame.step_ref()));
            rewind::to_start(cx, stack, id);
        }
    }
}

/// Discards what the frame has set aside that was derived from one of `sources`, and returns the names.
fn discard_set_aside<'p>(project: &'p Project, frame: &mut Frame, sources: &[&'p String]) -> Vec<&'p String> {
    let mut unvisited =
        Vec::from_iter(sources.iter().copied().filter(|it| !frame.set_aside.contains_key(*it)));
    let (mut seen, mut discarded) = (BTreeSet::new(), Vec::new());
    while let Some(source) = unvisited.pop().filter(|_| !frame.set_aside.is_empty()) {
        for name in project.slots[source].dependents.iter().filter(|name| seen.insert(*name)) {
            unvisited.push(name);
            let initial = initial(project, name);
            if let Some(held) = frame.set_aside.get_mut(name).filter(|held| differs(held, &initial)) {
                *held = initial;
                discarded.push(name);
            }
        }
    }
    discarded
}

/// `sources` are the slots among them that change. Returns the derived slots whose old values are gone.
fn write(cx: &mut Context, values: Vec<(String, Value)>, sources: &[&String]) -> Vec<String> {
    let project = cx.project;
    let mut stale = Vec::from_iter(sources.iter().flat_map(|name| &project.slots[*name].dependents));
    let mut clears = Vec::new();
    let mut discarded = Vec::new();
    let mut next = 0;
    while let Some(name) = stale.get(next).copied() {
        next += 1;
        let Some(slot) = project.slots.get(name).filter(|_| !stale[..next - 1].contains(&name)) else {
            continue;
        };
        let held = cx.slot(name);
        let had_value = differs(held, &slot.initial_value);
        match values.iter().rfind(|(set, _)| set == name) {
            // Set together with its source, so it is fresh. Its dependents go only if it changes.
            Some((_, value)) if had_value && differs(held, value) => discarded.push(name.clone()),
            Some(_) => {}
            None => {
                stale.extend(&slot.dependents);
                if had_value {
                    discarded.push(name.clone());
                    clears.push((name.clone(), slot.initial_value.clone()));
                }
            }
        }
    }
    for (name, value) in values.into_iter().chain(clears) {
        cx.record(Event::SlotSet { name, value });
    }
    discarded
}

fn differs(a: &Value, b: &Value) -> bool {
    !is_equal(a, b)
}
