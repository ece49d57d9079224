//! Resolves slots.

use indexmap::IndexMap;
use strum::VariantNames;

use super::kinds;
use super::lookup::Lookup;
use crate::load::graph;
use crate::load::keys::{self, MappingType};
use crate::load::yaml::{ByName, Yaml};
use crate::project::{IntentFilter, Mapping, MappingKind, Rejection, Slot, Validation};
use crate::values::Locale;

/// Adds the slots to the project.
pub fn resolve(lookup: &mut Lookup<'_>, locale: Option<Locale>) {
    for (name, yaml) in &lookup.defined.slots {
        let slot = slot(lookup, yaml.with_table(keys::SLOT), locale);
        lookup.project.slots.insert((*name).to_owned(), slot);
    }
    // Conditions are checked against the slots' types, so these come second.
    for (index, yaml) in lookup.defined.slots.values().enumerate() {
        lookup.project.slots[index].validation = validation(lookup, *yaml);
        lookup.project.slots[index].percent_of = percent_of(lookup, *yaml);
    }
    link_dependents(lookup);
    // Whatever is picked from a secret gives it away.
    let slots = &mut lookup.project.slots;
    let reveals = |slots: &IndexMap<String, Slot>, slot: &Slot| {
        !slot.sensitive && slot.choice_sources.iter().any(|name| slots[name].sensitive)
    };
    while let Some(index) = slots.values().position(|slot| reveals(slots, slot)) {
        slots[index].sensitive = true;
    }
}

fn slot(lookup: &Lookup<'_>, yaml: Yaml<'_>, locale: Option<Locale>) -> Slot {
    let (kind, initial_value) =
        (kinds::kind(yaml, locale).unwrap_or_default(), yaml.at("initial_value").json());
    if kind.fit(&initial_value).is_err() {
        let message = format!("this initial value does not fit a {} slot", kind.name());
        yaml.at("initial_value").warn(message, "change the value or the slot");
    }
    let (choices, choice_sources) = kinds::choices(lookup, yaml.at("choices"), &kind).unzip();
    Slot {
        name: yaml.name().to_owned(),
        kind,
        choices,
        choice_sources: choice_sources.unwrap_or_default(),
        percent_of: None,
        initial_value,
        mappings: yaml.list("mappings").filter_map(|own| mapping(lookup, own)).collect(),
        validation: None,
        dependents: Vec::new(),
        sensitive: yaml.is_on("sensitive"),
        shared_for_coexistence: yaml.is_on("shared_for_coexistence"),
        built_in: yaml.is_built_in(),
    }
}

fn percent_of(lookup: &Lookup<'_>, slot: Yaml<'_>) -> Option<String> {
    let written = slot.get("percent_of")?;
    if let Some(name) = written.text()?.strip_prefix("slots.") {
        written.error("`percent_of` takes a slot's name, and no expression", format!("write `{name}`"));
        return None;
    }
    let whole = lookup.slot_to_read(written)?;
    let [own, other] = [slot.name(), &whole].map(|name| &lookup.project.slots[name].kind);
    if own.number_limits().is_none() || other.number_limits().is_none() {
        let help = "give both slots the type `money`, `float` or `integer`";
        written.error("only a number can be a percentage of another", help);
    } else if own.currency().zip(other.currency()).is_some_and(|(own, other)| own != other) {
        written.error(format!("`{whole}` is in another currency"), "give both slots the same `currency`");
    } else if whole == slot.name() {
        written.error("a slot cannot be a percentage of itself", "name the slot that holds the whole");
    }
    Some(whole)
}

fn mapping(lookup: &Lookup<'_>, yaml: Yaml<'_>) -> Option<Mapping> {
    let written = yaml.with_table(keys::MAPPING).require("type", "from_llm")?;
    let intents = || IntentFilter { only: yaml.strings_at("intent"), except: yaml.strings_at("not_intent") };
    let never = || MappingKind::Controlled { run_action_every_turn: None };
    let kind = match written.word(MappingType::VARIANTS)?.parse().ok()? {
        MappingType::FromLlm => MappingKind::FromLlm,
        MappingType::FromEntity => {
            MappingKind::FromEntity { entity: yaml.require("entity", "NAME")?.string()?, intents: intents() }
        }
        MappingType::FromIntent => {
            MappingKind::FromIntent { value: yaml.at("value").json(), intents: intents() }
        }
        MappingType::FromText => MappingKind::FromText { intents: intents() },
        MappingType::FromTriggerIntent => {
            yaml.warn("this mapping belongs to forms, and never fills the slot", "use `from_intent`");
            never()
        }
        MappingType::Controlled | MappingType::Custom => {
            MappingKind::Controlled { run_action_every_turn: every_turn(yaml, &lookup.defined.actions) }
        }
    };
    let conditions = Vec::from_iter(yaml.list("conditions").map(|it| it.with_table(keys::MAPPING_CONDITION)));
    let (known, mut active_flows) = (&lookup.defined.flows, Vec::new());
    for flow in conditions.iter().map(|when| when.at("active_flow")) {
        let Some(id) = flow.text() else { continue };
        if !known.contains_key(id) {
            let message = format!("unknown flow `{id}`, so this mapping never applies");
            flow.warn_of_unknown(id, known.keys(), message, "name a flow by its id");
        }
        active_flows.push(id.to_owned());
    }
    // No form is ever active, so a mapping that is only for forms must not apply everywhere.
    if !conditions.is_empty() && conditions.iter().all(|when| when.get("active_loop").is_some()) {
        return Some(Mapping { kind: never(), active_flows: Vec::new() });
    }
    Some(Mapping { kind, active_flows })
}

fn every_turn(mapping: Yaml<'_>, actions: &ByName<'_>) -> Option<String> {
    let action = mapping.get_any(&["run_action_every_turn", "action"])?;
    let name = action.text()?;
    if !actions.contains_key(name) {
        let help = action.report.suggest(name, actions.keys(), "list it under `actions:`");
        action.warn(format!("unknown action `{name}`, which is not run"), help);
        return None;
    }
    Some(name.to_owned())
}

fn validation(lookup: &Lookup<'_>, slot: Yaml<'_>) -> Option<Validation> {
    let yaml = slot.get("validation")?.with_table(keys::VALIDATION);
    let rejections = rejections(lookup, yaml);
    let named = lookup.response_name(yaml.at("refill_utter"));
    Some(Validation { rejections, refill_utter: named.unwrap_or(format!("utter_ask_{}", slot.name())) })
}

/// The `rejections` of a slot's validation or of a collect step.
pub fn rejections(lookup: &Lookup<'_>, owner: Yaml<'_>) -> Vec<Rejection> {
    let rejection = |yaml: Yaml<'_>| {
        yaml.with_table(keys::REJECTION);
        let when = yaml.require("if", "CONDITION").and_then(|when| lookup.condition(when));
        let utter = yaml.require("utter", "RESPONSE").and_then(|name| lookup.response_name(name));
        Some(Rejection { when: when?, utter: utter? })
    };
    owner.list("rejections").filter_map(rejection).collect()
}

fn link_dependents(lookup: &mut Lookup<'_>) {
    let written = &lookup.defined.slots;
    let indexes = |slot: &Yaml<'_>| {
        let names = slot.at("derived_from").one_or_more().into_iter();
        names.filter_map(|name| written.get_index_of(lookup.slot_name(name)?.as_str())).collect()
    };
    let sources: Vec<Vec<usize>> = written.values().map(indexes).collect();
    let slots = &mut lookup.project.slots;
    for (from, to) in graph::search(&sources).back_edges {
        let message =
            format!("`{}` is derived from itself, by way of `{}`", slots[from].name, slots[to].name);
        written[from].key().error(message, "remove one of them from a `derived_from` list");
    }
    for (index, sources) in sources.iter().enumerate() {
        let name = slots[index].name.clone();
        sources.iter().for_each(|source| slots[*source].dependents.push(name.clone()));
    }
}
