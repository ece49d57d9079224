//! What a conversation awaits, so that a worker can find it without reading any log.

use serde::Serialize;

use super::Conversation;

/// Every commit writes each field to the column of that name in the store's `conversations` table.
/// A field is a flag or an option. Retention spares a conversation unless all are false or `None`.
#[derive(Debug, Default, Serialize)]
pub struct Summary {
    /// A turn has begun and not ended. If no process is running it, it needs recovery.
    pub unfinished: bool,
}

impl Summary {
    pub fn of(conversation: &Conversation) -> Self {
        Self { unfinished: conversation.turn.is_some() }
    }
}
