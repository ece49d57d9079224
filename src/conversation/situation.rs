//! Questions about where a conversation stands, which understanding and the engine both ask.

use std::sync::LazyLock;

use super::{Conversation, Frame, Origin, RunningJob};
use crate::project::{
    Collect, DefaultAction, Flow, Guard, Object, Pattern, Project, Scope, Slot, SlotValues, Step, StepKind,
    rasa,
};

static NO_CONTEXT: LazyLock<Object> = LazyLock::new(Object::new);

/// A conversation seen through its project.
#[derive(Debug, Clone, Copy)]
pub struct Situation<'a> {
    pub project: &'a Project,
    pub conversation: &'a Conversation,
    pub stack: &'a [Frame],
}

/// The slot that the user is being asked for.
#[derive(Debug, Clone, Copy)]
pub struct Question<'a> {
    pub slot: &'a Slot,
    /// `None` when the slot's own validation asks, ahead of its step.
    pub step: Option<&'a Collect>,
}

impl<'a> Situation<'a> {
    pub fn new(project: &'a Project, conversation: &'a Conversation) -> Self {
        Self { project, conversation, stack: &conversation.stack }
    }

    pub fn slots(self) -> SlotValues<'a> {
        SlotValues { declared: &self.project.slots, set: &self.conversation.slots }
    }

    /// The slots, with no frame's context.
    pub fn scope(self) -> Scope<'a> {
        Scope { slots: self.slots(), context: &NO_CONTEXT }
    }

    pub fn language(self) -> Option<&'a str> {
        self.slots().get("language").as_str()
    }

    /// How many flows may be offered at once.
    pub fn most_offered(self) -> usize {
        self.slots().get(rasa::CLARIFICATION_CAP).as_f64().map_or(usize::MAX, |most| most as usize)
    }

    pub fn flow_of(self, frame: &Frame) -> Option<&'a Flow> {
        self.project.flows.get(&frame.flow)
    }

    pub fn step_of(self, frame: &Frame) -> Option<&'a Step> {
        let flow = self.flow_of(frame)?;
        flow.steps.get(flow.step_index(frame.step.as_deref()?)?)
    }

    /// The index of the top user flow that was not called and is not ending.
    pub fn active_root(self) -> Option<usize> {
        self.stack.iter().rposition(|frame| frame.is_root() && !frame.is_over())
    }

    /// The user flow in hand. A called flow counts as part of its caller.
    pub fn active_flow(self) -> Option<&'a Flow> {
        self.flow_of(&self.stack[self.active_root()?])
    }

    pub fn guard_holds(self, flow: &Flow) -> bool {
        match &flow.guard {
            Guard::Open => true,
            Guard::Closed => false,
            Guard::When(condition) => condition.holds(self.scope()),
        }
    }

    /// The user flows whose guards hold.
    pub fn startable_flows(self) -> impl Iterator<Item = &'a Flow> {
        self.project.user_flows().filter(move |flow| self.guard_holds(flow))
    }

    pub fn open_question(self) -> Option<Question<'a>> {
        let (top, below) = self.stack.split_last()?;
        let (key, step) = if top.is(Pattern::CollectInformation) {
            ("collect", self.step_of(below.last()?).and_then(Step::collect))
        } else {
            top.is(Pattern::ValidateSlot).then_some(("validate", None))?
        };
        let slot = self.project.slots.get(top.context.get(key)?.as_str()?)?;
        Some(Question { slot, step })
    }

    /// Whether the payload answers a question about the slot whose flow has gone, as when its session has
    /// expired. Either the question was the last thing said, or the payload is a button.
    pub fn is_late_answer(self, slot: &str, payload: &str) -> bool {
        let was_sent = |response: &String| {
            self.conversation.replies.iter().any(|reply| reply.message.response.as_ref() == Some(response))
        };
        let offers =
            |response: &String| self.project.responses.get(response).is_some_and(|it| it.has_button(payload));
        let mut collects = self.project.flows.values().flat_map(|flow| &flow.steps).filter_map(Step::collect);
        let is_open = || {
            self.collects_on_stack().any(|step| step.slot == slot)
                || self.open_question().is_some_and(|it| it.slot.name == slot)
        };
        (self.stack.is_empty()
            && collects.any(|step| step.slot == slot && (was_sent(&step.utter) || offers(&step.utter))))
            || (self.conversation.offers.was_made(payload) && !is_open())
    }

    /// Whether a flow of the project's waits at an `action_listen` step, for any message at all.
    pub fn takes_any_message(self) -> bool {
        let top = self.stack.last().filter(|top| top.origin != Origin::Pattern);
        top.and_then(|top| self.step_of(top)?.action()) == Some(DefaultAction::Listen.name())
    }

    /// The agent or tool that has asked the user something and waits for the answer.
    pub fn waiting_job(self) -> Option<&'a RunningJob> {
        self.stack.last()?.running_job().filter(|running| running.question.is_some())
    }

    /// The agents that the active flow has called and that have finished.
    pub fn completed_agents(self) -> Vec<&'a str> {
        let Some(root) = self.active_root() else { return Vec::new() };
        let busy: Vec<_> = self.stack.iter().filter_map(|frame| frame.running_job()?.job.agent()).collect();
        let called = self.stack[root].visited_steps(self.project).filter_map(|step| {
            if let StepKind::CallAgent(call) = &step.kind { Some(call.agent.as_str()) } else { None }
        });
        called.filter(|agent| !busy.contains(agent)).collect()
    }

    /// The collect steps of every flow and pattern on the stack, and of the flows that they call.
    pub fn collects_on_stack(self) -> impl Iterator<Item = &'a Collect> {
        self.stack
            .iter()
            .filter(|frame| frame.origin != Origin::Call && !frame.is_over())
            .filter_map(move |frame| self.flow_of(frame))
            .flat_map(move |flow| self.project.collects(flow))
    }
}
