//! Plays one conversation, a step at a time.

use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use jiff::SignedDuration;
use serde_json::json;
use serde_saphyr::Spanned;

use super::expectation::{all, check};
use super::format::{CaseStep, RuleCase};
use super::outside::ScriptedOutside;
use super::project::CaseProject;
use super::report::{report, transcript};
use crate::conversation::{Cause, Conversation, Event, Millis, Situation, UserMessage};
use crate::engine::{Awaiting, Environment, Input, ModelUse, decide};
use crate::project::Project;
use crate::wire::rasa;

/// 2026-01-01T00:00:00Z.
const START: Millis = 1_767_225_600_000;
const DEFAULT_MAX_STEPS: u32 = 1000;
/// What the user says in a step that gives only the model's reply.
const ANY_SENTENCE: &str = "Here is a sentence for the model to read.";

#[derive(Clone)]
pub struct CasePlayer {
    files: CaseProject,
    project: Rc<Project>,
    outside: ScriptedOutside,
    conversation: Conversation,
    log: Vec<(Millis, Event)>,
    now: Millis,
    seeds: fastrand::Rng,
    max_steps: u32,
}

impl CasePlayer {
    pub fn new(layers: &[&RuleCase]) -> Result<Self> {
        let files = CaseProject::new(layers)?;
        Ok(Self {
            project: Rc::new(files.load()?),
            files,
            outside: ScriptedOutside::new(layers),
            conversation: Conversation::default(),
            log: Vec::new(),
            now: START,
            seeds: fastrand::Rng::with_seed(1),
            max_steps: layers.iter().rev().find_map(|layer| layer.max_steps).unwrap_or(DEFAULT_MAX_STEPS),
        })
    }

    /// Plays the step, and then each of its alternatives on a copy of the conversation.
    pub fn play(&mut self, step: &Spanned<CaseStep>, number: &str) -> Result<()> {
        if let Err(error) = self.act_and_check(&step.value) {
            let (line, problems) = (step.referenced.line(), textwrap::indent(&format!("{error:#}"), "  "));
            bail!("step {number}, on line {line}:\n{problems}\n{}", transcript(&self.log));
        }
        let alternatives = step.value.each.iter().zip(1usize..);
        all(alternatives.map(|(step, index)| self.clone().play(step, &format!("{number}.{index}"))))
    }

    fn act_and_check(&mut self, step: &CaseStep) -> Result<()> {
        let first_event = self.log.len();
        self.act(step)?;
        if !step.expected.is_empty() {
            let situation = Situation::new(&self.project, &self.conversation);
            let report = report(situation, &self.log, first_event, json!(self.outside.sent))?;
            all(step.expected.iter().map(|(path, expected)| check(&report, path, expected)))?;
        }
        self.check_conditions(step)
    }

    fn act(&mut self, step: &CaseStep) -> Result<()> {
        if let Some(wait) = &step.wait {
            self.now += Millis::try_from(wait.parse::<SignedDuration>()?.as_millis())?;
        }
        if let Some(edit) = &step.edit {
            self.files.edit(edit)?;
            self.project = Rc::new(self.files.load()?);
        }
        let message = message(step)?;
        for _ in 0..step.times.unwrap_or(1) {
            self.outside.script(step);
            if let Some(events) = &step.operator {
                self.take_turn(Cause::Changes(rasa::changes(events.clone())?))?;
            }
            if let Some(message) = &message {
                self.take_turn(Cause::Message(message.clone()))?;
            }
            self.outside.check_script_was_used()?;
        }
        Ok(())
    }

    fn check_conditions(&self, step: &CaseStep) -> Result<()> {
        let conditions: Vec<_> = step.holds.iter().chain(&step.does_not_hold).collect();
        if conditions.is_empty() {
            return Ok(());
        }
        let mut copy = self.clone();
        copy.files.add_judge(&conditions);
        copy.project = Rc::new(copy.files.load()?);
        copy.take_turn(Cause::Message(UserMessage { text: "/judge".into(), ..UserMessage::default() }))?;
        let mut verdicts = copy.log[self.log.len()..].iter().filter_map(|(_, event)| match event {
            Event::BotUttered(reply) => reply.message.text.as_deref(),
            _ => None,
        });
        all(conditions.iter().enumerate().map(|(index, condition)| {
            let verdict = verdicts.next().unwrap_or("never judged");
            ensure!(verdict == (index < step.holds.len()).to_string(), "`{condition}` is {verdict}");
            Ok(())
        }))
    }

    /// The only place that drives the engine.
    fn take_turn(&mut self, cause: Cause) -> Result<()> {
        ensure!(!self.conversation.ended, "the conversation has ended");
        // Each turn starts from the stored form, as it would after a restart.
        self.conversation = serde_json::from_value(json!(self.conversation))?;
        let has_model = self.outside.has_model;
        let mut input = Input::Begin(cause);
        loop {
            let environment = Environment {
                now: self.now,
                seed: self.seeds.u64(..),
                max_steps: self.max_steps,
                has_model: &|purpose| has_model && matches!(purpose, ModelUse::Agent(_)),
            };
            let decision = decide(&self.project, &mut self.conversation, input, environment);
            self.log.extend(decision.events.into_iter().map(|event| (self.now, event)));
            let situation = Situation::new(&self.project, &self.conversation);
            input = match decision.awaiting {
                Awaiting::User => return Ok(()),
                Awaiting::Understanding => Input::Understood(self.outside.understand(situation, self.now)?),
                Awaiting::Outcomes(_) => {
                    let effect = self.conversation.pending().first().context("no effect is pending")?;
                    let outcome = self.outside.perform(&effect.request, situation, &self.log)?;
                    Input::Finished { id: effect.id.clone(), outcome, millis: 0 }
                }
            };
        }
    }
}

fn message(step: &CaseStep) -> Result<Option<UserMessage>> {
    let text = match (&step.user, &step.model) {
        (Some(user), _) => user.text(),
        (None, Some(_)) => ANY_SENTENCE.into(),
        (None, None) if step.metadata.is_empty() && step.channel.is_none() => return Ok(None),
        (None, None) => bail!("`metadata` and `channel` need a message"),
    };
    let channel = step.channel.clone().unwrap_or_else(|| "rest".into());
    Ok(Some(UserMessage { text, channel, metadata: step.metadata.clone(), ..UserMessage::default() }))
}
