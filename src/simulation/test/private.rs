//! The sensitive values that a case has met and that its own file does not give.

use serde_json::Value;

use super::call::Exchange;
use super::candidates;
use super::played::Played;
use super::stand_ins::Blank;
use crate::conversation::{Command, Event, Key, Mask, Redactor, SensitiveKind, SensitiveValue, Source};
use crate::project::Project;

/// Each part of a list or an object is one of them, so that each gets a stand-in of its own.
pub struct PrivateValues(Vec<SensitiveValue>);

impl PrivateValues {
    pub fn of(played: &Played<'_>) -> Self {
        let commands = played.understandings().flat_map(|understanding| &understanding.commands);
        let typed = Vec::from_iter(commands.filter_map(|command| match command {
            Command::SetSlot { value, .. } => Some(value),
            _ => None,
        }));
        let mut values = Vec::<SensitiveValue>::new();
        for noted in played.events().filter_map(Event::noted).filter(|it| it.kind != SensitiveKind::Words) {
            let is_whole = !noted.value.is_array() && !noted.value.is_object();
            if is_whole && typed.iter().any(|value| noted.looks_like(value) || noted.value == **value) {
                continue;
            }
            for part in parts(&noted.value) {
                let (key, slot, value) = (values.len() as Key + 1, noted.slot.clone(), part.clone());
                let forms = if is_whole && noted.kind == SensitiveKind::Value {
                    noted.forms.clone()
                } else {
                    Vec::new()
                };
                let kind = if is_whole { noted.kind } else { SensitiveKind::Value };
                let part = SensitiveValue { key, slot, kind, value, forms, ..SensitiveValue::default() };
                let redactor = Redactor::new([&part]);
                let is_private = (is_whole || part.is_telling())
                    && redactor.find(&played.case.source, Source::Outside).is_empty()
                    && !values.iter().any(|known| known.looks_like(&part.value));
                values.extend(is_private.then_some(part));
            }
        }
        Self(values)
    }

    pub fn values(&self) -> &[SensitiveValue] {
        &self.0
    }

    pub fn masked(&self, calls: &[Exchange]) -> Vec<Exchange> {
        let (mut calls, redactor) = (calls.to_vec(), Redactor::new(&self.0).with_mask(Mask::Keyed));
        calls.iter_mut().for_each(|exchange| drop(redactor.hide(exchange)));
        calls
    }

    pub fn blanks(&self, project: &Project) -> Vec<Blank> {
        let mut random = fastrand::Rng::with_seed(0);
        let blank = |value: &SensitiveValue| {
            let mut candidates =
                candidates::like(project, project.slots.get(&value.slot)?, &value.value, &mut random);
            // Where only a yes or a 3 takes the case's path, the case itself says as much.
            candidates.extend((!value.is_telling()).then(|| value.value.clone()));
            (!candidates.is_empty()).then(|| Blank { keys: vec![value.key], candidates })
        };
        self.0.iter().filter_map(blank).collect()
    }
}

fn parts(value: &Value) -> Vec<&Value> {
    match value {
        Value::Array(items) => items.iter().flat_map(parts).collect(),
        Value::Object(fields) => fields.values().flat_map(parts).collect(),
        _ => vec![value],
    }
}
