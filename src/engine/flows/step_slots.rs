//! What each kind of step has to do with slots.

use serde_json::Value;

use crate::conversation::Situation;
use crate::project::StepKind::{Action, CallAgent, CallFlow, CallTool, Collect, Link, Noop, SetSlots};
use crate::project::{ActionName, Project, Rejection, Scope, Slot, Step};
use crate::values::{Kind, Problem};

/// The slots that go back to their initial values when the step's flow ends.
pub fn reset_at_end(step: &Step) -> impl Iterator<Item = &String> {
    let (collected, set) = match &step.kind {
        Collect(collect) => (Some(&collect.slot), &[][..]),
        SetSlots(values) => (None, &values[..]),
        Action(_) | CallFlow(_) | CallAgent(_) | CallTool(_) | Link(_) | Noop => (None, &[][..]),
    };
    collected.into_iter().chain(set.iter().map(|(name, _)| name))
}

/// The slots that the step fills or shows. What it only passes on or branches on is the project's own.
pub fn results<'p>(project: &'p Project, step: &'p Step) -> Vec<&'p String> {
    match &step.kind {
        Collect(_) | SetSlots(_) | CallTool(_) => step.fills().unwrap_or_default(),
        CallAgent(call) => {
            let contract = project.agents.get(&call.agent).and_then(|agent| agent.contract.as_ref());
            let outputs = contract.into_iter().flat_map(|it| &it.outputs).map(|output| &output.slot);
            outputs.chain(call.exit_if.iter().flat_map(|when| when.slots())).collect()
        }
        Action(ActionName::Fixed(_)) => {
            let branches = || step.jumps().flat_map(|next| &next.branches);
            step.slots.iter().filter(|name| !branches().any(|it| it.when.slots().contains(name))).collect()
        }
        Action(ActionName::Computed(_)) | CallFlow(_) | Link(_) | Noop => Vec::new(),
    }
}

/// Whether the step names the slot, or is sent every slot.
pub fn uses(project: &Project, step: &Step, slot: &str) -> bool {
    let sees_every_slot = match &step.kind {
        Action(ActionName::Fixed(name)) => project.actions.contains_key(name),
        CallAgent(call) => project.agents.get(&call.agent).is_some_and(|agent| agent.contract.is_none()),
        Action(ActionName::Computed(_)) => false,
        Collect(_) | SetSlots(_) | CallFlow(_) | CallTool(_) | Link(_) | Noop => false,
    };
    sees_every_slot || step.slots.contains(slot)
}

/// The first that holds, of a slot's own rejections and its step's. The error is one that cannot be evaluated.
pub fn first_rejection<'r>(
    slot: &'r Slot,
    of_step: &'r [Rejection],
    scope: Scope<'_>,
) -> Result<Option<&'r Rejection>, &'r Rejection> {
    for rule in slot.validation.iter().flat_map(|validation| &validation.rejections).chain(of_step) {
        if rule.when.verdict(scope).ok_or(rule)? {
            return Ok(Some(rule));
        }
    }
    Ok(None)
}

/// Why a value does not fit its slot's type, limits or choices.
pub fn misfit(situation: Situation<'_>, slot: &Slot, value: &Value) -> Option<Problem> {
    // Rasa lets a text or a list hold anything that an action puts there.
    let is_typed = slot.choices.is_some() || !matches!(slot.kind, Kind::Text | Kind::List | Kind::Any);
    is_typed.then(|| situation.reader().stored(&situation.wanted(slot), value).err())?
}
