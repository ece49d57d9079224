//! A conversation's log: its entries, where it ends, and the state that it folds into.

use super::schema::from_row;
use super::{StoreError, codec};
use crate::conversation::{Conversation, Event, Fields, Millis, weight};

/// An event's number within its conversation, from 1.
pub type Seq = i64;

/// A conversation, and the point in its log that it was read up to.
#[derive(Debug, Default)]
pub struct Stored {
    pub conversation: Conversation,
    pub head: Head,
    pub(super) commits_since_snapshot: usize,
    pub(super) originals: Originals,
}

/// Some events as they were before the log masked them, oldest first.
pub type Originals = Vec<(Seq, Event)>;

impl Stored {
    /// Roughly how many bytes of memory it takes.
    pub fn weight(&mut self) -> usize {
        let (conversation, originals) = (&mut self.conversation, &mut self.originals);
        size_of::<Self>()
            + size_of_val(&conversation.stack[..])
            + conversation.user_id.as_ref().map_or(0, String::len)
            + weight(|visit| {
                conversation.sensitive.visit(visit);
                conversation.visit_live(visit);
                conversation.visit_remembered(visit);
                originals.iter_mut().for_each(|(_, event)| event.visit(visit));
            })
    }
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
    pub seq: Seq,
    at: Millis,
    version: i32,
    pub events: String,
}
from_row!(LogRow { seq, at, version, events });

impl LogRow {
    pub fn decode(&self) -> Result<Vec<Event>, StoreError> {
        codec::decode(self.version, &self.events)
    }

    pub fn entries(self) -> Result<impl Iterator<Item = LogEntry>, StoreError> {
        Ok(self.decode()?.into_iter().zip(self.seq..).map(move |(event, seq)| LogEntry {
            seq,
            at: self.at,
            event,
        }))
    }
}
