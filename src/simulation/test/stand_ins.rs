//! Made-up values that take the place of sensitive ones in tests and recordings.
//!
//! A flow may branch on such a value or reject it, so stand-ins are tried until the case replays.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::conversation::{Field, Fields, Key, with_keys_replaced};
use crate::project::{MASK, Object};
use crate::values::as_text;

const MOST_ATTEMPTS: usize = 300;

/// One value that needs a stand-in.
pub struct Blank {
    /// The spellings of it, which all get the same.
    pub keys: Vec<Key>,
    /// The likeliest first. It is never empty.
    pub candidates: Vec<Value>,
}

#[derive(Clone, Default)]
pub struct StandIns(pub BTreeMap<Key, Value>);

/// How far a case got before it failed, or `None` if it passed.
pub type Stop = Option<u32>;

/// Changes one stand-in at a time, the latest first, and keeps each change that gets the case further.
pub fn search<T>(
    blanks: &[Blank],
    mut attempt: impl FnMut(&StandIns) -> anyhow::Result<(T, Stop)>,
) -> anyhow::Result<(StandIns, T, Stop)> {
    let mut best = StandIns::first_for(blanks);
    let (mut result, mut stop) = attempt(&best)?;
    let changes =
        || blanks.iter().rev().flat_map(|blank| blank.candidates.iter().map(move |value| (blank, value)));
    let (all, mut fruitless) = (changes().count(), 0);
    for (blank, value) in changes().cycle().take(MOST_ATTEMPTS) {
        let Some(reached) = stop.filter(|_| fruitless < all) else { break };
        let tried = best.clone().with(blank, value);
        let (its_result, its_stop) = attempt(&tried)?;
        fruitless += 1;
        if its_stop.is_none_or(|further| further > reached) {
            (best, result, stop, fruitless) = (tried, its_result, its_stop, 0);
        }
    }
    Ok((best, result, stop))
}

impl StandIns {
    pub fn first_for(blanks: &[Blank]) -> Self {
        blanks.iter().fold(Self::default(), |all, blank| all.with(blank, &blank.candidates[0]))
    }

    fn with(mut self, blank: &Blank, value: &Value) -> Self {
        self.0.extend(blank.keys.iter().map(|key| (*key, value.clone())));
        self
    }

    /// Puts them where the target has keyed masks.
    pub fn fill(&self, target: &mut impl Fields) {
        target.visit(&mut |field| match field {
            Field::Text(text, _) | Field::Said(text) => self.text(text),
            Field::Json(value) | Field::Slot(_, value) => self.json(value),
            Field::Object(fields) => self.object(fields),
            Field::Reply(reply) => self.fill(&mut reply.message),
            Field::Noted(_) => {}
        });
    }

    fn text(&self, text: &mut String) {
        *text = with_keys_replaced(text, |key| self.0.get(&key).map_or(MASK.into(), as_text)).into_owned();
    }

    fn json(&self, value: &mut Value) {
        match value {
            Value::String(text) => match key_of(text).and_then(|key| self.0.get(&key)) {
                Some(stand_in) => value.clone_from(stand_in),
                None => self.text(text),
            },
            Value::Array(items) => items.iter_mut().for_each(|item| self.json(item)),
            Value::Object(fields) => self.object(fields),
            _ => {}
        }
    }

    fn object(&self, fields: &mut Object) {
        let filled = |(mut name, mut field): (String, Value)| {
            self.text(&mut name);
            self.json(&mut field);
            (name, field)
        };
        *fields = std::mem::take(fields).into_iter().map(filled).collect();
    }
}

/// The key, if the text is one keyed mask and nothing else.
pub fn key_of(text: &str) -> Option<Key> {
    text.strip_prefix(MASK)?.strip_prefix('[')?.strip_suffix(']')?.parse().ok()
}
