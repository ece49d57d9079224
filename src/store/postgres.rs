//! A PostgreSQL database, and the leases and notices by which replicas share it.
//!
//! Leases run on the database's clock, so replicas' clocks need not agree.

use std::sync::LazyLock;
use std::time::Duration;

use serde_json::{Value, json};
use sqlx::postgres::{PgConnectOptions, PgListener, PgPoolOptions};
use sqlx::{ConnectOptions, Connection, PgPool};

use super::Seq;
use super::codec::{self, VERSION};
use super::commit::Commit;
use super::schema::{self, DELETE_HEAD, DELETE_REST, SUMMARY_COLUMNS};
use crate::conversation::Millis;

/// A database that has not answered a commit in this long counts as unavailable.
const COMMIT_TIMEOUT: Duration = Duration::from_secs(10);
const DEADLOCK_DETECTED: &str = "40P01";
const PROGRESS_CHANNEL: &str = "baton_progress";

pub struct Postgres {
    pub(super) pool: PgPool,
    /// This process, as the holder of leases.
    replica: i64,
    lease: Duration,
}

impl Postgres {
    pub(super) async fn open(options: &PgConnectOptions, lease: Duration) -> anyhow::Result<Self> {
        let options = options.clone().application_name("baton").disable_statement_logging();
        // A pool would hide the reason for a failure behind its own timeout.
        let first = tokio::time::timeout(COMMIT_TIMEOUT, options.connect()).await?;
        // sqlx's message already quotes its source.
        let mut first = first.map_err(|error| anyhow::anyhow!("{error}"))?;
        schema::migrator(schema::POSTGRES).run_direct(None, &mut first, false).await?;
        first.close().await?;
        let pool = PgPoolOptions::new()
            .acquire_timeout(Duration::from_secs(3))
            .test_before_acquire(false)
            .before_acquire(|connection, state| {
                // One that has sat idle may have outlived its server. A busy one is spared the round trip.
                let stale = state.idle_for > Duration::from_millis(500);
                Box::pin(async move { Ok(!stale || connection.ping().await.is_ok()) })
            })
            .connect_lazy_with(options);
        Ok(Self { pool, replica: fastrand::i64(..), lease })
    }

    /// Says of each commit whether its conversation's head was as expected.
    pub(super) async fn append(&self, group: &[Commit]) -> sqlx::Result<Vec<bool>> {
        let attempts = async {
            loop {
                match self.try_append(group).await {
                    // Only here is it certain that nothing was written.
                    Err(sqlx::Error::Database(error))
                        if error.code().as_deref() == Some(DEADLOCK_DETECTED) => {}
                    other => return other,
                }
            }
        };
        let accepted =
            tokio::time::timeout(COMMIT_TIMEOUT, attempts).await.map_err(std::io::Error::from)??;
        Ok(group.iter().map(|commit| accepted.iter().any(|id| **id == *commit.id)).collect())
    }

    async fn try_append(&self, group: &[Commit]) -> sqlx::Result<Vec<String>> {
        static SQL: LazyLock<String> = LazyLock::new(|| {
            let given = format!("g.{}", SUMMARY_COLUMNS.replace(", ", ", g."));
            include_str!("append.sql").replace("{summary}", &SUMMARY_COLUMNS).replace("{g.summary}", &given)
        });
        fn column<'g, Cell>(group: &'g [Commit], cell: impl Fn(&'g Commit) -> Cell) -> Vec<Cell> {
            group.iter().map(cell).collect()
        }
        // JSON costs the database more than an array does, so most commits are left out of it.
        let rare = group.iter().filter(|it| it.has_rare_rows());
        let rare = rare
            .map(|it| json!({"id": it.id, "task": it.task, "unknown": it.unknown, "resolved": it.resolved, "past": it.past_versions}));
        sqlx::query_scalar(SQL.as_str())
            .bind(column(group, |commit| &*commit.id))
            .bind(column(group, |commit| commit.incarnation))
            .bind(column(group, |commit| commit.expected))
            .bind(column(group, |commit| commit.seq))
            .bind(column(group, |commit| commit.at))
            .bind(column(group, |commit| commit.message_id.as_deref()))
            .bind(column(group, |commit| commit.events.as_str()))
            .bind(column(group, |commit| commit.snapshot.as_deref()))
            .bind(column(group, |commit| json!(commit.summary).to_string()))
            .bind(self.replica)
            .bind(self.lease)
            .bind(VERSION)
            .bind(Value::from_iter(rare).to_string())
            .fetch_all(&self.pool)
            .await
    }

    pub(super) async fn delete(
        &self,
        id: &str,
        idle_since: Option<Millis>,
        force: bool,
    ) -> sqlx::Result<bool> {
        // A replica that stalls in here must not keep the conversation locked.
        let begin = "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '3s'";
        let mut transaction = self.pool.begin_with(begin).await?;
        let head =
            sqlx::query(DELETE_HEAD).bind(id).bind(idle_since).bind(force).execute(&mut *transaction).await?;
        if head.rows_affected() == 0 {
            return Ok(false);
        }
        for sql in DELETE_REST {
            sqlx::query(sql).bind(id).execute(&mut *transaction).await?;
        }
        transaction.commit().await?;
        Ok(true)
    }

    pub(super) async fn unattended(&self) -> sqlx::Result<Vec<String>> {
        let sql =
            "SELECT id FROM conversations WHERE unfinished AND (lease_holder = $1 OR lease_until < now())";
        sqlx::query_scalar(sql).bind(self.replica).fetch_all(&self.pool).await
    }

    /// Whether another replica is in the middle of this conversation's turn, as far as can be told.
    pub async fn is_leased_elsewhere(&self, id: &str) -> sqlx::Result<bool> {
        let sql = "SELECT EXISTS (
                       SELECT 1 FROM conversations WHERE id = $1 AND lease_holder <> $2 AND lease_until >= now())";
        sqlx::query_scalar(sql).bind(id).bind(self.replica).fetch_one(&self.pool).await
    }

    /// Extends this replica's lease on the conversation, if it has one.
    pub async fn renew(&self, id: &str) -> sqlx::Result<()> {
        let sql = "UPDATE conversations SET lease_until = now() + $3 WHERE id = $1 AND lease_holder = $2";
        sqlx::query(sql).bind(id).bind(self.replica).bind(self.lease).execute(&self.pool).await?;
        Ok(())
    }

    /// For each of these conversations that exists: its latest event, and whether a turn is under way.
    pub async fn activity(&self, ids: &[String]) -> sqlx::Result<Vec<(String, Seq, bool)>> {
        let sql = "SELECT id, seq, unfinished FROM conversations WHERE id = ANY ($1)";
        sqlx::query_as(sql).bind(ids).fetch_all(&self.pool).await
    }

    /// Tells the other replicas. It is not stored, and PostgreSQL refuses 8,000 bytes or more.
    pub async fn announce_progress(&self, id: &str, text: &str) -> sqlx::Result<()> {
        let notice = codec::encode(&(self.replica, id, text));
        let query = sqlx::query("SELECT pg_notify($1, $2)").bind(PROGRESS_CHANNEL).bind(notice);
        query.execute(&self.pool).await?;
        Ok(())
    }

    /// Passes on each conversation and text that another replica announces, until the connection fails.
    pub async fn hear_progress(&self, heard: impl Fn(&str, String)) -> sqlx::Result<()> {
        let mut listener = PgListener::connect_with(&self.pool).await?;
        listener.listen(PROGRESS_CHANNEL).await?;
        loop {
            let notice = listener.recv().await?;
            if let Ok((replica, id, text)) = serde_json::from_str::<(i64, String, String)>(notice.payload())
                && replica != self.replica
            {
                heard(&id, text);
            }
        }
    }
}
