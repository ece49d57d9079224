//! What conditions and responses can read while a conversation runs.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde_json::Value;

use super::filters::{FORMATS, Formats};
use super::jinja::convert;
use super::{Object, Slot};
use crate::values::Locale;

#[derive(Debug, Clone, Copy)]
pub struct Scope<'a> {
    pub slots: SlotValues<'a>,
    pub context: &'a Object,
}

impl Scope<'_> {
    /// Jinja sees `context`, `slots` and each slot by its bare name.
    pub(super) fn variable(self, name: &str) -> Option<minijinja::Value> {
        let slots = self.slots.iter().map(|(slot, value)| (slot.name.as_str(), convert(value)));
        match name {
            "context" => Some(convert(self.context)),
            "slots" => Some(minijinja::Value::from_pairs(slots)),
            _ => self.slots.lookup(name).map(convert),
        }
    }

    /// The same, with what the printing filters need.
    pub(super) fn printing_variable(self, name: &str, locale: Locale) -> Option<minijinja::Value> {
        if name != FORMATS {
            return self.variable(name);
        }
        let mut currencies = self.slots.declared.values().filter_map(|slot| slot.kind.currency());
        let currency = currencies.next().filter(|first| currencies.all(|other| other == *first));
        Some(minijinja::Value::from_object(Formats { locale, currency }))
    }
}

/// A conversation's slots: the values set so far, over the initial ones.
#[derive(Debug, Clone, Copy)]
pub struct SlotValues<'a> {
    pub declared: &'a IndexMap<String, Slot>,
    pub set: &'a BTreeMap<String, Value>,
}

impl<'a> SlotValues<'a> {
    /// `None` only for a slot that is neither declared nor set.
    pub fn lookup(self, name: &str) -> Option<&'a Value> {
        self.set.get(name).or_else(|| self.declared.get(name).map(|slot| &slot.initial_value))
    }

    pub fn get(self, name: &str) -> &'a Value {
        self.lookup(name).unwrap_or(&Value::Null)
    }

    /// Every declared slot, nulls included.
    pub fn iter(self) -> impl Iterator<Item = (&'a Slot, &'a Value)> {
        self.declared.values().map(move |slot| (slot, self.get(&slot.name)))
    }

    pub fn to_object(self) -> Object {
        self.iter().map(|(slot, value)| (slot.name.clone(), value.clone())).collect()
    }
}
