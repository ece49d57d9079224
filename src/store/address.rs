//! Where a store is, as `--store` spells it.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, bail};
use sqlx::postgres::PgConnectOptions;

pub enum StoreAddress {
    Sqlite(PathBuf),
    Postgres(Box<PgConnectOptions>),
}

impl FromStr for StoreAddress {
    /// It never quotes the address, which may hold a password.
    type Err = anyhow::Error;

    fn from_str(address: &str) -> anyhow::Result<Self> {
        match address.split_once(':') {
            Some(("sqlite", path)) => match path.strip_prefix("//").unwrap_or(path) {
                "" | ":memory:" => bail!("a SQLite store needs a file, as in `sqlite:baton.db`"),
                path => Ok(Self::Sqlite(path.into())),
            },
            Some(("postgres" | "postgresql", _)) => {
                Ok(Self::Postgres(Box::new(address.parse().context("the store's URL is not valid")?)))
            }
            _ => bail!("the store must be `sqlite:PATH` or `postgres://USER:PASSWORD@HOST/DATABASE`"),
        }
    }
}

/// Without the password.
impl fmt::Display for StoreAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(path) => write!(f, "SQLite at {}", path.display()),
            Self::Postgres(options) => {
                let database = options.get_database().unwrap_or(options.get_username());
                write!(f, "PostgreSQL at {}:{}/{database}", options.get_host(), options.get_port())
            }
        }
    }
}
