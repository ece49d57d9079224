//! The versions of the project, kept as source so that any replica can load one.

use super::codec::{self, VERSION};
use super::database::{Database, execute, fetch};
use super::deadline::LONG_QUERY;
use super::schema::from_row;
use super::{Store, StoreError};
use crate::conversation::Millis;
use crate::project::Version;

pub struct VersionRow {
    pub id: String,
    pub deployed_at: Millis,
    pub retired: bool,
    /// How many conversations have a flow open on it. Any of format 1 may have, on the first version.
    pub conversations: i64,
    /// The latest turn among those.
    pub active_at: Option<Millis>,
}
from_row!(VersionRow { id, deployed_at, retired, conversations, active_at });

impl Store {
    /// Notes that this process serves the version. Serving one that was retired puts it back in use.
    pub async fn keep_version(&self, version: &Version, now: Millis) -> Result<(), StoreError> {
        const SQL: &str = "
            INSERT INTO versions (id, deployed_at, served_at, retired, version, source)
            VALUES ($1, $2, $2, false, $3, $4)
            ON CONFLICT (id) DO UPDATE SET served_at = excluded.served_at, retired = false";
        let source = codec::encode(&version.files);
        execute!(self, sqlx::query(SQL).bind(&version.id).bind(now).bind(VERSION).bind(&source))?;
        Ok(())
    }

    /// Keeps a version that is still being served from the sweep. Says whether the store has it.
    pub async fn touch_version(&self, id: &str, now: Millis) -> Result<bool, StoreError> {
        Ok(execute!(
            self,
            sqlx::query("UPDATE versions SET served_at = $2 WHERE id = $1").bind(id).bind(now)
        )? > 0)
    }

    pub async fn version(&self, id: &str) -> Result<Option<Version>, StoreError> {
        const SQL: &str = "SELECT version, source FROM versions WHERE id = $1";
        let row: Option<(i32, String)> = fetch!(self, fetch_optional, sqlx::query_as(SQL).bind(text(id)))?;
        let files = row.map(|(format, source)| codec::decode(format, &source)).transpose()?;
        Ok(files.map(|files| Version { id: id.to_owned(), files }))
    }

    /// The one that was deployed first. Conversations of format 1 were on it, or on one before it.
    pub async fn first_version(&self) -> Result<Option<String>, StoreError> {
        fetch!(
            self,
            fetch_optional,
            sqlx::query_scalar("SELECT id FROM versions ORDER BY deployed_at, id LIMIT 1")
        )
    }

    pub async fn is_retired(&self, id: &str) -> Result<bool, StoreError> {
        const SQL: &str = "SELECT EXISTS (SELECT 1 FROM versions WHERE id = $1 AND retired)";
        fetch!(self, fetch_one, sqlx::query_scalar(SQL).bind(id))
    }

    /// Says whether there is such a version.
    pub async fn retire_version(&self, id: &str) -> Result<bool, StoreError> {
        Ok(execute!(self, sqlx::query("UPDATE versions SET retired = true WHERE id = $1").bind(text(id)))?
            > 0)
    }

    /// Newest first. It reads every conversation's row.
    pub async fn versions(&self) -> Result<Vec<VersionRow>, StoreError> {
        const SQL: &str = "
            SELECT id, deployed_at, retired, coalesce(open, 0) AS conversations, active_at FROM versions
            LEFT JOIN (
                SELECT coalesce(project_version, (SELECT id FROM versions ORDER BY deployed_at, id LIMIT 1)) AS used,
                       count(*) AS open, max(active_at) AS active_at
                FROM conversations WHERE in_flow OR project_version IS NULL GROUP BY 1
            ) c ON used = id ORDER BY deployed_at DESC, id";
        fetch!(self, fetch_all, sqlx::query_as(SQL), LONG_QUERY)
    }

    /// Deletes the versions that nothing has served after `since`, and that no stored turn ran on.
    pub async fn sweep_versions(&self, since: Millis) -> Result<u64, StoreError> {
        // Found by a reader, since SQLite's one writer would hold up every commit meanwhile.
        const UNUSED: &str = "
            SELECT id FROM versions WHERE served_at <= $1
            EXCEPT SELECT project_version FROM past_versions
            EXCEPT SELECT coalesce(project_version, (SELECT id FROM versions ORDER BY deployed_at, id LIMIT 1))
                   FROM conversations";
        const DELETE: &str = "DELETE FROM versions WHERE id = $1 AND served_at <= $2";
        let unused: Vec<String> =
            fetch!(self, fetch_all, sqlx::query_scalar(UNUSED).bind(since), LONG_QUERY)?;
        let mut deleted = 0;
        for id in unused {
            deleted += execute!(self, sqlx::query(DELETE).bind(&id).bind(since))?;
        }
        Ok(deleted)
    }
}

/// An id from a request may hold a NUL, which PostgreSQL refuses in text and no version has.
fn text(id: &str) -> Option<&str> {
    Some(id).filter(|id| !id.contains('\0'))
}
