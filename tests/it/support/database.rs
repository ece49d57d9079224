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
