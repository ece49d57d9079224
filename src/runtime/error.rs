//! Why a turn, or other work on a conversation, got no answer.

use crate::engine::Refusal;
use crate::store::StoreError;

#[derive(Debug, thiserror::Error)]
pub enum TurnError {
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    TooLarge(String),
    #[error("this `message_id` was already used for a different message")]
    IdReused,
    #[error("the task has ended and accepts nothing more")]
    TaskEnded,
    /// A conversation was not deleted, because of these calls. With none, it is in the middle of a turn.
    #[error("{}; or add `?force=true` to delete it all the same", match &.0[..] {
        [] => "the conversation is in the middle of a turn, which may be making a call: try again".to_owned(),
        calls => format!("the conversation has calls in /unknown_outcomes ({}): resolve them first", calls.join(", ")),
    })]
    Unresolved(Vec<String>),
    #[error("the conversation was deleted during the turn")]
    Deleted,
    #[error("this conversation already has {0} turns queued, which is the limit (`queued_turns`)")]
    QueueFull(usize),
    #[error("the server already has {0} turns in flight, which is the limit (`turns_in_flight`)")]
    Overloaded(usize),
    #[error("the server is shutting down")]
    Draining,
    /// The turn may have been stored in part or in full. The cause is for the log, not for the caller.
    #[error("{}", match .0 {
        StoreError::Unreadable(_) => "the stored conversation cannot be read; the server's log has the cause",
        _ => "the store is unavailable; try again, with the same `message_id` if there was one",
    })]
    Store(StoreError),
    #[error("the turn failed because of a bug in baton; the server's log has the details")]
    Panicked,
}

impl From<StoreError> for TurnError {
    fn from(cause: StoreError) -> Self {
        tracing::error!("{cause}");
        Self::Store(cause)
    }
}

impl From<Refusal> for TurnError {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Invalid(cause) => Self::Invalid(cause),
            Refusal::TooLarge(cause) => Self::TooLarge(cause),
            Refusal::TaskEnded => Self::TaskEnded,
        }
    }
}
