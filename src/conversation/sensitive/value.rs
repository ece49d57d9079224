//! A value that has to be hidden, from when it is first seen until nothing holds it.

use std::ops::RangeInclusive;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::conversation::is_default;
use crate::project::{Scope, Slot};
use crate::values::{Kind, Locale, as_text, is_same};

/// Names a value in the log, which never holds it.
pub type Key = u32;

const MOST_OPTIONS: usize = 100;
/// How long a phone number is without its country and its trunk prefix.
const NATIONAL_DIGITS: RangeInclusive<usize> = 8..=10;
/// As programs print a date, whatever the conversation's locale. Punctuation does not matter.
const DATE_FORMATS: [&str; 10] = [
    "%d %m %Y",
    "%m %d %Y",
    "%-d %-m %Y",
    "%-m %-d %Y",
    "%-d %B %Y",
    "%-d %b %Y",
    "%d %B %Y",
    "%d %b %Y",
    "%B %-d %Y",
    "%b %-d %Y",
];

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SensitiveValue {
    pub key: Key,
    pub slot: String,
    #[serde(skip_serializing_if = "is_default")]
    pub kind: SensitiveKind,
    /// Null in the log, where `forms` is empty.
    #[serde(skip_serializing_if = "is_default")]
    pub value: Value,
    /// Other ways in which it may be written.
    #[serde(skip_serializing_if = "is_default")]
    pub forms: Vec<String>,
    /// A slot that is not sensitive has had an equal value. To hide that one would give this one away.
    #[serde(skip_serializing_if = "is_default")]
    pub has_twin: bool,
    /// It is inside the text of a slot that is not sensitive, so whatever shows that slot may show it.
    #[serde(skip_serializing_if = "is_default")]
    pub is_copied: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SensitiveKind {
    #[default]
    Value,
    /// One of some options. Its forms are all of them, since a gap in their list would show which.
    Pick,
    /// The whole of a user's message, such as "ninety grand".
    Words,
}

impl SensitiveValue {
    pub fn of(slot: &Slot, value: &Value, scope: Scope<'_>, locale: Locale) -> Self {
        let choices = slot.current_choices(scope, locale).and_then(Result::ok);
        let options = match (&slot.kind, choices) {
            (_, Some(choices)) if choices.iter().any(|it| it.value == *value) => {
                let chosen = choices.iter().filter(|it| choices.len() <= MOST_OPTIONS || it.value == *value);
                Some(chosen.flat_map(|it| [as_text(&it.value), it.title.clone()]).collect())
            }
            (Kind::Categorical(values), _) if values.contains(value) => {
                Some(values.iter().map(as_text).collect())
            }
            _ => value.is_boolean().then(Vec::new),
        };
        let kind = if options.is_some() { SensitiveKind::Pick } else { SensitiveKind::Value };
        let forms = options.unwrap_or_else(|| forms(&slot.kind, value, locale));
        Self { slot: slot.name.clone(), kind, value: value.clone(), forms, ..Self::default() }
    }

    pub fn words(slot: &str, message: &str) -> Self {
        Self { slot: slot.to_owned(), kind: SensitiveKind::Words, value: message.into(), ..Self::default() }
    }

    /// Whether it is this value of that slot.
    pub fn is(&self, slot: &str, value: &Value) -> bool {
        self.kind != SensitiveKind::Words && self.slot == slot && is_equal(&self.value, value)
    }

    /// Whether another slot's value would pass for it in text.
    pub fn looks_like(&self, value: &Value) -> bool {
        let is_scalar = |value: &Value| value.is_string() || value.is_number();
        is_scalar(value) && is_scalar(&self.value) && is_same(&self.value, value)
    }
}

fn forms(kind: &Kind, value: &Value, locale: Locale) -> Vec<String> {
    let mut forms = Vec::from_iter(kind.print(value, locale).filter(|_| !value.is_number()));
    let text = value.as_str().unwrap_or_default();
    if let (Kind::Date(..), Ok(date)) = (kind, text.parse::<Date>()) {
        forms.extend(DATE_FORMATS.map(|format| date.strftime(format).to_string()));
    }
    if matches!(kind, Kind::Phone) {
        let ending = |digits: usize| text.get(text.len().checked_sub(digits)?..).map(str::to_owned);
        forms.extend(NATIONAL_DIGITS.filter_map(ending));
    }
    forms
}

/// 42 and 42.0 are equal, since agents' number types drift.
pub fn is_equal(one: &Value, other: &Value) -> bool {
    one == other || (one.is_number() && (one.is_f64() || other.is_f64()) && one.as_f64() == other.as_f64())
}

/// Those that a conversation knows. It reads as a slice of them.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SensitiveValues {
    known: Vec<SensitiveValue>,
    last_key: Key,
}

impl std::ops::Deref for SensitiveValues {
    type Target = [SensitiveValue];

    fn deref(&self) -> &[SensitiveValue] {
        &self.known
    }
}

impl SensitiveValues {
    pub fn next_key(&self) -> Key {
        self.last_key + 1
    }

    pub(super) fn each_mut(&mut self) -> impl Iterator<Item = &mut SensitiveValue> {
        self.known.iter_mut()
    }

    pub fn note(&mut self, value: &SensitiveValue) {
        self.last_key = self.last_key.max(value.key);
        match self.known.iter_mut().find(|known| known.key == value.key) {
            Some(known) => known.clone_from(value),
            None => self.known.push(value.clone()),
        }
    }

    pub fn forget(&mut self, values: &[SensitiveValue]) {
        self.known.retain(|known| values.iter().all(|gone| gone.key != known.key));
    }
}
