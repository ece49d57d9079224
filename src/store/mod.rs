//! Keeps conversations in SQLite or PostgreSQL: an append-only log, and a snapshot that bounds how
//! much of it a turn reads.
//!
//! A commit is durable when it returns, and succeeds only if nobody else has written since the
//! conversation was read. Nothing here falls back to memory.

mod address;
mod codec;
mod commit;
mod postgres;
mod read;
mod schema;
mod sqlite;
mod tasks;

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::mpsc;

pub use self::codec::LogEntry;
pub use address::StoreAddress;
pub use commit::UnknownOutcome;
pub use postgres::Postgres;
pub use tasks::{TaskFilter, TaskRow};

use crate::conversation::{Conversation, Millis};
use commit::Waiting;
use sqlite::Sqlite;

/// An event's number within its conversation, from 1.
pub type Seq = i64;

/// A conversation, and the point in its log that it was read up to.
#[derive(Debug, Default)]
pub struct Stored {
    pub conversation: Conversation,
    pub head: Head,
    commits_since_snapshot: usize,
}

/// Where a conversation's log ends. All zero if there is no such conversation.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Head {
    /// Tells a conversation from a deleted one that had the same id.
    pub incarnation: i64,
    pub seq: Seq,
}
schema::from_row!(Head { incarnation, seq });

#[derive(Debug, Clone, thiserror::Error)]
pub enum StoreError {
    /// Nothing was written. Read the conversation again.
    #[error("the conversation was changed by another replica")]
    Conflict,
    /// It may work later. If this was a commit, it may or may not have been written.
    #[error("the store is unavailable: {0}")]
    Unavailable(Arc<sqlx::Error>),
    #[error("the stored conversation cannot be read: {0}")]
    Unreadable(String),
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        Self::Unavailable(Arc::new(error))
    }
}

enum Database {
    Sqlite(Sqlite),
    Postgres(Postgres),
}

#[derive(Clone)]
pub struct Store {
    database: Arc<Database>,
    commits: mpsc::UnboundedSender<Waiting>,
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
        tokio::spawn(commit::in_groups(Arc::clone(&database), queue));
        Ok(Self { database, commits })
    }

    /// What replicas need in order to work together, or `None` if this process is the only writer.
    pub fn shared(&self) -> Option<&Postgres> {
        match &*self.database {
            Database::Sqlite(_) => None,
            Database::Postgres(postgres) => Some(postgres),
        }
    }

    /// Removes every trace of a conversation, and says whether there was one. With `idle_since`, it
    /// spares one that has been active after that time or is in the middle of a turn.
    pub async fn delete(&self, id: &str, idle_since: Option<Millis>) -> Result<bool, StoreError> {
        Ok(match &*self.database {
            Database::Sqlite(sqlite) => sqlite.delete(id, idle_since).await?,
            Database::Postgres(postgres) => postgres.delete(id, idle_since).await?,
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

const DELETE_HEAD: &str = "
    DELETE FROM conversations WHERE id = $1 AND ($2 IS NULL OR (
        active_at <= $2 AND NOT unfinished
        AND NOT EXISTS (SELECT 1 FROM unknown_outcomes WHERE conversation = $1)))";
const DELETE_REST: [&str; 4] = [
    "DELETE FROM tasks WHERE conversation = $1",
    "DELETE FROM log WHERE conversation = $1",
    "DELETE FROM snapshots WHERE conversation = $1",
    "DELETE FROM unknown_outcomes WHERE conversation = $1",
];
