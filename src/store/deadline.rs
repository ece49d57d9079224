//! How long the database may take before it counts as unavailable.

use std::time::Duration;

pub const QUERY: Duration = Duration::from_secs(5);
pub const COMMIT: Duration = Duration::from_secs(10);
/// For a query that reads a whole table, or deletes a long log.
pub const LONG_QUERY: Duration = Duration::from_secs(60);
pub const MIGRATION: Duration = Duration::from_secs(10 * 60);

pub async fn within<T>(limit: Duration, call: impl Future<Output = sqlx::Result<T>>) -> sqlx::Result<T> {
    let late = |_| {
        let cause = format!("no answer within {} seconds", limit.as_secs());
        std::io::Error::new(std::io::ErrorKind::TimedOut, cause)
    };
    tokio::time::timeout(limit, call).await.map_err(late)?
}
