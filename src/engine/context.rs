//! One decision in the making: the events so far, a working copy of the stack, and the main loop.

use serde_json::Value;

use super::{Awaiting, Decision, Environment};
use crate::conversation::{Cause, Conversation, Effect, Event, Frame, Request, Situation};
use crate::project::{Object, Project};

pub struct Run<'a> {
    pub project: &'a Project,
    pub environment: Environment<'a>,
    /// Steps change this freely, and one `StackChanged` records the difference at the end.
    pub stack: Vec<Frame>,
    conversation: &'a mut Conversation,
    events: Vec<Event>,
    effects: Vec<Effect>,
    warnings: Vec<String>,
    dice: fastrand::Rng,
}

impl<'a> Run<'a> {
    pub fn new(
        project: &'a Project,
        conversation: &'a mut Conversation,
        environment: Environment<'a>,
    ) -> Self {
        Self {
            project,
            environment,
            stack: conversation.stack.clone(),
            conversation,
            events: Vec::with_capacity(24),
            effects: Vec::new(),
            warnings: Vec::new(),
            dice: fastrand::Rng::with_seed(environment.seed),
        }
    }

    pub fn conversation(&self) -> &Conversation {
        self.conversation
    }

    pub fn situation(&self) -> Situation<'_> {
        Situation { project: self.project, conversation: self.conversation, stack: &self.stack }
    }

    pub fn slot(&self, name: &str) -> &Value {
        self.situation().slots().get(name)
    }

    /// The text of the latest user message.
    pub fn user_text(&self) -> &str {
        self.conversation.latest.as_ref().map_or("", |(message, _)| &message.text)
    }

    pub fn record(&mut self, event: Event) {
        self.conversation.apply(&event);
        self.events.push(event);
    }

    pub fn warn(&mut self, warning: String) {
        self.warnings.push(warning);
    }

    pub fn roll(&mut self) -> u64 {
        self.dice.u64(..)
    }

    /// Starts an effect and returns its id. Nothing else moves until every effect has an outcome.
    pub fn request(&mut self, request: Request) -> String {
        let id = format!("{:x}-{:016x}", self.environment.now, self.dice.u64(..));
        let effect = Effect { id: id.clone(), request };
        self.effects.push(effect.clone());
        self.record(Event::EffectStarted(effect));
        id
    }

    pub fn finish(mut self) -> Decision {
        let awaiting = self.advance();
        let ends = matches!(awaiting, Awaiting::User) && self.conversation.turn.is_some();
        if ends {
            self.settle_task();
        }
        self.record_stack();
        if ends {
            self.record(Event::TurnEnded);
        }
        Decision { events: self.events, awaiting, warnings: self.warnings }
    }

    fn advance(&mut self) -> Awaiting {
        let mut steps = 0;
        while let Some(turn) = &self.conversation.turn {
            if !turn.pending.is_empty() {
                return Awaiting::Outcomes(std::mem::take(&mut self.effects));
            }
            if let Some(draft) = turn.drafts.front() {
                self.publish(draft.clone());
                continue;
            }
            let silenced = self.conversation.paused || self.conversation.ended;
            let flows_run = turn.running && !silenced && !self.stack.is_empty();
            let followup = turn.followups.front().cloned();
            if flows_run || followup.is_some() {
                steps += 1;
                if steps.max(turn.effects_started) > self.environment.max_steps {
                    self.break_endless_loop();
                    continue;
                }
            }
            match (followup, &turn.cause) {
                (Some(action), _) => self.run_followup(&action),
                (None, Some(Cause::Changes(changes))) => self.accept_changes(changes.clone()),
                (None, Some(Cause::Message(_))) => match self.plain_meaning() {
                    Some(understanding) => self.hear(understanding),
                    None => return Awaiting::Understanding,
                },
                (None, None) if flows_run => self.take_step(),
                // Trackers' readers take `action_listen` as the sign that it is the user's turn.
                (None, None) if turn.running && !silenced => {
                    self.record(Event::ActionRan("action_listen".into()))
                }
                (None, None) => break,
            }
        }
        Awaiting::User
    }

    fn record_stack(&mut self) {
        let before = &self.conversation.stack;
        let kept = before.iter().zip(&self.stack).take_while(|(old, new)| old == new).count();
        let dropped = before.len() - kept;
        let frames = self.stack.split_off(kept);
        if dropped > 0 || !frames.is_empty() {
            self.record(Event::StackChanged { kept, dropped, frames });
        }
    }
}

/// An object from fixed keys, for a pattern's context or a template's variables.
pub fn object<const N: usize>(fields: [(&str, Value); N]) -> Object {
    fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}
