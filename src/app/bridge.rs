//! The public API of the bridge.

use std::ffi::OsString;
use std::fmt;

use tokio::io::{AsyncRead, AsyncWrite};

use super::assistant::Error;
use super::flags::{self, BridgeFlags};
use super::start::start_bridge;
use crate::bridge::BridgeServer;

/// An MCP server that delegates to A2A agents, as `baton bridge` does. It needs a Tokio runtime.
///
/// ```no_run
/// # async fn serve() -> Result<(), baton::Error> {
/// let bridge = baton::Bridge::start(["http://localhost:4000", "http://localhost:4001"]).await?;
/// bridge.serve(tokio::io::stdin(), tokio::io::stdout()).await
/// # }
/// ```
#[must_use]
pub struct Bridge(BridgeServer);

impl Bridge {
    /// Takes the arguments of `baton bridge`, other than those for HTTP and logs: each agent's URL or
    /// directory, and any flags. It starts the projects, and connects to no URL until it is asked to.
    pub async fn start(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Self, Error> {
        let flags = flags::parse::<BridgeFlags>(arguments.into_iter().map(Into::into).collect());
        start_bridge(flags.map_err(Error::new)?.config()).await.map(Self).map_err(Error)
    }

    /// Serves one MCP client, a message a line, until `input` ends. Then it stops its projects.
    pub async fn serve(
        self,
        input: impl AsyncRead + Send + Unpin + 'static,
        output: impl AsyncWrite + Send + Unpin + 'static,
    ) -> Result<(), Error> {
        self.0.serve(input, output).await.map_err(Error)
    }
}

impl fmt::Debug for Bridge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bridge").finish_non_exhaustive()
    }
}
