//! A PostgreSQL database, and the leases and notices by which replicas share it.
//!
//! Leases run on the database's clock, so replicas' clocks need not agree.

use std::sync::LazyLock;
use std::time::Duration;

use serde_json::{Value, json};
use sqlx::PgPool;
use sqlx::postgres::{PgConnectOptions, PgListener};

use super::Seq;
use super::codec::{self, VERSION};
use super::commit::Commit;
use super::deadline::{self, within};
use super::pool::{Pool, on_pool};
use super::schema::{DELETE_HEAD, DELETE_REST, SUMMARY_COLUMNS};
use crate::conversation::Millis;

const DEADLOCK_DETECTED: &str = "40P01";
const PROGRESS_CHANNEL: &str = "baton_progress";

pub struct Postgres {
    pub(super) pool: Pool,
    /// This process, as the holder of leases.
    replica: i64,
    lease: Duration,
}

impl Postgres {
    pub(super) async fn open(options: &PgConnectOptions, lease: Duration) -> anyhow::Result<Self> {
        Ok(Self { pool: Pool::open(options).await?, replica: fastrand::i64(..), lease })
    }

    /// Says of each commit whether its conversation's head was as expected.
    pub(super) async fn append(&self, group: &[Commit]) -> sqlx::Result<Vec<bool>> {
        let accepted =
            on_pool!(self.pool, |pool| self.append_past_deadlocks(&pool, group), deadline::COMMIT)?;
        Ok(group.iter().map(|commit| accepted.iter().any(|id| **id == *commit.id)).collect())
    }

    async fn append_past_deadlocks(&self, pool: &PgPool, group: &[Commit]) -> sqlx::Result<Vec<String>> {
        loop {
            match self.try_append(pool, group).await {
                // It is certain that nothing was written.
                Err(sqlx::Error::Database(error)) if error.code().as_deref() == Some(DEADLOCK_DETECTED) => {}
                other => return other,
            }
        }
    }

    async fn try_append(&self, pool: &PgPool, group: &[Commit]) -> sqlx::Result<Vec<String>> {
        static SQL: LazyLock<String> = LazyLock::new(|| {
            let given = format!("g.{}", SUMMARY_COLUMNS.replace(", ", ", g."));
            include_str!("append.sql").replace("{summary}", &SUMMARY_COLUMNS).replace("{g.summary}", &given)
        });
        fn column<'g, Cell>(group: &'g [Commit], cell: impl Fn(&'g Commit) -> Cell) -> Vec<Cell> {
            group.iter().map(cell).collect()
        }
        // JSON costs the database more than an array does, so most commits are left out of it.
        let rare = group.iter().filter(|it| it.task.is_some() || it.has_rare_rows());
        let rare = rare
            .map(|it| json!({"id": it.id, "task": it.task, "unknown": it.unknown, "resolved": it.resolved, "past": it.past_versions, "rewritten": it.rewritten}));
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
            .bind(column(group, |commit| commit.originals.as_deref()))
            .fetch_all(pool)
            .await
    }

    pub(super) async fn delete(
        &self,
        id: &str,
        idle_since: Option<Millis>,
        force: bool,
    ) -> sqlx::Result<bool> {
        on_pool!(self.pool, |pool| Self::try_delete(&pool, id, idle_since, force), deadline::LONG_QUERY)
    }

    async fn try_delete(
        pool: &PgPool,
        id: &str,
        idle_since: Option<Millis>,
        force: bool,
    ) -> sqlx::Result<bool> {
        // A replica that stalls in here must not keep the conversation locked.
        let begin = "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '3s'";
        let mut transaction = pool.begin_with(begin).await?;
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
        on_pool!(self.pool, fetch_all, sqlx::query_scalar(sql).bind(self.replica))
    }

    /// Whether another replica is in the middle of this conversation's turn, as far as can be told.
    pub async fn is_leased_elsewhere(&self, id: &str) -> sqlx::Result<bool> {
        let sql = "SELECT EXISTS (
                       SELECT 1 FROM conversations WHERE id = $1 AND lease_holder <> $2 AND lease_until >= now())";
        on_pool!(self.pool, fetch_one, sqlx::query_scalar(sql).bind(id).bind(self.replica))
    }

    /// Extends this replica's lease on the conversation, if it has one.
    pub async fn renew(&self, id: &str) -> sqlx::Result<()> {
        let sql = "UPDATE conversations SET lease_until = now() + $3 WHERE id = $1 AND lease_holder = $2";
        on_pool!(self.pool, execute, sqlx::query(sql).bind(id).bind(self.replica).bind(self.lease))?;
        Ok(())
    }

    /// For each of these conversations that exists: its latest event, and whether a turn is under way.
    pub async fn activity(&self, ids: &[String]) -> sqlx::Result<Vec<(String, Seq, bool)>> {
        let sql = "SELECT id, seq, unfinished FROM conversations WHERE id = ANY ($1)";
        on_pool!(self.pool, fetch_all, sqlx::query_as(sql).bind(ids))
    }

    /// Tells the other replicas. It is not stored, and PostgreSQL refuses 8,000 bytes or more.
    pub async fn announce_progress(&self, id: &str, text: &str) -> sqlx::Result<()> {
        let notice = codec::encode(&(self.replica, id, text));
        let sql = "SELECT pg_notify($1, $2)";
        on_pool!(self.pool, execute, sqlx::query(sql).bind(PROGRESS_CHANNEL).bind(&notice))?;
        Ok(())
    }

    /// Passes on each conversation and text that another replica announces, until the connection fails.
    pub async fn hear_progress(&self, heard: impl Fn(&str, String)) -> sqlx::Result<()> {
        // It stops when its pool is given up.
        let mut listener = PgListener::connect_with(&self.pool.current()).await?;
        within(deadline::QUERY, listener.listen(PROGRESS_CHANNEL)).await?;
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
