//! An empty store of either kind, with a way in behind baton's back.

use sqlx::{AssertSqlSafe, Connection, PgConnection, SqliteConnection};
use tempfile::TempDir;

use super::baton::Setup;

pub struct Database {
    pub url: String,
    /// Holds the SQLite file, and is `None` for PostgreSQL.
    pub dir: Option<TempDir>,
}

impl Database {
    pub async fn sqlite() -> Self {
        let dir = TempDir::new().unwrap();
        Self { url: format!("sqlite:{}", dir.path().join("baton.db").display()), dir: Some(dir) }
    }

    /// A new database on the server that `BATON_TEST_POSTGRES` names, as `postgres://USER@HOST:PORT`.
    pub async fn postgres() -> Self {
        let server = std::env::var("BATON_TEST_POSTGRES").expect("run this through .ci/suites/postgres.sh");
        let name = format!("test_{}", uuid::Uuid::new_v4().simple());
        Self { url: format!("{server}/postgres"), dir: None }
            .execute(&format!("CREATE DATABASE {name}"))
            .await;
        Self { url: format!("{server}/{name}"), dir: None }
    }

    /// Points baton here, with a lease short enough to wait out.
    pub fn keeps(&self, setup: Setup) -> Setup {
        setup.env("BATON_STORE", &self.url).env("BATON_LIMITS", "lease_seconds=3")
    }

    pub async fn execute(&self, sql: &str) {
        let sql = sqlx::raw_sql(AssertSqlSafe(sql));
        match self.dir {
            Some(_) => sql.execute(&mut SqliteConnection::connect(&self.url).await.unwrap()).await.map(drop),
            None => sql.execute(&mut PgConnection::connect(&self.url).await.unwrap()).await.map(drop),
        }
        .unwrap();
    }

    /// The first column of each row, which must be text.
    pub async fn texts(&self, sql: &str) -> Vec<String> {
        let sql = AssertSqlSafe(sql);
        let rows = match self.dir {
            Some(_) => {
                sqlx::query_scalar(sql)
                    .fetch_all(&mut SqliteConnection::connect(&self.url).await.unwrap())
                    .await
            }
            None => {
                sqlx::query_scalar(sql).fetch_all(&mut PgConnection::connect(&self.url).await.unwrap()).await
            }
        };
        rows.unwrap()
    }

    pub async fn tables(&self) -> Vec<String> {
        let sql = match self.dir {
            Some(_) => "SELECT name FROM sqlite_schema WHERE type = 'table'",
            None => "SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'",
        };
        self.texts(sql).await
    }

    /// Every row of every table.
    pub async fn everything(&self) -> String {
        let mut rows = Vec::new();
        for table in self.tables().await {
            let row = match self.dir {
                Some(_) => {
                    let columns = self.texts(&format!("SELECT name FROM pragma_table_info('{table}')")).await;
                    Vec::from_iter(columns.iter().map(|name| format!("quote({name})"))).join(" || '|' || ")
                }
                None => "whole::text".into(),
            };
            rows.extend(self.texts(&format!("SELECT {row} FROM {table} whole")).await);
        }
        rows.join("\n")
    }

    /// The bytes of SQLite's files, read by another process, since closing one here would drop our locks on it.
    pub fn files(&self) -> String {
        let files =
            self.dir.iter().flat_map(|dir| dir.path().read_dir().unwrap()).map(|file| file.unwrap().path());
        let read = std::process::Command::new("cat").arg("/dev/null").args(files).output().unwrap();
        String::from_utf8_lossy(&read.stdout).into_owned()
    }

    pub async fn number(&self, sql: &str) -> i64 {
        self.texts(&format!("SELECT CAST(({sql}) AS TEXT)")).await[0].parse().unwrap()
    }

    /// Makes every conversation look as if it had been idle that much longer. baton must be stopped.
    pub async fn age(&self, minutes: i64) {
        let millis = minutes * 60_000;
        let starts = regex::Regex::new(r#""at":(\d+)"#).unwrap();
        for row in self.texts("SELECT events FROM log ORDER BY at").await {
            for found in starts.captures_iter(&row) {
                let earlier = found[1].parse::<i64>().unwrap() - millis;
                self.execute(&format!(
                    "UPDATE log SET events = replace(events, '{}', '{earlier}')",
                    &found[1]
                ))
                .await;
            }
        }
        self.execute(&format!("UPDATE conversations SET active_at = active_at - {millis}")).await;
    }
}
