//! Keeps an A2A caller's task in step with the flows that carry it out.

use crate::conversation::{Event, ForTask, Frame, TaskStage};
use crate::engine::context::Run;
use crate::engine::jobs::contract::outputs;
use crate::project::{ActionName, Object, Step, StepKind};

impl<'a> Run<'a> {
    /// Puts the task that the turn's message is for to work.
    pub fn take_up_task(&mut self) {
        let conversation = self.conversation();
        let Some(ForTask::OpenOrNew(named) | ForTask::Only(named)) =
            conversation.pending_message().and_then(|message| message.task.as_ref())
        else {
            return;
        };
        let task = conversation.task.as_ref().map_or(named, |open| &open.id).clone();
        self.record(Event::TaskChanged { task, stage: TaskStage::Working, asks: None });
    }

    /// Says where the open task stands at the end of a turn.
    pub fn settle_task(&mut self) {
        let Some(open) = &self.conversation().task else { return };
        let stage = if self.stack.iter().all(Frame::is_over) { open.outlook } else { TaskStage::Waiting };
        let asks = self.situation().open_question().map(|question| question.slot.name.clone());
        self.record(Event::TaskChanged { task: open.id.clone(), stage, asks });
    }

    /// Ends every flow without a word. No pattern runs, because a pattern could refuse or ask first.
    pub fn cancel_task(&mut self, task: String) {
        let open = self.stack.iter().filter(|frame| frame.is_root() && !frame.is_over());
        for place in open.map(Frame::place).collect::<Vec<_>>() {
            self.record(Event::FlowCancelled(place));
        }
        self.cancel_frames(|_, _| true, "the caller cancelled its task");
        while self.close_top().is_some() {}
        self.record(Event::TaskChanged { task, stage: TaskStage::Cancelled, asks: None });
    }

    /// Notes what a flow has achieved for the open task, before its slots are reset.
    pub fn yield_results(&mut self, finished: &Frame) {
        if self.conversation().task.is_none() {
            return;
        }
        let steps = finished.trail.iter().filter_map(|path| self.situation().step_at(finished, path));
        let results: Object = (steps.flat_map(|step| self.results_of(step)))
            .filter(|name| {
                self.project.slots.get(*name).is_some_and(|slot| !slot.sensitive && !slot.built_in)
            })
            .map(|name| (name.clone(), self.slot(name).clone()))
            .filter(|(_, value)| !value.is_null())
            .collect();
        if !results.is_empty() {
            self.record(Event::TaskYielded(results));
        }
    }

    /// The slots that a step fills or shows. What it only passes on or branches on is the project's own.
    fn results_of(&self, step: &'a Step) -> Vec<&'a String> {
        match &step.kind {
            StepKind::Collect(collect) => vec![&collect.slot],
            StepKind::SetSlots(values) => values.iter().map(|(name, _)| name).collect(),
            StepKind::CallTool(call) => call.outputs.iter().map(|output| &output.slot).collect(),
            StepKind::CallAgent(call) => (self.project.agents.get(&call.agent).into_iter())
                .flat_map(outputs)
                .map(|output| &output.slot)
                .chain(call.exit_if.iter().flat_map(|when| when.slots()))
                .collect(),
            StepKind::Action(ActionName::Fixed(_)) => {
                let branches = || step.jumps().flat_map(|next| &next.branches);
                let steers = |name: &String| branches().any(|branch| branch.when.slots().contains(name));
                step.slots.iter().filter(|name| !steers(name)).collect()
            }
            _ => Vec::new(),
        }
    }
}
