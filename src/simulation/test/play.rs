//! Plays one case in a fresh conversation, and stops at its first failure.

use std::collections::VecDeque;
use std::time::Instant;

use futures::FutureExt;
use uuid::Uuid;

use super::call::{self, Exchange};
use super::case::{Case, Step};
use super::live::Outside;
use super::played::{Played, Problem, Turn, Verdict};
use super::recording::Recording;
use super::replay::Replay;
use super::secrets::Secrets;
use crate::conversation::{
    Cause, Change, CommandSource, Conversation, Effect, Event, Millis, Outcome, Request, Situation,
    Understanding, UserMessage,
};
use crate::engine::{self, Awaiting, Environment, Input, ModelUse};
use crate::net::Progress;
use crate::project::Project;
use crate::runtime::language::Language;
use crate::runtime::{EffectCall, Limits};
use crate::understanding::local;
use crate::understanding::payload::{self, Reading};

/// The clock stands still on replay, at noon on the first day of 2025.
const REPLAY_TIME: Millis = 1_735_732_800_000;

/// What answers the calls that the case itself does not.
pub(super) enum World<'a> {
    Recorded(Replay<'a>),
    Real { outside: &'a Outside, models: &'a Language, sender: &'a str },
}

pub(super) struct Player<'a, 'c> {
    pub(super) project: &'a Project,
    pub(super) world: World<'a>,
    pub(super) played: Played<'c>,
    conversation: Conversation,
    /// The line of the step in hand.
    line: u32,
    /// Seeds the engine, so that variations fall the same way in every run.
    decisions: u64,
    /// The names under the step's `fail` that something has been sent to.
    failed: Vec<&'c str>,
}

pub fn replay<'c>(project: &Project, case: &'c Case, recording: &Recording) -> Played<'c> {
    let world = World::Recorded(Replay::new(recording, Secrets::credentials(project)));
    play(project, world, case).now_or_never().expect("a replay waits for nothing")
}

pub async fn live<'c>(project: &Project, outside: &Outside, case: &'c Case) -> Played<'c> {
    let sender = format!("test-{}", Uuid::new_v4());
    let played = match outside.models().await {
        Ok(models) => play(project, World::Real { outside, models, sender: &sender }, case).await,
        Err(cause) => Played {
            verdict: Verdict::Failed(Problem::new(case.line, cause)),
            ..Played::unstarted(case, false)
        },
    };
    outside.forget(&sender);
    played
}

async fn play<'c>(project: &Project, world: World<'_>, case: &'c Case) -> Played<'c> {
    let (started, played) = (Instant::now(), Played::unstarted(case, matches!(world, World::Recorded(_))));
    let conversation = Conversation::default();
    let mut player =
        Player { project, world, played, conversation, line: case.line, decisions: 0, failed: Vec::new() };
    let result = player.play(case).await;
    let Player { mut played, world, .. } = player;
    let checks = case.opening.len() + case.steps.iter().map(|step| step.checks.len()).sum::<usize>();
    match (result, world) {
        (Err(problem), _) => played.verdict = Verdict::Failed(problem),
        _ if checks > 0 && checks == played.unjudged.len() => played.verdict = Verdict::Skipped,
        (Ok(()), World::Recorded(replay)) => {
            played.unused = replay.unused().map(|entry| entry.line).collect()
        }
        (Ok(()), World::Real { .. }) => {}
    }
    Played { took: started.elapsed(), ..played }
}

/// What a message means when that takes no model and no ranking, so that it need not be recorded.
pub fn plain_meaning(situation: Situation<'_>, message: &UserMessage) -> Option<Understanding> {
    match payload::read(situation, message) {
        Reading::Understood(understanding) => Some(understanding),
        Reading::Text(text) => local::verbatim(situation, text),
    }
}

impl<'c> Player<'_, 'c> {
    async fn play(&mut self, case: &'c Case) -> Result<(), Problem> {
        if !case.slots.is_empty() || !case.opening.is_empty() {
            let changes = case.slots.iter().cloned().map(|(name, value)| Change::SetSlot { name, value });
            let events = self.turn(Cause::Changes(changes.collect()), None).await?;
            self.check("", &case.opening, false, &events).await?;
        }
        for step in &case.steps {
            self.line = step.line;
            if self.conversation.ended {
                return Err(Problem::new(step.line, "the session has ended, and accepts no more messages"));
            }
            let (text, metadata) = (step.text.clone(), step.metadata.clone());
            let message = UserMessage { text, metadata, channel: "rest".into(), ..UserMessage::default() };
            let events = self.turn(Cause::Message(message), Some(step)).await?;
            let failed = std::mem::take(&mut self.failed);
            if let Some((name, _)) = step.failures.iter().find(|(name, _)| !failed.contains(&name.as_str())) {
                return Err(Problem::new(
                    step.line,
                    format!("`fail` names `{name}`, which this turn did not call"),
                ));
            }
            // The start of a session is no part of the turn that brought it about.
            let heard = events.iter().position(|event| matches!(event, Event::UserUttered { .. }));
            self.check(&step.text, &step.checks, step.ordered, &events[heard.unwrap_or(0)..]).await?;
        }
        Ok(())
    }

    fn now(&self) -> Millis {
        match self.world {
            World::Recorded(_) => REPLAY_TIME,
            World::Real { .. } => jiff::Timestamp::now().as_millisecond(),
        }
    }

    /// Effects run one at a time, in the order asked for, so that every run is the same.
    async fn turn(&mut self, cause: Cause, step: Option<&'c Step>) -> Result<Vec<Event>, Problem> {
        self.played.turns.push(Turn { said: step.map(|step| step.text.clone()), ..Turn::default() });
        let (mut input, mut waiting) = (Input::Begin(cause), VecDeque::new());
        loop {
            input = match self.decide(input) {
                Awaiting::User => return Ok(self.turn_in_hand().events.clone()),
                Awaiting::Understanding => Input::Understood(self.understand(step).await?),
                Awaiting::Outcomes(effects) => {
                    waiting.extend(effects);
                    let effect =
                        waiting.pop_front().expect("the engine waits only for effects that it started");
                    Input::Finished { outcome: self.perform(&effect, step).await?, id: effect.id, millis: 0 }
                }
            };
        }
    }

    fn turn_in_hand(&mut self) -> &mut Turn {
        self.played.turns.last_mut().expect("a turn has begun")
    }

    fn decide(&mut self, input: Input) -> Awaiting {
        self.decisions += 1;
        let (now, started, world) = (self.now(), Instant::now(), &self.world);
        let has_model = |purpose: ModelUse<'_>| match (world, purpose) {
            (World::Real { models, .. }, _) => models.has_model(purpose),
            (World::Recorded(replay), ModelUse::Agent(name)) => replay.has("model", Some(name)),
            (World::Recorded(replay), ModelUse::Rephrasing) => replay.has("rephrase", None),
        };
        let environment = Environment {
            now,
            seed: self.decisions,
            max_steps: Limits::default().steps,
            has_model: &has_model,
        };
        let decision = engine::decide(self.project, &mut self.conversation, input, environment);
        decision.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
        if let World::Real { outside, sender, .. } = world
            && decision.events.iter().any(|event| matches!(event, Event::SessionStarted | Event::Restarted))
        {
            outside.forget(sender);
        }
        let turn = self.turn_in_hand();
        turn.events.extend(decision.events);
        turn.took += started.elapsed();
        decision.awaiting
    }

    async fn understand(&mut self, step: Option<&Step>) -> Result<Understanding, Problem> {
        if let Some(commands) = step.and_then(|step| step.commands.clone()) {
            return Ok(Understanding { commands, source: CommandSource::Model, ..Understanding::default() });
        }
        let (situation, now) = (Situation::new(self.project, &self.conversation), self.now());
        let Some(message) = self.conversation.pending_message() else { return Ok(Understanding::default()) };
        if let Some(understanding) = plain_meaning(situation, message) {
            return Ok(understanding);
        }
        let call = call::of_message(situation, &message.text);
        let language = match &mut self.world {
            World::Recorded(replay) => return replay.answer(&call, self.line),
            World::Real { outside, .. } => {
                outside.language().await.map_err(|cause| Problem::new(self.line, cause))?
            }
        };
        let started = Instant::now();
        let understanding = language.understand(&self.conversation, now).await;
        self.turn_in_hand().took += started.elapsed();
        self.played.calls.push(Exchange { call, reply: call::understood(&understanding) });
        Ok(understanding)
    }

    async fn perform(&mut self, effect: &Effect, step: Option<&'c Step>) -> Result<Outcome, Problem> {
        let request = &effect.request;
        if let Some(outcome) = self.given_outcome(request, step)? {
            return Ok(outcome);
        }
        let (call, now) = (call::of_request(self.project, &self.conversation, request), self.now());
        let (outside, sender) = match &mut self.world {
            World::Recorded(replay) => return replay.answer(&call, self.line),
            World::Real { outside, sender, .. } => (*outside, *sender),
        };
        let recent: Vec<_> = self.played.events().map(|event| (now, event.clone())).collect();
        let effect_call = EffectCall {
            sender,
            // Servers take the id for an idempotency key, and the seeded one is the same in every case.
            effect: &Effect { id: Uuid::new_v4().to_string(), request: request.clone() },
            only_inspect: false,
            conversation: &self.conversation,
            recent: &recent,
            progress: &Progress::default(),
            task_opened: &|_, _| {},
        };
        let started = Instant::now();
        let outcome = outside.perform(effect_call, now).await.map_err(|cause| Problem {
            line: self.line,
            summary: "this case has no recording, and cannot run live".into(),
            details: cause.lines().map(str::to_owned).collect(),
        })?;
        self.turn_in_hand().took += started.elapsed();
        self.played.calls.push(Exchange { call, reply: call::reply(&outcome) });
        Ok(outcome)
    }

    /// From the step's `fail`, or from a stub.
    fn given_outcome(
        &mut self,
        request: &Request,
        step: Option<&'c Step>,
    ) -> Result<Option<Outcome>, Problem> {
        let goes_to = |name: &String| match request {
            Request::RunAction { name: action, .. } => action == name,
            Request::ListTools { servers } => servers.contains(name),
            Request::CallTool(call) => call.server == *name || call.tool == *name,
            Request::SendToAgent(message) => message.agent == *name,
            _ => false,
        };
        if let Some((name, outcome)) =
            step.into_iter().flat_map(|step| &step.failures).find(|(name, _)| goes_to(name))
        {
            self.failed.push(name);
            return Ok(Some(outcome.clone()));
        }
        let (Request::RunAction { name, .. }, stubs) = (request, &self.played.case.stubs) else {
            return Ok(None);
        };
        match stubs.get(name) {
            Some(reply) => Ok(Some(Outcome::ActionReturned(reply.clone()))),
            None if stubs.is_empty() || name.starts_with("validate_") => Ok(None),
            None => Err(Problem::new(
                self.line,
                format!("`{name}` has no stub; a case that stubs one action has to stub all that it runs"),
            )),
        }
    }
}
