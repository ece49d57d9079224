//! Slots: what each may hold, and who may fill it.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde_json::Value;

use super::{Condition, Object};

#[derive(Debug, Default)]
pub struct Slot {
    pub name: String,
    pub kind: SlotKind,
    pub initial_value: Value,
    /// Empty means `from_llm`.
    pub mappings: Vec<Mapping>,
    pub validation: Option<Validation>,
    /// The slot is discarded when one of these changes.
    pub derived_from: Vec<String>,
    /// The inverse: the slots that name this one in their `derived_from`.
    pub dependents: Vec<String>,
    pub sensitive: bool,
    pub shared_for_coexistence: bool,
    /// Whether baton supplied it. Agents are not sent these.
    pub built_in: bool,
}

#[derive(Debug, Default)]
pub enum SlotKind {
    Text,
    Bool,
    Float {
        min: Option<f64>,
        max: Option<f64>,
    },
    Categorical(Vec<Value>),
    List,
    #[default]
    Any,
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

#[derive(Debug, Default)]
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

impl SlotKind {
    /// The name that `type` takes in YAML.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Bool => "bool",
            Self::Float { .. } => "float",
            Self::Categorical(_) => "categorical",
            Self::List => "list",
            Self::Any => "any",
        }
    }

    /// The value in the form that this kind of slot stores, or `None` if it does not fit.
    pub fn convert(&self, value: &Value) -> Option<Value> {
        match (self, value) {
            (_, Value::Null) | (Self::Any, _) | (Self::List, Value::Array(_)) => Some(value.clone()),
            (_, Value::Array(_) | Value::Object(_)) | (Self::List, _) => None,
            (Self::Text, _) => Some(scalar_text(value).into()),
            (Self::Bool, _) => match scalar_text(value).trim().to_lowercase().as_str() {
                "true" | "yes" | "1" | "1.0" => Some(true.into()),
                "false" | "no" | "0" | "0.0" => Some(false.into()),
                _ => None,
            },
            (Self::Float { min, max }, _) => number(value)
                .filter(|n| min.is_none_or(|min| *n >= min) && max.is_none_or(|max| *n <= max))
                .map(Value::from),
            (Self::Categorical(values), _) => {
                let (wanted, amount) = (scalar_text(value).trim().to_lowercase(), number(value));
                let matches = |declared: &&Value| {
                    scalar_text(declared).to_lowercase() == wanted
                        || (amount.is_some() && number(declared) == amount)
                };
                values.iter().find(matches).cloned()
            }
        }
    }
}

fn scalar_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

fn number(value: &Value) -> Option<f64> {
    match value {
        Value::String(text) => text.trim().parse().ok().filter(|n: &f64| n.is_finite()),
        other => other.as_f64(),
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
