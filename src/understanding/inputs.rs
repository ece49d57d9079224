//! A flow's `inputs`: what a request points to, as "the second one" does, settled before the flow starts.

use super::asking::{may_fill, question, wanted};
use crate::conversation::{Command, Situation, Understanding};
use crate::project::{Flow, Slot};
use crate::values::{Reading, Reference, Topic};

/// Each input of the flow that the text picks a choice for, and the text without those words.
pub(super) fn referred_to<'a>(
    situation: Situation<'a>,
    flow: &'a Flow,
    text: &str,
) -> (Vec<(&'a Slot, Reference)>, String) {
    let (mut found, mut rest) = (Vec::new(), text.to_owned());
    for (_, slot) in situation.project.inputs(flow).filter(|(_, it)| may_fill(situation, it, Some(flow))) {
        let kinds = Topic::new(&slot.name, "", "").in_flow([flow.name.as_str(), &flow.description]);
        let wanted = wanted(situation, slot, Some(flow));
        if let Some(reference) = situation.reader().reference(&wanted, &kinds, &rest) {
            rest.clone_from(&reference.rest);
            found.push((slot, reference));
        }
    }
    (found, rest)
}

pub(super) fn as_commands(found: Vec<(&Slot, Reference)>) -> impl Iterator<Item = Command> {
    found.into_iter().map(|(slot, reference)| Command::of_reading(&slot.name, reference.reading))
}

/// Adds what the request points to, for each flow that it starts, unless it has a choice for that input already.
/// A model may have missed it, and after "Did you mean…?" it is in the message before.
pub fn complete(situation: Situation<'_>, text: &str, understanding: &mut Understanding) {
    understanding.follows_request = follows_request(situation, &understanding.commands);
    let commands = &mut understanding.commands;
    let started = commands.iter().filter_map(|command| {
        let Command::StartFlow(id) = command else { return None };
        situation.project.flows.get(id)
    });
    for flow in Vec::from_iter(started) {
        let fits = |slot: &Slot, command: &Command| {
            let Command::SetSlot { value, .. } = command else { return true };
            !matches!(situation.reader().accept(situation.wanted(slot), value), Reading::Unfit(..))
        };
        let is_open =
            |slot: &&Slot| !commands.iter().any(|it| it.slot() == Some(&slot.name) && fits(slot, it));
        let open = Vec::from_iter(situation.project.inputs(flow).map(|(_, slot)| slot).filter(is_open));
        if open.is_empty() {
            continue;
        }
        for (slot, reference) in in_request(situation, flow, text) {
            if open.iter().any(|it| it.name == slot.name) {
                commands.retain(|it| it.slot() != Some(&slot.name));
                commands.push(Command::of_reading(&slot.name, reference.reading));
            }
        }
    }
}

/// Whether the message only settles a doubt about the one before it: which flow it asked for, or with which value.
fn follows_request(situation: Situation<'_>, commands: &[Command]) -> bool {
    let Some((_, earlier)) = &situation.conversation.latest else { return false };
    let starts = |id: &String| commands.contains(&Command::StartFlow(id.clone()));
    let is_picked = |it: &Command| matches!(it, Command::Clarify(ids) if ids.iter().any(starts));
    let is_held_up = situation.conversation.read_back.is_some()
        && situation.stack.last().is_some_and(|top| top.is_root() && top.step.is_none())
        && !commands.iter().any(|it| matches!(it, Command::StartFlow(_)));
    is_held_up || earlier.commands.iter().any(is_picked)
}

fn in_request<'a>(situation: Situation<'a>, flow: &'a Flow, text: &str) -> Vec<(&'a Slot, Reference)> {
    let read =
        |text: &str| referred_to(situation, flow, if text.trim_start().starts_with('/') { "" } else { text });
    let offers_it = |it: &Command| matches!(it, Command::Clarify(ids) if ids.contains(&flow.id));
    let earlier = situation.conversation.latest.as_ref().filter(|(_, it)| it.commands.iter().any(offers_it));
    let (found, rest) = read(text);
    // Beneath an offer of flows, a bare "the second one" picks a flow.
    let is_own =
        || found.iter().any(|(_, it)| !it.is_by_position || !situation.reader().is_only_framing(&rest));
    match earlier {
        Some((message, _)) if !is_own() => read(&message.text).0,
        Some(_) | None => found,
    }
}

/// A message that only points to another choice for the flow in hand: "what about the Kia instead?".
pub(super) fn changed(situation: Situation<'_>, text: &str) -> Option<Vec<Command>> {
    let (reader, is_agent_asking) = (situation.reader(), situation.waiting_job().is_some());
    let (found, rest) = referred_to(situation, situation.active_flow()?, text);
    let is_a_change = |(slot, reference): &(&Slot, Reference)| {
        let choices = situation.wanted(slot).choices.unwrap_or_default();
        // To "Would you like the Kia?", "the Kia" is an answer.
        let is_in_question = choices.iter().any(|choice| {
            reference.reading == Reading::Sure(choice.value.clone())
                && question(situation).contains(&choice.title)
        });
        !is_in_question
            && (is_agent_asking || (!reference.is_by_position && reader.signals_a_correction(text)))
    };
    let is_wished = reader.only_proposes(&rest)
        || (is_agent_asking && reader.signals_a_correction(text) && !text.contains('?'));
    (!found.is_empty() && found.iter().all(is_a_change) && is_wished).then(|| as_commands(found).collect())
}
