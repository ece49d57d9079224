//! What is asked for, where and when, and what an answer comes to.

use jiff::civil::DateTime;
use rust_decimal::Decimal;
use serde_json::Value;

use super::kind::{Kind, Problem};
use super::locale::Locale;
use super::topic::Topic;

/// Where and when a message was written.
#[derive(Debug, Clone, Copy, Default)]
pub struct Setting {
    pub locale: Locale,
    /// On the user's own clock.
    pub now: DateTime,
}

pub struct Wanted<'a> {
    pub kind: &'a Kind,
    /// If given, the value must be one of these.
    pub choices: Option<Vec<Choice>>,
    pub topic: Topic<'a>,
    /// What a percentage would be of.
    pub whole: Option<Decimal>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Choice {
    pub value: Value,
    pub title: String,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Reading {
    Sure(Value),
    /// It may be one of these, so the user has to be asked.
    Unsure(Vec<Value>),
    /// What was given, and why it will not do.
    Unfit(Value, Problem),
}

impl<'a> Wanted<'a> {
    /// A category's values are its choices.
    pub fn new(kind: &'a Kind) -> Self {
        let choice = |value: &Value| Choice { value: value.clone(), title: super::kind::as_text(value) };
        let choices = if let Kind::Categorical(values) = kind {
            Some(values.iter().map(choice).collect())
        } else {
            None
        };
        Self { kind, choices, topic: Topic::default(), whole: None }
    }

    /// For a question that takes nothing but the options that it shows.
    pub(super) fn closed() -> Self {
        Self { choices: Some(Vec::new()), ..Self::new(&Kind::Any) }
    }

    pub fn about(self, topic: Topic<'a>) -> Self {
        Self { topic, ..self }
    }

    pub(super) fn is_free_text(&self) -> bool {
        self.kind.is_text() && self.choices.is_none()
    }
}

impl Choice {
    /// Each title stands for its index.
    pub fn numbered<'t>(titles: impl IntoIterator<Item = &'t str>) -> Vec<Self> {
        titles
            .into_iter()
            .enumerate()
            .map(|(index, title)| Self { value: index.into(), title: title.to_owned() })
            .collect()
    }
}

impl Reading {
    /// `None` if there are no values, and unsure if there are several.
    pub(super) fn of(mut values: Vec<Value>, is_sure: bool) -> Option<Self> {
        values.dedup();
        match values.len() {
            0 => None,
            1 if is_sure => values.pop().map(Self::Sure),
            _ => Some(Self::Unsure(values)),
        }
    }

    /// The same, where something that was said has not been accounted for.
    pub(super) fn doubted(self) -> Option<Self> {
        match self {
            Self::Sure(value) => Some(Self::Unsure(vec![value])),
            Self::Unsure(_) => Some(self),
            Self::Unfit(..) => None,
        }
    }

    pub fn sure(self) -> Option<Value> {
        if let Self::Sure(value) = self { Some(value) } else { None }
    }
}

/// The item, if there is exactly one. More than one is a doubt.
pub fn sole<T>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut items = items.into_iter();
    items.next().filter(|_| items.next().is_none())
}
