//! A stored conversation, with stand-ins where its log has masks.

use std::collections::HashMap;

use serde_json::Value;

use super::candidates;
use super::stand_ins::{Blank, StandIns, key_of};
use crate::conversation::{
    ClearValues, Command, CommandSource, Conversation, Event, Mask, Redactor, SensitiveKind, Situation,
    Understanding,
};
use crate::project::{Project, payload};
use crate::values::as_text;

const MOST_AMOUNTS: usize = 10;

/// A log in which every sensitive value is a keyed mask.
pub struct MaskedLog {
    events: Vec<Event>,
    pub blanks: Vec<Blank>,
}

impl MaskedLog {
    pub fn new(project: &Project, log: Vec<Event>) -> Self {
        // What is still in the clear is masked now, and noted where it first appears.
        let (mut clear, mut events) = (ClearValues::default(), Vec::new());
        for mut event in log {
            let known = clear.values().len();
            clear.read(project, &mut event);
            events.push(event);
            events.extend(clear.values()[known..].iter().cloned().map(Event::SensitiveNoted));
        }
        let redactor = Redactor::new(clear.values()).with_mask(Mask::Keyed);
        events.iter_mut().for_each(|event| drop(redactor.hide(event)));
        Self { blanks: blanks(project, &events), events }
    }

    pub fn with(&self, stand_ins: &StandIns) -> Vec<Event> {
        let mut stand_ins = stand_ins.clone();
        for event in &self.events {
            if let Event::UserUttered { message, understanding, sensitive } = event
                && let Some(key) = key_of(&message.text)
            {
                let mut meaning = understanding.meaning();
                stand_ins.fill(&mut meaning);
                stand_ins.0.insert(key, words_for(&meaning, sensitive).into());
            }
        }
        let mut events = self.events.clone();
        events.iter_mut().for_each(|event| stand_ins.fill(event));
        events
    }
}

/// What one turn notes for one slot is one value, as it was typed and as it was stored.
fn blanks(project: &Project, events: &[Event]) -> Vec<Blank> {
    let (mut blanks, mut conversation) = (Vec::<Blank>::new(), Conversation::default());
    let (mut in_turn, mut counts) = (HashMap::<&str, usize>::new(), HashMap::<&str, usize>::new());
    for event in events {
        if let Event::TurnStarted { .. } = event {
            in_turn.clear();
        }
        let is_new = |key| blanks.iter().all(|blank| !blank.keys.contains(key));
        let noted = event.noted().filter(|it| it.kind != SensitiveKind::Words && is_new(&it.key));
        match noted.and_then(|it| Some((it.key, project.slots.get(&it.slot)?))) {
            Some((key, slot)) if in_turn.contains_key(&*slot.name) => {
                blanks[in_turn[&*slot.name]].keys.push(key)
            }
            Some((key, slot)) => {
                // The list of its choices may itself be masked.
                let first = StandIns::first_for(&blanks);
                conversation.slots.values_mut().for_each(|value| first.fill(value));
                let choices = Situation::new(project, &conversation).choices(slot).and_then(Result::ok);
                let mut candidates = candidates::of_slot(project, slot, choices.unwrap_or_default());
                // A condition may compare it with an amount that is in view.
                let amounts = events
                    .iter()
                    .filter_map(|it| it.slot_set()?.1.as_f64())
                    .filter(|_| slot.kind.number_limits().is_some());
                candidates
                    .extend(amounts.take(MOST_AMOUNTS).flat_map(|it| [it + 1.0, it - 1.0]).map(Value::from));
                // A correction has to differ from what it corrects.
                let earlier = counts.entry(&slot.name).and_modify(|count| *count += 1).or_default();
                let first = (*earlier % 2).min(candidates.len() - 1);
                candidates.swap(0, first);
                in_turn.insert(&slot.name, blanks.len());
                blanks.push(Blank { keys: vec![key], candidates });
            }
            None => {}
        }
        if let Event::SlotSet { .. } = event {
            conversation.apply(event);
        }
    }
    blanks
}

/// A message that means this.
fn words_for(meaning: &Understanding, sensitive: &[String]) -> String {
    let given = Vec::from_iter(meaning.commands.iter().filter_map(|command| match command {
        Command::SetSlot { name, value } => Some((name, value)),
        Command::ReadBack { name, values } => Some((name, values.first()?)),
        _ => None,
    }));
    match (&meaning.intent, meaning.source) {
        (Some(intent), _) if intent.entities.is_empty() => format!("/{}", intent.name),
        (Some(intent), _) => format!("/{}{}", intent.name, Value::from(intent.entities.clone())),
        // It names the slot, so that it is kept from agents as the real one was.
        _ if given.is_empty() => format!("{} 0000", sensitive.join(" ").replace('_', " ")),
        (None, CommandSource::Payload) => {
            let pairs = given.iter().map(|(name, value)| format!("{name}={}", payload::escape_value(value)));
            format!("{}{})", payload::SET_SLOTS, Vec::from_iter(pairs).join(", "))
        }
        (None, _) => Vec::from_iter(given.iter().map(|(_, value)| as_text(value))).join(", "),
    }
}
