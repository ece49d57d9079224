//! Sets slots, discards what was derived from their old values, and sends back to its top any flow
//! that had used a discarded value.

use serde_json::Value;

use crate::conversation::{Event, Frame};
use crate::engine::context::Run;
use crate::project::{ActionName, Step, StepKind};

impl Run<'_> {
    /// For values that come from outside every flow: the user, an operator, the end of a flow.
    pub fn set_slots(&mut self, values: Vec<(String, Value)>) {
        let discarded = self.write(values);
        self.restart_users_of(&discarded, None);
    }

    /// For the step in hand. Its own flow meant the change, so that flow carries on.
    pub fn set_slots_in_step(&mut self, values: Vec<(String, Value)>) {
        let discarded = self.write(values);
        self.restart_users_of(&discarded, self.top_owner());
    }

    /// Returns the derived slots whose old values are gone.
    fn write(&mut self, values: Vec<(String, Value)>) -> Vec<String> {
        let project = self.project;
        let mut stale: Vec<&String> = Vec::new();
        for (name, value) in &values {
            if let Some(slot) = project.slots.get(name).filter(|_| !same(self.slot(name), value)) {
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
            let held = self.slot(name);
            let had_value = !same(held, &slot.initial_value);
            match values.iter().rfind(|(set, _)| set == name) {
                // Set together with its source, so it is fresh. Its dependents go only if it changes.
                Some((_, value)) if had_value && !same(held, value) => discarded.push(name.clone()),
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
            self.record(Event::SlotSet { name, value });
        }
        discarded
    }

    fn restart_users_of(&mut self, discarded: &[String], spared: Option<usize>) {
        if discarded.is_empty() {
            return;
        }
        for root in (0..self.stack.len()).rev().filter(|root| Some(*root) != spared) {
            let frame = &self.stack[root];
            // Starting again would send an irreversible step twice.
            if frame.sealed.is_empty() && !frame.is_over() && self.has_used(frame, discarded) {
                self.record(Event::FlowRestarted(frame.place()));
                self.start_over(root);
            }
        }
    }

    fn has_used(&self, root: &Frame, slots: &[String]) -> bool {
        let uses =
            |step: &Step| self.sees_every_slot(step) || slots.iter().any(|slot| step.slots.contains(slot));
        root.trail.iter().filter_map(|path| self.situation().step_at(root, path)).any(uses)
    }

    fn sees_every_slot(&self, step: &Step) -> bool {
        match &step.kind {
            StepKind::Action(ActionName::Fixed(name)) => self.project.actions.contains_key(name),
            StepKind::CallAgent(call) => {
                self.project.agents.get(&call.agent).is_some_and(|it| it.contract.is_none())
            }
            _ => false,
        }
    }
}

/// Equality that takes 42 and 42.0 for the same, since agents' number types drift.
fn same(a: &Value, b: &Value) -> bool {
    a == b || (a.is_number() && a.as_f64() == b.as_f64())
}
