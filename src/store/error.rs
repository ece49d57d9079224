//! Why the store did not do what was asked.

use std::sync::Arc;

#[derive(Debug, Clone, thiserror::Error)]
pub enum StoreError {
    /// Nothing was written. Read the conversation again.
    #[error("the conversation was changed by another replica")]
    Conflict,
    /// It may work later. If this was a commit, it may or may not have been written.
    #[error("the store is unavailable: {}", cause(.0))]
    Unavailable(Arc<sqlx::Error>),
    #[error("the stored conversation cannot be read: {0}")]
    Unreadable(String),
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        Self::Unavailable(Arc::new(error))
    }
}

/// sqlx would add a line number in the database's own source.
fn cause(error: &sqlx::Error) -> String {
    error.as_database_error().map_or_else(|| error.to_string(), |error| error.message().to_owned())
}
