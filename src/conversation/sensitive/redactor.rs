//! Hides sensitive values. What is known to be one is hidden for that reason: a slot's value, the message
//! that gave it, and a reply whose template read it. Everything else is searched.

use std::borrow::Cow;
use std::collections::BTreeSet;

use regex::{Captures, regex};
use serde_json::Value;

use super::fields::{Field, Fields};
use super::search::{Finder, Source};
use super::value::{Key, SensitiveKind, SensitiveValue};
use crate::project::{BotMessage, MASK, Object};

/// What stands in a value's place.
#[derive(Debug, Clone, Copy, Default)]
pub enum Mask {
    #[default]
    Plain,
    /// With the value's key after it, so that a test can put a stand-in there.
    Keyed,
    Text(&'static str),
}

/// The default hides nothing.
#[derive(Default)]
pub struct Redactor<'v> {
    values: Vec<&'v SensitiveValue>,
    finder: Finder,
    mask: Mask,
}

impl<'v> Redactor<'v> {
    pub fn new(values: impl IntoIterator<Item = &'v SensitiveValue>) -> Self {
        let values = Vec::from_iter(values);
        Self { finder: Finder::new(&values, []), values, mask: Mask::Plain }
    }

    /// Hides what is `gone`, except where it is only another spelling of something that is `kept`.
    pub fn forgetting(gone: &'v [SensitiveValue], kept: &[SensitiveValue]) -> Self {
        let mut values = Vec::from_iter(gone);
        let finder = Finder::new(&values, kept);
        let is_respelt = |value: &SensitiveValue| {
            value.kind == SensitiveKind::Value
                && !finder.looks_for(value.key)
                && kept.iter().any(|it| {
                    it.slot == value.slot && it.kind != SensitiveKind::Words && it.looks_like(&value.value)
                })
        };
        values.retain(|value| !is_respelt(value));
        Self { values, finder, mask: Mask::Plain }
    }

    pub fn with_mask(self, mask: Mask) -> Self {
        Self { mask, ..self }
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// Returns the keys of what it hid.
    pub fn hide(&self, target: &mut impl Fields) -> BTreeSet<Key> {
        self.hide_each(|visit| target.visit(visit))
    }

    /// The same, in the fields that `walk` visits.
    pub fn hide_each(&self, walk: impl FnOnce(&mut dyn FnMut(Field<'_>))) -> BTreeSet<Key> {
        self.pass(|pass| walk(&mut |field| pass.field(field)))
    }

    pub fn hide_message(&self, message: &mut BotMessage, source: Source) -> BTreeSet<Key> {
        self.pass(|pass| pass.message(message, source))
    }

    pub fn text<'t>(&self, text: &'t str, source: Source) -> Cow<'t, str> {
        Pass { redactor: self, found: BTreeSet::new() }.replaced(text, source).map_or(text.into(), Cow::Owned)
    }

    /// A slot's value as it may be shown.
    pub fn slot(&self, name: &str, value: &Value) -> Value {
        let mut value = value.clone();
        self.pass(|pass| pass.slot(name, &mut value));
        value
    }

    /// The stretches of the text that it would hide, each with the value that it spells.
    pub fn find<'t>(&self, text: &'t str, source: Source) -> Vec<(&'t str, &'v SensitiveValue)> {
        let value = |key| self.values.iter().copied().find(|value| value.key == key);
        let found = self.finder.find(text, source).into_iter();
        found.filter_map(|(span, key)| Some((&text[span], value(key)?))).collect()
    }

    fn pass(&self, work: impl FnOnce(&mut Pass<'_, 'v>)) -> BTreeSet<Key> {
        let mut pass = Pass { redactor: self, found: BTreeSet::new() };
        if !self.is_empty() {
            work(&mut pass);
        }
        pass.found
    }
}

struct Pass<'r, 'v> {
    redactor: &'r Redactor<'v>,
    found: BTreeSet<Key>,
}

impl Pass<'_, '_> {
    fn field(&mut self, field: Field<'_>) {
        match field {
            Field::Text(text, source) => self.text(text, source),
            Field::Json(value) => self.json(value, Source::Outside),
            Field::Object(fields) => self.object(fields, Source::Outside),
            Field::Slot(name, value) => self.slot(name, value),
            Field::Said(text) => {
                let is_it = |it: &&&SensitiveValue| it.kind == SensitiveKind::Words && it.value == **text;
                match self.redactor.values.iter().find(is_it) {
                    Some(words) => *text = self.mask(words.key),
                    None => self.text(text, Source::User),
                }
            }
            Field::Reply(reply) => {
                let is_ours = |key: &Key| self.redactor.values.iter().any(|value| value.key == *key);
                if let Some(masked) = reply.masked.take_if(|masked| masked.keys.iter().any(is_ours)) {
                    self.found.extend(masked.keys);
                    reply.message = masked.message;
                }
                let source = reply.source();
                self.message(&mut reply.message, source);
                reply.masked.iter_mut().for_each(|masked| self.message(&mut masked.message, source));
            }
            Field::Noted(noted) => {
                self.found.insert(noted.key);
                (noted.value, noted.forms) = Default::default();
            }
        }
    }

    fn mask(&mut self, key: Key) -> String {
        self.found.insert(key);
        match self.redactor.mask {
            Mask::Plain => MASK.to_owned(),
            Mask::Keyed => format!("{MASK}[{key}]"),
            Mask::Text(text) => text.to_owned(),
        }
    }

    fn key_of(&self, slot: &str, value: &Value) -> Option<Key> {
        self.redactor.values.iter().find(|known| !value.is_null() && known.is(slot, value)).map(|it| it.key)
    }

    fn slot(&mut self, name: &str, value: &mut Value) {
        match self.key_of(name, value) {
            Some(key) => self.whole(key, value),
            None => self.json(value, Source::Accounted),
        }
    }

    /// A list or an object keeps its shape, so that a test's stand-in has it too.
    fn whole(&mut self, key: Key, value: &mut Value) {
        self.found.insert(key);
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| self.whole(key, item)),
            Value::Object(fields) => {
                fields.values_mut().for_each(|field| self.whole(key, field));
                self.names(fields);
            }
            Value::Bool(_) | Value::Number(_) | Value::String(_) => *value = self.mask(key).into(),
            Value::Null => {}
        }
    }

    fn replaced(&mut self, text: &str, source: Source) -> Option<String> {
        let mut found = self.redactor.finder.find(text, source);
        // The key in an earlier mask is no value.
        found.retain(|(span, _)| {
            !text[..span.start].trim_end_matches('[').ends_with(MASK) || !text[span.end..].starts_with(']')
        });
        let (mut shown, mut done) = (String::new(), 0);
        for (span, key) in &found {
            if span.start >= done {
                shown.extend([&text[done..span.start], &self.mask(*key)]);
            }
            self.found.insert(*key);
            done = done.max(span.end);
        }
        (!found.is_empty()).then(|| shown + &text[done..])
    }

    fn text(&mut self, text: &mut String, source: Source) {
        if let Some(shown) = self.replaced(text, source) {
            *text = shown;
        }
    }

    fn json(&mut self, value: &mut Value, source: Source) {
        match value {
            Value::String(text) => self.text(text, source),
            Value::Number(number) => {
                if let Some((_, key)) = self.redactor.finder.find(&number.to_string(), source).first() {
                    *value = self.mask(*key).into();
                }
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.json(item, source)),
            Value::Object(fields) => self.object(fields, source),
            Value::Null | Value::Bool(_) => {}
        }
    }

    fn object(&mut self, fields: &mut Object, source: Source) {
        // Rasa's events name a slot in one field and give its value in another.
        let named = fields.get("name").and_then(Value::as_str).map(str::to_owned);
        for (name, field) in fields.iter_mut() {
            match self.key_of(named.as_ref().filter(|_| name == "value").unwrap_or(name), field) {
                Some(key) => self.whole(key, field),
                None => self.json(field, source),
            }
        }
        self.names(fields);
    }

    fn names(&mut self, fields: &mut Object) {
        if fields.keys().any(|name| !self.redactor.finder.find(name, Source::Accounted).is_empty()) {
            let renamed = |(name, field): (String, Value)| {
                (self.replaced(&name, Source::Accounted).unwrap_or(name), field)
            };
            *fields = std::mem::take(fields).into_iter().map(renamed).collect();
        }
    }

    fn message(&mut self, message: &mut BotMessage, source: Source) {
        message.text.iter_mut().for_each(|text| self.text(text, source));
        for button in &mut message.buttons {
            self.text(&mut button.title, source);
            button.payload.iter_mut().for_each(|payload| self.text(payload, source));
            self.object(&mut button.extras, source);
        }
        self.object(&mut message.extras, source);
    }
}

/// The text, with each [keyed](Mask::Keyed) mask made plain.
pub fn without_keys(text: &str) -> Cow<'_, str> {
    with_keys_replaced(text, |_| MASK.into())
}

/// The text, with something else in place of each [keyed](Mask::Keyed) mask.
pub fn with_keys_replaced(text: &str, replacement: impl Fn(Key) -> String) -> Cow<'_, str> {
    let replace = |found: &Captures<'_>| replacement(found[1].parse().unwrap_or_default());
    regex!(r"••••\[([0-9]+)\]").replace_all(text, replace)
}
