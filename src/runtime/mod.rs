//! Takes each conversation's turns one at a time, performs what the engine asks for,
//! and acknowledges nothing before it is durable.
//!
//! All work on a conversation runs in a task of its own, so a caller that goes away stops nothing.

mod deployment;
mod drafts;
mod driver;
mod effects;
mod error;
mod history;
mod keys;
pub mod language;
mod limits;
mod locked;
mod queue;
mod shared;
mod subscriptions;
mod telemetry;
#[cfg(test)]
mod tests;
mod versions;
mod watcher;
mod workers;
mod world;

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures::{Stream, StreamExt, stream};
use tokio::sync::mpsc;

pub use deployment::Deployment;
pub use drafts::Delta;
pub use effects::{Attempt, outcome_of};
pub use error::TurnError;
pub use keys::ISSUED_PREFIX;
pub use limits::{A2A_PREFIX, LimitSetting, Limits};
pub use subscriptions::{Cursor, Incarnation, Pulse, StoredReply, TurnReplies, TurnUpdate};
pub use telemetry::logs::verdict;
pub use watcher::{Hearing, Watcher};
pub use world::{Clients, EffectCall, Servers, World};

use crate::conversation::Cause;
use crate::load::Diagnostic;
use crate::net::trace::Trace;
use crate::project::Project;
use crate::store::{Store, StoreError};
use deployment::Reload;
use keys::Keys;
use locked::{LockedConversation, Queued, finish};
use queue::Queues;
use shared::Shared;
use subscriptions::{Feeds, Listeners, Streamed};
use telemetry::logs;
use telemetry::metrics::Metrics;
use versions::Versions;

#[derive(Clone)]
pub struct Runtime(Arc<Shared>);

impl Runtime {
    /// Starts at once on any turn that was left unfinished. With `retention`, it deletes each
    /// conversation that has been idle for that long.
    pub async fn start(
        deployment: Deployment,
        store: Store,
        limits: Limits,
        retention: Option<Duration>,
    ) -> Result<Self, StoreError> {
        keep_version(&store, &deployment).await?;
        let (feeds, announcements) = Feeds::new(store.replicated().is_some());
        let shared = Arc::new(Shared {
            versions: Versions::new(deployment).into(),
            reload: None.into(),
            keys: Keys::new(&store.signing_key().await?),
            store,
            queues: Arc::new(Queues::new()),
            limits,
            feeds: Arc::new(feeds),
            metrics: Metrics::new(),
            tasks: Default::default(),
            draining: Default::default(),
        });
        tokio::spawn(workers::until_drained(Arc::clone(&shared), retention, announcements));
        Ok(Self(shared))
    }

    pub fn project(&self) -> Arc<Project> {
        Arc::clone(&self.0.deployment().project)
    }

    /// `None` unless the project's files are being watched.
    pub fn reloads(&self) -> Option<Reload> {
        self.0.reload.read().clone()
    }

    /// Turns in flight finish with the deployment that they began with.
    pub async fn replace(&self, deployment: Deployment, warnings: Vec<Diagnostic>) -> Result<(), StoreError> {
        keep_version(&self.0.store, &deployment).await?;
        let _previous = std::mem::replace(&mut *self.0.versions.write(), Versions::new(deployment));
        let mut reload = self.0.reload.write();
        let generation = reload.as_ref().map_or(0, |reload| reload.generation) + 1;
        *reload = Some(Reload { generation, diagnostics: warnings });
        Ok(())
    }

    /// Says what is wrong with the files, and leaves the running project alone.
    pub fn diagnose(&self, diagnostics: Vec<Diagnostic>) {
        self.0.reload.write().get_or_insert_default().diagnostics = diagnostics;
    }

    pub fn servers(&self) -> Servers {
        self.0.deployment().world.servers()
    }

    /// For reading. Only a turn writes.
    pub fn store(&self) -> &Store {
        &self.0.store
    }

    pub fn keys(&self) -> &Keys {
        &self.0.keys
    }

    pub fn limits(&self) -> &Limits {
        &self.0.limits
    }

    /// Queues a turn at once. It runs whether or not the result is awaited.
    ///
    /// `seen` is the latest cursor that a message's sender had been shown.
    pub fn send(
        &self,
        id: &str,
        cause: Cause,
        seen: Option<Cursor>,
    ) -> impl Future<Output = Result<TurnReplies, TurnError>> + use<> {
        finish(self.queue_turn(id, cause, seen, None))
    }

    /// Like [`Self::send`], but gives each reply as soon as it is durable, and progress in between.
    /// An error is the last item.
    pub fn stream(
        &self,
        id: &str,
        cause: Cause,
        seen: Option<Cursor>,
        wants_deltas: bool,
    ) -> impl Stream<Item = Result<TurnUpdate, TurnError>> + use<> {
        let (caller, mut updates) = mpsc::unbounded_channel();
        let caller = Streamed { updates: caller, wants_deltas };
        let turn = finish(self.queue_turn(id, cause, seen, Some(caller)));
        let failure = stream::once(turn).filter_map(|result| std::future::ready(result.err().map(Err)));
        stream::poll_fn(move |context| updates.poll_recv(context)).map(Ok).chain(failure)
    }

    fn queue_turn(
        &self,
        id: &str,
        cause: Cause,
        seen: Option<Cursor>,
        caller: Option<Streamed>,
    ) -> Queued<TurnReplies> {
        let (accepted, trace) = (Instant::now(), Trace::current());
        // The turn checks its limits too, but what is past them should not wait in a queue.
        let admitted = self.0.limits.admit_turn(id, &cause);
        let take_turn = async move |locked: LockedConversation| {
            let listeners = Listeners::new(&locked.shared.feeds, &locked.id, caller);
            // Boxed, or each layer that wraps it would copy its kilobytes.
            let turn = Box::pin(locked.take_turn(cause, seen, listeners));
            let result = logs::traced_turn(&locked.id, trace, turn).await;
            locked.shared.metrics.turn_finished(&result, accepted.elapsed());
            result
        };
        let queued = admitted.and_then(|()| locked::queue(&self.0, id, take_turn));
        queued.inspect_err(|_| self.0.metrics.count_turn("refused"))
    }

    /// Says whether there was such a conversation. One with a call in doubt goes only by `force`.
    pub async fn delete(&self, id: &str, force: bool) -> Result<bool, TurnError> {
        self.0.limits.admit_conversation_id(id)?;
        finish(locked::queue(&self.0, id, async move |locked| locked.erase(force).await)).await
    }

    /// Records what became of an effect, and says whether it was on the list of unknown outcomes.
    pub async fn resolve(
        &self,
        id: &str,
        effect: String,
        took_effect: bool,
        note: String,
    ) -> Result<bool, TurnError> {
        self.0.limits.admit_conversation_id(id)?;
        let resolve = async move |locked: LockedConversation| locked.resolve(effect, took_effect, note).await;
        finish(locked::queue(&self.0, id, resolve)).await
    }

    /// Refuses new turns, and closes the store if those in flight finish within the limit.
    pub async fn drain(&self) {
        self.0.draining.cancel();
        self.0.tasks.close();
        if tokio::time::timeout(self.0.limits.drain, self.0.tasks.wait()).await.is_ok() {
            self.0.store.close().await;
        } else {
            tracing::warn!(
                turns = self.0.tasks.len(),
                "stopping with turns in flight; they will be recovered"
            );
        }
    }
}

/// Comes before the version's first turn, so that every version that a log names is in the store.
async fn keep_version(store: &Store, deployment: &Deployment) -> Result<(), StoreError> {
    store.keep_version(&deployment.project.version, jiff::Timestamp::now().as_millisecond()).await
}
