//! Reasons about resolved flows: what calls what, and which slots are filled.
//!
//! Every check here takes time in proportion to the size of the project.

use std::collections::{HashMap, HashSet};

use super::loops::{check_link_loops, check_loops, check_reachable};
use crate::load::graph;
use crate::load::resolve::fingerprint::fingerprint;
use crate::load::resolve::flows::Written;
use crate::load::resolve::lookup::Resolver;
use crate::load::yaml::reader::Yaml;
use crate::project::{Flow, MappingKind, Step, StepKind};

const LINKABLE_PATTERNS: &[&str] =
    &["pattern_human_handoff", "pattern_search", "pattern_chitchat", "pattern_customer_satisfaction"];

impl Resolver<'_> {
    /// Also takes each flow's fingerprint, which needs the order of calls.
    pub fn reason(&mut self, written: &[Written<'_>]) {
        let flows = &self.project.flows;
        let calls: Vec<Vec<usize>> = flows
            .values()
            .map(|flow| called(flow).filter_map(|id| flows.get_index_of(id)).collect())
            .collect();
        let search = graph::search(&calls);
        for (caller, callee) in search.back_edges {
            let callee = &flows[callee].id;
            let at = flows[caller]
                .steps
                .iter()
                .position(|step| matches!(&step.kind, StepKind::CallFlow(id) if id == callee));
            let message =
                format!("calling `{callee}` leads back to `{}`, so the calls never end", flows[caller].id);
            let step = at.map_or(written[caller].flow, |index| written[caller].steps[index]);
            step.error(message, "to repeat steps, jump back with `next`; to hand over for good, use `link`");
        }
        let is_called: HashSet<usize> = calls.iter().flatten().copied().collect();
        let mut descriptions = HashMap::new();
        for (index, (flow, written)) in
            flows.values().zip(written).enumerate().filter(|(_, (flow, _))| !flow.built_in)
        {
            self.check_links_and_calls(flow, written, is_called.contains(&index));
            self.check_persisted(flow, written.flow);
            if written.is_whole {
                check_reachable(flow, written);
                check_loops(&self.project, flow, written);
            }
            let first = *descriptions.entry(flow.description.trim()).or_insert(&flow.id);
            if let Some(at) =
                written.flow.get("description").filter(|_| *first != flow.id && !flow.is_pattern())
            {
                at.warn(
                    format!("`{first}` has the same description, so the two cannot be told apart"),
                    "say what is different about this one",
                );
            }
        }
        check_link_loops(&self.project, written);
        Self::check_voice(written);
        self.check_never_set();
        for index in search.finished {
            self.project.flows[index].fingerprint = fingerprint(&self.project, &self.project.flows[index]);
        }
    }

    fn check_links_and_calls(&self, flow: &Flow, written: &Written<'_>, is_called: bool) {
        let is_system = |id: &str| self.defined.patterns.contains(&id);
        for (step, at) in flow.steps.iter().zip(&written.steps) {
            match &step.kind {
                StepKind::Link(_) if is_called => {
                    at.error(
                        format!("`{}` is called by another flow, so it cannot `link`", flow.id),
                        "use `call`, or move the link to the caller",
                    );
                }
                StepKind::Link(_) if flow.id == "pattern_internal_error" => {
                    at.error("`pattern_internal_error` cannot `link`", "write the steps here");
                }
                StepKind::Link(_) if flow.id == "pattern_after_search" => {}
                StepKind::Link(id) if is_system(id) && !LINKABLE_PATTERNS.contains(&id.as_str()) => {
                    at.error(
                        format!("`{id}` cannot be linked to"),
                        format!("the patterns that can are: {}", LINKABLE_PATTERNS.join(", ")),
                    );
                }
                StepKind::CallFlow(id) if is_system(id) => {
                    at.error(format!("`{id}` is a pattern, and cannot be called"), "write its steps here")
                }
                StepKind::CallFlow(_) if is_system(&flow.id) => {
                    at.error("a pattern cannot call a flow", "use `link`")
                }
                _ => {}
            }
        }
    }

    fn check_persisted(&self, flow: &Flow, written: Yaml<'_>) {
        // What another flow or an agent fills is not followed, to keep this linear.
        if flow.persisted_slots.is_empty()
            || flow
                .steps
                .iter()
                .any(|step| matches!(step.kind, StepKind::CallFlow(_) | StepKind::CallAgent(_)))
        {
            return;
        }
        let filled: HashSet<&str> = flow.steps.iter().flat_map(filled_by).collect();
        for at in written.list("persisted_slots") {
            if let Some(slot) = at
                .node
                .scalar()
                .filter(|slot| self.project.slots.contains_key(*slot) && !filled.contains(slot))
            {
                let help = "remove it: a flow resets only the slots of its `collect` and `set_slots` steps";
                at.error(
                    format!("no step of `{}` fills `{slot}`, so there is nothing to persist", flow.id),
                    help,
                );
            }
        }
    }

    fn check_voice(written: &[Written<'_>]) {
        let mut steps = written.iter().flat_map(|flow| &flow.steps);
        if let Some(first) = steps.find_map(|step| step.get_any(&["silence_timeout", "dtmf"])) {
            let message = "there are no voice channels, so `silence_timeout` and `dtmf` have no effect";
            first.key().warn(message, "remove them, or have your voice gateway send `/silence_timeout`");
        }
    }

    fn check_never_set(&self) {
        // A custom action may set any slot.
        if !self.project.actions.is_empty() {
            return;
        }
        for (name, place) in self.slots_read.iter().filter(|(name, _)| !self.slots_set.contains(*name)) {
            let Some(slot) = self.project.slots.get(name) else { continue };
            let from_payload = slot.mappings.iter().any(|mapping| {
                !matches!(mapping.kind, MappingKind::FromLlm | MappingKind::Controlled { .. })
            });
            if !slot.built_in
                && slot.initial_value.is_null()
                && !from_payload
                && !self.files.report.may_be_unread(name)
            {
                let help = "fill it with `collect`, `set_slots`, an output or an `initial_value`, unless a caller sets it";
                self.files.report.warn(
                    *place,
                    format!("the slot `{name}` is read, but nothing sets it"),
                    help,
                );
            }
        }
    }
}

fn called(flow: &Flow) -> impl Iterator<Item = &String> {
    flow.steps.iter().filter_map(|step| if let StepKind::CallFlow(id) = &step.kind { Some(id) } else { None })
}

fn filled_by(step: &Step) -> Vec<&str> {
    match &step.kind {
        StepKind::Collect(collect) => vec![&collect.slot],
        StepKind::SetSlots(values) => values.iter().map(|(slot, _)| slot.as_str()).collect(),
        StepKind::CallTool(call) => call.outputs.iter().map(|output| output.slot.as_str()).collect(),
        _ => Vec::new(),
    }
}
