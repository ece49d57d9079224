//! Which flows' inputs a message can reach, and whether a new value for one is a correction.

use crate::conversation::{Frame, Situation};
use crate::engine::flows::correction::uses_input;

pub struct Inputs<'a> {
    pub situation: Situation<'a>,
    /// The flows that the message starts.
    pub starts: &'a [String],
    /// It cancels the active flow.
    pub cancels: bool,
}

impl Inputs<'_> {
    fn is_of(&self, flow: &str, slot: &str) -> bool {
        let project = self.situation.project;
        project.flows.get(flow).is_some_and(|flow| project.has_input(flow, slot))
    }

    pub fn has(&self, slot: &str) -> bool {
        self.is_new(slot) || self.open_flow_with(slot).is_some()
    }

    pub fn is_new(&self, slot: &str) -> bool {
        self.starts.iter().any(|flow| self.is_of(flow, slot))
    }

    fn open_flow_with(&self, slot: &str) -> Option<&Frame> {
        let is_open = |frame: &&Frame| frame.is_root() && !frame.is_over() && !self.cancels;
        self.situation.stack.iter().rev().filter(is_open).find(|root| self.is_of(&root.flow, slot))
    }

    /// Whether an open flow has used the input. An agent that is there to find it out has not.
    pub fn was_relied_on(&self, slot: &str) -> bool {
        let (situation, project) = (self.situation, self.situation.project);
        let Some(root) = self.open_flow_with(slot).filter(|_| !self.is_new(slot)) else { return false };
        let agent = situation.waiting_job().and_then(|running| project.agents.get(running.job.agent()?));
        let mut outputs = agent.and_then(|it| it.contract.as_ref()).into_iter().flat_map(|it| &it.outputs);
        let is_sought = situation.slots().get(slot).is_null() && outputs.any(|it| it.slot == slot);
        !is_sought && root.visited_steps(project).any(|step| uses_input(project, &root.flow, step, slot))
    }
}
