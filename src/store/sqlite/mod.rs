//! A SQLite file, which one process has to itself.

mod clearing;

use std::fs::{File, TryLockError};
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Context, bail};
use serde_json::Value;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, QueryBuilder, SqliteConnection, SqlitePool};
use tokio::sync::{MappedMutexGuard, Mutex, MutexGuard};

use super::codec::VERSION;
use super::commit::{Commit, MAX_GROUP};
use super::files::{make_private, private_file};
use super::schema::{self, DELETE_HEAD, DELETE_REST, SUMMARY_COLUMNS};
use crate::conversation::Millis;
use clearing::{BUSY_TIMEOUT, Clearing, NOTE_REMNANTS};

/// SQLite's default.
const PAGE_BYTES: i32 = 4096;

/// `None` once closed.
type Dedicated = Mutex<Option<SqliteConnection>>;

pub struct Sqlite {
    pub readers: SqlitePool,
    /// For the one-row reads that turns wait on. A pool's bookkeeping would cost more than they do.
    lookups: Dedicated,
    writer: Dedicated,
    /// The system releases it when the process ends, however it ends.
    lock: File,
    clearing: Clearing,
    /// Whether the latest commit did.
    has_failed: AtomicBool,
}

impl Sqlite {
    pub async fn open(path: &Path) -> anyhow::Result<Self> {
        let lock = lock(path).await?;
        // SQLite gives the files that it creates beside the database the same mode.
        private_file(path).with_context(|| format!("cannot write {}", path.display()))?;
        let file = path.canonicalize()?.into_os_string();
        for ending in ["", "-wal", "-shm"] {
            make_private(Path::new(&[&*file, ending.as_ref()].join("".as_ref())));
        }
        let options = SqliteConnectOptions::new()
            .filename(path)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            .busy_timeout(BUSY_TIMEOUT)
            .disable_statement_logging();
        let mut writer = options
            .clone()
            .pragma("secure_delete", "ON")
            // Or a rebuild would put a copy of everything in the system's temporary folder.
            .pragma("temp_store", "MEMORY")
            // On macOS an ordinary sync stops at the drive's cache.
            .pragma("fullfsync", "ON")
            .statement_cache_capacity(MAX_GROUP + 16)
            .connect()
            .await?;
        schema::migrate(schema::SQLITE, &mut writer).await?;
        sqlx::raw_sql(AssertSqlSafe(commits_view())).execute(&mut writer).await?;
        let lookups = Mutex::new(Some(options.connect().await?));
        let readers =
            SqlitePoolOptions::new().max_connections(4).test_before_acquire(false).connect_lazy_with(options);
        Ok(Self {
            readers,
            lookups,
            writer: Mutex::new(Some(writer)),
            lock,
            clearing: Clearing::new(),
            has_failed: false.into(),
        })
    }

    pub async fn lookups(&self) -> sqlx::Result<MappedMutexGuard<'_, SqliteConnection>> {
        while_open(&self.lookups).await
    }

    pub async fn writer(&self) -> sqlx::Result<MappedMutexGuard<'_, SqliteConnection>> {
        while_open(&self.writer).await
    }

    /// Says of each commit whether its sequence number was still free.
    pub async fn append(&self, group: &[Commit]) -> sqlx::Result<Vec<bool>> {
        let writer = &mut *self.writer().await?;
        if group.iter().any(|commit| commit.forgets) {
            self.clearing.make_due();
        }
        if self.has_failed.swap(true, Relaxed) {
            // A trigger that no longer compiles does not make SQLite look whether the tables have been mended.
            sqlx::query("SELECT 1 FROM sqlite_schema LIMIT 1").execute(&mut *writer).await?;
        }
        let were_all_free = append_all(writer, group).await?;
        self.has_failed.store(false, Relaxed);
        if were_all_free {
            return Ok(vec![true; group.len()]);
        }
        let mut accepted = Vec::new();
        for alone in group.chunks(1) {
            accepted.push(append_all(writer, alone).await?);
        }
        Ok(accepted)
    }

    pub async fn unfinished(&self) -> sqlx::Result<Vec<String>> {
        sqlx::query_scalar("SELECT id FROM conversations WHERE unfinished").fetch_all(&self.readers).await
    }

    pub async fn delete(&self, id: &str, idle_since: Option<Millis>, force: bool) -> sqlx::Result<bool> {
        let writer = &mut *self.writer().await?;
        let mut transaction = writer.begin().await?;
        let head =
            sqlx::query(DELETE_HEAD).bind(id).bind(idle_since).bind(force).execute(&mut *transaction).await?;
        if head.rows_affected() == 0 {
            return Ok(false);
        }
        for sql in DELETE_REST {
            sqlx::query(sql).bind(id).execute(&mut *transaction).await?;
        }
        sqlx::query(NOTE_REMNANTS).execute(&mut *transaction).await?;
        transaction.commit().await?;
        self.clearing.make_due();
        Ok(true)
    }

    pub async fn clear_files(&self) -> sqlx::Result<()> {
        if self.clearing.is_due() { self.clearing.run(&mut *self.writer().await?).await } else { Ok(()) }
    }

    pub async fn close(&self) {
        self.readers.close().await;
        for connection in [&self.lookups, &self.writer] {
            if let Some(connection) = connection.lock().await.take() {
                let _ = connection.close().await;
            }
        }
        let _ = self.lock.unlock();
    }
}

async fn while_open(connection: &Dedicated) -> sqlx::Result<MappedMutexGuard<'_, SqliteConnection>> {
    MutexGuard::try_map(connection.lock().await, Option::as_mut).map_err(|_| sqlx::Error::PoolClosed)
}

async fn lock(database: &Path) -> anyhow::Result<File> {
    if let Some(folder) = database.parent() {
        std::fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    }
    // Through a symbolic link, the same file must lead to the same lock.
    let path = database.canonicalize().as_deref().unwrap_or(database).with_added_extension("lock");
    let file = private_file(&path).with_context(|| format!("cannot create {}", path.display()))?;
    // A process that has just been killed takes a moment to let go.
    for _ in 0..50 {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) => tokio::time::sleep(Duration::from_millis(20)).await,
            Err(TryLockError::Error(error)) => return Err(error.into()),
        }
    }
    bail!("another baton is using it. Stop that one, name another --store, or use PostgreSQL for both")
}

fn commits_view() -> String {
    include_str!("commits.sql")
        .replace("{summary}", &SUMMARY_COLUMNS)
        .replace("{new.summary}", &format!("new.{}", SUMMARY_COLUMNS.replace(", ", ", new.")))
        .replace("{version}", &VERSION.to_string())
}

/// Writes the whole group, or nothing if the log already has one of its sequence numbers.
async fn append_all(writer: &mut SqliteConnection, group: &[Commit]) -> sqlx::Result<bool> {
    if !group.iter().any(Commit::has_rare_rows) {
        return insert(writer, group).await;
    }
    let mut transaction = writer.begin().await?;
    if !insert(&mut transaction, group).await? {
        return Ok(false);
    }
    for commit in group {
        append_rare_rows(&mut transaction, commit).await?;
    }
    transaction.commit().await?;
    Ok(true)
}

async fn insert(writer: &mut SqliteConnection, group: &[Commit]) -> sqlx::Result<bool> {
    let mut insert = QueryBuilder::new("INSERT INTO commits ");
    insert.push_values(group, |mut row, commit| {
        // A page of spaces puts the rest of a snapshot in overflow pages, of which SQLite never leaves a copy.
        let padding = if commit.holds_sensitive { PAGE_BYTES } else { 0 };
        row.push_bind(&*commit.id).push_bind(commit.incarnation).push_bind(commit.seq).push_bind(commit.at);
        row.push_bind(commit.expected + 1).push_bind(&commit.message_id).push_bind(&commit.events);
        row.push_bind(&commit.snapshot).push_bind(padding).push_bind(&commit.originals);
        let (task, stage) = commit.task.as_ref().map(|(task, stage)| (task, stage)).unzip();
        row.push_bind(task).push_bind(stage);
        for cell in commit.summary.values() {
            match cell {
                Value::Bool(flag) => row.push_bind(flag),
                Value::Number(number) => row.push_bind(number.as_i64()),
                text_or_null => row.push_bind(text_or_null.as_str()),
            };
        }
    });
    match insert.build().execute(writer).await {
        Err(sqlx::Error::Database(error)) if error.is_unique_violation() => Ok(false),
        written => written.map(|_| true),
    }
}

async fn append_rare_rows(transaction: &mut SqliteConnection, commit: &Commit) -> sqlx::Result<()> {
    let id = &*commit.id;
    for row in &commit.rewritten {
        let sql = "UPDATE log SET version = ?, events = ? WHERE conversation = ? AND seq = ?";
        sqlx::query(sql)
            .bind(VERSION)
            .bind(&row.events)
            .bind(id)
            .bind(row.seq)
            .execute(&mut *transaction)
            .await?;
    }
    if !commit.rewritten.is_empty() {
        sqlx::query(NOTE_REMNANTS).execute(&mut *transaction).await?;
    }
    for unknown in &commit.unknown {
        let sql = "INSERT OR IGNORE INTO unknown_outcomes (conversation, effect, at, kind, target, reason)
                   VALUES (?, ?, ?, ?, ?, ?)";
        let query = sqlx::query(sql).bind(id).bind(&unknown.effect).bind(unknown.at);
        query
            .bind(&unknown.kind)
            .bind(&unknown.target)
            .bind(&unknown.reason)
            .execute(&mut *transaction)
            .await?;
    }
    for version in &commit.past_versions {
        let sql = "INSERT OR IGNORE INTO past_versions (conversation, project_version) VALUES (?, ?)";
        sqlx::query(sql).bind(id).bind(version).execute(&mut *transaction).await?;
    }
    for effect in &commit.resolved {
        let sql = "DELETE FROM unknown_outcomes WHERE conversation = ? AND effect = ?";
        sqlx::query(sql).bind(id).bind(effect).execute(&mut *transaction).await?;
    }
    Ok(())
}
