//! The choice of database, and the group commit that writes to either.

use std::sync::Arc;

use tokio::sync::{mpsc, oneshot};

use super::commit::{Commit, MAX_GROUP};
use super::deadline::{self, within};
use super::sqlite::Sqlite;
use super::{Postgres, StoreError};

pub enum Database {
    Sqlite(Sqlite),
    Postgres(Postgres),
}

/// Runs a query that only reads, on whichever database the store has, within a deadline.
macro_rules! fetch {
    ($store:expr, $method:ident, $query:expr) => {
        $crate::store::database::fetch!($store, $method, $query, $crate::store::deadline::QUERY)
    };
    ($store:expr, $method:ident, $query:expr, $deadline:expr) => {
        match &*$store.database {
            Database::Sqlite(sqlite) => {
                $crate::store::deadline::within($deadline, $query.$method(&sqlite.readers)).await
            }
            Database::Postgres(postgres) => {
                $crate::store::pool::on_pool!(postgres.pool, $method, $query, $deadline)
            }
        }
        .map_err(StoreError::from)
    };
}
pub(super) use fetch;

/// Reads one row by its key, for a turn that is waiting. The key is cast in the query, because SQLite
/// plans `= $1` afresh for every value.
macro_rules! look_up {
    ($store:expr, $query:expr) => {
        match &*$store.database {
            Database::Sqlite(sqlite) => {
                let lookup = async { $query.fetch_optional(&mut *sqlite.lookups().await?).await };
                $crate::store::deadline::within($crate::store::deadline::QUERY, lookup)
                    .await
                    .map_err(StoreError::from)
            }
            Database::Postgres(_) => $crate::store::database::fetch!($store, fetch_optional, $query),
        }
    };
}
pub(super) use look_up;

/// Runs a statement outside any commit, and gives the number of rows that it changed.
macro_rules! execute {
    ($store:expr, $query:expr) => {
        match &*$store.database {
            Database::Sqlite(sqlite) => {
                let statement = async { $query.execute(&mut *sqlite.writer().await?).await };
                $crate::store::deadline::within($crate::store::deadline::QUERY, statement)
                    .await
                    .map(|done| done.rows_affected())
            }
            Database::Postgres(postgres) => {
                $crate::store::pool::on_pool!(postgres.pool, execute, $query).map(|done| done.rows_affected())
            }
        }
        .map_err(StoreError::from)
    };
}
pub(super) use execute;

pub type QueuedCommit = (Commit, oneshot::Sender<Result<(), StoreError>>);

/// Whatever arrives while one transaction is being synced goes into the next, so no timer is needed.
pub async fn commit_in_groups(database: Arc<Database>, mut queue: mpsc::UnboundedReceiver<QueuedCommit>) {
    let mut waiting = Vec::new();
    while queue.recv_many(&mut waiting, MAX_GROUP).await > 0 {
        let (group, callers): (Vec<_>, Vec<_>) = waiting.drain(..).unzip();
        let written = match &*database {
            Database::Sqlite(sqlite) => within(deadline::COMMIT, sqlite.append(&group)).await,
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
