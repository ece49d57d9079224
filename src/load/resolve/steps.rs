//! Resolves what one step does.

use std::collections::BTreeSet;

use strum::VariantArray;

use super::contract::{inputs, outputs};
use super::lookup::{Lookup, report_unknown};
use super::responses::{slots_in_response, template};
use super::slots::rejections;
use crate::load::keys::{self, StepKeyword};
use crate::load::yaml::{Yaml, shape};
use crate::project::{
    ActionName, AgentCall, Collect, DefaultAction, MappingKind, Protocol, Step, StepKind, ToolStep, rasa,
};
use crate::values::Kind;

/// For a question that has `on_give_up` and no `max_attempts`.
const ATTEMPTS: usize = 3;

/// `None` once its mistake has been reported.
pub fn kind(lookup: &Lookup<'_>, step: Yaml<'_>) -> Option<StepKind> {
    let (keyword, subject) = keyword(step)?;
    step.with_keys_besides(&shape::names(&keyword.table()), &["if"]);
    if let Some(guard) = step.entry("if") {
        let help = "branch around it, with `if` under the `next` of the step before";
        guard.key().error("a step takes no `if`, so this one would always run", help);
    }
    match keyword {
        StepKeyword::Action => action(lookup, step, subject),
        StepKeyword::Collect => collect(lookup, step, subject).map(StepKind::Collect),
        StepKeyword::Call => call(lookup, step, subject),
        StepKeyword::Link => lookup.flow_name(subject).map(StepKind::Link),
        StepKeyword::SetSlots => Some(set_slots(lookup, subject)),
        StepKeyword::Noop => Some(StepKind::Noop),
    }
}

/// The step's one keyword, and the value under it.
fn keyword(step: Yaml<'_>) -> Option<(StepKeyword, Yaml<'_>)> {
    let written = StepKeyword::VARIANTS.iter().filter_map(|kind| Some((*kind, step.entry(kind.name())?)));
    match Vec::from_iter(written)[..] {
        [only] => return Some(only),
        [] => {
            let kinds = Vec::from_iter(StepKeyword::VARIANTS.iter().map(|kind| kind.name()));
            let written = step.is_map().then(|| step.entries()).into_iter().flatten().map(Yaml::name);
            let mut strays = written.filter(|key| !shape::names(keys::STEP).contains(key));
            let meant = strays.find_map(|key| step.report.did_you_mean(key, &kinds));
            let help = meant.unwrap_or(format!("give it one of: {}", kinds.join(", ")));
            step.error("this step does not say what to do", help);
        }
        [(_, first), (_, second), ..] => {
            let message = format!("one step has both `{}` and `{}`", first.name(), second.name());
            second.key().error(message, "start a new step with `- `");
        }
    }
    None
}

fn action(lookup: &Lookup<'_>, step: Yaml<'_>, subject: Yaml<'_>) -> Option<StepKind> {
    let (name, defined) = (subject.text()?, &lookup.defined);
    if name.contains("{{") || name.contains("{%") {
        return Some(StepKind::Action(ActionName::Computed(template(subject)?)));
    }
    if defined.agents.contains_key(name) {
        return Some(agent_call(lookup, step, name));
    }
    let is_defined = defined.responses.contains_key(name) || defined.actions.contains_key(name);
    if is_defined || DefaultAction::from_name(name).is_some() {
        return Some(StepKind::Action(ActionName::Fixed(name.to_owned())));
    }
    if defined.forms.contains_key(name) {
        let message = format!("`{name}` is a form, so the steps after it would run without its answers");
        subject.error(message, "replace it with a `collect` step for each of its required slots");
        return None;
    }
    if rasa::CLASSIC_ACTIONS.contains(&name) {
        let message = format!("`{name}` belongs to rules, stories and forms, so this step is skipped");
        subject.warn(message, "remove it, or replace it with steps");
        return Some(StepKind::Noop);
    }
    let help = match name {
        _ if defined.flows.contains_key(name) => &format!("it is a flow, so write `call: {name}`"),
        _ if name.starts_with("utter_") => "write it under `responses:`",
        _ => "list a custom action under `actions:`",
    };
    let own = defined.responses.keys().chain(defined.actions.keys()).chain(defined.agents.keys());
    let known = own.copied().chain(DefaultAction::VARIANTS.iter().map(|action| action.name()));
    let what = if name.starts_with("utter_") { "response" } else { "action" };
    report_unknown(what, name, subject, known, help);
    None
}

fn call(lookup: &Lookup<'_>, step: Yaml<'_>, subject: Yaml<'_>) -> Option<StepKind> {
    let defined = &lookup.defined;
    let is_agent = subject.node.scalar().is_some_and(|name| defined.agents.contains_key(name));
    for (key, applies, owner) in [
        ("exit_if", is_agent, "an agent"),
        ("mapping", step.entry("mcp_server").is_some(), "a call with `mcp_server`"),
    ] {
        if let Some(stray) = step.get(key).filter(|_| !applies) {
            stray.key().warn(format!("`{key}` is ignored here: it belongs to {owner}"), "remove it");
        }
    }
    let name = subject.text()?;
    if let Some(server) = step.get("mcp_server") {
        let mapping = step.at("mapping").with_table(keys::TOOL_MAPPING);
        let inputs = inputs(lookup, mapping.at("input"));
        let outputs = outputs(lookup, mapping.at("output"), &["result"]);
        let server = lookup.server_name(server)?;
        return Some(StepKind::CallTool(ToolStep { server, tool: name.to_owned(), inputs, outputs }));
    }
    if is_agent {
        return Some(agent_call(lookup, step, name));
    }
    if defined.flows.contains_key(name) {
        return Some(StepKind::CallFlow(name.to_owned()));
    }
    let known = defined.flows.keys().chain(defined.agents.keys());
    report_unknown("flow or agent", name, subject, known, "define it, or add `mcp_server:` if it is a tool");
    None
}

fn agent_call(lookup: &Lookup<'_>, step: Yaml<'_>, agent: &str) -> StepKind {
    let written = step.at("exit_if");
    if lookup.project.agents.get(agent).is_some_and(|agent| matches!(agent.protocol, Protocol::A2a(_))) {
        let help = "remove `exit_if`, and branch on its outputs with `next`";
        written.key().error("an A2A agent decides for itself when it is done", help);
    }
    let exit_if: Vec<_> = written.one_or_more().into_iter().filter_map(|at| lookup.condition(at)).collect();
    lookup.usage.borrow_mut().set.extend(exit_if.iter().flat_map(|when| when.slots()).cloned());
    StepKind::CallAgent(AgentCall { agent: agent.to_owned(), exit_if })
}

fn collect(lookup: &Lookup<'_>, step: Yaml<'_>, subject: Yaml<'_>) -> Option<Collect> {
    let rejections = rejections(lookup, step);
    let named = step.get("utter").map(|name| lookup.response_name(name));
    let slot = lookup.slot_to_set(subject)?;
    let utter = named.unwrap_or_else(|| Some(format!("utter_ask_{slot}")))?;
    let (asker, declared) = (format!("action_ask_{slot}"), &lookup.project.slots[&slot]);
    let response = lookup.defined.responses.get(utter.as_str());
    let has_action = lookup.defined.actions.contains_key(asker.as_str());
    if has_action && response.is_some_and(|response| !response.is_built_in()) {
        subject.error(format!("both `{utter}` and `{asker}` ask for `{slot}`"), "remove one of them");
    } else if !has_action
        && response.is_none()
        && declared.initial_value.is_null()
        && !step.report.may_be_unread(&utter)
        && !step.report.may_be_unread(&asker)
        && lookup.unasked.borrow_mut().insert(slot.clone())
    {
        let help = format!("write the response `{utter}`, or list the custom action `{asker}`");
        subject.error(format!("nothing asks for `{slot}`"), help);
    }
    let needs_nlu =
        |kind: &_| matches!(kind, &MappingKind::FromEntity { .. } | &MappingKind::FromIntent { .. });
    if !declared.mappings.is_empty() && declared.mappings.iter().all(|mapping| needs_nlu(&mapping.kind)) {
        let message =
            format!("only a payload can answer this, since `{slot}` is mapped from trained NLU alone");
        subject.warn(message, "add `- type: from_llm` to its mappings");
    }
    let is_a_dead_end = declared.is_controlled() && declared.choices.is_none() && !has_action;
    if is_a_dead_end && lookup.project.responses.get(&utter).is_some_and(|it| !it.may_have_buttons()) {
        let message =
            format!("nobody can answer this: `{slot}` is `controlled`, and `{utter}` has no buttons");
        subject
            .warn(message, "add buttons or `choices`, or let users give any value with `- type: from_llm`");
    }
    Some(Collect {
        slot,
        description: step.string_at("description"),
        ask_before_filling: step.is_on("ask_before_filling"),
        utter,
        rejections,
        force_slot_filling: step.is_on("force_slot_filling"),
        optional: step.is_on("optional"),
        max_attempts: step.count_at("max_attempts").or(step.get("on_give_up").map(|_| ATTEMPTS)),
        is_consent: false,
    })
}

fn set_slots(lookup: &Lookup<'_>, list: Yaml<'_>) -> StepKind {
    let assignment = |written: Yaml<'_>| {
        let (slot, value) = (lookup.slot_to_set(written.key())?, written.json());
        let kind = &lookup.project.slots[&slot].kind;
        if kind.fit(&value).is_err() {
            let help =
                "it is stored as it is; if it is a `{placeholder}`, note that values are not templates";
            written.warn(format!("this value does not fit the {} slot `{slot}`", kind.name()), help);
        } else if matches!(kind, Kind::Bool) && value.is_string() {
            written.warn("this is stored as text, which always counts as true", "write `true` or `false`");
        }
        Some((slot, value))
    };
    let entries = list.one_or_more().into_iter().flat_map(Yaml::entries);
    StepKind::SetSlots(entries.filter_map(assignment).collect())
}

/// The end of the id that Rasa makes for a step without one. Tests can assert on those ids.
pub fn subject(kind: &StepKind) -> String {
    match kind {
        StepKind::Action(name) => name.source().to_owned(),
        StepKind::Collect(collect) => format!("collect_{}", collect.slot),
        StepKind::SetSlots(_) => "set_slots".to_owned(),
        StepKind::CallFlow(flow) => format!("call_{flow}"),
        StepKind::CallAgent(call) => format!("call_{}", call.agent),
        StepKind::CallTool(call) => format!("call_{}", call.tool),
        StepKind::Link(flow) => format!("link_{flow}"),
        StepKind::Noop => "noop".to_owned(),
    }
}

/// See [`Step::slots`].
pub fn slots_of(lookup: &Lookup<'_>, step: &Step) -> BTreeSet<String> {
    let mut conditions = Vec::from_iter(step.jumps().flat_map(|next| &next.branches).map(|it| &it.when));
    let (mut slots, mut responses) = (step.fills().unwrap_or_default(), Vec::from_iter(step.action()));
    match &step.kind {
        StepKind::Collect(collect) => {
            conditions.extend(collect.rejections.iter().map(|rejection| &rejection.when));
            responses.extend(collect.rejections.iter().map(|rejection| rejection.utter.as_str()));
            responses.push(&collect.utter);
            slots.extend(&lookup.project.slots[&collect.slot].choice_sources);
        }
        StepKind::CallAgent(call) => {
            conditions.extend(&call.exit_if);
            if let Some(contract) = lookup.project.agents.get(&call.agent).and_then(|it| it.contract.as_ref())
            {
                slots.extend(contract.slots.iter().chain(contract.outputs.iter().map(|output| &output.slot)));
            }
        }
        StepKind::CallTool(call) => {
            let meta = lookup.project.mcp_servers.get(&call.server).into_iter().flat_map(|it| &it.slot_meta);
            slots.extend(call.inputs.iter().chain(meta).map(|input| &input.slot));
        }
        StepKind::Action(_)
        | StepKind::SetSlots(_)
        | StepKind::CallFlow(_)
        | StepKind::Link(_)
        | StepKind::Noop => {}
    }
    slots.extend(conditions.iter().flat_map(|condition| condition.slots()));
    slots.extend(responses.iter().flat_map(|response| slots_in_response(lookup, response)));
    slots.into_iter().cloned().collect()
}
