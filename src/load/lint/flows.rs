//! Checks what calls and links to what, and which slots a flow keeps.
//!
//! Every check here takes time in proportion to the size of the project.

use std::collections::{HashMap, HashSet};

use super::calls::{check_resending, check_undos};
use super::examples::check_examples;
use super::guards::check_guards;
use super::loops::{check_link_loops, check_loops, check_reachable};
use super::written::WrittenFlow;
use crate::load::graph;
use crate::load::yaml::Yaml;
use crate::project::{Flow, Pattern, Project, Step, StepKind, rasa};

const LINKABLE: [Pattern; 4] =
    [Pattern::HumanHandoff, Pattern::Search, Pattern::Chitchat, Pattern::CustomerSatisfaction];

/// `written` is in the order of the project's flows. `patterns` are those of its Rasa version.
pub fn flows(project: &Project, written: &[WrittenFlow<'_>], patterns: &[&str]) {
    let calls = graph::calls(project);
    for (from, to) in graph::search(&calls).back_edges {
        let (caller, called) = (&project.flows[from], &project.flows[to].id);
        let message = format!("calling `{called}` leads back to `{}`, so the calls never end", caller.id);
        let help = "to repeat steps, jump back with `next`; to hand over for good, use `link`";
        let index = caller.steps.iter().position(|step| step.called_flow() == Some(called));
        index.map_or(written[from].flow, |index| written[from].steps[index]).error(message, help);
    }
    let called: HashSet<usize> = calls.into_iter().flatten().collect();
    let mut descriptions = HashMap::new();
    for (index, flow) in project.flows.values().enumerate().filter(|(_, flow)| !flow.built_in) {
        let written = &written[index];
        for (step, at) in flow.steps.iter().zip(&written.steps) {
            if let StepKind::Link(id) = &step.kind {
                check_link(flow, id, *at, called.contains(&index), patterns);
            } else if let Some(id) = step.called_flow().filter(|id| patterns.contains(id)) {
                at.error(format!("`{id}` is a pattern, and cannot be called"), "write its steps here");
            } else if step.called_flow().is_some() && patterns.contains(&flow.id.as_str()) {
                at.error("a pattern cannot call a flow", "use `link`");
            }
        }
        check_persisted(project, flow, written.flow);
        if written.is_whole {
            check_reachable(flow, &written.steps);
            check_loops(project, flow, &written.steps);
        }
        let first = *descriptions.entry(flow.description.trim()).or_insert(&flow.id);
        if *first != flow.id && !flow.is_pattern() {
            let message = format!("`{first}` has the same description, so the two cannot be told apart");
            written.flow.at("description").warn(message, "say what is different about this one");
        }
    }
    check_link_loops(project, |flow| written[flow].steps.last().copied());
    check_examples(project, written);
    check_guards(project, written);
    check_undos(project, written);
    check_resending(project, written);
    let mut steps = written.iter().flat_map(|flow| &flow.steps);
    if let Some(first) = steps.find_map(|step| step.get_any(rasa::VOICE_STEP_KEYS)) {
        let message = "there are no voice channels, so `silence_timeout` and `dtmf` have no effect";
        first.key().warn(message, "remove them, or have your voice gateway send `/silence_timeout`");
    }
}

fn check_link(flow: &Flow, id: &str, at: Yaml<'_>, is_called: bool, patterns: &[&str]) {
    let linkable = LINKABLE.map(Pattern::id);
    if is_called {
        let message = format!("`{}` is called by another flow, so it cannot `link`", flow.id);
        at.error(message, "use `call`, or move the link to the caller");
    } else if flow.id == Pattern::InternalError.id() {
        at.error(format!("`{}` cannot `link`", flow.id), "write the steps here");
    } else if flow.id != Pattern::AfterSearch.id() && patterns.contains(&id) && !linkable.contains(&id) {
        let help = format!("the patterns that can are: {}", linkable.join(", "));
        at.error(format!("`{id}` cannot be linked to"), help);
    }
}

fn check_persisted(project: &Project, flow: &Flow, written: Yaml<'_>) {
    if flow.persisted_slots.is_empty() {
        return;
    }
    // What another flow or an agent fills is not followed, to keep this linear.
    let Some(filled) = flow.steps.iter().map(Step::fills).collect::<Option<Vec<_>>>() else { return };
    let filled: HashSet<&str> = filled.into_iter().flatten().map(String::as_str).collect();
    for at in written.list("persisted_slots") {
        let Some(slot) = at.node.scalar() else { continue };
        if project.slots.contains_key(slot) && !filled.contains(slot) {
            let help = "remove it: a flow resets only the slots of its `collect` and `set_slots` steps";
            at.error(
                format!("no step of `{}` fills `{slot}`, so there is nothing to persist", flow.id),
                help,
            );
        }
    }
}
