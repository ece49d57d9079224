//! Reads what is stored. Nothing here waits for a turn, or sees anything that is not yet durable.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Cursor, Runtime, StoredReply, TurnError};
use crate::conversation::{Conversation, Event, Fields, Millis, weight};
use crate::project::Project;
use crate::store::{Listed, LogEntry, Masks, Seq, StoreError, Stored, UnknownOutcome};

const UNKNOWN_OUTCOMES_LISTED: i64 = 1000;
const MOST_REPLIES: usize = 1000;
/// A page ends once it takes this much memory, like `TURNS_BYTES`.
const REPLIES_BYTES: usize = 1 << 20;
const TURNS_BYTES: usize = 16 << 20;

pub struct ReplyPage {
    pub replies: Vec<StoredReply>,
    /// Where the next page starts.
    pub cursor: Cursor,
    pub more: bool,
}

#[derive(Default)]
pub struct LogPage {
    pub entries: Vec<LogEntry>,
    pub more: bool,
}

impl Runtime {
    /// A conversation as last committed, and its cursor, which is 0 if there is no such conversation.
    pub async fn conversation(&self, id: &str) -> Result<(Conversation, Cursor), TurnError> {
        self.0.limits.admit_conversation_id(id)?;
        let stored = self.0.store.catch_up(id, Stored::default()).await?;
        Ok((stored.conversation, stored.head.seq))
    }

    /// The key that was given for the conversation's first message, if it has had one.
    pub async fn opener_key(&self, id: &str) -> Result<Option<String>, TurnError> {
        self.0.limits.admit_conversation_id(id)?;
        let head = self.0.store.head(id).await?;
        Ok((head.seq > 0).then(|| self.0.keys.of_opener(id, head.incarnation)))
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

    /// Gives `take` every event up to a cursor, with the sensitive values that are still held.
    pub async fn scan(
        &self,
        id: &str,
        through: Cursor,
        mut take: impl FnMut(LogEntry),
    ) -> Result<(), TurnError> {
        let take = |entry| {
            take(entry);
            true
        };
        Ok(self.0.store.scan(id, (0, through), Masks::Lifted, take).await?)
    }

    /// The same for the events after one cursor and up to another, with every sensitive value masked.
    pub async fn scan_masked(
        &self,
        id: &str,
        stretch: (Cursor, Cursor),
        mut take: impl FnMut(LogEntry),
    ) -> Result<(), TurnError> {
        let take = |entry| {
            take(entry);
            true
        };
        Ok(self.0.store.scan(id, stretch, Masks::Plain, take).await?)
    }

    /// A page of whole turns, from the one that starts at `from`.
    pub async fn turns_from(&self, id: &str, from: Cursor, masks: Masks) -> Result<LogPage, TurnError> {
        self.0.limits.admit_conversation_id(id)?;
        let stretch = (from.max(1) - 1, self.0.store.head(id).await?.seq);
        let (mut page, mut bytes, mut turns) = (LogPage::default(), 0, 0);
        let take = |mut entry: LogEntry| {
            if matches!(entry.event, Event::TurnStarted { .. }) {
                // A reader asks again from the last turn that it has, so one alone would get it nowhere.
                page.more = turns > 1 && bytes > TURNS_BYTES;
                turns += 1;
            }
            bytes += size_of::<LogEntry>() + weight(|visit| entry.event.visit(visit));
            page.entries.extend((!page.more).then_some(entry));
            !page.more
        };
        self.0.store.scan(id, stretch, masks, take).await?;
        Ok(page)
    }

    /// A page of the latest conversations whose ids contain `part`, and whether more follow.
    pub async fn recent(
        &self,
        part: &str,
        after: Option<(Millis, &str)>,
    ) -> Result<(Vec<Listed>, bool), TurnError> {
        let part = part.trim();
        for id in after.map(|(_, id)| id).into_iter().chain([part]).filter(|id| !id.is_empty()) {
            self.0.limits.admit_conversation_id(id)?;
        }
        Ok(self.0.store.recent(part, after).await?)
    }

    pub async fn messages(&self, id: &str, after: Cursor) -> Result<ReplyPage, TurnError> {
        self.0.limits.admit_conversation_id(id)?;
        let cursor = self.0.store.head(id).await?.seq;
        Ok(self.replies_between(id, (after.max(0), cursor), |_| true).await?)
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
        Ok(self.0.store.check_writable().await?)
    }

    /// `is_heard` is shown every event, in order.
    pub(super) async fn replies_between(
        &self,
        id: &str,
        (after, through): (Seq, Seq),
        mut is_heard: impl FnMut(&Event) -> bool,
    ) -> Result<ReplyPage, StoreError> {
        let (mut page, mut bytes) = (ReplyPage { replies: Vec::new(), cursor: through, more: false }, 0);
        let take = |LogEntry { seq, at, event }| {
            let (true, Event::BotUttered(mut reply)) = (is_heard(&event), event) else { return true };
            if page.replies.len() == MOST_REPLIES || bytes > REPLIES_BYTES {
                (page.cursor, page.more) = (seq - 1, true);
                return false;
            }
            bytes += weight(|visit| reply.visit(visit));
            page.replies.push(StoredReply { cursor: seq, at, reply });
            true
        };
        self.0.store.scan(id, (after, through), Masks::Lifted, take).await?;
        Ok(page)
    }
}
