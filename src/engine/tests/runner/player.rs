//! Plays one conversation, a step at a time.

use std::rc::Rc;

use anyhow::{Result, bail, ensure};
use futures::FutureExt;
use jiff::SignedDuration;
use serde_json::json;
use serde_saphyr::Spanned;

use super::expectation::{all, check};
use super::format::{CaseStep, RuleCase};
use super::outside::ScriptedOutside;
use super::project::CaseProject;
use super::report::{report, transcript};
use crate::conversation::{
    Cause, Conversation, Effect, Event, Millis, Outcome, Situation, Understanding, UserMessage,
};
use crate::engine::{Decision, ModelUse, Refusal};
use crate::project::Project;
use crate::simulation::player::{Player, Script};
use crate::wire::rasa;

/// 2026-01-01T00:00:00Z.
const START: Millis = 1_767_225_600_000;
/// What the user says in a step that gives only the model's reply. It is in no language, and so switches to none.
const ANY_SENTENCE: &str = "Lorem ipsum dolor amet consectetur adipiscing elit.";

#[derive(Clone)]
pub struct CasePlayer {
    files: CaseProject,
    project: Rc<Project>,
    outside: ScriptedOutside,
    player: Player,
    log: Vec<(Millis, Event)>,
    now: Millis,
}

impl CasePlayer {
    pub fn new(layers: &[&RuleCase]) -> Result<Self> {
        let files = CaseProject::new(layers)?;
        let mut player = Player::default();
        player.limits.steps =
            layers.iter().rev().find_map(|layer| layer.max_steps).unwrap_or(player.limits.steps);
        Ok(Self {
            project: Rc::new(files.load()?),
            files,
            outside: ScriptedOutside::new(layers),
            player,
            log: Vec::new(),
            now: START,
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
            let situation = Situation::new(&self.project, &self.player.conversation);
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
                self.take_turn(Cause::Changes(rasa::changes(events.clone()).map_err(anyhow::Error::msg)?))?;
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

    fn take_turn(&mut self, cause: Cause) -> Result<()> {
        // Each turn starts from the stored form, as it would after a restart.
        self.player.conversation = serde_json::from_value(json!(self.player.conversation))?;
        let (mut player, project) = (std::mem::take(&mut self.player), Rc::clone(&self.project));
        let played = player.turn(&project, cause, self).now_or_never().expect("a case waits for nothing");
        self.player = player;
        played.map(drop)
    }
}

impl Script for CasePlayer {
    type Error = anyhow::Error;

    fn now(&self) -> Millis {
        self.now
    }

    fn has_model(&self, purpose: ModelUse<'_>) -> bool {
        self.outside.has_model && matches!(purpose, ModelUse::Agent(_))
    }

    fn dictated(&self) -> Option<Understanding> {
        None
    }

    async fn understand(&mut self, conversation: &Conversation, text: &str) -> Result<Understanding> {
        self.outside.understand(Situation::new(&self.project, conversation), text, self.now)
    }

    async fn perform(&mut self, conversation: &Conversation, effect: &Effect) -> Result<Outcome> {
        self.outside.perform(&effect.request, Situation::new(&self.project, conversation), &self.log)
    }

    fn observe(&mut self, decision: &Decision) {
        self.log.extend(decision.events.iter().map(|event| (self.now, event.clone())));
    }

    fn refused(&self, refusal: Refusal) -> anyhow::Error {
        refusal.into()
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
    Ok(Some(UserMessage {
        text,
        channel,
        metadata: step.metadata.clone(),
        stale: step.stale,
        ..UserMessage::default()
    }))
}
