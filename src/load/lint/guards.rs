//! Finds the ways round a safeguard: into a guarded flow, or to a tool whose settings have another name.

use std::collections::{HashMap, HashSet};

use super::written::WrittenFlow;
use crate::load::graph;
use crate::load::yaml::{ByName, Yaml};
use crate::project::{Condition, Flow, Guard, Project, Step, StepKind};

/// A guard stops only the user. A `link` or a `call` gets past it, unless its own flow has looked first.
pub fn check_guards(project: &Project, written: &[WrittenFlow<'_>]) {
    for (flow, written) in project.flows.values().zip(written).filter(|(_, written)| written.is_whole) {
        let mut reached = HashMap::new();
        for (index, step) in flow.steps.iter().enumerate() {
            let (StepKind::Link(id) | StepKind::CallFlow(id)) = &step.kind else { continue };
            let Some(Guard::When(guard)) = project.flows.get(id).map(|target| &target.guard) else {
                continue;
            };
            if reached.entry(guard.slots()).or_insert_with(|| unchecked_steps(flow, guard)).contains(&index) {
                let message = format!(
                    "this step runs `{id}` even when its guard, `{}`, is false",
                    guard.source().trim()
                );
                let help = "branch on that condition in an earlier step, or give this flow the same `if`";
                written.steps[index].warn(message, help);
            }
        }
    }
}

/// The steps that can be reached before anything has looked at the guard's slots.
fn unchecked_steps(flow: &Flow, guard: &Condition) -> HashSet<usize> {
    let looks = |condition: &Condition| condition.slots().iter().any(|slot| guard.slots().contains(slot));
    if matches!(&flow.guard, Guard::When(own) if looks(own)) {
        return HashSet::new();
    }
    let onward = |step: &Step| {
        let jumps = step.jumps().filter(|next| !next.branches.iter().any(|branch| looks(&branch.when)));
        jumps.flat_map(|next| next.targets()).collect()
    };
    graph::search_from(&graph::steps(flow, onward), [0]).finished.into_iter().collect()
}

/// Only the server knows its tools, but a name that nothing calls, and that is nearly one that a flow
/// does call, is most likely a slip.
pub fn check_tool_names(project: &Project, servers: &ByName<'_>) {
    let mut called = HashMap::<&str, HashSet<&str>>::new();
    for step in project.flows.values().flat_map(|flow| &flow.steps) {
        if let StepKind::CallTool(call) = &step.kind {
            called.entry(&call.server).or_default().insert(&call.tool);
        }
    }
    for (name, server) in servers {
        let Some(called) = called.get(name) else { continue };
        let mut unset =
            Vec::from_iter(called.iter().filter(|tool| project.tool_policy(name, tool).is_none()));
        unset.sort();
        for setting in server.map("tools").filter(|tool| !called.contains(tool.name())).map(Yaml::key) {
            let tool = setting.node.scalar().unwrap_or_default();
            if let Some(help) = setting.report.did_you_mean(tool, &unset) {
                setting.warn(
                    format!("no flow calls `{tool}`, and a tool with a name like it has no settings"),
                    help,
                );
            }
        }
    }
}
