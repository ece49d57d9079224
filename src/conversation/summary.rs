//! What a conversation awaits, so that a worker can find it without reading any log.

use serde::Serialize;

use super::Conversation;

/// Every commit writes each field to the column of that name in the store's `conversations` table.
/// A field is a flag or an option.
#[derive(Debug, Default, Serialize)]
pub struct Summary<'c> {
    /// A turn has begun and not ended. If no process is running it, it needs recovery.
    pub unfinished: bool,
    /// Of the project that ran the latest turn.
    pub project_version: Option<&'c str>,
    /// A flow is open, which keeps the conversation on that version.
    pub in_flow: bool,
}

impl<'c> Summary<'c> {
    pub fn of(conversation: &'c Conversation) -> Self {
        Self {
            unfinished: conversation.turn.is_some(),
            project_version: conversation.version.as_deref(),
            in_flow: conversation.stack.open_roots().next().is_some(),
        }
    }
}
