//! Which sensitive slots a message may hold a value of, before or after it has been understood.

use regex::regex;
use serde_json::Value;

use super::asking;
use super::naming::{self, Naming};
use crate::conversation::{
    Command, Redactor, RunningJob, SensitiveKind, SensitiveValue, Situation, Source, UserMessage,
};
use crate::project::Slot;
use crate::values::as_text;

/// Codes of fewer characters are like years and prices, so one counts only in a correction.
const SHORT_CODE: usize = 6;
/// A number of fewer digits is like any other amount.
const LONG_NUMBER: usize = 8;
const LONGEST_CODE: usize = 40;

/// Whatever answers a sensitive question counts, even if it was not understood.
pub fn slots_in(situation: Situation<'_>, message: &UserMessage, commands: &[Command]) -> Vec<String> {
    if !situation.project.has_sensitive_slots() {
        return Vec::new();
    }
    let starts_a_flow = commands.iter().any(|command| matches!(command, Command::StartFlow(_)));
    let asked = asking::asked(situation).filter(|_| !starts_a_flow).map(|slot| &slot.name);
    let given = commands.iter().filter_map(Command::slot).chain(message.data.keys()).chain(asked);
    let given = given.filter_map(|name| situation.project.sensitive_slot(name));
    let mut names =
        Vec::from_iter(given.chain(suspected(situation, &message.text, commands)).map(|it| it.name.clone()));
    names.sort();
    names.dedup();
    names
}

/// The slots that the text names, or that have a value which is in it or is like something in it. What
/// `commands` give to other slots is accounted for.
pub fn suspected<'a>(situation: Situation<'a>, text: &str, commands: &[Command]) -> Vec<&'a Slot> {
    let project = situation.project;
    let is_a_button = |running: &RunningJob| {
        running
            .question
            .iter()
            .flatten()
            .flat_map(|it| it.pressable())
            .any(|(_, payload)| payload == text.trim())
    };
    if !project.has_sensitive_slots() || situation.waiting_job().is_some_and(is_a_button) {
        return Vec::new();
    }
    let public = Vec::from_iter(commands.iter().filter_map(|command| {
        let Command::SetSlot { name, value } = command else { return None };
        project.sensitive_slot(name).is_none().then_some(value)
    }));
    let known = as_spelt_in(situation, text);
    let known = Vec::from_iter(known.iter().filter(|it| !public.iter().any(|value| it.looks_like(value))));
    let held =
        Redactor::new(known.iter().copied()).find(text, Source::Outside).into_iter().map(|(_, value)| value);
    let alike =
        known.iter().copied().filter(|value| public.is_empty() && has_one_like(situation, value, text));
    // With no agent to keep it from, "I lost my card" stays readable.
    let least = if situation.waiting_job().is_some() { Naming::WithMore } else { Naming::WithAValue };
    let named = project.slots.values().filter(|slot| {
        slot.sensitive && naming::of(situation, slot, situation.slots().get(&slot.name), text) >= least
    });
    held.chain(alike).filter_map(|value| project.sensitive_slot(&value.slot)).chain(named).collect()
}

/// The values that the conversation knows, each with any way in which only the reader finds it in the text.
pub fn as_spelt_in(situation: Situation<'_>, text: &str) -> Vec<SensitiveValue> {
    let mut known = situation.conversation.sensitive.to_vec();
    known.retain(|it| it.kind == SensitiveKind::Value);
    for value in known.iter_mut().filter(|it| it.is_telling_in_a_message()) {
        if let Some(slot) = situation.project.slots.get(&value.slot) {
            value.forms.extend(situation.reader().spellings_of(&slot.kind, &value.value, text));
        }
    }
    known
}

/// The sensitive slots that the text names beside something that could be their value.
pub fn named_in<'a>(situation: Situation<'a>, text: &'a str) -> impl Iterator<Item = &'a Slot> {
    let slots = situation.slots().iter().filter(|(slot, _)| slot.sensitive);
    slots
        .filter(move |(slot, held)| naming::of(situation, slot, held, text) >= Naming::WithMore)
        .map(|(slot, _)| slot)
}

/// Whether the text has a code of the same shape, or an address if the value is one.
fn has_one_like(situation: Situation<'_>, known: &SensitiveValue, text: &str) -> bool {
    let written = as_text(&known.value);
    let address = || regex!(r"\w@\w+\.\w");
    let least = match known.value {
        Value::String(_) if address().is_match(&written) => return address().is_match(text),
        Value::String(_) => 4,
        Value::Number(_) => LONG_NUMBER,
        Value::Null | Value::Bool(_) | Value::Array(_) | Value::Object(_) => return false,
    };
    let written =
        if known.value.is_number() { written.split('.').next().unwrap_or_default() } else { &written };
    let own = shape(written);
    if own.matches('9').count() < least {
        return false;
    }
    let pieces =
        Vec::from_iter(text.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).map(shape));
    // A code may be written in groups. Cards and accounts differ in length, so any long number will do.
    let starts_one = |start: usize| {
        let mut joined = String::new();
        pieces[start..].iter().take(own.len().min(LONGEST_CODE)).any(|piece| {
            joined += piece;
            joined == own || (own.len() > LONG_NUMBER && joined.contains(&"9".repeat(LONG_NUMBER + 2)))
        })
    };
    (own.len() >= SHORT_CODE || situation.reader().signals_a_correction(text))
        && (0..pieces.len()).any(starts_one)
}

/// A 9 for each digit and an A for each letter.
fn shape(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).map(|c| if c.is_numeric() { '9' } else { 'A' }).collect()
}
