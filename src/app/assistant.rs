//! The public API: a project running inside another program. Whatever is public here is so for good.

use std::ffi::OsString;
use std::fmt;
use std::path::PathBuf;

use serde_json::Value;
use tokio::net::TcpListener;

use super::config::Config;
use super::flags::{self, ServerFlags};
use super::start::{load, start};
use super::state::Token;
use crate::channels::{Inbound, rest};
use crate::clients::actions::{Action, RustActions};
use crate::runtime::Runtime;
use crate::server::{self, Access};

/// A running project. It needs a Tokio runtime.
///
/// End it with [`Self::serve`] or [`Self::stop`]. If it is only dropped, it holds its store until the
/// runtime ends.
pub struct Assistant {
    runtime: Runtime,
    config: Config,
}

/// A project that is about to be started.
#[must_use]
pub struct Builder {
    dir: PathBuf,
    flags: Vec<OsString>,
    actions: RustActions,
}

impl Builder {
    /// Adds flags of `baton run`, other than those for its address and its logs. Their `BATON_…`
    /// variables are read too. The limit `reply_bytes` holds for the whole process, as it is first set.
    pub fn flags(mut self, flags: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.flags.extend(flags.into_iter().map(Into::into));
        self
    }

    /// Runs `action` wherever a flow names it, in place of any action server.
    pub fn action(mut self, name: impl Into<String>, action: impl Action) -> Self {
        self.actions.insert(name, action);
        self
    }

    /// Loads the project and opens its store. If the project has mistakes, the error lists them all.
    pub async fn start(self) -> Result<Assistant, Error> {
        let flags: ServerFlags = flags::parse(self.flags).map_err(Error::new)?;
        let config = Config { actions: self.actions, ..flags.config(self.dir) };
        let started = start(&config, load(&config).map_err(Error)?.project).await.map_err(Error)?;
        started.describe().for_each(|line| tracing::info!("{line}"));
        Ok(Assistant { runtime: started.runtime, config })
    }
}

impl Assistant {
    /// Begins to set up the project in `dir`.
    pub fn builder(dir: impl Into<PathBuf>) -> Builder {
        Builder { dir: dir.into(), flags: Vec::new(), actions: RustActions::default() }
    }

    /// Runs one turn, and returns its replies once they are stored.
    ///
    /// The turn finishes even if this future is dropped after its first poll.
    pub async fn send(&self, sender: &str, message: &str) -> Result<Vec<Reply>, Error> {
        let turn = Inbound::trusted(rest::CHANNEL, sender, message.to_owned()).send(&self.runtime).await;
        Ok(rest::turn_items(sender, &turn.map_err(Error::new)?).into_iter().map(Reply).collect())
    }

    /// Serves all that `baton run` does until `shutdown` completes, and then stops.
    ///
    /// ```no_run
    /// # async fn serve() -> Result<(), Box<dyn std::error::Error>> {
    /// let assistant = baton::Assistant::builder("my-project").start().await?;
    /// let listener = tokio::net::TcpListener::bind("127.0.0.1:5005").await?;
    /// assistant.serve(listener, async { tokio::signal::ctrl_c().await.unwrap_or(()) }).await?;
    /// # Ok(())
    /// # }
    /// ```
    pub async fn serve(self, listener: TcpListener, shutdown: impl Future<Output = ()>) -> Result<(), Error> {
        let loopback = listener.local_addr().is_ok_and(|address| address.ip().is_loopback());
        let token = Token::of(&self.config);
        let access = match Access::new(&self.config.access, &token.text, &self.runtime.project(), loopback) {
            Ok(access) => access,
            Err(error) => {
                self.stop().await;
                return Err(Error(error));
            }
        };
        token.place.iter().for_each(|line| tracing::info!("{line}"));
        server::serve(listener, self.runtime, access, shutdown).await;
        Ok(())
    }

    /// Waits for the turns in flight, and closes the store.
    pub async fn stop(self) {
        self.runtime.drain().await;
    }
}

/// One message from the assistant.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reply(Value);

impl Reply {
    /// The text, if it has any.
    pub fn text(&self) -> Option<&str> {
        self.0["text"].as_str()
    }

    /// The whole message as the REST channel gives it, with any `buttons`, `image` or `custom`.
    pub fn json(&self) -> &Value {
        &self.0
    }
}

/// Why a project did not start, or a turn was not answered. It is for a person to read.
#[derive(Debug, thiserror::Error)]
#[error("{0:#}")]
pub struct Error(pub(super) anyhow::Error);

impl Error {
    pub(super) fn new(error: impl Into<anyhow::Error>) -> Self {
        Self(error.into())
    }
}

impl fmt::Debug for Assistant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Assistant").finish_non_exhaustive()
    }
}

/// Leaves out the flags, which can hold secrets.
impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder").field("dir", &self.dir).finish_non_exhaustive()
    }
}
