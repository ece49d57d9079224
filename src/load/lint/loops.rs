//! Follows a flow's jumps, to find steps that are never reached and loops that never wait.

use std::collections::{BTreeMap, HashSet};

use serde_json::Value;

use crate::load::graph;
use crate::load::yaml::Yaml;
use crate::project::{Flow, Object, Project, Scope, SlotValues, Step, StepKind, Target};
use crate::values::Kind;

pub fn check_reachable(flow: &Flow, written: &[Yaml<'_>]) {
    let edges = graph::steps(flow, |step| step.targets().collect());
    let mut covered: HashSet<usize> = graph::search_from(&edges, [0]).finished.into_iter().collect();
    for (index, step) in written.iter().enumerate() {
        if !covered.contains(&index) {
            step.warn("this step can never be reached", "name its `id` in a `next`, or remove it");
        }
        // Only the first of a run of such steps is worth pointing at.
        covered.extend(&edges[index]);
    }
}

pub fn check_loops(project: &Project, flow: &Flow, written: &[Yaml<'_>]) {
    let changes_nothing = |step: &Step| {
        matches!(step.kind, StepKind::Noop)
            || step.action().is_some_and(|it| project.responses.contains_key(it))
    };
    let loops_through = |passes: &dyn Fn(&Step) -> bool| {
        let onward = |step: &Step| if passes(step) { possible_targets(project, step) } else { Vec::new() };
        graph::search(&graph::steps(flow, onward)).back_edges
    };
    for (from, _) in [loops_through(&changes_nothing), loops_through(&passes_straight_on)].concat() {
        let help = "put a `collect` step in the loop, or a step that changes what its branches test";
        written[from].warn("this step closes a loop that never waits for the user", help);
    }
    let is_skipped_when_filled = |step: &Step| {
        let is_validated = |slot: &str| project.actions.contains_key(&format!("validate_{slot}"));
        step.collect().is_some_and(|collect| !collect.ask_before_filling && !is_validated(&collect.slot))
    };
    for (from, to) in loops_through(&|step| changes_nothing(step) || is_skipped_when_filled(step)) {
        if let Some(slot) = flow.steps[to].collect().map(|collect| &collect.slot) {
            let message = format!("this loop never waits for the user, because `{slot}` is still filled");
            let help = "clear it with `set_slots` first, or give its step `ask_before_filling: true`";
            written[from].warn(message, help);
        }
    }
}

/// Finds flows that do nothing but act and link to one another.
pub fn check_link_loops<'a>(project: &Project, last_step_of: impl Fn(usize) -> Option<Yaml<'a>>) {
    let links = |flow: &Flow| match flow.steps.split_last() {
        Some((Step { kind: StepKind::Link(id), .. }, rest)) if rest.iter().all(passes_straight_on) => {
            Vec::from_iter(project.flows.get_index_of(id))
        }
        _ => Vec::new(),
    };
    for (from, to) in graph::search(&project.flows.values().map(links).collect::<Vec<_>>()).back_edges {
        let message = format!("`{}` links back here without ever waiting for the user", project.flows[to].id);
        if let Some(link) = last_step_of(from) {
            link.warn(message, "add a `collect` step, or end one of the flows");
        }
    }
}

/// Leaves out an `else` that follows a branch for every value that the step can collect.
fn possible_targets(project: &Project, step: &Step) -> Vec<Target> {
    let mut possible: Vec<_> = step.next.targets().collect();
    let Some(slot) = step.collect().and_then(|collect| project.slots.get(&collect.slot)) else {
        return possible;
    };
    let has_branch = |value: &Value| {
        let set = BTreeMap::from([(slot.name.clone(), value.clone())]);
        let scope =
            Scope { slots: SlotValues { declared: &project.slots, set: &set }, context: &Object::new() };
        let mut about_it =
            step.next.branches.iter().filter(|branch| branch.when.slots() == [slot.name.as_str()]);
        about_it.any(|branch| branch.when.holds(scope))
    };
    let is_exhaustive = match &slot.kind {
        Kind::Bool => has_branch(&true.into()) && has_branch(&false.into()),
        Kind::Categorical(values) => values.iter().all(has_branch),
        _ => false,
    };
    possible.pop_if(|_| is_exhaustive && !step.collect().is_some_and(|it| it.optional));
    possible
}

/// Whether the step never waits, and always leads to the same next step.
fn passes_straight_on(step: &Step) -> bool {
    let has_one_way_on = step.next.branches.is_empty() && step.on_error.is_none();
    !step.may_wait_for_user() && has_one_way_on && step.next.otherwise != Target::End
}
