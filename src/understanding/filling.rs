//! The values that a message gives the slots of an open flow, or of one that it starts.

use super::asking::{asked, may_fill, wanted};
use super::inputs;
use crate::conversation::{Command, Situation};
use crate::project::{Flow, Slot};
use crate::values::{Candidate, Reading, Role};

/// What a message gives the slots of the flows under way.
pub struct Values {
    pub commands: Vec<Command>,
    /// None of them has to be read back.
    pub are_sure: bool,
    /// One changes an earlier answer.
    pub corrects: bool,
}

impl Values {
    fn if_sure(self) -> Vec<Command> {
        if self.are_sure { self.commands } else { Vec::new() }
    }
}

fn read_for<'a>(
    situation: Situation<'a>,
    starting: Option<&'a Flow>,
    names: impl Iterator<Item = &'a String>,
    text: &str,
) -> Values {
    let asked = asked(situation).filter(|_| starting.is_none());
    let mut slots = Vec::<&Slot>::new();
    for slot in asked.into_iter().chain(names.filter_map(|name| situation.project.slots.get(name))) {
        if may_fill(situation, slot, starting) && slots.iter().all(|known| known.name != slot.name) {
            slots.push(slot);
        }
    }
    let previous = situation.conversation.latest.iter().flat_map(|(_, meaning)| &meaning.commands);
    let latest = previous.filter_map(Command::slot).next_back();
    let candidate = |slot: &&'a Slot| {
        let held = situation.slots().get(&slot.name);
        let role = match starting.is_some() || held.is_null() || *held == slot.initial_value {
            _ if asked.is_some_and(|asked| asked.name == slot.name) => Role::Asked,
            true => Role::Empty,
            false => Role::Filled(held),
        };
        Candidate { wanted: wanted(situation, slot, starting), role, is_latest: latest == Some(&slot.name) }
    };
    let candidates = Vec::from_iter(slots.iter().map(candidate));
    let found = situation.reader().assign(&candidates, text);
    Values {
        are_sure: !found.is_empty() && found.iter().all(|it| !matches!(it.reading, Reading::Unsure(_))),
        corrects: found.iter().any(|it| matches!(candidates[it.index].role, Role::Filled(_))),
        commands: found
            .into_iter()
            .map(|it| Command::of_reading(&slots[it.index].name, it.reading))
            .collect(),
    }
}

/// The answer to the open question, a correction, or a later answer given early.
pub fn read(situation: Situation<'_>, text: &str) -> Values {
    let steps = situation.active_flow().into_iter().flat_map(|flow| situation.project.collects(flow));
    read_for(situation, None, steps.map(|step| &step.slot), text)
}

/// The values that come with a request to start `flow`, where the message leaves no doubt.
pub fn volunteered<'a>(situation: Situation<'a>, flow: &'a Flow, text: &str) -> Vec<Command> {
    let (_, rest) = inputs::referred_to(situation, flow, text);
    let collected = situation.project.collects(flow).map(|step| &step.slot);
    let names = collected.chain(situation.project.inputs(flow).map(|(input, _)| &input.slot));
    read_for(situation, Some(flow), names, &rest).if_sure()
}

/// The same for its inputs alone.
pub(super) fn inputs_given<'a>(situation: Situation<'a>, flow: &'a Flow, text: &str) -> Vec<Command> {
    let names = situation.project.inputs(flow).map(|(input, _)| &input.slot);
    read_for(situation, Some(flow), names, text).if_sure()
}
