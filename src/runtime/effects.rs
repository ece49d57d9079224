//! A turn's effects in flight, and the rules for sending one again.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures::FutureExt;
use tokio::sync::mpsc;
use tokio::task::JoinSet;

use super::Deployment;
use super::telemetry::logs;
use super::world::{EffectCall, World};
use crate::conversation::{
    Conversation, Effect, Event, Failure, FailureKind, Millis, Outcome, Recovery, Request,
};
use crate::net::trace::{Trace, in_span};
use crate::net::{Pen, Progress};

#[derive(Clone, Copy)]
pub enum Attempt {
    First,
    /// The effect was started by a process that stored no outcome for it.
    AfterCrash,
}

pub enum EffectNews {
    TaskOpened(Event),
    Finished { effect: Effect, outcome: Outcome, took: Duration },
}

/// Each effect has a task, so its deadline is not spent on a slow commit. Dropping this stops them.
pub struct RunningEffects {
    sender: Arc<str>,
    deployment: Arc<Deployment>,
    progress: Progress,
    tasks: JoinSet<()>,
    unfinished: usize,
    reporter: mpsc::UnboundedSender<EffectNews>,
    reports: mpsc::UnboundedReceiver<EffectNews>,
}

impl RunningEffects {
    pub fn new(sender: &Arc<str>, deployment: &Arc<Deployment>, progress: Progress) -> Self {
        let (reporter, reports) = mpsc::unbounded_channel();
        let (sender, deployment) = (Arc::clone(sender), Arc::clone(deployment));
        Self { sender, deployment, progress, tasks: JoinSet::new(), unfinished: 0, reporter, reports }
    }

    pub fn start(
        &mut self,
        effects: Vec<Effect>,
        attempt: Attempt,
        conversation: &Conversation,
        recent: Vec<(Millis, Event)>,
        pen: Option<&Pen>,
    ) {
        let view = Arc::new((conversation.clone(), recent));
        for effect in effects {
            let (sender, deployment, view) =
                (Arc::clone(&self.sender), Arc::clone(&self.deployment), Arc::clone(&view));
            let (progress, reporter) = (self.progress.clone().with_pen(pen.cloned()), self.reporter.clone());
            let span = logs::effect_span(&effect);
            self.unfinished += 1;
            self.tasks.spawn(in_span(Trace::current(), span, async move {
                let task_opened = |task: &str, context: Option<&str>| {
                    let (effect, task, context) = (effect.id.clone(), task.into(), context.map(Into::into));
                    let _ =
                        reporter.send(EffectNews::TaskOpened(Event::TaskOpened { effect, task, context }));
                };
                let call = EffectCall {
                    sender: &sender,
                    effect: &effect,
                    only_inspect: false,
                    conversation: &view.0,
                    recent: &view.1,
                    progress: &progress,
                    task_opened: &task_opened,
                };
                let started = Instant::now();
                let outcome =
                    AssertUnwindSafe(outcome_of(&*deployment.world, call, attempt)).catch_unwind().await;
                let outcome = outcome.unwrap_or_else(|_| panicked(&effect.request));
                let _ = reporter.send(EffectNews::Finished { effect, outcome, took: started.elapsed() });
            }));
        }
    }

    pub async fn next(&mut self) -> EffectNews {
        assert!(self.unfinished > 0, "the engine waits only for effects that it started");
        let report = self.reports.recv().await.expect("a sender is kept here");
        self.unfinished -= usize::from(matches!(report, EffectNews::Finished { .. }));
        report
    }
}

/// Performs an effect, a second time if that is safe and the first attempt was lost.
pub async fn outcome_of(world: &dyn World, call: EffectCall<'_>, attempt: Attempt) -> Outcome {
    let lost = || "the turn was cut short after this may have been sent".to_owned();
    let in_doubt = match (attempt, call.effect.request.recovery()) {
        (Attempt::AfterCrash, Recovery::GiveUp) => return Outcome::Unknown(lost()),
        (Attempt::AfterCrash, Recovery::Inspect) => {
            return world.perform(EffectCall { only_inspect: true, ..call }).await;
        }
        (_, Recovery::Retry) | (Attempt::First, Recovery::GiveUp | Recovery::Inspect) => {
            return world.perform(call).await;
        }
        (Attempt::AfterCrash, Recovery::Repeat) => lost(),
        (Attempt::First, Recovery::Repeat) => match world.perform(call).await {
            Outcome::Unknown(reason) => reason,
            outcome => return outcome,
        },
    };
    // That the repeat fails, as a duplicate perhaps, says nothing about the attempt before it.
    match world.perform(call).await {
        Outcome::Failed(failure) => Outcome::Unknown(format!("{in_doubt}; its repeat failed: {failure}")),
        Outcome::ToolReturned(result) if result.is_error => {
            Outcome::Unknown(format!("{in_doubt}; the tool answered its repeat with an error"))
        }
        outcome => outcome,
    }
}

fn panicked(request: &Request) -> Outcome {
    let reason = format!("{} panicked", request.target());
    if request.changes_the_world() {
        Outcome::Unknown(reason)
    } else {
        Outcome::Failed(Failure::new(FailureKind::Failed, reason))
    }
}
