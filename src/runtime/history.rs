//! Reads what is stored. Nothing here waits for a turn, or sees anything that is not yet durable.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Cursor, Runtime, StoredReply, TurnError, TurnReplies};
use crate::conversation::{Conversation, Event, Millis};
use crate::project::Project;
use crate::store::{LogEntry, Seq, StoreError, Stored, UnknownOutcome, pages};

const UNKNOWN_OUTCOMES_LISTED: i64 = 1000;

impl Runtime {
    /// A conversation as last committed, and its cursor, which is 0 if there is no such conversation.
    pub async fn conversation(&self, id: &str) -> Result<(Conversation, Cursor), TurnError> {
        self.0.limits.admit_conversation_id(id)?;
        let stored = self.0.store.catch_up(id, Stored::default()).await?;
        Ok((stored.conversation, stored.head.seq))
    }

    /// `None` if the store does not have that version, or it does not load.
    pub async fn version(&self, id: &str) -> Result<Option<Arc<Project>>, TurnError> {
        Ok(self.0.versions().project(&self.0.store, id).await?)
    }

    /// The version of the project that the conversation's open flows run on, or else the current one.
    pub async fn project_of(&self, conversation: &Conversation) -> Result<Arc<Project>, TurnError> {
        let kept = match self.0.versions().kept_by(conversation) {
            Some(id) if !self.0.store.is_retired(id).await? => self.version(id).await?,
            _ => None,
        };
        Ok(kept.unwrap_or_else(|| self.project()))
    }

    /// The versions that these turns ran on, by id.
    pub async fn versions_in(&self, log: &[LogEntry]) -> Result<HashMap<String, Arc<Project>>, TurnError> {
        let mut ids = Vec::from_iter(log.iter().filter_map(|entry| entry.event.version()));
        ids.dedup();
        let mut projects = HashMap::new();
        for id in ids {
            projects.extend(self.version(id).await?.map(|project| (id.to_owned(), project)));
        }
        Ok(projects)
    }

    /// Every event up to a cursor.
    pub async fn log(&self, id: &str, through: Cursor) -> Result<Vec<LogEntry>, TurnError> {
        Ok(self.0.store.entries(id, 0, through).await?)
    }

    /// Every event from a cursor on.
    pub async fn log_from(&self, id: &str, from: Cursor) -> Result<Vec<LogEntry>, TurnError> {
        self.0.limits.admit_conversation_id(id)?;
        let head = self.0.store.head(id).await?.seq;
        Ok(self.0.store.entries(id, from.max(1) - 1, head).await?)
    }

    /// The latest conversations whose ids contain `part`, and when each was last active.
    pub async fn recent(&self, part: &str, limit: i64) -> Result<Vec<(String, Millis)>, TurnError> {
        let part = part.trim();
        if !part.is_empty() {
            self.0.limits.admit_conversation_id(part)?;
        }
        Ok(self.0.store.recent(part, limit).await?)
    }

    pub async fn messages(&self, id: &str, after: Cursor) -> Result<TurnReplies, TurnError> {
        self.0.limits.admit_conversation_id(id)?;
        let cursor = self.0.store.head(id).await?.seq;
        Ok(TurnReplies { replies: self.replies_between(id, after.max(0), cursor).await?, cursor })
    }

    pub async fn unknown_outcomes(&self) -> Result<Vec<UnknownOutcome>, TurnError> {
        Ok(self.0.store.unknown_outcomes(UNKNOWN_OUTCOMES_LISTED).await?)
    }

    pub async fn metrics(&self) -> String {
        // The rest matters most while the store is down.
        let unknown_outcomes = self.0.store.count_unknown_outcomes().await.ok();
        self.0.metrics.render(self.0.queues.in_flight(), unknown_outcomes)
    }

    /// Whether a turn sent now would be taken.
    pub async fn ready(&self) -> Result<(), TurnError> {
        if self.0.draining.is_cancelled() {
            return Err(TurnError::Draining);
        }
        self.0.store.head("").await?;
        Ok(())
    }

    pub(super) async fn replies_between(
        &self,
        id: &str,
        after: Seq,
        through: Seq,
    ) -> Result<Vec<StoredReply>, StoreError> {
        let mut replies = Vec::new();
        for (after, through) in pages(after, through) {
            for LogEntry { seq, at, event } in self.0.store.entries(id, after, through).await? {
                if let Event::BotUttered(reply) = event {
                    replies.push(StoredReply { cursor: seq, at, reply });
                }
            }
        }
        Ok(replies)
    }
}
