//! A digest of a flow's shape. Conversations store it, so a change to this recipe would cancel every
//! flow that is under way when baton is upgraded.

use sha2::{Digest, Sha256};

use crate::load::graph;
use crate::project::{Flow, Project, StepKind, Target};

/// Gives each flow its fingerprint, after the flows that it calls.
pub fn stamp(project: &mut Project) {
    for index in graph::search(&graph::calls(project)).finished {
        project.flows[index].fingerprint = fingerprint(project, &project.flows[index]);
    }
}

fn fingerprint(project: &Project, flow: &Flow) -> u32 {
    let mut digest = Sha256::new();
    let mut add = |part: &str| {
        digest.update(part);
        digest.update([0]);
    };
    for step in &flow.steps {
        add(&step.id);
        match &step.kind {
            StepKind::Action(name) => add(&format!("action {}", name.source())),
            StepKind::Collect(collect) => add(&format!("collect {}", collect.slot)),
            StepKind::SetSlots(values) => {
                values.iter().for_each(|(slot, value)| add(&format!("set {slot} {value}")))
            }
            StepKind::CallFlow(id) => {
                add(&format!("call {id} {}", project.flows.get(id).map_or(0, |called| called.fingerprint)));
            }
            StepKind::CallAgent(call) => add(&format!("agent {}", call.agent)),
            StepKind::CallTool(call) => add(&format!("tool {} {}", call.server, call.tool)),
            StepKind::Link(id) => add(&format!("link {id}")),
            StepKind::Noop => add("noop"),
        }
        let jumps =
            [Some(&step.next), step.on_error.as_ref(), step.on_unknown.as_ref(), step.on_give_up.as_ref()];
        for (key, next) in ["next", "error", "unknown", "give up"].into_iter().zip(jumps) {
            let Some(next) = next else { continue };
            let branches = next.branches.iter().map(|branch| (branch.when.source(), branch.then));
            for (when, target) in branches.chain([("else", next.otherwise)]) {
                match target {
                    Target::Step(index) => add(&format!("{key} {when} {index}")),
                    Target::End => add(&format!("{key} {when} END")),
                }
            }
        }
    }
    let digest = digest.finalize();
    u32::from_be_bytes([digest[0], digest[1], digest[2], digest[3]])
}
