//! Finds the sensitive values that an event brings.

use serde_json::Value;

use super::fields::{Field, Fields};
use super::redactor::Redactor;
use super::search::Source;
use super::value::{Key, SensitiveKind, SensitiveValue};
use crate::conversation::{Conversation, Event, Situation};
use crate::project::{BotMessage, MASK, Project, Slot};

/// What the conversation has to note, given an event that has been applied to it. The event is not changed.
pub fn news_in(situation: Situation<'_>, event: &mut Event) -> Vec<SensitiveValue> {
    let mut news = News { situation, values: Vec::new() };
    if let Event::UserUttered { message, sensitive, .. } = event {
        sensitive.iter().for_each(|slot| news.take_words(slot, &message.text));
    }
    // An initial value is in the project for all to see.
    let is_initial = |(name, value): (&String, &Value)| {
        situation.project.slots.get(name).is_some_and(|it| it.initial_value == *value)
    };
    if event.slot_set().is_some_and(is_initial) {
        return Vec::new();
    }
    event.visit(&mut |field| {
        if let Field::Slot(name, value) = field {
            news.take(name, value);
        }
    });
    news.values
}

/// The same for what its slots hold, which may date from before they were marked.
pub fn news_in_slots(situation: Situation<'_>) -> Vec<SensitiveValue> {
    let mut news = News { situation, values: Vec::new() };
    for (slot, value) in situation.slots().iter().filter(|(slot, _)| slot.sensitive) {
        if *value != slot.initial_value {
            news.take(&slot.name, value);
        }
    }
    news.values
}

struct News<'a> {
    situation: Situation<'a>,
    values: Vec<SensitiveValue>,
}

impl News<'_> {
    /// The latest of each key comes first.
    fn known(&self) -> impl Iterator<Item = &SensitiveValue> {
        self.values.iter().rev().chain(&*self.situation.conversation.sensitive)
    }

    fn add(&mut self, mut value: SensitiveValue) {
        let first_key = self.situation.conversation.sensitive.next_key();
        value.key = self.values.iter().map(|it| it.key + 1).fold(first_key, Key::max);
        for (slot, other) in self.situation.slots().iter().filter(|(slot, _)| !slot.sensitive) {
            value = beside(&value, slot, other).unwrap_or(value);
        }
        self.values.push(value);
    }

    fn take_words(&mut self, slot: &str, message: &str) {
        let is_it =
            |it: &SensitiveValue| it.kind == SensitiveKind::Words && it.slot == slot && it.value == message;
        if !self.known().any(is_it) {
            self.add(SensitiveValue::words(slot, message));
        }
    }

    fn take(&mut self, name: &str, value: &Value) {
        if value.is_null() || self.known().any(|it| it.is(name, value)) {
            return;
        }
        let slot = self.situation.project.slots.get(name);
        // A log may be older than the slot's name or its mark.
        if slot.is_some_and(|slot| slot.sensitive) || self.known().any(|it| it.slot == name) {
            let unknown = Slot { name: name.to_owned(), ..Slot::default() };
            self.add(SensitiveValue::of(
                slot.unwrap_or(&unknown),
                value,
                self.situation.scope(),
                self.situation.locale(),
            ));
        } else if let Some(slot) = slot {
            let is_latest = |it: &&SensitiveValue| self.known().find(|own| own.key == it.key) == Some(it);
            let changed =
                Vec::from_iter(self.known().filter(is_latest).filter_map(|it| beside(it, slot, value)));
            self.values.extend(changed);
        }
    }
}

/// What is to be known of a value once a slot that is not sensitive has `other`, if that changes anything.
fn beside(known: &SensitiveValue, slot: &Slot, other: &Value) -> Option<SensitiveValue> {
    if slot.built_in || known.has_twin {
        return None;
    }
    if known.looks_like(other) {
        return Some(SensitiveValue { has_twin: true, ..known.clone() });
    }
    // One word, such as a date or an address, is a value of its own.
    let prose =
        other.as_str().filter(|text| slot.kind.is_text() && text.trim().contains(char::is_whitespace))?;
    let is_scalar = known.value.is_string() || known.value.is_number();
    let is_news = !known.is_copied && is_scalar && known.is_telling_in_a_message();
    (is_news && !Redactor::new([known]).find(prose, Source::Outside).is_empty())
        .then(|| SensitiveValue { is_copied: true, ..known.clone() })
}

/// Finds the values that a log holds in the clear, because it was written in format 1 or before their
/// slots were marked.
#[derive(Clone)]
pub struct ClearValues(Conversation);

impl Default for ClearValues {
    fn default() -> Self {
        let mut conversation = Conversation::default();
        // Far above the keys that the log has of its own.
        conversation.sensitive.note(&SensitiveValue { key: Key::MAX / 2, ..SensitiveValue::default() });
        Self(conversation)
    }
}

impl ClearValues {
    pub fn values(&self) -> &[SensitiveValue] {
        &self.0.sensitive[1..]
    }

    /// Also marks a reply whose response reads a sensitive slot.
    pub fn read(&mut self, project: &Project, event: &mut Event) {
        if matches!(event, Event::SlotSet { .. } | Event::SlotsReset | Event::LocaleSet(_)) {
            self.0.apply(event);
        }
        if let Event::BotUttered(reply) = event {
            reply.sensitive.extend(slot_read_by(project, &reply.message, self.values()));
        }
        let news = news_in(Situation::new(project, &self.0), event);
        news.iter()
            .filter(|it| !it.value.to_string().contains(MASK))
            .for_each(|it| self.0.sensitive.note(it));
    }
}

/// The slot of one of the values, if the response that the message was rendered from may read it.
pub fn slot_read_by(project: &Project, message: &BotMessage, values: &[SensitiveValue]) -> Option<String> {
    let response = project.responses.get(message.response.as_ref()?)?;
    let is_read = |slot: &&String| response.variations.iter().any(|variation| variation.may_read(slot));
    values.iter().map(|value| &value.slot).find(is_read).cloned()
}
