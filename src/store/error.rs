//! Why the store did not do what was asked.

use std::sync::Arc;

#[derive(Debug, Clone, thiserror::Error)]
pub enum StoreError {
    /// Nothing was written. Read the conversation again.
    #[error("the conversation was changed by another replica")]
    Conflict,
    /// It may work later. If this was a commit, it may or may not have been written.
    #[error("the store is unavailable: {0}")]
    Unavailable(Arc<sqlx::Error>),
    #[error("the stored conversation cannot be read: {0}")]
    Unreadable(String),
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        Self::Unavailable(Arc::new(error))
    }
}
