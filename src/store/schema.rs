//! The tables: their migrations, and how their rows are read and deleted. sqlx's macros are not used,
//! since they would compile TLS and SQLite a second time.

use std::sync::LazyLock;

use anyhow::{Context, anyhow};
use serde_json::{Value, json};
use sqlx::SqlSafeStr;
use sqlx::migrate::{Migrate, Migration, MigrationType, Migrator};

use crate::conversation::Summary;
use crate::project::Object;

/// In order. A database keeps each one's checksum, so add to these and never edit one.
pub const SQLITE: &[&str] = &[
    include_str!("migrations/sqlite/0001_conversations.sql"),
    include_str!("migrations/sqlite/0002_versions.sql"),
    include_str!("migrations/sqlite/0003_privacy.sql"),
];
pub const POSTGRES: &[&str] = &[
    include_str!("migrations/postgres/0001_conversations.sql"),
    include_str!("migrations/postgres/0002_versions.sql"),
    include_str!("migrations/postgres/0003_privacy.sql"),
];

/// The columns of `conversations` that hold its [`Summary`], as a list in SQL.
pub static SUMMARY_COLUMNS: LazyLock<String> =
    LazyLock::new(|| Vec::from_iter(columns(&Summary::default()).keys().cloned()).join(", "));

pub fn columns(summary: &Summary<'_>) -> Object {
    let Value::Object(columns) = json!(summary) else { unreachable!("a summary is a struct") };
    columns
}

/// Unless `$3` forces it, it spares a conversation whose calls are not all accounted for. With a time in
/// `$2`, it also spares one that has been active since, or that awaits anything.
pub const DELETE_HEAD: &str = "
    DELETE FROM conversations WHERE id = $1
    AND ($3 OR NOT unfinished AND NOT EXISTS (SELECT 1 FROM unknown_outcomes WHERE conversation = $1))
    AND ($2 IS NULL OR active_at <= $2 AND wake_at IS NULL AND NOT undelivered AND handoff_since IS NULL)";
pub const DELETE_REST: [&str; 5] = [
    "DELETE FROM past_versions WHERE conversation = $1",
    "DELETE FROM tasks WHERE conversation = $1",
    "DELETE FROM log WHERE conversation = $1",
    "DELETE FROM snapshots WHERE conversation = $1",
    "DELETE FROM unknown_outcomes WHERE conversation = $1",
];

/// Changes nothing if the tables are up to date, so that a role which may not create any can serve them.
pub async fn migrate(scripts: &[&'static str], connection: &mut impl Migrate) -> anyhow::Result<()> {
    let migrations = scripts.iter().zip(1..).map(|(script, version)| {
        Migration::new(version, "baton".into(), MigrationType::Simple, script.into_sql_str(), false)
    });
    let mut migrator = Migrator::with_migrations(migrations.collect());
    // A migration only adds to what releases have used, so one can be rolled back. Each row says who can read it.
    migrator.set_ignore_missing(true);
    let applied = connection.list_applied_migrations(&migrator.table_name).await.unwrap_or_default();
    let is_applied =
        |own: &Migration| applied.iter().any(|it| (it.version, &it.checksum) == (own.version, &own.checksum));
    if migrator.iter().all(is_applied) {
        return Ok(());
    }
    // sqlx's message already quotes its source.
    let migrated = migrator.run_direct(None, connection, false).await.map_err(|error| anyhow!("{error}"));
    migrated
        .context("its tables have to be created or brought up to date, which takes a role that may do that")
}

/// Reads a struct from the columns that have its fields' names, in either database.
macro_rules! from_row {
    ($name:ident $fields:tt) => {
        $crate::store::schema::from_row!(sqlx::sqlite::SqliteRow, $name $fields);
        $crate::store::schema::from_row!(sqlx::postgres::PgRow, $name $fields);
    };
    ($row:ty, $name:ident { $($field:ident),* }) => {
        impl sqlx::FromRow<'_, $row> for $name {
            fn from_row(row: &$row) -> sqlx::Result<Self> {
                Ok(Self { $($field: sqlx::Row::try_get(row, stringify!($field))?),* })
            }
        }
    };
}
pub(super) use from_row;
