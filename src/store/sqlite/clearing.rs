//! Gets what has been deleted or forgotten out of SQLite's files.
//!
//! `secure_delete` overwrites a row where it is. It misses the write-ahead log, and the copies that SQLite
//! now and then leaves in a page's free space when it moves rows about. Only `VACUUM` removes those.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use sqlx::{AssertSqlSafe, SqliteConnection};

pub const BUSY_TIMEOUT: Duration = Duration::from_secs(2);
/// Commits wait while the file is rebuilt, so a larger one is left to its operator.
const MOST_REBUILT_BYTES: i64 = 64 << 20;
/// A rebuild is followed by a rest of this many times its length.
const REST: u32 = 50;

pub const NOTE_REMNANTS: &str = "UPDATE instance SET has_remnants = 1";

pub struct Clearing {
    /// There may be something to clear, as there may after a crash.
    is_due: AtomicBool,
    next_rebuild: Mutex<Instant>,
}

impl Clearing {
    pub fn new() -> Self {
        Self { is_due: true.into(), next_rebuild: Instant::now().into() }
    }

    pub fn make_due(&self) {
        self.is_due.store(true, Relaxed);
    }

    pub fn is_due(&self) -> bool {
        self.is_due.load(Relaxed)
    }

    /// It stays due if a reader is in the way, or the rest is not over.
    pub async fn run(&self, writer: &mut SqliteConnection) -> sqlx::Result<()> {
        let Self { is_due, next_rebuild } = self;
        if !empty_the_log(writer).await? {
            return Ok(());
        }
        let sql = "SELECT 1 FROM instance, pragma_page_count, pragma_freelist_count, pragma_page_size
                   WHERE has_remnants AND (page_count - freelist_count) * page_size <= ?";
        if sqlx::query(sql).bind(MOST_REBUILT_BYTES).fetch_optional(&mut *writer).await?.is_some() {
            let started = Instant::now();
            if started < *next_rebuild.lock() {
                return Ok(());
            }
            let rebuilt = sqlx::query("VACUUM").execute(&mut *writer).await;
            *next_rebuild.lock() = Instant::now() + started.elapsed() * REST;
            rebuilt?;
            sqlx::query("UPDATE instance SET has_remnants = 0").execute(&mut *writer).await?;
            if !empty_the_log(writer).await? {
                return Ok(());
            }
        }
        is_due.store(false, Relaxed);
        Ok(())
    }
}

/// Overwrites the old pages in the file, and says whether it could.
async fn empty_the_log(writer: &mut SqliteConnection) -> sqlx::Result<bool> {
    // Commits wait meanwhile, so it gives baton's own readers a moment and does not sit out a backup.
    sqlx::query("PRAGMA busy_timeout = 20").execute(&mut *writer).await?;
    let was_busy: sqlx::Result<bool> =
        sqlx::query_scalar("PRAGMA wal_checkpoint(TRUNCATE)").fetch_one(&mut *writer).await;
    let restore = format!("PRAGMA busy_timeout = {}", BUSY_TIMEOUT.as_millis());
    sqlx::query(AssertSqlSafe(restore)).execute(writer).await?;
    Ok(!was_busy?)
}
