//! Changing an earlier answer, and rewinding a flow along the steps that it has taken.

use serde_json::Value;

use crate::conversation::{Frame, Origin, Phase, StepPath};
use crate::engine::context::{Run, object};
use crate::project::{Collect, Object, StepKind};

const CORRECTION_PATTERN: &str = "pattern_correction";

/// Tells an agent's step that it runs again at the user's wish.
pub const RESTARTED_AGENT: &str = "restarted_agent";

impl Run<'_> {
    /// Stacks the correction pattern. Nothing changes until it runs `action_correct_flow_slot`.
    pub fn propose_correction(&mut self, corrections: Object) {
        if let Some(pending) = self.top_owner().filter(|owner| self.stack[*owner].flow == CORRECTION_PATTERN)
        {
            self.dismiss(pending);
        }
        let targets = self.rewind_targets(&corrections);
        if targets.iter().any(|(root, visit)| is_sealed_after(&self.stack[*root], *visit)) {
            return self.push_pattern("pattern_too_late", object([("corrected_slots", corrections.into())]));
        }
        let situation = self.situation();
        let always_asked =
            |slot: &String| situation.collects_on_stack().any(|it| it.slot == *slot && it.ask_before_filling);
        let target = targets.first().map(|(root, visit)| (&self.stack[*root], *visit));
        let step = target.and_then(|(root, visit)| situation.step_at(root, &root.trail[visit]));
        let context = object([
            ("is_reset_only", corrections.keys().all(always_asked).into()),
            ("reset_flow_id", target.map(|(root, _)| root.flow.clone()).into()),
            ("reset_step_id", step.map(|step| step.id.clone()).into()),
            ("new_slot_values", corrections.values().cloned().collect()),
            ("corrected_slots", corrections.into()),
        ]);
        self.push_pattern(CORRECTION_PATTERN, context);
    }

    /// `action_correct_flow_slot`.
    pub fn apply_correction(&mut self) {
        let pattern = self.stack.iter().rfind(|frame| frame.flow == CORRECTION_PATTERN);
        let Some(Value::Object(corrections)) =
            pattern.and_then(|it| it.context.get("corrected_slots")).cloned()
        else {
            return;
        };
        for (root, visit) in self.rewind_targets(&corrections) {
            if !is_sealed_after(&self.stack[root], visit) && !self.asks_earlier_than(root, visit) {
                self.rewind(root, visit);
            }
        }
        self.set_slots(corrections.clone().into_iter().collect());
        // Checked after the acknowledgement, so just beneath the pattern that gives it.
        for (slot, _) in corrections.iter().filter(|(_, value)| !value.is_null()) {
            if let Some(pattern) = self.stack.iter().rposition(|frame| frame.flow == CORRECTION_PATTERN) {
                self.insert_validation(slot, pattern);
            }
        }
    }

    pub fn restart_agent(&mut self, agent: &str) {
        let situation = self.situation();
        let Some(root) = situation.active_root().filter(|_| situation.completed_agents().contains(&agent))
        else {
            return;
        };
        let frame = &self.stack[root];
        let calls_it = |path: &StepPath| {
            let kind = situation.step_at(frame, path).map(|step| &step.kind);
            matches!(kind, Some(StepKind::CallAgent(call)) if call.agent == agent)
        };
        match frame.trail.iter().position(calls_it) {
            Some(visit) if is_sealed_after(frame, visit) => {
                self.push_pattern("pattern_too_late", Object::new())
            }
            Some(visit) => {
                self.rewind(root, visit);
                self.stack[root].context.insert(RESTARTED_AGENT.into(), agent.into());
            }
            None => {}
        }
    }

    /// For each open flow that has passed one of these slots, topmost first: its first such visit.
    fn rewind_targets(&self, slots: &Object) -> Vec<(usize, usize)> {
        let first_visit = |root: &Frame| {
            let collected =
                |path: &StepPath| self.collect_at(root, path).is_some_and(|it| slots.contains_key(&it.slot));
            root.trail.iter().position(collected).filter(|_| !root.is_over())
        };
        (self.stack.iter().enumerate().rev())
            .filter_map(|(index, root)| Some((index, first_visit(root)?)))
            .collect()
    }

    fn collect_at(&self, root: &Frame, path: &[usize]) -> Option<&Collect> {
        self.situation().step_at(root, path)?.collect()
    }

    /// Whether the flow has looped back to before that visit, so that it will come to it anyway.
    fn asks_earlier_than(&self, root: usize, visit: usize) -> bool {
        self.stack[root].trail[..visit].contains(&self.path_of(root))
    }

    /// Where the flow at `root` stands now.
    fn path_of(&self, root: usize) -> StepPath {
        let frames = self.stack[self.chain(root)].iter().filter(|frame| frame.origin != Origin::Pattern);
        frames.filter_map(|frame| self.current_flow(frame)?.step_index(frame.step.as_deref()?)).collect()
    }

    /// Goes back to a visit, into a called flow if need be. An agent that waits keeps its place.
    fn rewind(&mut self, root: usize, visit: usize) {
        let (here, chain) = (self.path_of(root), self.chain(root));
        let waiting = self.stack[chain]
            .iter_mut()
            .find(|frame| frame.work().is_some_and(|it| it.job.agent().is_some()));
        if let Some(Phase::Busy(work)) = waiting.map(|frame| std::mem::take(&mut frame.phase))
            && let Some(earlier) = self.stack[root].parked.replace(Box::new((here, *work)))
        {
            self.abandon(&earlier.1, &self.stack[root].flow.clone(), "flow rewound");
        }
        let path = self.stack[root].trail[visit].clone();
        self.stack[root].trail.truncate(visit);
        self.go_to(root, &path);
    }

    /// Sends a flow back to its first step, with its answers kept and its agents stopped.
    pub fn start_over(&mut self, root: usize) {
        self.cancel_frames(|index, _| index == root, "a value that it used was discarded");
        self.stack[root].trail.clear();
        self.go_to(root, &[0]);
    }

    fn go_to(&mut self, root: usize, path: &[usize]) {
        let chain = self.chain(root);
        self.drop_frames(root + 1..chain.end, "flow rewound");
        if let Phase::Busy(work) = std::mem::take(&mut self.stack[root].phase) {
            self.abandon(&work, &self.stack[root].flow.clone(), "flow rewound");
        }
        for (depth, index) in path.iter().enumerate() {
            let at = root + depth;
            let Some(step) = self.current_flow(&self.stack[at]).and_then(|flow| flow.steps.get(*index))
            else {
                return;
            };
            self.stack[at].step = Some(step.id.clone());
            let called = match &step.kind {
                StepKind::CallFlow(id) if depth + 1 < path.len() => self.project.flows.get(id),
                _ => None,
            };
            match called {
                Some(flow) => self.stack.insert(at + 1, self.new_frame(flow, Origin::Call)),
                None => return self.stack[at].phase = Phase::Due,
            }
        }
    }
}

fn is_sealed_after(root: &Frame, visit: usize) -> bool {
    root.trail[visit..].iter().any(|path| root.sealed.contains(path))
}
