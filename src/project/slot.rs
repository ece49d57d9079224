//! Slots: what each may hold, and who may fill it.

use serde_json::Value;

use super::Condition;
use super::language::Translations;
use super::{Expression, Template, python_text};
use crate::values::{Kind, Locale, are_yes_and_no, decimal};

#[derive(Debug, Default)]
pub struct Slot {
    pub name: String,
    pub kind: Kind,
    pub choices: Option<Choices>,
    /// The slots that its choices are worked out from.
    pub choice_sources: Vec<String>,
    /// The slot that an answer in percent is a share of.
    pub percent_of: Option<String>,
    pub initial_value: Value,
    /// Empty means `from_llm`.
    pub mappings: Vec<Mapping>,
    pub validation: Option<Validation>,
    /// The slots that name this one in their `derived_from`, and are discarded when it changes.
    pub dependents: Vec<String>,
    /// Also if its choices come from a slot that is.
    pub sensitive: bool,
    pub shared_for_coexistence: bool,
    /// Whether baton supplied it. Agents are not sent these.
    pub built_in: bool,
}

/// The only values that a user may give a slot.
#[derive(Debug)]
pub enum Choices {
    Listed(Vec<ListedChoice>),
    /// `value` and `title` see each `item` of the list that `from` gives.
    From {
        from: Expression,
        value: Option<Expression>,
        title: Option<Template>,
    },
}

#[derive(Debug)]
pub struct ListedChoice {
    pub value: Value,
    /// Empty if the value is shown as it is.
    pub title: String,
    pub translations: Translations<String>,
}

#[derive(Debug)]
pub struct Mapping {
    pub kind: MappingKind,
    /// Empty means in any flow.
    pub active_flows: Vec<String>,
}

#[derive(Debug)]
pub enum MappingKind {
    FromLlm,
    Controlled { run_action_every_turn: Option<String> },
    FromEntity { entity: String, intents: IntentFilter },
    FromIntent { value: Value, intents: IntentFilter },
    FromText { intents: IntentFilter },
}

#[derive(Debug)]
pub struct IntentFilter {
    /// Empty means any intent.
    pub only: Vec<String>,
    pub except: Vec<String>,
}

#[derive(Debug)]
pub struct Validation {
    pub rejections: Vec<Rejection>,
    /// Defaults to `utter_ask_<slot>`.
    pub refill_utter: String,
}

#[derive(Debug)]
pub struct Rejection {
    pub when: Condition,
    pub utter: String,
}

impl Slot {
    /// Whether only the project's own steps, and its buttons, may fill it.
    pub fn is_controlled(&self) -> bool {
        !self.mappings.is_empty()
            && self.mappings.iter().all(|it| matches!(it.kind, MappingKind::Controlled { .. }))
    }

    pub fn is_yes_or_no(&self) -> bool {
        self.kind.is_yes_or_no()
            || matches!(&self.choices, Some(Choices::Listed(listed)) if are_yes_and_no(listed.iter().map(|it| &it.value)))
    }

    /// A value as a person would write it. A placeholder differs only in printing numbers as Python does.
    pub fn show(&self, value: &Value, locale: Locale) -> String {
        let number = || decimal(value).filter(|_| value.is_f64()).map(|number| locale.number(number));
        self.kind.print(value, locale).or_else(number).unwrap_or_else(|| python_text(value))
    }

    /// Whether understanding, by a model or without one, may fill the slot in that flow.
    pub fn fillable_by_understanding(&self, active_flow: Option<&str>) -> bool {
        self.mappings.is_empty()
            || self.mappings.iter().any(|mapping| {
                matches!(mapping.kind, MappingKind::FromLlm) && mapping.applies_in(active_flow)
            })
    }
}

impl Mapping {
    pub fn applies_in(&self, active_flow: Option<&str>) -> bool {
        self.active_flows.is_empty()
            || active_flow.is_some_and(|id| self.active_flows.iter().any(|flow| flow == id))
    }
}
