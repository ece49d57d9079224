//! One decision in the making: its events, effects, warnings and random numbers. It holds no stack.

use serde_json::Value;

use super::decision::{Awaiting, Decision, Environment};
use crate::conversation::{
    AgentInFlow, Command, Conversation, Effect, Event, Frame, Job, Request, SensitiveValue, Situation,
    news_in, news_in_slots,
};
use crate::project::{DefaultAction, Object, Project, SlotValues};

pub struct Context<'a> {
    pub project: &'a Project,
    pub environment: Environment<'a>,
    conversation: &'a mut Conversation,
    events: Vec<Event>,
    warnings: Vec<String>,
    rng: fastrand::Rng,
    has_sensitive_slots: bool,
}

impl<'a> Context<'a> {
    pub fn new(
        project: &'a Project,
        conversation: &'a mut Conversation,
        environment: Environment<'a>,
    ) -> Self {
        let (events, rng) = (Vec::with_capacity(24), fastrand::Rng::with_seed(environment.seed));
        let has_sensitive_slots = project.has_sensitive_slots();
        Self { project, environment, conversation, events, warnings: Vec::new(), rng, has_sensitive_slots }
    }

    /// With every event so far applied. Its stack stays as the decision found it.
    pub fn conversation(&self) -> &Conversation {
        self.conversation
    }

    pub fn situation<'s>(&'s self, stack: &'s [Frame]) -> Situation<'s> {
        Situation { project: self.project, conversation: self.conversation, stack }
    }

    pub fn slots(&self) -> SlotValues<'_> {
        self.situation(&[]).slots()
    }

    pub fn slot(&self, name: &str) -> &Value {
        self.slots().get(name)
    }

    /// The text of the latest user message.
    pub fn user_text(&self) -> &str {
        self.conversation.latest.as_ref().map_or("", |(message, _)| &message.text)
    }

    /// What that message was understood to mean, obeyed or not.
    pub fn latest_commands(&self) -> &[Command] {
        self.conversation.latest.as_ref().map_or(&[], |(_, understanding)| &understanding.commands)
    }

    /// No sensitive value gets into an event without being noted.
    pub fn record(&mut self, mut event: Event) {
        self.conversation.apply(&event);
        let news = self.has_sensitive_slots.then(|| news_in(self.situation(&[]), &mut event));
        self.events.push(event);
        self.note_sensitive(news);
    }

    /// Without recording the event.
    pub fn note_sensitive_in(&mut self, event: &mut Event) {
        self.note_sensitive(Some(news_in(self.situation(&[]), event)));
    }

    pub fn note_sensitive_slots(&mut self) {
        self.note_sensitive(self.has_sensitive_slots.then(|| news_in_slots(self.situation(&[]))));
    }

    fn note_sensitive(&mut self, news: Option<Vec<SensitiveValue>>) {
        for event in news.into_iter().flatten().map(Event::SensitiveNoted) {
            self.conversation.apply(&event);
            self.events.push(event);
        }
    }

    pub fn record_action(&mut self, name: &str) {
        self.record(Event::ActionRan(name.to_owned()));
    }

    /// Records `action_listen` where no step ran it. That stops flows until the next message, and readers
    /// of Rasa's tracker take it as the sign that it is the user's turn.
    pub fn listen(&mut self) {
        self.record_action(DefaultAction::Listen.name());
    }

    /// Records the event only if the job is an agent's.
    pub fn record_for_agent(&mut self, job: &Job, flow: &str, event: impl FnOnce(AgentInFlow) -> Event) {
        if let Some(agent) = job.agent() {
            self.record(event(AgentInFlow { agent: agent.to_owned(), flow: flow.to_owned() }));
        }
    }

    pub fn warn(&mut self, mut warning: String) {
        self.conversation.redactor().hide(&mut warning);
        self.warnings.push(warning);
    }

    /// Recordings depend on the order of these draws.
    pub fn random(&mut self) -> u64 {
        self.rng.u64(..)
    }

    /// No other effect or undo has it, in any conversation.
    pub fn new_id(&mut self) -> String {
        format!("{:x}-{:016x}", self.environment.now, self.rng.u64(..))
    }

    /// Starts an effect and returns its id. Nothing else moves until every effect has an outcome.
    pub fn request(&mut self, request: Request) -> String {
        let id = self.new_id();
        self.record(Event::EffectStarted(Effect { id: id.clone(), request }));
        id
    }

    /// The effects that this decision has started.
    pub fn new_effects(&self) -> Vec<Effect> {
        let started =
            |event: &Event| if let Event::EffectStarted(it) = event { Some(it.clone()) } else { None };
        self.events.iter().filter_map(started).collect()
    }

    pub fn into_decision(self, awaiting: Awaiting, progress: Option<String>) -> Decision {
        Decision { events: self.events, awaiting, warnings: self.warnings, progress }
    }
}

/// An object from fixed keys, for a pattern's context or a template's variables.
pub fn object<const N: usize>(fields: [(&str, Value); N]) -> Object {
    fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}
