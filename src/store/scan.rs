//! Reads a stretch of a log a few rows at a time, so that a long one is never in memory at once.

use super::database::{Database, fetch};
use super::log::{LogRow, Originals};
use super::{LogEntry, Seq, Store, StoreError, codec};
use crate::conversation::{Event, without_keys};
use crate::project::MASK;

const ROWS: usize = 64;

/// How the sensitive values in a log are to be read.
#[derive(Clone, Copy, PartialEq)]
pub enum Masks {
    Plain,
    /// Each names its value by key.
    Keyed,
    /// In replies, messages and slots, a value that the conversation still holds is in the clear.
    Lifted,
}

impl Store {
    /// The first rows that hold events above `after`, and the number up to which they cover the log.
    pub(super) async fn rows(
        &self,
        id: &str,
        after: Seq,
        through: Seq,
    ) -> Result<(Vec<LogRow>, Seq), StoreError> {
        // Without the casts, SQLite would plan it afresh each time.
        const SQL: &str = "
            SELECT seq, at, version, events FROM log
            WHERE conversation = CAST($1 AS TEXT) AND seq <= CAST($3 AS BIGINT)
              AND seq >= (SELECT coalesce(max(seq), 0) FROM log
                          WHERE conversation = CAST($1 AS TEXT) AND seq <= CAST($2 AS BIGINT))
            ORDER BY seq LIMIT CAST($4 AS BIGINT)";
        let most = ROWS as i64 + 1;
        let mut rows: Vec<LogRow> =
            fetch!(self, fetch_all, sqlx::query_as(SQL).bind(id).bind(after + 1).bind(through).bind(most))?;
        let next = if rows.len() > ROWS { rows.pop() } else { None };
        Ok((rows, next.map_or(through, |next| next.seq - 1)))
    }

    /// Gives `take` the events numbered above `after`, up to and including `through`, while it returns true.
    pub async fn scan(
        &self,
        id: &str,
        (after, through): (Seq, Seq),
        masks: Masks,
        mut take: impl FnMut(LogEntry) -> bool,
    ) -> Result<(), StoreError> {
        let (mut read, mut originals) = (after, None);
        while read < through {
            let (rows, end) = self.rows(id, read, through).await?;
            for mut row in rows {
                if masks != Masks::Keyed && row.events.contains(MASK) {
                    row.events = without_keys(&row.events).into_owned();
                    if masks == Masks::Lifted && originals.is_none() {
                        originals = Some(self.originals(id).await?);
                    }
                }
                for mut entry in row.entries()?.filter(|entry| entry.seq > after && entry.seq <= through) {
                    if let Some((_, original)) = originals.iter().flatten().find(|(seq, _)| *seq == entry.seq)
                    {
                        entry.event.clone_from(original);
                    }
                    if !take(entry) {
                        return Ok(());
                    }
                }
            }
            read = end;
        }
        Ok(())
    }

    /// For a stretch that is known to be short.
    pub async fn entries(&self, id: &str, after: Seq, through: Seq) -> Result<Vec<LogEntry>, StoreError> {
        let mut entries = Vec::new();
        let take = |entry| {
            entries.push(entry);
            true
        };
        self.scan(id, (after, through), Masks::Lifted, take).await?;
        Ok(entries)
    }

    /// The events of the turn that starts at `start`.
    pub async fn turn_from(
        &self,
        id: &str,
        start: Seq,
        head: Seq,
        masks: Masks,
    ) -> Result<Vec<LogEntry>, StoreError> {
        let mut turn = Vec::new();
        let take = |entry: LogEntry| {
            let goes_on = entry.event != Event::TurnEnded;
            turn.push(entry);
            goes_on
        };
        self.scan(id, (start - 1, head), masks, take).await?;
        Ok(turn)
    }

    async fn originals(&self, id: &str) -> Result<Originals, StoreError> {
        const SQL: &str =
            "SELECT version, originals FROM snapshots WHERE conversation = $1 AND originals IS NOT NULL";
        let row: Option<(i32, String)> = fetch!(self, fetch_optional, sqlx::query_as(SQL).bind(id))?;
        row.map_or(Ok(Vec::new()), |(version, json)| codec::decode(version, &json))
    }
}
