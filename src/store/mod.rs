//! Keeps conversations in SQLite or PostgreSQL: an append-only log, and a snapshot that bounds how
//! much of it a turn reads.
//!
//! A commit is durable when it returns, and succeeds only if nobody else has written since the
//! conversation was read. Nothing here falls back to memory.

mod address;
mod codec;
mod commit;
mod database;
mod error;
mod log;
mod postgres;
mod read;
mod schema;
mod sqlite;
mod tasks;
mod versions;

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{mpsc, oneshot};

pub use address::StoreAddress;
pub use commit::UnknownOutcome;
pub use error::StoreError;
pub use log::{Head, LogEntry, Seq, Stored};
pub use postgres::Postgres;
pub use read::pages;
pub use tasks::{TaskFilter, TaskRow};

use crate::conversation::{Event, Millis};
use commit::Commit;
use database::{Database, QueuedCommit, commit_in_groups};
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
}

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
        Ok(Self { database, commits })
    }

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
    ) -> Result<(), StoreError> {
        let commit = Commit::new(id, stored, at, events);
        let head = Head { incarnation: commit.incarnation, seq: commit.seq };
        let tail = if commit.snapshot.is_some() { 0 } else { stored.commits_since_snapshot + 1 };
        let (done, written) = oneshot::channel();
        self.commits.send((commit, done)).map_err(|_| sqlx::Error::WorkerCrashed)?;
        written.await.map_err(|_| sqlx::Error::WorkerCrashed)??;
        (stored.head, stored.commits_since_snapshot) = (head, tail);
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
            Database::Sqlite(sqlite) => sqlite.delete(id, idle_since, force).await?,
            Database::Postgres(postgres) => postgres.delete(id, idle_since, force).await?,
        })
    }

    /// Releases the database. SQLite's file is then whole without its write-ahead log.
    pub async fn close(&self) {
        match &*self.database {
            Database::Sqlite(sqlite) => sqlite.close().await,
            Database::Postgres(postgres) => postgres.pool.close().await,
        }
    }
}
