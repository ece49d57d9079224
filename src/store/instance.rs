//! The one row that is about the store itself: its signing key, and whether it can be written.

use std::time::Instant;

use uuid::Uuid;

use super::database::{Database, execute, fetch};
use super::{Store, StoreError};

impl Store {
    /// A random text that every replica shares. The first to ask makes it.
    pub async fn signing_key(&self) -> Result<String, StoreError> {
        const MAKE: &str =
            "INSERT INTO instance (id, signing_key, probes) VALUES (1, $1, 0) ON CONFLICT DO NOTHING";
        let fresh = format!("{}{}", Uuid::new_v4().simple(), Uuid::new_v4().simple());
        execute!(self, sqlx::query(MAKE).bind(&fresh))?;
        fetch!(self, fetch_one, sqlx::query_scalar("SELECT signing_key FROM instance"))
    }

    /// Makes a small write. Those who ask while one is under way share the next.
    pub async fn check_writable(&self) -> Result<(), StoreError> {
        let asked = Instant::now();
        let mut latest = self.latest_probe.lock().await;
        if let Some((_, result)) = latest.as_ref().filter(|(started, _)| *started > asked) {
            return result.clone();
        }
        let started = Instant::now();
        let probe = async {
            execute!(self, sqlx::query("UPDATE instance SET probes = probes + 1"))?;
            // The role may lack a right that only a commit needs.
            if let Some(postgres) = self.replicated() {
                postgres.append(&[]).await?;
            }
            Ok(())
        };
        latest.insert((started, probe.await)).1.clone()
    }
}
