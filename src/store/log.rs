//! A conversation's log: its entries, where it ends, and the state that it folds into.

use super::schema::from_row;
use super::{StoreError, codec};
use crate::conversation::{Conversation, Event, Millis};

/// An event's number within its conversation, from 1.
pub type Seq = i64;

/// A conversation, and the point in its log that it was read up to.
#[derive(Debug, Default)]
pub struct Stored {
    pub conversation: Conversation,
    pub head: Head,
    pub(super) commits_since_snapshot: usize,
}

/// Where a conversation's log ends. All zero if there is no such conversation.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Head {
    /// Tells a conversation from a deleted one that had the same id.
    pub incarnation: i64,
    pub seq: Seq,
}
from_row!(Head { incarnation, seq });

/// One event of the log.
#[derive(Debug)]
pub struct LogEntry {
    pub seq: Seq,
    /// When it was committed.
    pub at: Millis,
    pub event: Event,
}

pub struct LogRow {
    seq: Seq,
    at: Millis,
    version: i32,
    events: String,
}
from_row!(LogRow { seq, at, version, events });

impl LogRow {
    pub fn entries(self) -> Result<impl Iterator<Item = LogEntry>, StoreError> {
        let events: Vec<Event> = codec::decode(self.version, &self.events)?;
        Ok(events.into_iter().zip(self.seq..).map(move |(event, seq)| LogEntry { seq, at: self.at, event }))
    }
}
