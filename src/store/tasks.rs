//! The index of A2A callers' tasks. What a task holds is in its conversation's log.

use super::commit::stage_name;
use super::database::{Database, fetch, look_up};
use super::schema::from_row;
use super::{Masks, Seq, Store, StoreError};
use crate::conversation::{Event, Millis, TaskStage};

#[derive(Debug)]
pub struct TaskRow {
    pub conversation: String,
    pub id: String,
    /// The task's events run from this one to `last_seq`.
    pub first_seq: Seq,
    pub last_seq: Seq,
    pub at: Millis,
}
from_row!(TaskRow { conversation, id, first_seq, last_seq, at });

pub struct TaskFilter {
    /// The lowest and the highest conversation id.
    pub conversations: (String, String),
    pub stage: Option<TaskStage>,
    pub since: Millis,
}

impl Store {
    pub async fn task(&self, conversation: &str, id: &str) -> Result<Option<TaskRow>, StoreError> {
        const SQL: &str = "SELECT conversation, id, first_seq, last_seq, at FROM tasks
                           WHERE conversation = CAST($1 AS TEXT) AND id = CAST($2 AS TEXT)";
        look_up!(self, sqlx::query_as(SQL).bind(conversation).bind(id))
    }

    /// The task that the message with this id went to, once its turn has been stored. It is read from the
    /// turn, since tasks are indexed only by id.
    pub async fn task_of_message(&self, conversation: &str, id: &str) -> Result<Option<TaskRow>, StoreError> {
        let Some(start) = self.find_message(conversation, id).await? else { return Ok(None) };
        let turn = self.turn_from(conversation, start, Seq::MAX, Masks::Keyed).await?;
        for entry in turn {
            if let Event::TaskChanged { task, .. } = entry.event {
                return self.task(conversation, &task).await;
            }
        }
        Ok(None)
    }

    /// The tasks that changed last, below a time and id if given, and how many pass the filter in all.
    pub async fn tasks(
        &self,
        filter: &TaskFilter,
        below: Option<(Millis, &str)>,
        limit: i64,
    ) -> Result<(Vec<TaskRow>, i64), StoreError> {
        const COUNT: &str = "
            SELECT count(*) FROM tasks
            WHERE conversation BETWEEN $1 AND $2 AND stage = coalesce($3, stage) AND at >= $4";
        const PAGE: &str = "
            SELECT conversation, id, first_seq, last_seq, at FROM tasks
            WHERE conversation BETWEEN $1 AND $2 AND stage = coalesce($3, stage) AND at >= $4
              AND (at, id) < ($5, $6)
            ORDER BY at DESC, id DESC LIMIT $7";
        let TaskFilter { conversations: (low, high), stage, since } = filter;
        let stage = &stage.map(stage_name);
        let (at, id) = below.unwrap_or((Millis::MAX, ""));
        let page = fetch!(
            self,
            fetch_all,
            sqlx::query_as(PAGE).bind(low).bind(high).bind(stage).bind(since).bind(at).bind(id).bind(limit)
        )?;
        let total =
            fetch!(self, fetch_one, sqlx::query_scalar(COUNT).bind(low).bind(high).bind(stage).bind(since))?;
        Ok((page, total))
    }
}
