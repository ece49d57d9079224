//! All that a job may do, and how it says where it stands. It cannot see or change the stack.

use std::collections::VecDeque;

use serde_json::Value;

use crate::conversation::{
    CommandSource, Event, FailureKind, Millis, Request, Situation, Stack, TranscriptLine,
};
use crate::engine::context::{Context, object};
use crate::engine::decision::ModelUse;
use crate::engine::flows::{StepError, prompting, results};
use crate::engine::speech::{self, RenderError};
use crate::project::{BotMessage, Button, Condition, Object, Project, Scope, Slot, SlotValues, Step};
use crate::values::{Reader, Wanted};

/// What a job's buttons send, in every language.
pub const YES: &str = "yes";
pub const NO: &str = "no";

pub type JobResult<T = JobStatus> = Result<T, StepError>;

pub enum JobStatus {
    /// It waits for an effect, or wants to be driven again.
    Working,
    /// It has put this question to the user.
    Asked {
        question: Vec<BotMessage>,
        awaits: Option<usize>,
    },
    Done,
}

pub struct JobContext<'j, 'a> {
    pub project: &'a Project,
    pub now: Millis,
    /// What the agent's button sends, if the latest message picks one in other words.
    pub pressed: Option<String>,
    cx: &'j mut Context<'a>,
    /// Responses read its top frame, and setting a slot can restart the flows beneath.
    stack: &'j mut Stack,
}

impl<'j, 'a> JobContext<'j, 'a> {
    pub fn new(cx: &'j mut Context<'a>, stack: &'j mut Stack) -> Self {
        Self { project: cx.project, now: cx.environment.now, pressed: None, cx, stack }
    }

    /// The step that the job is for.
    pub fn step(&self) -> Option<&'a Step> {
        self.stack.last()?.current_step(self.project)
    }

    /// Whether the `on_error` of the step, or of one that called its flow, has a branch for just that kind of failure.
    pub fn has_branch_for(&self, kind: FailureKind) -> bool {
        let frames = self.stack.top_owner().into_iter().flat_map(|owner| self.stack.starting_at(owner.id));
        let handlers = frames.filter_map(|frame| frame.current_step(self.project)?.on_error.as_ref());
        let holds_for = |when: &Condition, kind: &str| {
            when.holds(Scope { slots: self.slots(), context: &object([("error_kind", kind.into())]) })
        };
        handlers
            .flat_map(|it| &it.branches)
            .any(|it| holds_for(&it.when, kind.into()) && !holds_for(&it.when, ""))
    }

    /// With no stack.
    pub fn situation(&self) -> Situation<'_> {
        self.cx.situation(&[])
    }

    pub fn is_undoing(&self) -> bool {
        self.cx.conversation().undos.running.is_some()
    }

    pub fn slots(&self) -> SlotValues<'_> {
        self.cx.slots()
    }

    pub fn holds(&self, condition: &Condition) -> bool {
        condition.holds(self.situation().scope())
    }

    /// In the conversation's zone, unless another is given.
    pub fn time_in(&self, zone: Option<jiff::tz::TimeZone>) -> jiff::ZonedDateTime {
        let situation = self.situation();
        situation.time_in(zone.unwrap_or_else(|| situation.zone()), self.now)
    }

    pub fn reader(&self) -> Reader {
        self.situation().reader()
    }

    pub fn wanted<'s>(&'s self, slot: &'s Slot) -> Wanted<'s> {
        self.situation().wanted(slot)
    }

    /// Whether a model, which has seen the question, took the latest message for its answer.
    pub fn is_answer_by_model(&self) -> bool {
        self.cx
            .conversation()
            .latest
            .as_ref()
            .is_some_and(|(_, meaning)| meaning.source == CommandSource::Model)
    }

    pub fn follows_request(&self) -> bool {
        self.cx.conversation().latest.as_ref().is_some_and(|(_, meaning)| meaning.follows_request)
    }

    /// What the latest message is in reply to.
    pub fn question(&self) -> &str {
        self.cx
            .conversation()
            .earlier_replies
            .last()
            .and_then(|it| it.message.text.as_deref())
            .unwrap_or_default()
    }

    /// The latest message, or the payload of the job's button that it names.
    pub fn answer(&self) -> &str {
        let asked =
            self.cx.conversation().earlier_replies.last().into_iter().flat_map(|it| it.message.pressable());
        let said = self.user_text().trim().to_lowercase();
        let mut named = asked.filter(|(title, _)| title.trim().to_lowercase() == said);
        named.next().map_or(self.user_text(), |(_, payload)| payload).trim()
    }

    /// Whether the answer is the payload of a yes button or of a no button. Those are no language's words,
    /// and the reader could take them for others: "no" is a yes in Polish.
    pub fn pressed_yes_or_no(&self) -> Option<bool> {
        let answer = self.answer();
        (answer == YES || answer == NO).then_some(answer == YES)
    }

    /// The answer as a yes or a no, whether it was pressed or typed.
    pub fn agreement(&self) -> Option<bool> {
        self.pressed_yes_or_no().or_else(|| self.reader().yes_or_no(self.question(), self.answer()))
    }

    pub fn yes_and_no_buttons(&self) -> Vec<Button> {
        vec![self.button("yes", YES), self.button("no", NO)]
    }

    pub fn yes_or_no(&self, agreed: bool) -> String {
        prompting::yes_or_no(self.cx, self.stack, agreed)
    }

    pub fn phrase(&self, response: &str, variables: &Object) -> String {
        speech::phrase(self.cx, self.stack, response, variables)
    }

    /// A button with a built-in title.
    pub fn button(&self, title: &str, payload: &str) -> Button {
        Button::new(self.phrase(&format!("utter_button_{title}"), &Object::new()), payload)
    }

    pub fn expectation(&self, wanted: &Wanted<'_>) -> Object {
        prompting::expectation(self.cx, self.stack, wanted)
    }

    pub fn did_you_mean(&self, options: Vec<Button>, is_text: bool) -> BotMessage {
        prompting::did_you_mean(self.cx, self.stack, options, is_text, None, NO)
    }

    pub fn has_model_for(&self, agent: &str) -> bool {
        (self.cx.environment.has_model)(ModelUse::Agent(agent))
    }

    pub fn transcript(&self) -> &VecDeque<TranscriptLine> {
        &self.cx.conversation().transcript
    }

    pub fn user_text(&self) -> &str {
        self.cx.user_text()
    }

    pub fn a2a_context(&self, agent: &str) -> Option<&String> {
        self.cx.conversation().agent_contexts.get(agent)
    }

    pub fn set_a2a_context(&mut self, agent: &str, context: Option<String>) {
        self.cx.record(Event::AgentContextOpened { agent: agent.to_owned(), context });
    }

    pub fn set_slots(&mut self, values: Vec<(String, Value)>) {
        results::set(self.cx, self.stack, values);
    }

    pub fn request(&mut self, request: Request) -> String {
        self.cx.request(request)
    }

    pub fn render(&mut self, response: &str, variables: &Object) -> Result<BotMessage, RenderError> {
        Ok(speech::render(self.cx, self.stack, response, variables)?.reply.message)
    }

    pub fn respond(&mut self, response: &str) {
        speech::respond(self.cx, self.stack, response);
    }

    /// Says nothing if none of its variations applies.
    pub fn respond_if_it_applies(&mut self, response: &str) {
        match speech::render(self.cx, self.stack, response, &Object::new()) {
            Ok(draft) => speech::send(self.cx, draft),
            Err(RenderError::NoVariation(_)) => {}
            Err(error @ RenderError::Template(..)) => self.cx.warn(error.to_string()),
        }
    }

    /// Sends a response without rephrasing it, in the name of an agent if there is one.
    pub fn respond_as(&mut self, agent: Option<&str>, response: &str, variables: &Object) {
        let draft = speech::draft(self.cx, self.stack, response, variables);
        speech::say(self.cx, draft.reply.message, agent);
    }

    /// Says the messages. The last is the question that a digression comes back to.
    pub fn ask(&mut self, mut messages: Vec<BotMessage>, agent: Option<&str>) -> JobStatus {
        messages.iter().for_each(|message| speech::say(self.cx, message.clone(), agent));
        JobStatus::Asked { question: messages.split_off(messages.len().saturating_sub(1)), awaits: None }
    }
}
