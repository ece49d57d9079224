//! Lists the project's own texts that users read, each with its translations as they are written.

use std::collections::HashSet;

use regex::regex;

use crate::load::yaml::{ByName, Yaml};
use crate::project::{Eligibility, Guard, Project, Response, StepKind, Variation};

#[derive(Clone, Copy, PartialEq, strum::VariantArray)]
pub enum TextKind {
    Response,
    Confirmation,
    Button,
    Choice,
    FlowName,
}

pub struct Translatable<'a> {
    pub kind: TextKind,
    /// The response, slot or flow that it is part of.
    pub owner: &'a str,
    /// Where the owner is written.
    pub at: Yaml<'a>,
    pub original: &'a str,
    pub is_jinja: bool,
    /// Each language's key, and its text.
    pub translations: Vec<(Yaml<'a>, Yaml<'a>)>,
    /// Whether users of another language would miss a translation.
    pub is_needed: bool,
}

impl<'a> Translatable<'a> {
    /// `key` holds the text in `part`, and also in each of its translations if those are maps.
    fn new(kind: TextKind, at: Yaml<'a>, part: Yaml<'a>, key: &str) -> Self {
        let original = part.at(key).node.scalar().unwrap_or_default();
        let text = |entry: Yaml<'a>| if key == "text" { Some(entry) } else { entry.get(key) };
        let entries = part.map("translation").filter_map(|entry| Some((entry, text(entry)?)));
        let translations = entries.filter(|(_, text)| !text.node.is_null()).collect();
        let wording = regex!(r"(?s)\{\{.*?\}\}|\{%.*?%\}|\{\w+\}").replace_all(original, "");
        let is_needed = wording.contains(char::is_alphabetic);
        Self { kind, owner: at.name(), at, original, is_jinja: false, translations, is_needed }
    }
}

pub fn of_responses<'a>(project: &Project, written: &ByName<'a>) -> Vec<Translatable<'a>> {
    let policies = project.mcp_servers.values().flat_map(|server| server.tools.values());
    let confirmations = HashSet::<_>::from_iter(policies.filter_map(|policy| policy.confirm.as_deref()));
    let mut texts = Vec::new();
    for (name, at) in written.iter().filter(|(_, at)| !at.is_built_in()) {
        let kind = if confirmations.contains(name) { TextKind::Confirmation } else { TextKind::Response };
        let is_by_condition = project.responses.get(*name).is_some_and(varies_by_language);
        for variation in at.items().filter(|it| it.is_map()) {
            let is_jinja = is_jinja(variation);
            let mut add = |text: Translatable<'a>, is_needed: bool| {
                let is_needed = is_needed && text.is_needed && !is_by_condition;
                texts.push(Translatable { is_jinja, is_needed, ..text });
            };
            add(Translatable::new(kind, *at, variation, "text"), true);
            for button in variation.list("buttons") {
                // A language's name is best left in that language.
                let payload = button.at("payload").node.scalar().unwrap_or_default();
                add(
                    Translatable::new(TextKind::Button, *at, button, "title"),
                    !payload.contains("(language="),
                );
                add(Translatable::new(TextKind::Button, *at, button, "payload"), false);
            }
        }
    }
    texts
}

/// The translations that the project gives to the `built_in` responses.
pub fn of_built_in_responses<'a>(added: &ByName<'a>, built_in: &ByName<'a>) -> Vec<Translatable<'a>> {
    let texts = added.iter().flat_map(|(name, at)| {
        at.items().zip(built_in[name].items()).map(|(own, english)| Translatable {
            original: english.at("text").node.scalar().unwrap_or_default(),
            is_jinja: is_jinja(english),
            ..Translatable::new(TextKind::Response, *at, own, "text")
        })
    });
    texts.collect()
}

fn is_jinja(variation: Yaml<'_>) -> bool {
    variation.at("metadata").at("template").node.scalar() == Some("jinja")
}

/// Such a response is translated by its variations' conditions.
fn varies_by_language(response: &Response) -> bool {
    response.variations.iter().any(|Variation { when, .. }| match when {
        Some(Eligibility::Condition(condition)) => condition.slots().iter().any(|slot| slot == "language"),
        Some(Eligibility::SlotsEqual(pairs)) => pairs.iter().any(|(slot, _)| slot == "language"),
        None => false,
    })
}

pub fn of_choices<'a>(slots: &ByName<'a>) -> Vec<Translatable<'a>> {
    let listing = slots.values().filter(|slot| slot.name() != "language" && slot.at("choices").is_list());
    let choices = listing.flat_map(|slot| slot.list("choices").map(move |choice| (*slot, choice)));
    choices.map(|(slot, choice)| Translatable::new(TextKind::Choice, slot, choice, "title")).collect()
}

/// A flow that is only ever called is known to users by its caller's name.
pub fn of_flows<'a>(project: &Project, written: &ByName<'a>) -> Vec<Translatable<'a>> {
    let steps = project.flows.values().flat_map(|flow| &flow.steps);
    let linked = HashSet::<_>::from_iter(
        steps.filter_map(|step| if let StepKind::Link(id) = &step.kind { Some(id) } else { None }),
    );
    let texts = project.flows.values().zip(written.values()).map(|(flow, at)| {
        let can_start =
            !matches!(flow.guard, Guard::Closed) || !flow.triggers.is_empty() || linked.contains(&flow.id);
        let is_needed = can_start && !flow.is_pattern();
        Translatable { is_needed, ..Translatable::new(TextKind::FlowName, *at, *at, "name") }
    });
    texts.collect()
}
