//! The choice of database, and the group commit that writes to either.

use std::sync::Arc;

use tokio::sync::{mpsc, oneshot};

use super::commit::{Commit, MAX_GROUP};
use super::sqlite::Sqlite;
use super::{Postgres, StoreError};

pub enum Database {
    Sqlite(Sqlite),
    Postgres(Postgres),
}

/// Runs a query on whichever database the store has.
macro_rules! fetch {
    ($store:expr, $method:ident, $query:expr) => {
        match &*$store.database {
            Database::Sqlite(sqlite) => $query.$method(&sqlite.readers).await,
            Database::Postgres(postgres) => $query.$method(&postgres.pool).await,
        }
        .map_err(StoreError::from)
    };
}
pub(super) use fetch;

pub type QueuedCommit = (Commit, oneshot::Sender<Result<(), StoreError>>);

/// Whatever arrives while one transaction is being synced goes into the next, so no timer is needed.
pub async fn commit_in_groups(database: Arc<Database>, mut queue: mpsc::UnboundedReceiver<QueuedCommit>) {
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
