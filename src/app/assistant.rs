//! The public API: a project running inside another program. Whatever is public here is so for good.

use std::ffi::OsString;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::anyhow;
use clap::Parser;
use serde_json::Value;
use tokio::net::TcpListener;

use super::flags::{RuntimeArgs, STATE_DIR};
use crate::clients::actions::{Action, RustActions};
use crate::conversation::{Cause, UserMessage};
use crate::runtime::Runtime;
use crate::server::{self, Access, AccessOptions, App};
use crate::wire::rasa::rest_items;

/// A running project. It needs a Tokio runtime.
///
/// End it with [`Self::serve`] or [`Self::stop`]. If it is only dropped, it holds its store until the
/// runtime ends.
pub struct Assistant {
    runtime: Runtime,
    access: AccessOptions,
}

/// A project that is about to be started.
#[must_use]
pub struct Builder {
    dir: PathBuf,
    flags: Vec<OsString>,
    actions: RustActions,
}

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct Flags {
    #[command(flatten)]
    runtime: RuntimeArgs,
    #[command(flatten)]
    access: AccessOptions,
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
        let Flags { runtime, access } = Flags::try_parse_from(self.flags).map_err(Error::new)?;
        let project = runtime.load(&self.dir).map_err(Error)?;
        if let Some(name) = self.actions.names().find(|name| !project.actions.contains_key(*name)) {
            return Err(Error(anyhow!("the project does not list `{name}` under `actions`")));
        }
        let started = runtime.start(project, &self.dir, &self.dir.join(STATE_DIR), self.actions).await;
        let (runtime, description) = started.map_err(Error)?;
        description.iter().for_each(|line| tracing::info!("{line}"));
        Ok(Assistant { runtime, access })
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
        let message =
            UserMessage { text: message.to_owned(), channel: "rest".into(), ..UserMessage::default() };
        let answer = self.runtime.send(sender, Cause::Message(message)).await.map_err(Error::new)?;
        Ok(answer
            .replies
            .iter()
            .flat_map(|said| rest_items(sender, &said.reply.message))
            .map(Reply)
            .collect())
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
        let access = match Access::new(&self.access, &self.runtime.project(), loopback) {
            Ok(access) => access,
            Err(error) => {
                self.stop().await;
                return Err(Error(error));
            }
        };
        access.warnings().iter().for_each(|warning| tracing::warn!("{warning}"));
        let app = App { runtime: self.runtime, access: Arc::new(access) };
        server::serve(listener, app, shutdown).await.map_err(Error::new)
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
