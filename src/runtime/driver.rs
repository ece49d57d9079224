//! Runs one turn: the loop around [`engine::decide`], and the rules for when to commit.
//!
//! Events are buffered, so a turn that touches nothing outside is one commit. The buffer is
//! committed before an effect that can change the world, after the outcome of one, and before any
//! wait that would hold up a reply.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::effects::{Attempt, EffectNews, RunningEffects};
use super::locked::Worker;
use super::subscriptions::Listeners;
use super::telemetry::logs;
use super::{Deployment, Shared};
use crate::conversation::{Cause, Effect, Event, Millis, Outcome, Request, TaskStage, ToolPause};
use crate::engine::{self, Awaiting, Environment, Input};
use crate::project::Protocol;
use crate::store::{Seq, StoreError, Stored, UnknownOutcome};

const COMMIT_RETRY: Duration = Duration::from_millis(250);
/// Actions are sent only Rasa's kinds of event, and the log holds others between them.
const LOGGED_PER_ACTION_EVENT: usize = 4;

pub struct Driver<'a> {
    desk: &'a Worker,
    shared: &'a Shared,
    deployment: Arc<Deployment>,
    audience: &'a mut Listeners,
    stored: Stored,
    /// Applied to the conversation, and not yet committed.
    unsaved: Vec<Event>,
    unsaved_unknown: Vec<UnknownOutcome>,
    /// Whether `unsaved` holds news from outside that could not be had again.
    irreplaceable: bool,
    errands: Option<RunningEffects>,
}

impl<'a> Driver<'a> {
    pub fn new(desk: &'a Worker, stored: Stored, audience: &'a mut Listeners) -> Self {
        Self {
            desk,
            shared: &desk.runtime.0,
            deployment: desk.runtime.deployment(),
            audience,
            stored,
            unsaved: Vec::new(),
            unsaved_unknown: Vec::new(),
            irreplaceable: false,
            errands: None,
        }
    }

    /// After an error, only its head can be trusted.
    pub fn into_stored(self) -> Stored {
        self.stored
    }

    pub async fn begin(&mut self, cause: Cause) -> Result<(), StoreError> {
        self.run(Some(Input::Begin(cause))).await
    }

    /// Takes over a turn that was stored unfinished.
    pub async fn recover(&mut self) -> Result<(), StoreError> {
        // This shuts out the turn's last owner, and shows that the store works before anything is sent.
        self.commit().await?;
        let pending = self.stored.conversation.pending().to_vec();
        tracing::info!(pending = pending.len(), "recovering an unfinished turn");
        self.shared.metrics.turn_recovered();
        let input = pending.is_empty().then_some(Input::Resume);
        self.start(pending, Attempt::AfterCrash).await?;
        self.run(input).await
    }

    /// Ends a turn that the engine cannot finish, so that a bug does not jam the conversation for good.
    pub async fn abandon(&mut self) -> Result<(), StoreError> {
        tracing::error!("abandoning a turn that cannot be finished, and its flows");
        for effect in self.stored.conversation.pending().to_vec() {
            let outcome = Outcome::Unknown("the turn was abandoned".into());
            self.note_outcome(&effect, &outcome);
            self.record(Event::EffectFinished { id: effect.id, outcome, millis: 0 });
        }
        self.record(Event::StackChanged {
            kept: 0,
            dropped: self.stored.conversation.stack.len(),
            frames: Vec::new(),
        });
        if let Some(task) = self.stored.conversation.task.as_ref().map(|task| task.id.clone()) {
            self.record(Event::TaskChanged { task, stage: TaskStage::Failed, asks: None });
        }
        self.record(Event::TurnEnded);
        self.commit().await
    }

    /// With no input, it starts by waiting for an outcome.
    async fn run(&mut self, input: Option<Input>) -> Result<(), StoreError> {
        let _typing = self.audience.typing();
        let desk = self.desk;
        tokio::select! {
            biased;
            result = self.run_to_the_end(input) => result,
            never = keep_lease(desk) => match never {},
        }
    }

    async fn run_to_the_end(&mut self, mut next: Option<Input>) -> Result<(), StoreError> {
        loop {
            let input = match next.take() {
                Some(input) => input,
                None => self.next_outcome().await?,
            };
            let filler = self.filler(&input);
            match self.decide(input) {
                Awaiting::User => return self.commit().await,
                Awaiting::Understanding => {
                    self.commit_if_due(&[]).await?;
                    let understanding = self.deployment.world.understand(&self.stored.conversation);
                    next = Some(Input::Understood(
                        self.shared.limits.bounded_understanding(understanding.await),
                    ));
                }
                Awaiting::Outcomes(effects) => {
                    if let Some(text) = filler
                        && effects.iter().any(|effect| matches!(effect.request, Request::CallTool(_)))
                    {
                        self.audience.progress().report(&text);
                    }
                    self.start(effects, Attempt::First).await?;
                }
            }
        }
    }

    fn decide(&mut self, input: Input) -> Awaiting {
        let Deployment { project, world } = &*self.deployment;
        let environment = Environment {
            now: world.now(),
            seed: world.seed(),
            max_steps: self.shared.limits.steps,
            has_model: &|purpose| world.has_model(purpose),
        };
        let secrets = logs::secrets(project, &self.stored.conversation);
        let decision = engine::decide(project, &mut self.stored.conversation, input, environment);
        decision.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
        logs::log_failures(&secrets, &decision.events);
        if decision.events.iter().any(|event| matches!(event, Event::SessionStarted | Event::Restarted)) {
            world.forget(&self.desk.id);
        }
        if self.unsaved.is_empty() {
            self.unsaved = decision.events;
        } else {
            self.unsaved.extend(decision.events);
        }
        decision.awaiting
    }

    /// What a model wrote beside its tool calls, if its agent shows that as progress.
    fn filler(&self, input: &Input) -> Option<String> {
        let Input::Finished { id, outcome: Outcome::ModelReplied(reply), .. } = input else { return None };
        let Request::AskModel { agent, .. } = &self.pending(id)?.request else { return None };
        let Protocol::Mcp(agent) = &self.deployment.project.agents.get(agent)?.protocol else { return None };
        let text = reply.message.text.trim();
        (agent.filler_messages && !text.is_empty()).then(|| text.to_owned())
    }

    fn pending(&self, id: &str) -> Option<&Effect> {
        self.stored.conversation.pending().iter().find(|effect| effect.id == id)
    }

    async fn start(&mut self, effects: Vec<Effect>, attempt: Attempt) -> Result<(), StoreError> {
        // Read first: a failure between the commit and the sending would leave an outcome in doubt.
        let runs_action = effects.iter().any(|effect| matches!(effect.request, Request::RunAction { .. }));
        let recent = if runs_action { self.recent_events().await? } else { Vec::new() };
        self.commit_if_due(&effects).await?;
        let errands = self.errands.get_or_insert_with(|| {
            RunningEffects::new(&self.desk.id, &self.deployment, self.audience.progress())
        });
        errands.start(effects, attempt, &self.stored.conversation, recent);
        Ok(())
    }

    async fn recent_events(&self) -> Result<Vec<(Millis, Event)>, StoreError> {
        let wanted =
            self.deployment.project.settings.action_limits.events.saturating_mul(LOGGED_PER_ACTION_EVENT);
        let head = self.stored.head.seq;
        let after = head - Seq::try_from(wanted).unwrap_or(head).min(head);
        let logged = self.shared.store.entries(&self.desk.id, after, head).await?;
        let now = self.deployment.world.now();
        let unsaved = self.unsaved.iter().map(|event| (now, event.clone()));
        Ok(logged.into_iter().map(|entry| (entry.at, entry.event)).chain(unsaved).collect())
    }

    async fn next_outcome(&mut self) -> Result<Input, StoreError> {
        loop {
            let errands = self.errands.as_mut().expect("the engine waits only for effects that it started");
            match errands.next().await {
                EffectNews::TaskOpened(event) => {
                    self.record(event);
                    self.irreplaceable = true;
                    self.commit().await?;
                }
                EffectNews::Finished { effect, outcome, took } => {
                    let outcome = self.shared.limits.bounded_outcome(outcome);
                    self.shared.metrics.effect_finished(&effect.request, &outcome, took);
                    self.note_outcome(&effect, &outcome);
                    let millis = took.as_millis().try_into().unwrap_or(u32::MAX);
                    return Ok(Input::Finished { id: effect.id, outcome, millis });
                }
            }
        }
    }

    fn note_outcome(&mut self, effect: &Effect, outcome: &Outcome) {
        if matches!(outcome, Outcome::ToolAsked { pause: ToolPause::Live(_), .. })
            && self.shared.store.shared().is_some()
        {
            tracing::warn!(
                "{} asked in the way of MCP before 2026-07-28, so only this replica can take the answer",
                logs::target(&effect.request)
            );
        }
        if !effect.request.changes_the_world() {
            return;
        }
        self.irreplaceable = true;
        if let Outcome::Unknown(reason) = outcome {
            self.unsaved_unknown.push(UnknownOutcome {
                conversation: self.desk.id.to_string(),
                effect: effect.id.clone(),
                at: self.deployment.world.now(),
                target: logs::target(&effect.request),
                reason: reason.clone(),
            });
        }
    }

    fn record(&mut self, event: Event) {
        self.stored.conversation.apply(&event);
        self.unsaved.push(event);
    }

    async fn commit_if_due(&mut self, about_to_start: &[Effect]) -> Result<(), StoreError> {
        let due = self.irreplaceable
            || about_to_start.iter().any(|effect| effect.request.changes_the_world())
            || self
                .unsaved
                .iter()
                .any(|event| matches!(event, Event::BotUttered(_) | Event::TaskChanged { .. }));
        if due && !self.unsaved.is_empty() { self.commit().await } else { Ok(()) }
    }

    async fn commit(&mut self) -> Result<(), StoreError> {
        let (id, first, at) = (&self.desk.id, self.stored.head.seq + 1, self.deployment.world.now());
        // An outcome that is not stored becomes unknown, so it is worth sitting out a short outage.
        let patience = self.irreplaceable.then(|| Instant::now() + self.shared.limits.lease);
        while let Err(error) =
            self.shared.store.commit(id, &mut self.stored, at, &self.unsaved, &self.unsaved_unknown).await
        {
            if matches!(error, StoreError::Unavailable(_)) && patience.is_some_and(|end| Instant::now() < end)
            {
                sleep(COMMIT_RETRY).await;
                continue;
            }
            if self.irreplaceable {
                logs::log_unstored_outcomes(&self.unsaved, &error);
            }
            return Err(error);
        }
        self.irreplaceable = false;
        self.unsaved_unknown.clear();
        self.shared.metrics.committed(&self.deployment.project, &self.unsaved);
        for (event, seq) in self.unsaved.drain(..).zip(first..) {
            self.audience.release(seq, at, &event);
        }
        self.shared.feeds.log_changed(id);
        Ok(())
    }
}

/// Renews the conversation's lease for as long as it is polled.
async fn keep_lease(desk: &Worker) -> Infallible {
    let Some(shared) = desk.runtime.0.store.shared() else { return std::future::pending().await };
    loop {
        sleep(desk.runtime.0.limits.lease / 3).await;
        // A lease that lapses shows as a conflict at the next commit.
        let _ = shared.renew(&desk.id).await;
    }
}
