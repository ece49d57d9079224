//! Reads checks, in both of Rasa's styles.

use super::names::{check_name, only_keys, refuse_unknown};
use crate::load::Yaml;
use crate::project::{Button, Project, python_regex};
use crate::simulation::test::assertion::{Assertion, FlowIds, MessageCheck};
use crate::simulation::test::case::Check;
use crate::simulation::test::judge::{Judgement, Quality};

pub const STEP_CHECKS: &[&str] = &["utter", "bot", "slot_was_set", "slot_was_not_set"];
const ASSERTIONS: &[&str] = &[
    "flow_started",
    "flow_completed",
    "flow_cancelled",
    "action_executed",
    "slot_was_set",
    "slot_was_not_set",
    "bot_uttered",
    "bot_did_not_utter",
    "pattern_clarification_contains",
    "generative_response_is_relevant",
    "generative_response_is_grounded",
];

/// One entry of a step that is not the user's.
pub fn step_style(project: &Project, yaml: Yaml<'_>) -> Option<Check> {
    let assertion = match yaml.name() {
        "utter" => Assertion::Uttered(vec![response(project, yaml)?]),
        "bot" => Assertion::Uttered(vec![MessageCheck::Text(yaml.text()?.trim().to_owned())]),
        "slot_was_set" | "slot_was_not_set" => {
            let mut slots = Vec::new();
            for item in yaml.one_or_more() {
                if item.is_map() {
                    slots.extend(item.entries().map(|value| (value.key(), Some(value))));
                } else {
                    slots.push((item, None));
                }
            }
            slot_assertion(project, yaml, slots)
        }
        _ => return None,
    };
    Some(check(yaml, assertion))
}

/// One entry of an item under `assertions`.
pub fn assertion_style(project: &Project, yaml: Yaml<'_>) -> Option<Check> {
    if yaml.node.is_null() {
        yaml.error(
            format!("`{}` has nothing under it", yaml.name()),
            "indent what it is to check further than its name",
        );
        return None;
    }
    let assertion = match yaml.name() {
        "flow_started" => Assertion::FlowStarted(flow_ids(project, yaml)?),
        "flow_completed" | "flow_cancelled" => {
            let id = if yaml.is_map() {
                only_keys(yaml, &["flow_id", "flow_step_id"]).require("flow_id", "ID")?
            } else {
                yaml
            };
            let (cancelled, step) = (yaml.name() == "flow_cancelled", yaml.string_at("flow_step_id"));
            Assertion::FlowEnded { cancelled, flow: flow(project, id)?, step }
        }
        "action_executed" => Assertion::ActionExecuted(yaml.string()?),
        "slot_was_set" | "slot_was_not_set" => {
            let slots = yaml.one_or_more().into_iter().filter_map(|slot| {
                Some((only_keys(slot, &["name", "value"]).require("name", "SLOT")?, slot.entry("value")))
            });
            slot_assertion(project, yaml, slots.collect())
        }
        "bot_uttered" => Assertion::Uttered(checks(project, yaml)),
        "bot_did_not_utter" => Assertion::NotUttered(checks(project, yaml)),
        "pattern_clarification_contains" if yaml.is_map() => {
            Assertion::Clarified { by: "flow_ids", options: flow_ids(project, yaml)? }
        }
        "pattern_clarification_contains" => {
            let ids = yaml.one_or_more().into_iter().filter_map(Yaml::string).collect();
            Assertion::Clarified { by: "names", options: FlowIds { any: false, ids } }
        }
        "generative_response_is_relevant" => judgement(yaml, Quality::Relevant)?,
        "generative_response_is_grounded" => judgement(yaml, Quality::Grounded)?,
        _ => {
            refuse_unknown(yaml, "assertion", ASSERTIONS);
            return None;
        }
    };
    Some(check(yaml, assertion))
}

fn check(yaml: Yaml<'_>, assertion: Assertion) -> Check {
    Check {
        line: yaml.key().location().line,
        written: format!("{}: {}", yaml.name(), yaml.json()),
        assertion,
    }
}

/// `slots` are names, each with the value that it is to have, if one is given.
fn slot_assertion(project: &Project, yaml: Yaml<'_>, slots: Vec<(Yaml<'_>, Option<Yaml<'_>>)>) -> Assertion {
    if yaml.one_or_more().is_empty() {
        yaml.error("this checks nothing", "name a slot");
    }
    let slots = slots.into_iter().filter_map(|(name, value)| {
        check_name(name, "slot", name.text()?, project.slots.keys());
        Some((name.string()?, value.map(Yaml::json)))
    });
    if yaml.name() == "slot_was_set" {
        Assertion::SlotsSet(slots.collect())
    } else {
        Assertion::SlotsNotSet(slots.collect())
    }
}

fn flow(project: &Project, id: Yaml<'_>) -> Option<String> {
    check_name(id, "flow", id.text()?, project.flows.keys());
    id.string()
}

fn flow_ids(project: &Project, yaml: Yaml<'_>) -> Option<FlowIds> {
    if !yaml.is_map() {
        return Some(FlowIds { any: false, ids: vec![flow(project, yaml)?] });
    }
    let operator = only_keys(yaml, &["operator", "flow_ids"]).require("operator", "all");
    let written = yaml.require("flow_ids", "[ID]")?.one_or_more();
    if written.is_empty() {
        yaml.error("this checks nothing", "name a flow under `flow_ids`");
    }
    let ids = written.into_iter().filter_map(|id| flow(project, id)).collect();
    Some(FlowIds { any: operator?.choice(&[("any", true), ("all", false)])?, ids })
}

fn response(project: &Project, name: Yaml<'_>) -> Option<MessageCheck> {
    check_name(name, "response", name.text()?, project.responses.keys());
    name.string().map(MessageCheck::Response)
}

fn checks(project: &Project, yaml: Yaml<'_>) -> Vec<MessageCheck> {
    only_keys(yaml, &["utter_name", "text_matches", "buttons"]);
    let button = |button: Yaml<'_>| Button {
        title: only_keys(button, &["title", "payload"])
            .require("title", "TEXT")
            .and_then(Yaml::string)
            .unwrap_or_default(),
        payload: button.string_at("payload"),
        ..Button::default()
    };
    let checks: Vec<_> = (yaml.entries())
        .filter_map(|value| match value.name() {
            "utter_name" => response(project, value),
            "text_matches" => {
                let help = "put a backslash before any of `( ) [ ] . * + ? $` that stands for itself";
                let refuse = |error| value.error(format!("this is not a regular expression: {error}"), help);
                python_regex(value.text()?).map_err(refuse).ok().map(MessageCheck::Matches)
            }
            "buttons" => Some(MessageCheck::Buttons(value.items().map(button).collect())),
            _ => None,
        })
        .collect();
    if yaml.is_map() && yaml.entries().next().is_none() {
        yaml.error("this checks nothing", "give `utter_name`, `text_matches` or `buttons`");
    }
    checks
}

fn judgement(yaml: Yaml<'_>, quality: Quality) -> Option<Assertion> {
    let threshold = only_keys(yaml, &["threshold", "utter_name", "utter_source", "ground_truth"])
        .require("threshold", "0.8")?;
    Some(Assertion::Judged(Judgement {
        quality,
        threshold: threshold.parsed("a number from 0 to 1", "write one such as `0.8`", |text| {
            text.parse().ok().filter(|score| (0.0..=1.0).contains(score))
        })?,
        response: yaml.string_at("utter_name"),
        source: yaml.string_at("utter_source"),
        ground_truth: yaml.string_at("ground_truth"),
    }))
}
