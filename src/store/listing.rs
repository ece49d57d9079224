//! The operators' list of conversations, a page at a time.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::database::{Database, fetch};
use super::deadline::LONG_QUERY;
use super::schema::from_row;
use super::{Seq, Store, StoreError, codec};
use crate::conversation::{Conversation, Event, Millis};

const PAGE: usize = 20;

/// The snapshots of a page's conversations, and the commits that follow each. Being one statement, it
/// sees them all at one moment.
static PARTS: LazyLock<String> = LazyLock::new(|| {
    let ids = Vec::from_iter((1..=PAGE).map(|n| format!("CAST(${n} AS TEXT)"))).join(", ");
    format!(
        "SELECT conversation, seq, version, state AS json, true AS is_snapshot
         FROM snapshots WHERE conversation IN ({ids})
         UNION ALL
         SELECT c.id, l.seq, l.version, l.events, false
         FROM conversations c LEFT JOIN snapshots s ON s.conversation = c.id CROSS JOIN log l
         WHERE c.id IN ({ids}) AND l.conversation = c.id AND l.seq > coalesce(s.seq, 0)"
    )
});

struct Part {
    conversation: String,
    seq: Seq,
    version: i32,
    json: String,
    is_snapshot: bool,
}
from_row!(Part { conversation, seq, version, json, is_snapshot });

pub struct Listed {
    pub id: String,
    pub active_at: Millis,
    parts: Vec<Part>,
}

impl Listed {
    pub fn state(mut self) -> Result<Conversation, StoreError> {
        self.parts.sort_unstable_by_key(|part| part.seq);
        let mut state = Conversation::default();
        for Part { version, json, is_snapshot, .. } in self.parts {
            if is_snapshot {
                state = codec::decode(version, &json)?;
            } else {
                codec::decode::<Vec<Event>>(version, &json)?.iter().for_each(|event| state.apply(event));
            }
        }
        Ok(state)
    }
}

impl Store {
    /// A page of the conversations whose ids contain `part`, latest first, and whether more follow.
    /// `after` is the time and id that the page before ended with.
    pub async fn recent(
        &self,
        part: &str,
        after: Option<(Millis, &str)>,
    ) -> Result<(Vec<Listed>, bool), StoreError> {
        // It reads every conversation's row: an index by time would cost every commit.
        const HEADS: &str = "
            SELECT id, active_at FROM conversations
            WHERE (active_at < $2 OR active_at = $2 AND id > $3)
              AND ($1 = '' OR replace(lower(id), lower($1), '') <> lower(id))
            ORDER BY active_at DESC, id LIMIT $4";
        let ((at, id), most) = (after.unwrap_or((Millis::MAX, "")), PAGE as i64 + 1);
        let mut heads: Vec<(String, Millis)> = fetch!(
            self,
            fetch_all,
            sqlx::query_as(HEADS).bind(part).bind(at).bind(id).bind(most),
            LONG_QUERY
        )?;
        let more = heads.len() > PAGE;
        heads.truncate(PAGE);

        let ids = || (0..PAGE).map(|index| heads.get(index).map(|(id, _)| id.as_str()));
        let rows: Vec<Part> =
            fetch!(self, fetch_all, ids().fold(sqlx::query_as(PARTS.as_str()), |query, id| query.bind(id)))?;
        let mut parts = HashMap::<_, Vec<_>>::new();
        for mut row in rows {
            parts.entry(std::mem::take(&mut row.conversation)).or_default().push(row);
        }
        let listed = |(id, active_at)| Listed { parts: parts.remove(&id).unwrap_or_default(), id, active_at };
        Ok((heads.into_iter().map(listed).collect(), more))
    }
}
