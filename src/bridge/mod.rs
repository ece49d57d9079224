//! An MCP server whose tools delegate to A2A agents, each at a URL or a project in this process.
//!
//! Tasks stay with their agents: a caller names one by its ids, and can do so through any bridge.

mod agent;
mod backend;
mod http;
mod results;
mod settings;
mod tools;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, bail};
use futures::future::join_all;
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use url::Url;

pub use http::{Door, PATH};

use crate::clients::a2a::Remote;
use crate::runtime::Runtime;
use agent::Agent;
use backend::{Backend, Embedded};
use tools::Tools;

/// How long the calls in flight get to finish once the bridge is told to stop.
const FAREWELL: Duration = Duration::from_secs(2);

/// What an argument names.
pub enum Source {
    Url(Url),
    Project(PathBuf),
}

impl Source {
    pub fn parse(argument: &str) -> anyhow::Result<Self> {
        if argument.contains("://") {
            return settings::web_url(argument).map(Self::Url).context("it is not a valid URL");
        }
        match std::fs::canonicalize(argument) {
            Ok(dir) if dir.is_dir() => Ok(Self::Project(dir)),
            _ => bail!(
                "`{argument}` is neither a project's directory nor a URL that starts with http:// or https://"
            ),
        }
    }
}

pub struct Bridge(Tools);

/// Gathers a bridge's agents, and numbers them in the order that they come.
pub struct Roster {
    agents: Vec<Agent>,
    wait: Duration,
}

impl Roster {
    /// No call waits much longer than `wait` for a task.
    pub fn new(wait: Duration) -> Self {
        Self { agents: Vec::new(), wait }
    }

    /// Opens no connection.
    pub fn add_remote(&mut self, url: &Url) -> anyhow::Result<()> {
        let remote = Remote::new(settings::of_agent(&self.next_id(), url, self.wait)?);
        let shown = format!("{}{}", url.origin().ascii_serialization(), url.path().trim_end_matches('/'));
        self.add(shown, Backend::Remote(Box::new(remote)));
        Ok(())
    }

    pub fn add_project(&mut self, dir: &std::path::Path, runtime: Runtime) {
        let shown = Url::from_file_path(dir).map_or_else(|()| dir.display().to_string(), Into::into);
        self.add(shown, Backend::Embedded(Embedded::new(runtime, self.wait)));
    }

    pub fn into_bridge(self) -> Bridge {
        Bridge(Tools { agents: self.agents.into() })
    }

    fn add(&mut self, url: String, backend: Backend) {
        let id = self.next_id();
        tracing::info!("{id} is {url}");
        self.agents.push(Agent::new(id, url, backend, self.wait));
    }

    fn next_id(&self) -> String {
        format!("agent_{:03}", self.agents.len() + 1)
    }
}

impl Bridge {
    /// Serves one client until its input ends.
    pub async fn serve(
        self,
        input: impl AsyncRead + Send + Unpin + 'static,
        output: impl AsyncWrite + Send + Unpin + 'static,
    ) -> anyhow::Result<()> {
        let served = match self.0.clone().serve((input, output)).await {
            Ok(session) => session.waiting().await.map(drop).map_err(Into::into),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(error).context("the MCP handshake failed"),
        };
        self.stop().await;
        served
    }

    pub async fn serve_http(
        self,
        listener: TcpListener,
        door: Door,
        shutdown: impl Future<Output = ()>,
    ) -> std::io::Result<()> {
        let closing = tokio_util::sync::CancellationToken::new();
        let server = axum::serve(listener, door.routes(self.0.clone()).into_make_service());
        let server =
            tokio::spawn(server.with_graceful_shutdown(closing.clone().cancelled_owned()).into_future());
        shutdown.await;
        closing.cancel();
        let served = tokio::time::timeout(FAREWELL, server).await;
        self.stop().await;
        served.map_or(Ok(()), |served| served?)
    }

    /// Lets embedded projects finish their turns, and closes their stores.
    pub async fn stop(self) {
        join_all(self.0.agents.iter().map(Agent::stop)).await;
    }
}
