//! One run of an action: what it is given, wherever it runs.

use crate::conversation::{Conversation, Event, Millis};

#[derive(Clone, Copy)]
pub struct ActionRun<'a> {
    pub name: &'a str,
    pub effect_id: &'a str,
    pub sender: &'a str,
    pub conversation: &'a Conversation,
    /// The tail of the log, this turn included.
    pub recent: &'a [(Millis, Event)],
}
