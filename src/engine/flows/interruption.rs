//! Starting a flow over another, and going back.

use crate::conversation::{Event, Frame, Origin, Phase};
use crate::engine::commands::plan::Plan;
use crate::engine::context::{Run, object};
use crate::engine::speech::either;
use crate::project::Object;
use crate::understanding::answer;

const RESUME_PATTERN: &str = "pattern_continue_interrupted";

/// Patterns whose question is moot once the user has asked for something new.
const BETWEEN_FLOWS: [&str; 4] =
    [RESUME_PATTERN, "pattern_completed", "pattern_customer_satisfaction", "pattern_clarification"];

impl Run<'_> {
    /// Stacks the flows so that the first runs first. Frame ids start above `ids_taken`.
    pub fn start_flows(&mut self, ids: &[String], ids_taken: u32) {
        let flows: Vec<_> = ids.iter().filter_map(|id| self.project.flows.get(id)).collect();
        let interrupts = flows.iter().any(|flow| !flow.is_pattern()) && self.interrupt_active_flow();
        for flow in flows.into_iter().rev() {
            let buried = self.stack.iter().position(|frame| frame.flow == flow.id && frame.is_root());
            if let Some(root) = buried {
                self.bring_to_top(root);
                continue;
            }
            let origin = match (flow.is_pattern(), interrupts) {
                (true, _) => Origin::Pattern,
                (false, true) => Origin::Interrupt,
                (false, false) => Origin::Regular,
            };
            let frame = self.new_frame(flow, origin);
            self.stack.push(Frame { id: frame.id.max(ids_taken + 1), ..frame });
        }
    }

    /// Marks the active flow as interrupted, and says whether there is one.
    pub fn interrupt_active_flow(&mut self) -> bool {
        let Some(root) = self.situation().active_root() else { return false };
        let frame = &mut self.stack[root];
        if frame.step.is_some() && !frame.interrupted {
            frame.interrupted = true;
            let place = frame.place();
            self.record(Event::FlowInterrupted(place));
        }
        true
    }

    pub fn note_resumption(&mut self) {
        if let Some(root) = self.stack.iter_mut().rfind(|frame| frame.is_root())
            && !root.is_over()
            && std::mem::take(&mut root.interrupted)
        {
            let place = root.place();
            self.record(Event::FlowResumed(place));
        }
    }

    /// Moves a flow, with the patterns that belong to it, above all the others.
    fn bring_to_top(&mut self, root: usize) {
        let length = 1 + self.stack[root + 1..].iter().take_while(|frame| !frame.is_root()).count();
        self.stack[root..].rotate_left(length);
        self.note_resumption();
    }

    pub fn dismiss_stale_questions(&mut self, plan: &Plan) {
        let situation = self.situation();
        let own_slots = situation.active_flow().into_iter().flat_map(|flow| self.project.collects(flow));
        let answers_the_flow = own_slots.into_iter().any(|step| {
            plan.corrections.contains_key(&step.slot) || plan.sets.iter().any(|(name, _)| *name == step.slot)
        });
        // A flow that is active, though its resume question is open, was dropped from `starts`.
        let latest = self.conversation().latest.iter().flat_map(|(_, understood)| &understood.commands);
        let names_a_flow =
            latest.into_iter().any(|it| matches!(it, crate::conversation::Command::StartFlow(_)));
        while let Some(owner) = self.top_owner() {
            let pattern = self.stack[owner].flow.as_str();
            let resumes = pattern == RESUME_PATTERN && (answers_the_flow || names_a_flow);
            if !(resumes || (BETWEEN_FLOWS.contains(&pattern) && !plan.starts.is_empty())) {
                break;
            }
            self.dismiss(owner);
            if resumes && plan.starts.is_empty() {
                self.note_resumption();
            }
        }
    }

    /// Takes a pattern and all above it off the stack, as if it had never asked.
    pub fn dismiss(&mut self, pattern: usize) {
        self.drop_frames(pattern + 1..self.stack.len(), "question dismissed");
        self.stack[pattern].phase = Phase::Cancelled;
        self.close_top();
    }

    /// The open user flows, latest first.
    fn waiting_roots(&self) -> Vec<usize> {
        let waits = |frame: &Frame| frame.is_root() && !frame.is_over();
        (0..self.stack.len()).rev().filter(|index| waits(&self.stack[*index])).collect()
    }

    pub fn resume_context(&self) -> Object {
        let ids: Vec<_> =
            self.waiting_roots().into_iter().map(|root| self.stack[root].flow.clone()).collect();
        let names: Vec<_> = ids.iter().map(|id| self.flow_name(id)).collect();
        object([
            ("previous_flow_name", names.first().cloned().into()),
            ("multiple_flows_interrupted", (ids.len() > 1).into()),
            ("interrupted_flow_options", either(&names).into()),
            ("interrupted_flow_names", names.into()),
            ("interrupted_flow_ids", ids.into()),
        ])
    }

    /// `action_continue_interrupted_flow`: the flow that the user named, or else the latest.
    pub fn continue_interrupted_flow(&mut self) {
        let roots = self.waiting_roots();
        let chosen = self.slot("interrupted_flow_to_continue").as_str().and_then(|wanted| {
            let names: Vec<_> = roots.iter().map(|root| self.flow_name(&self.stack[*root].flow)).collect();
            let by_id = roots.iter().position(|root| self.stack[*root].flow == wanted);
            by_id.or_else(|| answer::choice(wanted, &names.iter().map(String::as_str).collect::<Vec<_>>()))
        });
        if let Some(root) = chosen.map(|index| roots[index]).filter(|root| root + 1 < self.stack.len())
            && let Some(pattern) = self.stack.pop()
        {
            self.bring_to_top(root);
            self.stack.push(pattern);
        }
        self.note_resumption();
    }

    /// `action_cancel_interrupted_flows`: each goes through the cancel pattern, once this one ends.
    pub fn cancel_interrupted_flows(&mut self) {
        let Some(asker) = self.stack.len().checked_sub(1) else { return };
        let roots = self.waiting_roots();
        let Some(lowest) = roots.last().copied().filter(|lowest| *lowest < asker) else { return };
        let mut names = Vec::new();
        for root in roots {
            names.push(self.flow_name(&self.stack[root].flow));
            self.record(Event::FlowCancelled(self.stack[root].place()));
        }
        let frames = self.stack[lowest..asker].iter().map(|frame| frame.id).collect();
        let context = object([("canceled_name", names.join(" and ").into()), ("canceled_frames", frames)]);
        if let Some(frame) = self.pattern_frame("pattern_cancel_flow", context) {
            self.stack.insert(asker, frame);
        }
    }
}
