//! A whole project.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::{IndexMap, IndexSet};

use super::{
    Agent, Collect, Flow, Input, McpServer, Object, Response, Settings, Slot, SlotValues, Step, StepKind,
    Target, ToolPolicy, language,
};
use crate::values::Locale;

#[derive(Debug, Default)]
pub struct Project {
    /// The project's flows, then the built-in patterns that it does not replace.
    pub flows: IndexMap<String, Flow>,
    pub slots: IndexMap<String, Slot>,
    pub responses: IndexMap<String, Response>,
    /// Custom actions. One that has a default action's name replaces it.
    pub actions: IndexMap<String, CustomAction>,
    pub agents: IndexMap<String, Agent>,
    pub mcp_servers: IndexMap<String, McpServer>,
    /// Those listed, those built in, and those that trigger a flow.
    pub intents: IndexSet<String>,
    pub settings: Settings,
    /// The merged domain in Rasa's shape, which action servers are sent.
    pub domain: Object,
    pub version: Version,
}

/// The source of all that decides how a project's flows run. It holds no address, model or secret.
#[derive(Debug, Default)]
pub struct Version {
    /// A digest of the files.
    pub id: String,
    /// Each file's text, by its path.
    pub files: BTreeMap<String, String>,
}

#[derive(Debug)]
pub struct CustomAction {
    /// Safe to send twice.
    pub repeatable: bool,
    pub send_domain: bool,
}

impl Project {
    /// The codes of the languages that its users may speak, its own first.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        [self.settings.language.as_deref().unwrap_or("en")]
            .into_iter()
            .chain(self.settings.additional_languages.iter().map(String::as_str))
    }

    /// The language that it is written in.
    pub fn own_language(&self) -> Locale {
        self.languages().next().and_then(language::locale).unwrap_or_default()
    }

    pub fn is_only_in_english(&self) -> bool {
        self.languages().all(language::is_english)
    }

    /// The flows that are not patterns, whatever their guards say.
    pub fn user_flows(&self) -> impl Iterator<Item = &Flow> {
        self.flows.values().filter(|flow| !flow.is_pattern())
    }

    pub fn has_sensitive_slots(&self) -> bool {
        self.slots.values().any(|slot| slot.sensitive)
    }

    pub fn sensitive_slot(&self, name: &str) -> Option<&Slot> {
        self.slots.get(name).filter(|slot| slot.sensitive)
    }

    pub fn tool_policy(&self, server: &str, tool: &str) -> Option<&ToolPolicy> {
        self.mcp_servers.get(server)?.tools.get(tool)
    }

    /// Whether running the step again does no harm: it calls nothing itself, is repeatable, or is undone first.
    pub fn may_resend(&self, step: &Step) -> bool {
        let is_harmless = match &step.kind {
            StepKind::Action(_) => {
                step.action().and_then(|it| self.actions.get(it)).is_none_or(|it| it.repeatable)
            }
            StepKind::CallTool(call) => {
                self.tool_policy(&call.server, &call.tool).is_some_and(|it| it.repeatable)
            }
            StepKind::CallAgent(_) => false,
            StepKind::Collect(_)
            | StepKind::SetSlots(_)
            | StepKind::CallFlow(_)
            | StepKind::Link(_)
            | StepKind::Noop => true,
        };
        is_harmless || step.repeatable || step.undo.is_some()
    }

    /// Whether the flow may do something that is not harmless before it has asked the user anything.
    pub fn acts_before_asking(&self, flow: &Flow, slots: SlotValues<'_>) -> bool {
        let (mut unvisited, mut seen) = (vec![(flow, 0)], BTreeSet::new());
        while let Some((flow, index)) = unvisited.pop() {
            let Some(step) = flow.steps.get(index).filter(|_| seen.insert((&flow.id, index))) else {
                continue;
            };
            // A question is passed over if its slot is filled, as the request itself may fill an input.
            let is_open =
                |slot: &String| slots.get(slot).is_null() && flow.inputs.iter().all(|it| it.slot != *slot);
            if step.collect().is_some_and(|it| it.ask_before_filling || is_open(&it.slot)) {
                continue;
            }
            if step.irreversible || step.undo.is_some() || !self.may_resend(step) {
                return true;
            }
            if let StepKind::CallFlow(id) | StepKind::Link(id) = &step.kind {
                unvisited.extend(self.flows.get(id).map(|other| (other, 0)));
            }
            let next = step
                .targets()
                .filter_map(|it| if let Target::Step(next) = it { Some((flow, next)) } else { None });
            unvisited.extend(next);
        }
        false
    }

    /// The inputs of `flow` and of the flows that it calls, each once.
    pub fn inputs<'p>(&'p self, flow: &'p Flow) -> impl Iterator<Item = (&'p Input, &'p Slot)> {
        let mut seen = BTreeSet::new();
        let inputs = self.with_called(flow).into_iter().flat_map(|flow| &flow.inputs);
        inputs.filter(move |it| seen.insert(&it.slot)).filter_map(|it| Some((it, self.slots.get(&it.slot)?)))
    }

    pub fn has_input(&self, flow: &Flow, slot: &str) -> bool {
        self.inputs(flow).any(|(input, _)| input.slot == slot)
    }

    /// `flow` and every flow that it calls, directly or not, each once.
    pub fn with_called<'p>(&'p self, flow: &'p Flow) -> Vec<&'p Flow> {
        let mut found = vec![flow];
        let mut next = 0;
        while let Some(caller) = found.get(next) {
            for called in caller.steps.iter().filter_map(|step| self.flows.get(step.called_flow()?)) {
                if !found.iter().any(|known| known.id == called.id) {
                    found.push(called);
                }
            }
            next += 1;
        }
        found
    }

    /// The collect steps of `flow` and of the flows that it calls.
    pub fn collects<'p>(&'p self, flow: &'p Flow) -> impl Iterator<Item = &'p Collect> {
        self.with_called(flow).into_iter().flat_map(Flow::collects)
    }
}
