//! What a conversation awaits, so that a worker can find it without reading any log.

use serde::Serialize;

use super::Conversation;

/// Every commit writes each field to the column of that name in the store's `conversations` table. So a
/// new field needs a migration that adds its column and a partial index, and no other code in the store.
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
