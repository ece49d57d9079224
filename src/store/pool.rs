//! The connections to PostgreSQL, which are all given up when they lead to a server that cannot be used.
//!
//! After a failover they may lead to one that only reads, or to none, while the name leads to the new one.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, ensure};
use parking_lot::RwLock;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{ConnectOptions, Connection, PgConnection, PgPool, Row};

use super::deadline::{self, within};
use super::schema;

const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(3);
/// A younger pool is kept, so that an outage does not become a flood of connections.
const SHORTEST_LIFE: Duration = Duration::from_secs(1);
const READ_ONLY: &str = "25006";

/// Makes one call on a [`Pool`], within a deadline. A server that only reads has written nothing, so the
/// call is made once more, by when the connections are new.
macro_rules! on_pool {
    ($pool:expr, |$current:ident| $call:expr, $deadline:expr) => {{
        let mut is_first = true;
        loop {
            let $current = $pool.current();
            let result = $pool.watch(&$current, $deadline, $call).await;
            if !(std::mem::take(&mut is_first) && $crate::store::pool::is_read_only(&result)) {
                break result;
            }
        }
    }};
    ($pool:expr, $method:ident, $query:expr) => {
        $crate::store::pool::on_pool!($pool, $method, $query, $crate::store::deadline::QUERY)
    };
    ($pool:expr, $method:ident, $query:expr, $deadline:expr) => {
        $crate::store::pool::on_pool!($pool, |current| $query.$method(&**current), $deadline)
    };
}
pub(super) use on_pool;

pub fn is_read_only<T>(result: &sqlx::Result<T>) -> bool {
    matches!(result, Err(sqlx::Error::Database(error)) if error.code().as_deref() == Some(READ_ONLY))
}

pub struct Pool {
    options: Box<PgConnectOptions>,
    current: RwLock<Arc<Generation>>,
}

/// Reads as its pool.
pub struct Generation {
    pool: PgPool,
    opened: Instant,
}

impl std::ops::Deref for Generation {
    type Target = PgPool;

    fn deref(&self) -> &PgPool {
        &self.pool
    }
}

impl Pool {
    /// Checks the server, and brings its tables up to date.
    pub async fn open(options: &PgConnectOptions) -> anyhow::Result<Self> {
        // PgBouncer refuses `extra_float_digits`, and no column holds a float.
        let options =
            options.clone().application_name("baton").extra_float_digits(None).disable_statement_logging();
        // A pool would hide the reason for a failure behind its own timeout. sqlx's message quotes its source.
        let first =
            within(deadline::COMMIT, own_connection(&options)).await.map_err(|error| anyhow!("{error}"))?;
        let (mut first, is_shared) = first;
        ensure!(
            !is_shared,
            "it is behind a pooler, such as PgBouncer, that shares connections between transactions. baton uses \
             prepared statements and LISTEN, so connect directly or set `pool_mode = session`"
        );
        let migrated =
            tokio::time::timeout(deadline::MIGRATION, schema::migrate(schema::POSTGRES, &mut first));
        migrated.await.context("its tables could not be brought up to date in time")??;
        within(deadline::QUERY, first.close()).await?;
        Ok(Self { current: RwLock::new(Generation::new(&options)), options: Box::new(options) })
    }

    pub fn current(&self) -> Arc<Generation> {
        Arc::clone(&self.current.read())
    }

    /// Holds a call on `used` to its deadline, and starts a new pool if it shows the old one to be of no use.
    pub async fn watch<T>(
        &self,
        used: &Arc<Generation>,
        limit: Duration,
        call: impl Future<Output = sqlx::Result<T>>,
    ) -> sqlx::Result<T> {
        let result = within(limit, call).await;
        let is_useless = match &result {
            Err(sqlx::Error::Io(error)) => error.kind() == std::io::ErrorKind::TimedOut,
            Err(sqlx::Error::PoolTimedOut) => true,
            other => is_read_only(other),
        };
        if is_useless && used.opened.elapsed() >= SHORTEST_LIFE {
            let mut current = self.current.write();
            if Arc::ptr_eq(&current, used) {
                let old = std::mem::replace(&mut *current, Generation::new(&self.options));
                tokio::spawn(async move {
                    // Whoever waits for one of its connections may still get it.
                    tokio::time::sleep(ACQUIRE_TIMEOUT).await;
                    old.close().await;
                });
            }
        }
        result
    }
}

impl Generation {
    fn new(options: &PgConnectOptions) -> Arc<Self> {
        let pool = PgPoolOptions::new()
            .acquire_timeout(ACQUIRE_TIMEOUT)
            .test_before_acquire(false)
            .before_acquire(|connection, state| {
                // One that has sat idle may have outlived its server. A busy one is spared the round trip.
                let stale = state.idle_for > Duration::from_millis(500);
                Box::pin(async move { Ok(!stale || connection.ping().await.is_ok()) })
            })
            .connect_lazy_with(options.clone());
        Arc::new(Self { pool, opened: Instant::now() })
    }

    pub async fn close(&self) {
        let _ = tokio::time::timeout(deadline::QUERY, self.pool.close()).await;
    }
}

/// A connection, and whether it shares the server's process with others.
async fn own_connection(options: &PgConnectOptions) -> sqlx::Result<(PgConnection, bool)> {
    let (mut one, mut other) = (options.connect().await?, options.connect().await?);
    let processes = [process(&mut one).await?, process(&mut one).await?, process(&mut other).await?];
    other.close().await?;
    // A pooler hands out the connection that came back last, or else each in turn.
    Ok((one, processes[0] != processes[1] || processes[1] == processes[2]))
}

async fn process(connection: &mut PgConnection) -> sqlx::Result<i32> {
    sqlx::raw_sql("SELECT pg_backend_pid()").fetch_one(connection).await?.try_get(0)
}
