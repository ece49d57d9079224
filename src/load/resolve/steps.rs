//! Resolves what one step does.

use std::collections::BTreeSet;

use super::lookup::{Resolver, check_name, report_unknown};
use super::responses::template;
use crate::load::yaml::reader::Yaml;
use strum::VariantArray;

use crate::project::{
    ActionName, AgentCall, Collect, DefaultAction, MappingKind, Protocol, SlotKind, SlotParam, Step,
    StepKind, ToolStep, rasa,
};

const KINDS: [&str; 6] = ["action", "collect", "call", "link", "set_slots", "noop"];
const COMMON_KEYS: &[&str] = &["id", "next", "description", "metadata"];
const EFFECT_KEYS: &[&str] = &["on_error", "on_unknown", "irreversible", "exit_if"];
const COLLECT_KEYS: &[&str] = &[
    "ask_before_filling",
    "utter",
    "rejections",
    "force_slot_filling",
    "reset_after_flow_ends",
    "silence_timeout",
    "dtmf",
];

impl<'a> Resolver<'a> {
    /// `None` once its mistake has been reported.
    pub fn step_kind(&mut self, step: Yaml<'a>) -> Option<StepKind> {
        let written: Vec<_> = KINDS.iter().filter_map(|kind| step.entry(kind)).collect();
        let subject = match written[..] {
            [only] => only,
            [] => {
                let keys = step.is_map().then(|| step.entries()).into_iter().flatten();
                let meant = keys
                    .filter(|key| !COMMON_KEYS.contains(&key.name()))
                    .find_map(|key| step.report.closest(key.name(), KINDS));
                let help = meant.map_or(format!("give it one of: {}", KINDS.join(", ")), |kind| {
                    format!("did you mean `{kind}`?")
                });
                step.error("this step does not say what to do", help);
                return None;
            }
            [first, second, ..] => {
                let message = format!("one step has both `{}` and `{}`", first.name(), second.name());
                second.key().error(message, "start a new step with `- `");
                return None;
            }
        };
        let own_keys: &[&[&str]] = match subject.name() {
            "action" => &[EFFECT_KEYS],
            "call" => &[EFFECT_KEYS, &["mcp_server", "mapping"]],
            "collect" => &[COLLECT_KEYS],
            _ => &[],
        };
        step.with_keys_besides(&[&[subject.name()], COMMON_KEYS, &own_keys.concat()].concat(), &["if"]);
        if let Some(guard) = step.entry("if") {
            let help = "branch around it, with `if` under the `next` of the step before";
            guard.key().warn("a step takes no `if`, so this one always runs", help);
        }
        let is_agent = subject.node.scalar().is_some_and(|name| self.agents.contains_key(name));
        for (key, applies, owner) in [
            ("exit_if", is_agent, "an agent"),
            ("mapping", step.entry("mcp_server").is_some(), "a call with `mcp_server`"),
        ] {
            if let Some(stray) = step.get(key).filter(|_| !applies && subject.name() == "call") {
                stray.key().warn(format!("`{key}` is ignored here: it belongs to {owner}"), "remove it");
            }
        }
        match subject.name() {
            "action" => self.action(step, subject),
            "call" => self.call(step, subject),
            "collect" => self.collect(step, subject).map(StepKind::Collect),
            "link" => {
                let known = |id: &String| {
                    check_name("flow", id, subject, &self.defined.flows, "link to a flow by its id")
                };
                subject.string().filter(known).map(StepKind::Link)
            }
            "set_slots" => Some(self.set_slots(subject)),
            _ => Some(StepKind::Noop),
        }
    }

    fn action(&mut self, step: Yaml<'a>, subject: Yaml<'a>) -> Option<StepKind> {
        let name = subject.text()?;
        if name.contains("{{") || name.contains("{%") {
            return Some(StepKind::Action(ActionName::Computed(template(subject)?)));
        }
        if self.agents.contains_key(name) {
            return Some(self.agent_call(step, name));
        }
        let defined = self.defined;
        if defined.responses.contains_key(name)
            || defined.actions.contains_key(name)
            || DefaultAction::from_name(name).is_some()
        {
            return Some(StepKind::Action(ActionName::Fixed(name.to_owned())));
        }
        if defined.forms.contains_key(name) {
            let message = format!("`{name}` is a form, so the steps after it would run without its answers");
            subject.error(message, "replace it with a `collect` step for each of its required slots");
            return None;
        }
        if rasa::CLASSIC_ACTIONS.contains(&name) {
            subject.warn(
                format!("`{name}` belongs to rules, stories and forms, so this step is skipped"),
                "remove it, or replace it with steps",
            );
            return Some(StepKind::Noop);
        }
        let help = match name {
            _ if defined.flows.contains_key(name) => format!("it is a flow, so write `call: {name}`"),
            _ if name.starts_with("utter_") => "write it under `responses:`".to_owned(),
            _ => "list a custom action under `actions:`".to_owned(),
        };
        let known = defined
            .responses
            .keys()
            .chain(defined.actions.keys())
            .chain(self.agents.keys())
            .copied()
            .chain(DefaultAction::VARIANTS.iter().map(|action| action.name()));
        let what = if name.starts_with("utter_") { "response" } else { "action" };
        report_unknown(what, name, subject, known, &help);
        None
    }

    fn call(&mut self, step: Yaml<'a>, subject: Yaml<'a>) -> Option<StepKind> {
        let name = subject.text()?;
        if let Some(server) = step.get("mcp_server") {
            let mapping = step.get("mapping").map(|mapping| mapping.with_keys(&["input", "output"]));
            let list = |key| mapping.into_iter().flat_map(move |mapping| mapping.list(key));
            let inputs = list("input").filter_map(|input| self.slot_param(input)).collect();
            let outputs = list("output").filter_map(|output| self.output(output, &["result"])).collect();
            let server = self.server_name(server)?;
            return Some(StepKind::CallTool(ToolStep { server, tool: name.to_owned(), inputs, outputs }));
        }
        if self.agents.contains_key(name) {
            return Some(self.agent_call(step, name));
        }
        if self.defined.flows.contains_key(name) {
            return Some(StepKind::CallFlow(name.to_owned()));
        }
        let known = self.defined.flows.keys().chain(self.agents.keys()).copied();
        report_unknown(
            "flow or agent",
            name,
            subject,
            known,
            "define it, or add `mcp_server:` if it is a tool",
        );
        None
    }

    pub fn slot_param(&mut self, yaml: Yaml<'a>) -> Option<SlotParam> {
        let param = yaml.with_keys(&["param", "slot"]).require("param", "NAME").and_then(Yaml::string);
        Some(SlotParam { slot: self.slot_to_read(yaml.require("slot", "NAME")?)?, param: param? })
    }

    fn agent_call(&mut self, step: Yaml<'a>, agent: &str) -> StepKind {
        let written = step.get("exit_if");
        let is_remote =
            self.project.agents.get(agent).is_some_and(|agent| matches!(agent.protocol, Protocol::A2a(_)));
        if let Some(written) = written.filter(|_| is_remote) {
            written.key().error(
                "an A2A agent decides for itself when it is done",
                "remove `exit_if`, and branch on its outputs with `next`",
            );
        }
        let exit_if: Vec<_> =
            written.into_iter().flat_map(Yaml::one_or_more).filter_map(|when| self.condition(when)).collect();
        self.slots_set.extend(exit_if.iter().flat_map(|when| when.slots()).cloned());
        StepKind::CallAgent(AgentCall { agent: agent.to_owned(), exit_if })
    }

    fn collect(&mut self, step: Yaml<'a>, subject: Yaml<'a>) -> Option<Collect> {
        let rejections = self.rejections(step);
        let named = step.get("utter").map(|name| self.response_name(name));
        let slot = self.slot_to_set(subject)?;
        let utter = named.unwrap_or_else(|| Some(format!("utter_ask_{slot}")))?;
        let asker = format!("action_ask_{slot}");
        let response = self.defined.responses.get(utter.as_str());
        let has_action = self.defined.actions.contains_key(asker.as_str());
        let is_optional = self.project.slots.get(&slot).is_some_and(|slot| !slot.initial_value.is_null());
        if has_action && response.is_some_and(|response| !response.is_built_in()) {
            subject.error(format!("both `{utter}` and `{asker}` ask for `{slot}`"), "remove one of them");
        } else if !has_action
            && response.is_none()
            && !is_optional
            && !step.report.may_be_unread(&utter)
            && !step.report.may_be_unread(&asker)
            && self.slots_unasked.insert(slot.clone())
        {
            let help = format!("write the response `{utter}`, or list the custom action `{asker}`");
            subject.error(format!("nothing asks for `{slot}`"), help);
        }
        let needs_nlu = self.project.slots.get(&slot).is_some_and(|slot| {
            let mut kinds = slot.mappings.iter().map(|mapping| &mapping.kind);
            !slot.mappings.is_empty()
                && kinds
                    .all(|it| matches!(it, MappingKind::FromEntity { .. } | MappingKind::FromIntent { .. }))
        });
        if needs_nlu {
            subject.warn(
                format!("only a payload can answer this, since `{slot}` is mapped from trained NLU alone"),
                "add `- type: from_llm` to its mappings",
            );
        }
        Some(Collect {
            slot,
            description: step.string_at("description"),
            ask_before_filling: step.flag_at("ask_before_filling").unwrap_or(false),
            utter,
            rejections,
            force_slot_filling: step.flag_at("force_slot_filling").unwrap_or(false),
        })
    }

    fn set_slots(&mut self, list: Yaml<'a>) -> StepKind {
        let assignment = |written: Yaml<'a>| {
            let (slot, value) = (self.slot_to_set(written.key())?, written.json());
            let kind = self.project.slots.get(&slot).map(|slot| &slot.kind);
            if let Some(kind) = kind.filter(|kind| kind.convert(&value).is_none()) {
                let help =
                    "it is stored as it is; if it is a `{placeholder}`, note that values are not templates";
                written.warn(format!("this value does not fit the {} slot `{slot}`", kind.name()), help);
            } else if matches!(kind, Some(SlotKind::Bool)) && value.is_string() {
                written
                    .warn("this is stored as text, which always counts as true", "write `true` or `false`");
            }
            Some((slot, value))
        };
        StepKind::SetSlots(
            list.one_or_more().into_iter().flat_map(Yaml::entries).filter_map(assignment).collect(),
        )
    }

    /// See [`Step::slots`].
    pub fn slots_of(&mut self, step: &Step) -> BTreeSet<String> {
        let mut conditions: Vec<_> =
            step.jumps().flat_map(|next| &next.branches).map(|branch| &branch.when).collect();
        let (mut slots, mut responses) = (BTreeSet::new(), Vec::new());
        match &step.kind {
            StepKind::Action(ActionName::Fixed(name)) => responses.push(name.clone()),
            StepKind::Collect(collect) => {
                slots.insert(collect.slot.clone());
                conditions.extend(collect.rejections.iter().map(|rejection| &rejection.when));
                responses.extend(collect.rejections.iter().map(|rejection| rejection.utter.clone()));
                responses.push(collect.utter.clone());
            }
            StepKind::SetSlots(values) => slots.extend(values.iter().map(|(slot, _)| slot.clone())),
            StepKind::CallAgent(call) => {
                conditions.extend(&call.exit_if);
                if let Some(contract) =
                    self.project.agents.get(&call.agent).and_then(|agent| agent.contract.as_ref())
                {
                    slots.extend(
                        contract
                            .slots
                            .iter()
                            .chain(contract.outputs.iter().map(|output| &output.slot))
                            .cloned(),
                    );
                }
            }
            StepKind::CallTool(call) => {
                let server = self.project.mcp_servers.get(&call.server);
                let inputs =
                    call.inputs.iter().chain(server.into_iter().flat_map(|server| &server.slot_meta));
                slots.extend(
                    inputs
                        .map(|input| &input.slot)
                        .chain(call.outputs.iter().map(|output| &output.slot))
                        .cloned(),
                );
            }
            _ => {}
        }
        slots.extend(conditions.iter().flat_map(|condition| condition.slots()).cloned());
        slots.extend(responses.iter().flat_map(|response| self.slots_in_response(response)));
        slots
    }
}
