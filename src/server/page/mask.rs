//! Keeps the values of sensitive slots off the inspector's screen, wherever they have travelled.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;

use crate::conversation::{Command, Conversation, Event, Situation};
use crate::project::Project;
use crate::store::LogEntry;

pub const HIDDEN: &str = "••••";
/// A shorter secret is hidden only where it stands as a word.
const DISTINCT_BYTES: usize = 4;
/// A larger amount is hidden when it is rounded, too.
const ROUNDED_FROM: f64 = 100.0;
const AMOUNT_BYTES: usize = 12;

static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"([0-9]{1,3}(,[0-9]{3})+|[0-9]+)(\.[0-9]+)?").expect("the pattern is valid")
});

/// The default hides nothing.
#[derive(Default)]
pub struct Mask {
    slots: BTreeSet<String>,
    amounts: Vec<f64>,
    /// In lower case, like `messages`.
    texts: BTreeSet<String>,
    /// The user's own words for a value, such as "ninety grand", which prompts and agents may be given.
    messages: BTreeSet<String>,
}

impl Mask {
    /// Hides every value that a sensitive slot has ever had or been offered in this log.
    /// A slot counts if it is sensitive in the project, or in one of the `versions` that the log ran on.
    pub fn new<'p>(
        project: &'p Project,
        versions: impl Iterator<Item = &'p Project>,
        log: &[LogEntry],
    ) -> Self {
        let slots = versions
            .chain([project])
            .flat_map(|version| version.slots.values())
            .filter(|slot| slot.sensitive)
            .map(|slot| slot.name.clone());
        let mut mask = Self { slots: slots.collect(), ..Self::default() };
        let mut conversation = Conversation::default();
        for entry in log {
            // The slot may have been renamed or removed since.
            if let Event::UserUttered { sensitive, .. } = &entry.event {
                mask.slots.extend(sensitive.iter().cloned());
            }
            // A reply prints a value for the locale, or by its choice's title.
            let situation = Situation::new(project, &conversation);
            let mut learn = |name: &str, value: &Value| {
                mask.learn(name, value);
                if let Some(slot) = project
                    .slots
                    .get(name)
                    .filter(|slot| slot.sensitive && !value.is_null() && !value.is_boolean())
                {
                    let printed = slot.show_by_title(value, situation.scope(), situation.locale());
                    if mask.text(&printed) == printed {
                        mask.learn(name, &printed.into());
                    }
                }
            };
            match &entry.event {
                Event::SlotSet { name, value } => learn(name, value),
                Event::ValuesReadBack(read_back) => {
                    read_back.values.iter().for_each(|value| learn(&read_back.slot, value))
                }
                Event::UserUttered { message, understanding, sensitive } => {
                    message.data.iter().for_each(|(name, value)| learn(name, value));
                    for command in &understanding.commands {
                        match command {
                            Command::SetSlot { name, value } => learn(name, value),
                            Command::ReadBack { name, values } => {
                                values.iter().for_each(|value| learn(name, value))
                            }
                            _ => {}
                        }
                    }
                    if !sensitive.is_empty() {
                        mask.messages.extend(spellings(&message.text));
                    }
                }
                _ => {}
            }
            if matches!(entry.event, Event::SlotSet { .. } | Event::LocaleSet(_)) {
                conversation.apply(&entry.event);
            }
        }
        mask
    }

    fn learn(&mut self, slot: &str, value: &Value) {
        match value {
            _ if !self.slots.contains(slot) => {}
            // A model writes an amount as text. Longer digits are an id, which a float would round.
            Value::String(text) => match text.parse::<f64>() {
                Ok(amount) if amount.is_finite() && text.len() < AMOUNT_BYTES => {
                    self.amounts.push(amount.abs())
                }
                _ => self.texts.extend(spellings(text)),
            },
            Value::Number(number) => self.amounts.extend(number.as_f64().map(f64::abs)),
            Value::Array(items) => items.iter().for_each(|item| self.learn(slot, item)),
            Value::Object(fields) => fields.values().for_each(|field| self.learn(slot, field)),
            Value::Null | Value::Bool(_) => {}
        }
    }

    pub fn slot(&self, name: &str, value: &Value) -> Value {
        if self.slots.contains(name) && !value.is_null() { HIDDEN.into() } else { self.json(value.clone()) }
    }

    pub fn text(&self, text: &str) -> String {
        self.hide(text, self.texts.iter())
    }

    pub fn json(&self, value: Value) -> Value {
        match value {
            Value::String(text) => self.hide(&text, self.texts.union(&self.messages)).into(),
            Value::Number(number) if self.is_secret(&number.to_string()) => HIDDEN.into(),
            Value::Array(items) => items.into_iter().map(|item| self.json(item)).collect(),
            Value::Object(fields) => {
                let masked = fields.into_iter().map(|(name, field)| {
                    // An object under a slot's name may be its schema, so it is searched instead.
                    let is_value = self.slots.contains(&name) && !field.is_null() && !field.is_object();
                    (name, if is_value { HIDDEN.into() } else { self.json(field) })
                });
                Value::Object(masked.collect())
            }
            other => other,
        }
    }

    fn is_secret(&self, number: &str) -> bool {
        let is_amount = |shown: f64| {
            let is_near = |amount: f64| amount >= ROUNDED_FROM && (shown - amount).abs() < 1.0;
            self.amounts.iter().any(|amount| shown == *amount || is_near(*amount))
        };
        self.texts.contains(number) || number.replace([',', '-'], "").parse().is_ok_and(is_amount)
    }

    fn hide<'s>(&self, text: &str, secrets: impl Iterator<Item = &'s String>) -> String {
        let lower = text.to_ascii_lowercase();
        let mut spans = Vec::new();
        for secret in secrets {
            let found = lower.match_indices(secret).map(|(start, _)| (start, start + secret.len()));
            spans.extend(found.filter(|(start, end)| {
                secret.len() >= DISTINCT_BYTES
                    || !(text[..*start].ends_with(char::is_alphanumeric)
                        || text[*end..].starts_with(char::is_alphanumeric))
            }));
        }
        spans.sort_unstable();
        let (mut shown, mut done) = (String::new(), 0);
        for (start, end) in spans {
            if start >= done {
                shown.extend([&text[done..start], HIDDEN]);
            }
            done = done.max(end);
        }
        shown.push_str(&text[done..]);
        let number =
            |found: &Captures<'_>| if self.is_secret(&found[0]) { HIDDEN } else { &found[0] }.to_owned();
        NUMBER.replace_all(&shown, number).into_owned()
    }
}

/// The text as written, as a prompt's transcript has it, and as it stands inside JSON.
fn spellings(text: &str) -> impl Iterator<Item = String> + use<> {
    let text = text.trim().to_ascii_lowercase();
    let one_line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let quoted = Value::from(text.as_str()).to_string();
    let escaped = quoted[1..quoted.len() - 1].to_owned();
    [text, one_line, escaped].into_iter().filter(|spelling| !spelling.is_empty())
}
