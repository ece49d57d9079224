//! Resolves slots, custom actions and intents.

use serde_json::Value;

use super::lookup::Resolver;
use crate::load::graph;
use crate::load::yaml::reader::Yaml;
use crate::project::{
    CustomAction, IntentFilter, Mapping, MappingKind, Rejection, Slot, SlotKind, Validation,
};

const SLOT_KEYS: &[&str] = &[
    "type",
    "initial_value",
    "mappings",
    "values",
    "min_value",
    "max_value",
    "validation",
    "derived_from",
    "sensitive",
    "shared_for_coexistence",
    "influence_conversation",
];
const MAPPING_KEYS: &[&str] = &[
    "type",
    "conditions",
    "entity",
    "intent",
    "not_intent",
    "value",
    "role",
    "group",
    "action",
    "run_action_every_turn",
    "allow_nlu_correction",
    "coexistence_system",
];
const BUILT_IN_INTENTS: &[&str] = &["session_start", "restart", "session_end", "silence_timeout"];

impl<'a> Resolver<'a> {
    pub fn resolve_slots(&mut self) {
        let defined = self.defined;
        for (name, yaml) in &defined.slots {
            let slot = self.slot(yaml.with_keys(SLOT_KEYS));
            self.project.slots.insert((*name).to_owned(), slot);
        }
        // Conditions are checked against the slots' types, so these come second.
        for (index, yaml) in defined.slots.values().enumerate() {
            self.project.slots[index].validation =
                yaml.get("validation").map(|rules| self.validation(yaml.name(), rules));
        }
        self.link_dependents();
    }

    fn slot(&self, yaml: Yaml<'a>) -> Slot {
        let kind = slot_kind(yaml);
        let initial_value = yaml.get("initial_value").map_or(Value::Null, Yaml::json);
        if let Some(written) = yaml.get("initial_value").filter(|_| kind.convert(&initial_value).is_none()) {
            written.warn(
                format!("this initial value does not fit a {} slot", kind.name()),
                "change the value or the slot",
            );
        }
        let sources = yaml.get("derived_from").into_iter().flat_map(Yaml::one_or_more);
        Slot {
            name: yaml.name().to_owned(),
            kind,
            initial_value,
            mappings: yaml
                .list("mappings")
                .filter_map(|mapping| self.mapping(mapping.with_keys(MAPPING_KEYS)))
                .collect(),
            validation: None,
            derived_from: sources.filter_map(|source| self.slot_name(source)).collect(),
            dependents: Vec::new(),
            sensitive: yaml.flag_at("sensitive").unwrap_or(false),
            shared_for_coexistence: yaml.flag_at("shared_for_coexistence").unwrap_or(false),
            built_in: yaml.is_built_in(),
        }
    }

    fn mapping(&self, yaml: Yaml<'a>) -> Option<Mapping> {
        let types = [
            "from_llm",
            "controlled",
            "custom",
            "from_entity",
            "from_intent",
            "from_text",
            "from_trigger_intent",
        ];
        let intents =
            || IntentFilter { only: yaml.strings_at("intent"), except: yaml.strings_at("not_intent") };
        let unfilled = MappingKind::Controlled { run_action_every_turn: None };
        let kind = match yaml.require("type", "from_llm")?.choice(&types.map(|name| (name, name)))? {
            "from_llm" => MappingKind::FromLlm,
            "from_entity" => MappingKind::FromEntity {
                entity: yaml.require("entity", "NAME")?.string()?,
                intents: intents(),
            },
            "from_intent" => MappingKind::FromIntent {
                value: yaml.get("value").map_or(Value::Null, Yaml::json),
                intents: intents(),
            },
            "from_text" => MappingKind::FromText { intents: intents() },
            "from_trigger_intent" => {
                yaml.warn("this mapping belongs to forms, and never fills the slot", "use `from_intent`");
                unfilled
            }
            _ => {
                let action = yaml.get_any(&["run_action_every_turn", "action"]);
                MappingKind::Controlled {
                    run_action_every_turn: action.and_then(|action| self.every_turn(action)),
                }
            }
        };
        let conditions: Vec<_> = yaml
            .list("conditions")
            .map(|when| when.with_keys(&["active_flow", "active_loop", "requested_slot"]))
            .collect();
        let flows: Vec<_> = conditions.iter().filter_map(|when| when.get("active_flow")).collect();
        for flow in &flows {
            if let Some(id) = flow
                .text()
                .filter(|id| !self.defined.flows.contains_key(id) && !flow.report.may_be_unread(id))
            {
                let help = flow.report.suggest(id, self.defined.flows.keys(), "name a flow by its id");
                flow.warn(format!("unknown flow `{id}`, so this mapping never applies"), help);
            }
        }
        // No form is ever active, so a mapping that is only for forms must not apply everywhere.
        if !conditions.is_empty() && conditions.iter().all(|when| when.get("active_loop").is_some()) {
            return Some(Mapping {
                kind: MappingKind::Controlled { run_action_every_turn: None },
                active_flows: Vec::new(),
            });
        }
        Some(Mapping { kind, active_flows: flows.into_iter().filter_map(Yaml::string).collect() })
    }

    fn every_turn(&self, action: Yaml<'a>) -> Option<String> {
        let name = action.text()?;
        if !self.defined.actions.contains_key(name) {
            let help = action.report.suggest(name, self.defined.actions.keys(), "list it under `actions:`");
            action.warn(format!("unknown action `{name}`, which is not run"), help);
            return None;
        }
        Some(name.to_owned())
    }

    fn validation(&mut self, slot: &str, yaml: Yaml<'a>) -> Validation {
        let refill = yaml.with_keys(&["rejections", "refill_utter"]).get("refill_utter");
        Validation {
            rejections: self.rejections(yaml),
            refill_utter: refill
                .and_then(|name| self.response_name(name))
                .unwrap_or_else(|| format!("utter_ask_{slot}")),
        }
    }

    /// The `rejections` of a slot's validation or of a collect step.
    pub fn rejections(&mut self, owner: Yaml<'a>) -> Vec<Rejection> {
        let rejection = |yaml: Yaml<'a>| {
            let when = yaml
                .with_keys(&["if", "utter"])
                .require("if", "CONDITION")
                .and_then(|when| self.condition(when));
            let utter = yaml.require("utter", "RESPONSE").and_then(|name| self.response_name(name));
            Some(Rejection { when: when?, utter: utter? })
        };
        owner.list("rejections").filter_map(rejection).collect()
    }

    fn link_dependents(&mut self) {
        let slots = &mut self.project.slots;
        let sources_of =
            |slot: &Slot| slot.derived_from.iter().filter_map(|name| slots.get_index_of(name)).collect();
        let sources: Vec<Vec<usize>> = slots.values().map(sources_of).collect();
        for (from, to) in graph::search(&sources).back_edges {
            let message =
                format!("`{}` is derived from itself, by way of `{}`", slots[from].name, slots[to].name);
            self.defined.slots[from].key().error(message, "remove one of them from a `derived_from` list");
        }
        for (index, sources) in sources.iter().enumerate() {
            let name = slots[index].name.clone();
            sources.iter().for_each(|source| slots[*source].dependents.push(name.clone()));
        }
    }

    pub fn resolve_actions_and_intents(&mut self) {
        for (name, item) in &self.defined.actions {
            // Projects list their responses here too.
            if self.defined.responses.contains_key(name) || self.agents.contains_key(name) {
                continue;
            }
            if name.starts_with("utter_") {
                if !item.report.may_be_unread(name) {
                    item.warn(
                        format!("`{name}` is listed, but no response has that name, so it says nothing"),
                        "write it under `responses:`",
                    );
                }
                continue;
            }
            let options = item.get(name).map(|options| options.with_keys(&["repeatable", "send_domain"]));
            let flag = |key| options.and_then(|options| options.flag_at(key)).unwrap_or(false);
            let action = CustomAction { repeatable: flag("repeatable"), send_domain: flag("send_domain") };
            self.project.actions.insert((*name).to_owned(), action);
        }
        let intents = self.defined.intents.keys().chain(BUILT_IN_INTENTS);
        self.project.intents = intents.map(|name| (*name).to_owned()).collect();
    }
}

fn slot_kind(slot: Yaml<'_>) -> SlotKind {
    let Some(written) = slot.require("type", "text") else { return SlotKind::Any };
    if written.node.scalar().is_some_and(|name| name.contains('.')) {
        written.warn(
            "slot types written in Python are not run, so this slot takes any value",
            "use a built-in type, with `validation`",
        );
        return SlotKind::Any;
    }
    match written.choice(&["text", "bool", "float", "categorical", "list", "any"].map(|name| (name, name))) {
        Some("text") => SlotKind::Text,
        Some("bool") => SlotKind::Bool,
        Some("list") => SlotKind::List,
        Some("float") => {
            let [min, max] = ["min_value", "max_value"].map(|key| slot.get(key).and_then(Yaml::number));
            if min.zip(max).is_some_and(|(min, max)| min > max) {
                slot.key().error("`min_value` is above `max_value`, so no value fits", "swap them");
            }
            SlotKind::Float { min, max }
        }
        Some("categorical") => {
            let values: Vec<_> =
                slot.list("values").map(Yaml::json).filter(|value| !value.is_null()).collect();
            if values.is_empty() {
                written.warn(
                    "this categorical slot has no values, so it takes any text",
                    "add `values: [a, b]`",
                );
                return SlotKind::Text;
            }
            SlotKind::Categorical(values)
        }
        _ => SlotKind::Any,
    }
}
