//! Sets slots, discards what was derived from their old values, and sends back to its top any flow
//! that had used a discarded value.

use serde_json::Value;

use super::{rewind, step_slots};
use crate::conversation::{Event, FrameId, Stack, frame_ids};
use crate::engine::context::Context;
use crate::project::Step;

/// For values that come from outside every flow: the user, an operator, the end of a flow.
pub fn set(cx: &mut Context, stack: &mut Stack, values: Vec<(String, Value)>) {
    let discarded = write(cx, values);
    restart_users_of(cx, stack, &discarded, None);
}

/// For the step in hand. Its own flow meant the change, so that flow carries on.
pub fn set_in_step(cx: &mut Context, stack: &mut Stack, values: Vec<(String, Value)>) {
    let discarded = write(cx, values);
    restart_users_of(cx, stack, &discarded, stack.top_owner().map(|owner| owner.id));
}

/// Returns the derived slots whose old values are gone.
fn write(cx: &mut Context, values: Vec<(String, Value)>) -> Vec<String> {
    let project = cx.project;
    let mut stale: Vec<&String> = Vec::new();
    for (name, value) in &values {
        if let Some(slot) = project.slots.get(name).filter(|_| differs(cx.slot(name), value)) {
            stale.extend(&slot.dependents);
        }
    }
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

fn restart_users_of(cx: &mut Context, stack: &mut Stack, discarded: &[String], spared: Option<FrameId>) {
    if discarded.is_empty() {
        return;
    }
    let project = cx.project;
    let uses_one = |step: &Step| discarded.iter().any(|slot| step_slots::uses(project, step, slot));
    for id in frame_ids(stack).into_iter().rev().filter(|id| Some(*id) != spared) {
        let frame = stack.frame(id);
        // Starting again would send an irreversible step twice.
        let may_restart = frame.irreversible_sent.is_empty() && !frame.is_over();
        if may_restart && frame.visited_steps(project).any(uses_one) {
            cx.record(Event::FlowRestarted(frame.step_ref()));
            rewind::to_start(cx, stack, id);
        }
    }
}

/// 42 and 42.0 do not differ, since agents' number types drift.
fn differs(a: &Value, b: &Value) -> bool {
    a != b && !(a.is_number() && a.as_f64() == b.as_f64())
}
