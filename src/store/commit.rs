//! Turns a conversation's new events into rows, and lets concurrent commits share one transaction.

use std::sync::Arc;

use tokio::sync::{mpsc, oneshot};

use super::schema::from_row;
use super::{Database, Head, Seq, Store, StoreError, Stored, codec, tasks};
use crate::conversation::{Cause, Event, Millis};

/// The longest tail of the log that loading a conversation has to read.
const COMMITS_PER_SNAPSHOT: usize = 16;
/// SQLite keeps prepared statements for each size of group, so this also bounds their memory.
pub const MAX_GROUP: usize = 64;

/// An effect that was sent, and that may or may not have happened.
#[derive(Debug, Clone)]
pub struct UnknownOutcome {
    pub conversation: String,
    pub effect: String,
    pub at: Millis,
    /// Such as `tool bank/submit_application`.
    pub target: String,
    pub reason: String,
}
from_row!(UnknownOutcome { conversation, effect, at, target, reason });

pub struct Commit {
    pub conversation: Arc<str>,
    pub expected: Seq,
    pub head: Head,
    pub at: Millis,
    pub unfinished: bool,
    pub message_id: Option<String>,
    pub events: String,
    pub snapshot: Option<String>,
    pub unknown: Vec<UnknownOutcome>,
    /// The effects to take off the list of unknown outcomes.
    pub resolved: Vec<String>,
    /// The A2A caller's task that it changes, and its new stage.
    pub task: Option<(String, &'static str)>,
}

pub type Waiting = (Commit, oneshot::Sender<Result<(), StoreError>>);

impl Store {
    /// Appends events that have already been applied to `stored`, and moves its head past them.
    ///
    /// A commit that leaves a turn unfinished takes the conversation's lease. One with no events
    /// still uses up a sequence number, which shuts out whoever held the lease before.
    pub async fn commit(
        &self,
        id: &Arc<str>,
        stored: &mut Stored,
        at: Millis,
        events: &[Event],
        unknown: &[UnknownOutcome],
    ) -> Result<(), StoreError> {
        let expected = stored.head.seq;
        let incarnation = if expected == 0 { fastrand::i64(1..) } else { stored.head.incarnation };
        let head = Head { incarnation, seq: expected + events.len().max(1) as Seq };
        let tail = Some(stored.commits_since_snapshot + 1).filter(|tail| *tail < COMMITS_PER_SNAPSHOT);
        let commit = Commit {
            conversation: Arc::clone(id),
            expected,
            head,
            at,
            unfinished: stored.conversation.turn.is_some(),
            message_id: events.iter().find_map(message_id),
            events: codec::encode(events),
            snapshot: tail.is_none().then(|| codec::encode(&stored.conversation)),
            unknown: unknown.to_vec(),
            resolved: events.iter().filter_map(resolved_effect).collect(),
            task: tasks::changed_by(events),
        };
        let (done, written) = oneshot::channel();
        self.commits.send((commit, done)).map_err(|_| sqlx::Error::WorkerCrashed)?;
        written.await.map_err(|_| sqlx::Error::WorkerCrashed)??;
        (stored.head, stored.commits_since_snapshot) = (head, tail.unwrap_or(0));
        Ok(())
    }
}

fn message_id(event: &Event) -> Option<String> {
    match event {
        Event::TurnStarted { cause: Cause::Message(message), .. } => message.id.clone(),
        _ => None,
    }
}

fn resolved_effect(event: &Event) -> Option<String> {
    match event {
        Event::EffectResolved { id, .. } => Some(id.clone()),
        _ => None,
    }
}

/// Whatever arrives while one transaction is being synced goes into the next, so no timer is needed.
pub async fn in_groups(database: Arc<Database>, mut queue: mpsc::UnboundedReceiver<Waiting>) {
    let mut waiting = Vec::new();
    while queue.recv_many(&mut waiting, MAX_GROUP).await > 0 {
        let (group, callers): (Vec<_>, Vec<_>) = waiting.drain(..).unzip();
        let written = match &*database {
            Database::Sqlite(sqlite) => sqlite.append(&group).await,
            Database::Postgres(postgres) => postgres.append(&group).await,
        };
        match written.map_err(StoreError::from) {
            Ok(accepted) => {
                for (caller, accepted) in callers.into_iter().zip(accepted) {
                    let _ = caller.send(if accepted { Ok(()) } else { Err(StoreError::Conflict) });
                }
            }
            Err(error) => {
                // Those behind would each wait out the same timeout, a group at a time.
                let behind = std::iter::from_fn(|| queue.try_recv().ok()).map(|(_, caller)| caller);
                callers.into_iter().chain(behind).for_each(|caller| drop(caller.send(Err(error.clone()))));
            }
        }
    }
}
