//! The driver: it takes each conversation's turns one at a time, performs what the engine asks for,
//! and acknowledges nothing before it is durable.
//!
//! All work on a conversation runs in a task of its own, so a caller that goes away stops nothing.

mod deployment;
mod driver;
mod effects;
mod history;
pub mod language;
mod limits;
mod locked;
mod queue;
mod subscriptions;
mod telemetry;
#[cfg(test)]
mod tests;
mod watcher;
mod workers;
mod world;

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures::{Stream, StreamExt, stream};
use tokio::sync::{mpsc, watch};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

pub use self::effects::{Attempt, outcome_of};
pub use self::subscriptions::TurnUpdate;
pub use self::telemetry::logs::{addressee, verdict};
pub use limits::{A2A_PREFIX, LimitSetting, Limits};
pub use watcher::Pulse;
pub use world::{Clients, EffectCall, Servers, World};

use self::deployment::Reload;
use self::locked::Worker;
use self::subscriptions::{Feeds, Listeners};
use self::telemetry::logs;
use self::telemetry::metrics::Metrics;
use crate::conversation::{Cause, Millis, Utterance};
use crate::net::trace::Trace;
use crate::project::Project;
use crate::store::{Seq, Store, StoreError};
use queue::Queues;

/// A point in a conversation. Later messages have higher cursors, with gaps between them.
pub type Cursor = Seq;

/// A stored reply.
#[derive(Debug, Clone)]
pub struct StoredReply {
    pub cursor: Cursor,
    pub at: Millis,
    pub reply: Utterance,
}

#[derive(Debug, Default)]
pub struct TurnReplies {
    pub replies: Vec<StoredReply>,
    /// Whatever is said later comes after this.
    pub cursor: Cursor,
}

#[derive(Debug, thiserror::Error)]
pub enum TurnError {
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    TooLarge(String),
    #[error("this `message_id` was already used for a different message")]
    IdReused,
    #[error("the conversation has ended and accepts nothing more")]
    Ended,
    #[error("the conversation was deleted during the turn")]
    Deleted,
    #[error("this conversation already has {0} turns queued, which is the limit (`queued_turns`)")]
    QueueFull(usize),
    #[error("the server already has {0} turns in flight, which is the limit (`turns_in_flight`)")]
    Overloaded(usize),
    #[error("the server is shutting down")]
    Draining,
    /// The turn may have been stored in part or in full. The cause is for the log, not for the caller.
    #[error("{}", match .0 {
        StoreError::Unreadable(_) => "the stored conversation cannot be read; the server's log has the cause",
        _ => "the store is unavailable; try again, with the same `message_id` if there was one",
    })]
    Store(StoreError),
    #[error("the turn failed because of a bug in baton; the server's log has the details")]
    Panicked,
}

impl From<StoreError> for TurnError {
    fn from(cause: StoreError) -> Self {
        tracing::error!("{cause}");
        Self::Store(cause)
    }
}

/// A project and the world that its effects reach. A turn keeps to one from start to end.
pub struct Deployment {
    pub project: Arc<Project>,
    pub world: Box<dyn World>,
}

#[derive(Clone)]
pub struct Runtime(Arc<Shared>);

struct Shared {
    deployment: watch::Sender<Arc<Deployment>>,
    reload: watch::Sender<Option<Reload>>,
    store: Store,
    limits: Limits,
    queues: Arc<Queues>,
    feeds: Arc<Feeds>,
    metrics: Metrics,
    tasks: TaskTracker,
    draining: CancellationToken,
}

impl Runtime {
    /// Starts at once on any turn that was left unfinished. With `retention`, it deletes each
    /// conversation that has been idle for that long.
    pub fn start(deployment: Deployment, store: Store, limits: Limits, retention: Option<Duration>) -> Self {
        let (feeds, announcements) = Feeds::new(store.shared().is_some());
        let runtime = Self(Arc::new(Shared {
            deployment: watch::Sender::new(Arc::new(deployment)),
            reload: watch::Sender::default(),
            store,
            queues: Arc::new(Queues::new(&limits)),
            limits,
            feeds: Arc::new(feeds),
            metrics: Metrics::new(),
            tasks: TaskTracker::new(),
            draining: CancellationToken::new(),
        }));
        tokio::spawn(workers::until_drained(runtime.clone(), retention, announcements));
        runtime
    }

    /// The only way to the current project.
    fn deployment(&self) -> Arc<Deployment> {
        Arc::clone(&self.0.deployment.borrow())
    }

    pub fn project(&self) -> Arc<Project> {
        Arc::clone(&self.deployment().project)
    }

    /// For reading. Only a turn writes.
    pub fn store(&self) -> &Store {
        &self.0.store
    }

    pub fn limits(&self) -> &Limits {
        &self.0.limits
    }

    /// Queues a turn at once. It runs whether or not the result is awaited.
    pub fn send(
        &self,
        id: &str,
        cause: Cause,
    ) -> impl Future<Output = Result<TurnReplies, TurnError>> + use<> {
        finish(self.queue_turn(id, cause, None))
    }

    /// Like [`Self::send`], but gives each reply as soon as it is durable, and progress in between.
    /// An error is the last item.
    pub fn stream(
        &self,
        id: &str,
        cause: Cause,
    ) -> impl Stream<Item = Result<TurnUpdate, TurnError>> + use<> {
        let (caller, mut updates) = mpsc::unbounded_channel();
        let turn = finish(self.queue_turn(id, cause, Some(caller)));
        let failure = stream::once(turn).filter_map(|result| std::future::ready(result.err().map(Err)));
        stream::poll_fn(move |context| updates.poll_recv(context)).map(Ok).chain(failure)
    }

    fn queue_turn(
        &self,
        id: &str,
        cause: Cause,
        caller: Option<mpsc::UnboundedSender<TurnUpdate>>,
    ) -> Queued<TurnReplies> {
        let (accepted, trace) = (Instant::now(), Trace::current());
        let queued =
            limits::admit_channel(id, &cause).and_then(|()| self.0.limits.admit(&cause)).and_then(|()| {
                self.queue(id, async move |desk| {
                    let audience = Listeners::new(&desk.runtime.0.feeds, &desk.id, caller);
                    // Boxed, or each layer that wraps it would copy its kilobytes.
                    let turn = Box::pin(desk.take_turn(cause, audience));
                    let result = logs::traced_turn(&desk.id, trace, turn).await;
                    desk.runtime.0.metrics.turn_finished(&result, accepted.elapsed());
                    result
                })
            });
        queued.inspect_err(|_| self.0.metrics.turn_refused())
    }

    /// Says whether there was such a conversation.
    pub async fn delete(&self, id: &str) -> Result<bool, TurnError> {
        finish(self.queue(id, async |desk| desk.delete(None).await)).await
    }

    /// Records what became of an effect, and says whether it was on the list of unknown outcomes.
    pub async fn resolve(
        &self,
        id: &str,
        effect: String,
        took_effect: bool,
        note: String,
    ) -> Result<bool, TurnError> {
        finish(self.queue(id, async move |desk| desk.resolve(effect, took_effect, note).await)).await
    }

    /// Runs `work` once everything queued before it for this conversation is done.
    fn queue<T, Work>(&self, id: &str, work: impl FnOnce(Worker) -> Work + Send + 'static) -> Queued<T>
    where
        T: Send + 'static,
        Work: Future<Output = Result<T, TurnError>> + Send,
    {
        self.0.limits.admit_conversation_id(id)?;
        self.queue_stored(id, work)
    }

    /// The same, for an id that the store gave, which may date from when the limits were wider.
    fn queue_stored<T, Work>(&self, id: &str, work: impl FnOnce(Worker) -> Work + Send + 'static) -> Queued<T>
    where
        T: Send + 'static,
        Work: Future<Output = Result<T, TurnError>> + Send,
    {
        if self.is_draining() {
            return Err(TurnError::Draining);
        }
        let mut place = self.0.queues.join(id)?;
        let desk = Worker { runtime: self.clone(), id: Arc::clone(place.id()) };
        Ok(self.0.tasks.spawn(async move {
            place.reach_front().await;
            work(desk).await
        }))
    }

    pub fn is_draining(&self) -> bool {
        self.0.draining.is_cancelled()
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

type Queued<T> = Result<tokio::task::JoinHandle<Result<T, TurnError>>, TurnError>;

async fn finish<T>(queued: Queued<T>) -> Result<T, TurnError> {
    queued?.await.unwrap_or(Err(TurnError::Panicked))
}
