//! Runs one turn: the loop around [`engine::decide`], and the rules for when to commit.
//!
//! Events are buffered, so a turn that touches nothing outside is one commit. The buffer is
//! committed before an effect that can change the world, after the outcome of one, and before any
//! wait that would hold up a reply.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::Deployment;
use super::drafts::Drafting;
use super::effects::{Attempt, EffectNews, RunningEffects};
use super::shared::Shared;
use super::subscriptions::Listeners;
use super::telemetry::logs;
use super::versions::Versions;
use crate::conversation::{Command, Effect, Event, Millis, Outcome, Request, ToolPause, Understanding};
use crate::engine::{self, Awaiting, Environment, Input};
use crate::net::Pen;
use crate::store::{Seq, StoreError, Stored};

const COMMIT_RETRY: Duration = Duration::from_millis(250);
/// Actions are sent only Rasa's kinds of event, and the log holds others between them.
const LOGGED_PER_ACTION_EVENT: usize = 4;

pub struct Driver<'a> {
    shared: &'a Shared,
    id: &'a Arc<str>,
    versions: Arc<Versions>,
    /// The one among them that the conversation is on.
    deployment: Arc<Deployment>,
    /// For the next decision. It counts up, so the turn need only record its first.
    seed: u64,
    listeners: &'a mut Listeners,
    /// After an error, only its head can be trusted.
    stored: &'a mut Stored,
    /// Applied to the conversation, and not yet committed.
    unsaved: Vec<Event>,
    /// Whether `unsaved` holds news from outside that could not be had again.
    irreplaceable: bool,
    /// The turn is the conversation's first with a user's message, and its caller has yet to be told.
    opens: bool,
    effects_in_flight: Option<RunningEffects>,
    /// Present if the latest effect's reply may be read as it is written, and somebody would.
    drafting: Option<Drafting>,
}

impl<'a> Driver<'a> {
    pub async fn new(
        shared: &'a Shared,
        id: &'a Arc<str>,
        stored: &'a mut Stored,
        listeners: &'a mut Listeners,
    ) -> Result<Self, StoreError> {
        let versions = shared.versions();
        let deployment = versions.deployment_for(&shared.store, &stored.conversation).await?;
        Ok(Self {
            shared,
            id,
            versions,
            seed: deployment.world.seed(),
            deployment,
            listeners,
            opens: stored.conversation.is_unopened(),
            stored,
            unsaved: Vec::new(),
            irreplaceable: false,
            effects_in_flight: None,
            drafting: None,
        })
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
        let (now, seed, limits) = (self.deployment.world.now(), self.seed, &self.shared.limits.turn);
        let environment = Environment { now, seed, limits, has_model: &|_| false };
        self.unsaved = engine::abandon(&mut self.stored.conversation, environment);
        self.commit().await
    }

    /// With no input, it starts by waiting for an outcome.
    pub async fn run(&mut self, input: Option<Input>) -> Result<(), StoreError> {
        let _typing = self.listeners.typing();
        let (shared, id) = (self.shared, self.id);
        tokio::select! {
            biased;
            result = self.run_to_the_end(input) => result,
            never = keep_lease(shared, id) => match never {},
        }
    }

    async fn run_to_the_end(&mut self, mut next: Option<Input>) -> Result<(), StoreError> {
        loop {
            let awaiting = match next.take() {
                Some(Input::Understood(understanding)) if self.starts_afresh(&understanding) => {
                    self.move_on()
                }
                Some(input) => self.decide(input, None),
                None => self.take_next_outcome().await?,
            };
            let is_to_read = matches!(awaiting, Awaiting::Literal(_) | Awaiting::Understanding(_));
            match if is_to_read && self.may_move_on() { self.move_on() } else { awaiting } {
                Awaiting::User => return self.commit().await,
                Awaiting::Literal(understanding) => {
                    // Nothing is waited for, so replies and an A2A caller's task can go with the next commit.
                    if self.irreplaceable {
                        self.commit().await?;
                    }
                    next = Some(Input::Understood(understanding));
                }
                Awaiting::Understanding(text) => {
                    self.commit_if_due(&[]).await?;
                    let understanding = self.deployment.world.understand(&self.stored.conversation, &text);
                    next = Some(Input::Understood(understanding.await));
                }
                Awaiting::Outcomes(effects) => self.start(effects, Attempt::First).await?,
            }
        }
    }

    fn is_on_another_version(&self) -> bool {
        !Arc::ptr_eq(&self.deployment, &self.versions.current)
    }

    /// Whether the flows that kept it on an earlier version have gone, as they do when a session expires.
    fn may_move_on(&self) -> bool {
        self.is_on_another_version() && self.versions.kept_by(&self.stored.conversation).is_none()
    }

    /// Whether the message starts a flow, and only a pattern kept the conversation on an earlier version.
    fn starts_afresh(&self, understanding: &Understanding) -> bool {
        self.is_on_another_version()
            && self.stored.conversation.stack.open_roots().next().is_none()
            && understanding.commands.iter().any(|command| matches!(command, Command::StartFlow(_)))
    }

    /// The current version reads the message for itself.
    fn move_on(&mut self) -> Awaiting {
        (self.deployment, self.effects_in_flight) = (Arc::clone(&self.versions.current), None);
        self.decide(Input::Resume, None)
    }

    async fn take_next_outcome(&mut self) -> Result<Awaiting, StoreError> {
        loop {
            let running =
                self.effects_in_flight.as_mut().expect("the engine waits only for effects that it started");
            match running.next().await {
                EffectNews::TaskOpened(event) => {
                    self.record(event);
                    self.irreplaceable = true;
                    self.commit().await?;
                }
                EffectNews::Finished { effect, outcome, took } => {
                    let millis = took.as_millis().try_into().unwrap_or(u32::MAX);
                    let input = Input::Finished { id: effect.id.clone(), outcome, millis };
                    return Ok(self.decide(input, Some((&effect, took))));
                }
            }
        }
    }

    /// `finished` is the effect whose outcome the input brings, and how long it took.
    fn decide(&mut self, input: Input, finished: Option<(&Effect, Duration)>) -> Awaiting {
        let Deployment { project, world, .. } = &*self.deployment;
        let (now, seed, limits) = (world.now(), self.seed, &self.shared.limits.turn);
        self.seed = seed.wrapping_add(1);
        let environment = Environment { now, seed, limits, has_model: &|purpose| world.has_model(purpose) };
        let decision = engine::decide(project, &mut self.stored.conversation, input, environment);
        decision.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
        logs::log_failures(&self.stored.conversation, &decision.events);
        if decision.restarted() {
            world.forget(self.id);
        }
        // What counts is the outcome as the machine let it in.
        if let Some((effect, took)) = finished
            && let Some(outcome) = decision.events.iter().find_map(Event::outcome)
        {
            self.shared.metrics.effect_finished(&effect.request, outcome, took);
            self.note_outcome(effect, outcome);
        }
        if let Some(drafting) = self.drafting.as_ref().filter(|_| finished.is_some()) {
            drafting.finish(&decision.events);
        }
        if let Some(text) = &decision.progress {
            self.listeners.progress().report(text);
        }
        if self.unsaved.is_empty() {
            self.unsaved = decision.events;
        } else {
            self.unsaved.extend(decision.events);
        }
        decision.awaiting
    }

    async fn start(&mut self, effects: Vec<Effect>, attempt: Attempt) -> Result<(), StoreError> {
        // Read first: a failure between the commit and the sending would leave an outcome in doubt.
        let runs_action = effects.iter().any(|effect| matches!(effect.request, Request::RunAction { .. }));
        let recent = if runs_action { self.recent_events().await? } else { Vec::new() };
        self.commit_if_due(&effects).await?;
        let pen = if effects.is_empty() { None } else { self.start_drafting().await? };
        let running = self
            .effects_in_flight
            .get_or_insert_with(|| RunningEffects::new(self.id, &self.deployment, self.listeners.progress()));
        running.start(effects, attempt, &self.stored.conversation, recent, pen.as_ref());
        Ok(())
    }

    async fn start_drafting(&mut self) -> Result<Option<Pen>, StoreError> {
        let may_stream = engine::may_stream(&self.deployment.project, &self.stored.conversation);
        let streams = may_stream && self.listeners.want_drafts();
        // Words of an answer would pass for an acknowledgement of the message. And a new conversation's key
        // is a header, so it must be known before a caller is streamed any progress.
        if (streams || (self.opens && self.listeners.streams_to_caller())) && !self.unsaved.is_empty() {
            self.commit().await?;
        }
        self.drafting = streams.then(|| self.listeners.drafting(self.stored.head));
        Ok(self.drafting.as_ref().map(Drafting::pen))
    }

    async fn recent_events(&self) -> Result<Vec<(Millis, Event)>, StoreError> {
        let wanted =
            self.deployment.project.settings.action_limits.events.saturating_mul(LOGGED_PER_ACTION_EVENT);
        let head = self.stored.head.seq;
        let after = head - Seq::try_from(wanted).unwrap_or(head).min(head);
        let logged = self.shared.store.entries(self.id, after, head).await?;
        let now = self.deployment.world.now();
        let unsaved = self.unsaved.iter().map(|event| (now, event.clone()));
        Ok(logged.into_iter().map(|entry| (entry.at, entry.event)).chain(unsaved).collect())
    }

    fn note_outcome(&mut self, effect: &Effect, outcome: &Outcome) {
        if matches!(outcome, Outcome::ToolAsked { pause: ToolPause::Live(_), .. })
            && self.shared.store.replicated().is_some()
        {
            tracing::warn!(
                "{} asked in the way of MCP before 2026-07-28, so only this replica can take the answer",
                effect.request.target()
            );
        }
        self.irreplaceable |= effect.request.changes_the_world();
    }

    fn record(&mut self, event: Event) {
        self.stored.conversation.apply(&event);
        self.unsaved.push(event);
    }

    async fn commit_if_due(&mut self, about_to_start: &[Effect]) -> Result<(), StoreError> {
        let is_awaited = |event: &Event| matches!(event, Event::BotUttered(_) | Event::TaskChanged { .. });
        let due = self.irreplaceable
            || about_to_start.iter().any(|effect| effect.request.changes_the_world())
            || self.unsaved.iter().any(is_awaited);
        if due && !self.unsaved.is_empty() { self.commit().await } else { Ok(()) }
    }

    async fn commit(&mut self) -> Result<(), StoreError> {
        let (id, before, at) = (self.id, self.stored.head, self.deployment.world.now());
        let first = before.seq + 1;
        // An outcome that is not stored becomes unknown, so it is worth sitting out a short outage.
        let retry_until = self.irreplaceable.then(|| Instant::now() + self.shared.limits.lease);
        let has_sensitive_slots = self.deployment.project.has_sensitive_slots();
        if has_sensitive_slots {
            self.shared.feeds.about_to_commit(id, first, at, &self.unsaved);
        }
        while let Err(error) =
            self.shared.store.commit(id, self.stored, at, &self.unsaved, has_sensitive_slots).await
        {
            if matches!(error, StoreError::Unavailable(_))
                && retry_until.is_some_and(|end| Instant::now() < end)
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
        self.drafting.iter().for_each(Drafting::committed);
        if std::mem::take(&mut self.opens) {
            self.listeners.opened(self.stored.head.incarnation);
        }
        self.listeners.committed(before, self.stored.head);
        self.shared.metrics.committed(&self.deployment.project, &self.unsaved);
        for (event, seq) in self.unsaved.drain(..).zip(first..) {
            self.listeners.release(seq, at, &event);
        }
        self.shared.feeds.committed(id, self.stored.head);
        Ok(())
    }
}

/// Renews the conversation's lease for as long as it is polled.
async fn keep_lease(shared: &Shared, id: &str) -> Infallible {
    let Some(replicas) = shared.store.replicated() else { return std::future::pending().await };
    loop {
        sleep(shared.limits.lease / 3).await;
        // A lease that lapses shows as a conflict at the next commit.
        let _ = replicas.renew(id).await;
    }
}
