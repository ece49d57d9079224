//! The queries that only read, which are the same in both databases.

use super::database::{Database, fetch, look_up};
use super::deadline::{LONG_QUERY, QUERY, within};
use super::log::LogRow;
use super::schema::from_row;
use super::{Head, Seq, Store, StoreError, Stored, UnknownOutcome, codec};
use crate::conversation::Millis;

struct Latest {
    incarnation: i64,
    seq: Seq,
    snapshot_seq: Option<Seq>,
    version: Option<i32>,
    /// Left out if the caller has already read that far.
    state: Option<String>,
    originals: Option<String>,
}
from_row!(Latest { incarnation, seq, snapshot_seq, version, state, originals });

impl Store {
    /// Brings `stored` up to date, from the snapshot if that saves reading.
    pub async fn catch_up(&self, id: &str, mut stored: Stored) -> Result<Stored, StoreError> {
        const SQL: &str = "
            SELECT c.incarnation, c.seq, s.seq AS snapshot_seq, s.version,
                   CASE WHEN c.incarnation <> $2 OR s.seq > $3 OR c.seq < $3 THEN s.state END AS state,
                   CASE WHEN c.incarnation <> $2 OR s.seq > $3 OR c.seq < $3 THEN s.originals END AS originals
            FROM conversations c LEFT JOIN snapshots s ON s.conversation = c.id WHERE c.id = CAST($1 AS TEXT)";
        let Head { incarnation, seq } = stored.head;
        let latest: Option<Latest> =
            look_up!(self, sqlx::query_as(SQL).bind(id).bind(incarnation).bind(seq))?;
        let Some(latest) = latest else { return Ok(Stored::default()) };
        let head = Head { incarnation: latest.incarnation, seq: latest.seq };
        // A log gets shorter when the database is restored from a backup.
        if head.incarnation != incarnation || head.seq < seq {
            stored = Stored::default();
        }
        if let (Some(seq), Some(version), Some(state)) = (latest.snapshot_seq, latest.version, latest.state) {
            let originals = latest.originals.map_or(Ok(Vec::new()), |json| codec::decode(version, &json))?;
            stored = Stored { conversation: codec::decode(version, &state)?, originals, ..Stored::default() };
            stored.head.seq = seq;
        }
        if stored.head.seq < head.seq {
            const TAIL: &str = "SELECT seq, at, version, events FROM log
                                WHERE conversation = CAST($1 AS TEXT)
                                  AND seq > CAST($2 AS BIGINT) AND seq <= CAST($3 AS BIGINT) ORDER BY seq";
            let after = stored.head.seq;
            let rows: Vec<LogRow> =
                fetch!(self, fetch_all, sqlx::query_as(TAIL).bind(id).bind(after).bind(head.seq))?;
            stored.commits_since_snapshot += rows.len();
            for row in rows {
                row.entries()?.for_each(|entry| stored.conversation.apply(&entry.event));
            }
        }
        stored.head = head;
        Ok(stored)
    }

    pub async fn head(&self, id: &str) -> Result<Head, StoreError> {
        const SQL: &str = "SELECT incarnation, seq FROM conversations WHERE id = CAST($1 AS TEXT)";
        Ok(look_up!(self, sqlx::query_as(SQL).bind(id))?.unwrap_or_default())
    }

    /// Where the turn that took the message with this id starts.
    pub async fn find_message(&self, id: &str, message_id: &str) -> Result<Option<Seq>, StoreError> {
        const SQL: &str =
            "SELECT seq FROM log WHERE conversation = CAST($1 AS TEXT) AND message_id = CAST($2 AS TEXT)";
        look_up!(self, sqlx::query_scalar(SQL).bind(id).bind(message_id))
    }

    /// The conversations whose turn is unfinished and is not being run by another replica.
    pub async fn unattended(&self) -> Result<Vec<String>, StoreError> {
        Ok(match &*self.database {
            Database::Sqlite(sqlite) => within(QUERY, sqlite.unfinished()).await?,
            Database::Postgres(postgres) => postgres.unattended().await?,
        })
    }

    /// The next page, in order of id, of the conversations that have not been active after `since`.
    pub async fn idle(&self, since: Millis, after_id: &str) -> Result<Vec<String>, StoreError> {
        const SQL: &str =
            "SELECT id FROM conversations WHERE id > $1 AND active_at <= $2 ORDER BY id LIMIT 500";
        fetch!(self, fetch_all, sqlx::query_scalar(SQL).bind(after_id).bind(since), LONG_QUERY)
    }

    /// The oldest of the outcomes that nobody has resolved.
    pub async fn unknown_outcomes(&self, limit: i64) -> Result<Vec<UnknownOutcome>, StoreError> {
        const SQL: &str = "SELECT conversation, effect, at, coalesce(kind, 'unknown') AS kind, target, reason
                           FROM unknown_outcomes ORDER BY at, conversation, effect LIMIT $1";
        fetch!(self, fetch_all, sqlx::query_as(SQL).bind(limit))
    }

    pub async fn count_unknown_outcomes(&self) -> Result<i64, StoreError> {
        fetch!(self, fetch_one, sqlx::query_scalar("SELECT count(*) FROM unknown_outcomes"))
    }

    /// The ids of the conversation's calls that are on the list.
    pub async fn unknown_effects(&self, id: &str) -> Result<Vec<String>, StoreError> {
        const SQL: &str = "SELECT effect FROM unknown_outcomes WHERE conversation = $1 ORDER BY at, effect";
        fetch!(self, fetch_all, sqlx::query_scalar(SQL).bind(id))
    }
}
