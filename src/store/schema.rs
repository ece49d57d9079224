//! Migrations and row types, without sqlx's macros. Those would compile TLS and SQLite a second time,
//! for the compiler's own use.

use sqlx::SqlSafeStr;
use sqlx::migrate::{Migration, MigrationType, Migrator};

/// In order. A database keeps each one's checksum, so add to these and never edit one.
pub const SQLITE: &[&str] = &[include_str!("migrations/sqlite/0001_conversations.sql")];
pub const POSTGRES: &[&str] = &[include_str!("migrations/postgres/0001_conversations.sql")];

pub fn migrator(scripts: &[&'static str]) -> Migrator {
    let migrations = scripts.iter().zip(1..).map(|(script, version)| {
        Migration::new(version, "baton".into(), MigrationType::Simple, script.into_sql_str(), false)
    });
    Migrator::with_migrations(migrations.collect())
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
