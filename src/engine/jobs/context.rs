//! All that a job may do, and how it says where it stands. It cannot see or change the stack.

use std::collections::VecDeque;

use serde_json::Value;

use crate::conversation::{Event, Millis, Request, Stack, TranscriptLine};
use crate::engine::context::Context;
use crate::engine::decision::ModelUse;
use crate::engine::flows::{StepError, slots};
use crate::engine::speech::{self, RenderError};
use crate::project::{BotMessage, Condition, Object, Project, SlotValues, Step};

pub type JobResult<T = JobStatus> = Result<T, StepError>;

pub enum JobStatus {
    /// It waits for an effect, or wants to be driven again.
    Working,
    /// It has put this question to the user.
    Asked(Vec<BotMessage>),
    Done,
}

pub struct JobContext<'j, 'a> {
    pub project: &'a Project,
    pub now: Millis,
    cx: &'j mut Context<'a>,
    /// Responses read its top frame, and setting a slot can restart the flows beneath.
    stack: &'j mut Stack,
}

impl<'j, 'a> JobContext<'j, 'a> {
    pub fn new(cx: &'j mut Context<'a>, stack: &'j mut Stack) -> Self {
        Self { project: cx.project, now: cx.environment.now, cx, stack }
    }

    /// The step that the job is for.
    pub fn step(&self) -> Option<&'a Step> {
        self.stack.last()?.current_step(self.project)
    }

    pub fn slots(&self) -> SlotValues<'_> {
        self.cx.slots()
    }

    pub fn holds(&self, condition: &Condition) -> bool {
        condition.holds(self.cx.situation(&[]).scope())
    }

    pub fn time_in(&self, zone: &jiff::tz::TimeZone) -> jiff::ZonedDateTime {
        self.cx.situation(&[]).time_in(zone, self.now)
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
        slots::set_in_step(self.cx, self.stack, values);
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

    /// Sends a response without rephrasing it, in the name of an agent if there is one.
    pub fn respond_as(&mut self, agent: Option<&str>, response: &str, variables: &Object) {
        let draft = speech::draft(self.cx, self.stack, response, variables);
        speech::say(self.cx, draft.reply.message, agent);
    }

    /// Says the messages. The last is the question that a digression comes back to.
    pub fn ask(&mut self, mut messages: Vec<BotMessage>, agent: Option<&str>) -> JobStatus {
        messages.iter().for_each(|message| speech::say(self.cx, message.clone(), agent));
        JobStatus::Asked(messages.split_off(messages.len().saturating_sub(1)))
    }
}
