//! Keeps conversations in SQLite or PostgreSQL: a log that is only ever added to or masked, and a snapshot that bounds how
//! much of it a turn reads.
//!
//! A commit is durable when it returns, and succeeds only if nobody else has written since the
//! conversation was read. Nothing here falls back to memory.

mod address;
mod codec;
mod commit;
mod database;
mod deadline;
mod error;
mod files;
mod instance;
mod listing;
mod log;
mod masking;
mod pool;
mod postgres;
mod read;
mod scan;
mod schema;
mod sqlite;
mod tasks;
mod versions;

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::{Mutex, mpsc, oneshot};

pub use address::StoreAddress;
pub use commit::UnknownOutcome;
pub use error::StoreError;
pub use files::{make_private, private_file};
pub use listing::Listed;
pub use log::{Head, LogEntry, Seq, Stored};
pub use masking::EVENTS_SEARCHED;
pub use postgres::Postgres;
pub use scan::Masks;
pub use tasks::{TaskFilter, TaskRow};

use crate::conversation::{Event, Millis};
use commit::Commit;
use database::{Database, QueuedCommit, commit_in_groups};
use deadline::within;
use sqlite::Sqlite;

/// All but a forced deletion spare a conversation that is in mid-turn or has a call on the operators' list.
#[derive(Clone, Copy, PartialEq)]
pub enum Deletion {
    Asked,
    Forced,
    /// It also spares one that has been active after this time.
    IdleSince(Millis),
}

#[derive(Clone)]
pub struct Store {
    database: Arc<Database>,
    commits: mpsc::UnboundedSender<QueuedCommit>,
    latest_probe: Arc<Mutex<Option<Probe>>>,
}

/// When a trial write began, and how it went.
type Probe = (Instant, Result<(), StoreError>);

impl Store {
    /// Connects, and brings the tables up to date. An unfinished turn that goes `lease` without
    /// being renewed may be taken over by another replica.
    pub async fn open(address: &StoreAddress, lease: Duration) -> anyhow::Result<Self> {
        let database = Arc::new(match address {
            StoreAddress::Sqlite(path) => Database::Sqlite(Sqlite::open(path).await?),
            StoreAddress::Postgres(options) => Database::Postgres(Postgres::open(options, lease).await?),
        });
        // Unbounded, because each conversation waits for its commit and the runtime limits those.
        let (commits, queue) = mpsc::unbounded_channel();
        tokio::spawn(commit_in_groups(Arc::clone(&database), queue));
        Ok(Self { database, commits, latest_probe: Arc::default() })
    }

    /// Appends events that have already been applied to `stored`, and moves its head past them.
    ///
    /// A commit that leaves a turn unfinished takes the conversation's lease. One with no events
    /// still uses up a sequence number, which shuts out whoever held the lease before.
    ///
    /// If the project `has_sensitive_slots`, the log masks a message that has not been understood yet.
    pub async fn commit(
        &self,
        id: &Arc<str>,
        stored: &mut Stored,
        at: Millis,
        events: &[Event],
        has_sensitive_slots: bool,
    ) -> Result<(), StoreError> {
        let hides_unread = has_sensitive_slots && stored.conversation.pending_message().is_some();
        let has_values =
            !stored.conversation.sensitive.is_empty() || events.iter().any(|it| !it.forgotten().is_empty());
        // Boxed, because it would add to the size of every turn's future.
        let mut masked = match hides_unread || has_values {
            true => Box::pin(self.mask(id, stored, events, hides_unread)).await?,
            false => None,
        };
        let commit = Commit::new(id, stored, at, events, masked.as_mut());
        let head = Head { incarnation: commit.incarnation, seq: commit.seq };
        let tail = if commit.snapshot.is_some() { 0 } else { stored.commits_since_snapshot + 1 };
        let (done, written) = oneshot::channel();
        self.commits.send((commit, done)).map_err(|_| sqlx::Error::WorkerCrashed)?;
        written.await.map_err(|_| sqlx::Error::WorkerCrashed)??;
        (stored.head, stored.commits_since_snapshot) = (head, tail);
        if let Some(masked) = masked {
            stored.originals = masked.originals;
        }
        Ok(())
    }

    /// What replicas need in order to work together, or `None` if this process is the only writer.
    pub fn replicated(&self) -> Option<&Postgres> {
        match &*self.database {
            Database::Sqlite(_) => None,
            Database::Postgres(postgres) => Some(postgres),
        }
    }

    /// Removes every trace of a conversation, and says whether it did.
    pub async fn delete(&self, id: &str, deletion: Deletion) -> Result<bool, StoreError> {
        let idle_since = if let Deletion::IdleSince(time) = deletion { Some(time) } else { None };
        let force = deletion == Deletion::Forced;
        Ok(match &*self.database {
            Database::Sqlite(sqlite) => {
                within(deadline::LONG_QUERY, sqlite.delete(id, idle_since, force)).await?
            }
            Database::Postgres(postgres) => postgres.delete(id, idle_since, force).await?,
        })
    }

    /// Clears SQLite's files of what has been deleted or forgotten, unless a backup is still reading them.
    pub async fn clear_files(&self) -> Result<(), StoreError> {
        match &*self.database {
            Database::Sqlite(sqlite) => Ok(within(deadline::COMMIT, sqlite.clear_files()).await?),
            Database::Postgres(_) => Ok(()),
        }
    }

    /// Releases the database. SQLite's file is then whole without its write-ahead log.
    pub async fn close(&self) {
        match &*self.database {
            Database::Sqlite(sqlite) => sqlite.close().await,
            Database::Postgres(postgres) => postgres.pool.current().close().await,
        }
    }
}
