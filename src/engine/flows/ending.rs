//! Puts frames on the stack and takes them off, with all that the end of a flow entails.

use std::ops::Range;

use crate::conversation::{COLLECT_PATTERN, Command, Event, Frame, Origin, Phase};
use crate::engine::context::{Run, object};
use crate::project::{Flow, Object, StepKind};

/// Marks a pattern that a user flow linked to, whose end counts as the end of that flow.
const LINKED_FROM: &str = "linked_from";

impl<'a> Run<'a> {
    /// The frame's flow, unless it has been edited or removed since the frame started.
    pub fn current_flow(&self, frame: &Frame) -> Option<&'a Flow> {
        self.project.flows.get(&frame.flow).filter(|flow| flow.fingerprint == frame.version)
    }

    pub fn flow_name(&self, id: &str) -> String {
        let name = self.project.flows.get(id).map(|flow| flow.name_in(self.situation().language()));
        name.unwrap_or(id).to_owned()
    }

    pub fn new_frame(&self, flow: &Flow, origin: Origin) -> Frame {
        Frame {
            id: self.stack.iter().map(|frame| frame.id).max().unwrap_or(0) + 1,
            flow: flow.id.clone(),
            version: flow.fingerprint,
            origin,
            ..Frame::default()
        }
    }

    /// `None` for a pattern that this Rasa version does not have.
    pub fn pattern_frame(&self, id: &str, context: Object) -> Option<Frame> {
        Some(Frame { context, ..self.new_frame(self.project.flows.get(id)?, Origin::Pattern) })
    }

    pub fn push_pattern(&mut self, id: &str, context: Object) {
        let frame = self.pattern_frame(id, context);
        self.stack.extend(frame);
    }

    /// A flow's frame, those of the flows it has called, and the question that the last is asking.
    pub fn chain(&self, root: usize) -> Range<usize> {
        let calls = self.stack[root + 1..].iter().take_while(|frame| frame.origin == Origin::Call).count();
        let asks = self.stack.get(root + 1 + calls).is_some_and(|frame| frame.flow == COLLECT_PATTERN);
        root..root + 1 + calls + usize::from(asks)
    }

    /// The flow or pattern whose chain the top frame belongs to.
    pub fn top_owner(&self) -> Option<usize> {
        self.stack.iter().rposition(|frame| frame.origin != Origin::Call && frame.flow != COLLECT_PATTERN)
    }

    /// Removes frames at once, with no resets and no patterns, and stops whatever they had running.
    pub fn drop_frames(&mut self, range: Range<usize>, reason: &str) {
        for mut frame in self.stack.drain(range).collect::<Vec<_>>() {
            self.abandon_all(&mut frame, reason);
        }
    }

    /// Has the chosen frames end when they next come to the top.
    pub fn cancel_frames(&mut self, chosen: impl Fn(usize, &Frame) -> bool, reason: &str) {
        for index in 0..self.stack.len() {
            if chosen(index, &self.stack[index]) {
                let mut frame = std::mem::take(&mut self.stack[index]);
                self.abandon_all(&mut frame, reason);
                self.stack[index] = Frame { phase: Phase::Cancelled, ..frame };
            }
        }
    }

    fn abandon_all(&mut self, frame: &mut Frame, reason: &str) {
        if let Some(work) = frame.work() {
            self.abandon(work, &frame.flow, reason);
        }
        if let Some(parked) = frame.parked.take() {
            self.abandon(&parked.1, &frame.flow, reason);
        }
    }

    /// Ends the top flow, and stacks up whatever pattern follows it.
    pub fn end_flow(&mut self) {
        let Some(frame) = self.close_top() else { return };
        if frame.flow == "pattern_continue_interrupted" {
            self.note_resumption();
        } else if frame.is_root() || frame.context.contains_key(LINKED_FROM) {
            let wants_closing = self.project.flows.get(&frame.flow).is_some_and(|it| it.run_pattern_completed)
                    && !self.is_asking("pattern_completed")
                    // Its "anything else?" would keep a caller's task open.
                    && self.conversation().task.is_none();
            match self.stack.iter().rfind(|below| below.is_root()) {
                Some(below) if below.interrupted && !below.is_over() => {
                    self.push_pattern("pattern_continue_interrupted", self.resume_context());
                }
                None if frame.is_root() && wants_closing => {
                    let context = object([("previous_flow_name", self.flow_name(&frame.flow).into())]);
                    self.push_pattern("pattern_completed", context);
                }
                _ => {}
            }
        }
    }

    fn is_asking(&self, pattern: &str) -> bool {
        self.stack.iter().any(|frame| frame.flow == pattern && !frame.is_over())
    }

    /// Ends the top flow and starts another in its place.
    pub fn link_to(&mut self, target: &Flow) {
        let Some(ended) = self.close_top() else { return };
        if target.is_pattern() {
            let mut context = ended.context.clone();
            if ended.is_root() {
                context.insert(LINKED_FROM.into(), ended.flow.into());
            }
            self.push_pattern(&target.id, context);
        } else {
            self.interrupt_active_flow();
            self.stack.push(self.new_frame(target, Origin::Link));
        }
    }

    pub fn close_top(&mut self) -> Option<Frame> {
        let mut frame = self.stack.pop()?;
        self.abandon_all(&mut frame, "flow ended");
        let cancelled = frame.phase == Phase::Cancelled;
        if !cancelled {
            self.yield_results(&frame);
        }
        if let Some(flow) = self.project.flows.get(&frame.flow).filter(|_| frame.origin != Origin::Call) {
            self.reset_slots_of(flow, cancelled);
        }
        if !cancelled {
            self.record(Event::FlowCompleted(frame.place()));
        }
        Some(frame)
    }

    fn reset_slots_of(&mut self, flow: &'a Flow, cancelled: bool) {
        let flows = self.project.with_called(flow);
        let mut names: Vec<&String> = Vec::new();
        for step in flows.iter().flat_map(|flow| &flow.steps) {
            match &step.kind {
                StepKind::Collect(collect) => names.push(&collect.slot),
                StepKind::SetSlots(values) => names.extend(values.iter().map(|(name, _)| name)),
                _ => {}
            }
        }
        let mut resets = Vec::new();
        for name in names {
            let kept = flows.iter().any(|flow| flow.persisted_slots.contains(name))
                || (cancelled && self.was_just_given_to_another_flow(name));
            if !kept && resets.iter().all(|(reset, _)| reset != name) {
                let initial = self.project.slots.get(name).map(|slot| slot.initial_value.clone());
                resets.push((name.clone(), initial.unwrap_or_default()));
            }
        }
        self.set_slots(resets);
    }

    /// "Forget that, send it to Ann instead" must not lose Ann when the first flow is cleared away.
    fn was_just_given_to_another_flow(&self, slot: &str) -> bool {
        let mut commands = self.conversation().latest.iter().flat_map(|(_, understood)| &understood.commands);
        commands.any(|command| matches!(command, Command::SetSlot { name, .. } if name == slot))
            && self.situation().collects_on_stack().any(|step| step.slot == slot && !step.ask_before_filling)
    }
}
