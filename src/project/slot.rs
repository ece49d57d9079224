//! Slots: what each may hold, and who may fill it.

use serde_json::Value;
use strum::{EnumDiscriminants, EnumString, IntoStaticStr, VariantNames};

use super::Condition;

#[derive(Debug, Default)]
pub struct Slot {
    pub name: String,
    pub kind: SlotKind,
    pub initial_value: Value,
    /// Empty means `from_llm`.
    pub mappings: Vec<Mapping>,
    pub validation: Option<Validation>,
    /// The slots that name this one in their `derived_from`, and are discarded when it changes.
    pub dependents: Vec<String>,
    pub sensitive: bool,
    pub shared_for_coexistence: bool,
    /// Whether baton supplied it. Agents are not sent these.
    pub built_in: bool,
}

#[derive(Debug, Default, EnumDiscriminants)]
#[strum_discriminants(name(SlotType), derive(EnumString, IntoStaticStr, VariantNames))]
#[strum_discriminants(strum(serialize_all = "snake_case"))]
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
        SlotType::from(self).into()
    }

    /// The value in the form that this kind of slot stores, or `None` if it does not fit.
    pub fn convert(&self, value: &Value) -> Option<Value> {
        let scalar = || (!value.is_array() && !value.is_object()).then(|| scalar_text(value));
        match self {
            _ if value.is_null() => Some(Value::Null),
            Self::Any => Some(value.clone()),
            Self::List => value.is_array().then(|| value.clone()),
            Self::Text => scalar().map(Value::from),
            Self::Bool => match scalar()?.trim().to_lowercase().as_str() {
                "true" | "yes" | "1" | "1.0" => Some(true.into()),
                "false" | "no" | "0" | "0.0" => Some(false.into()),
                _ => None,
            },
            Self::Float { min, max } => number(value)
                .filter(|n| min.is_none_or(|min| *n >= min) && max.is_none_or(|max| *n <= max))
                .map(Value::from),
            Self::Categorical(values) => {
                let (wanted, amount) = (scalar()?.trim().to_lowercase(), number(value));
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
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok().filter(|n: &f64| n.is_finite()))
}
