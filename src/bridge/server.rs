//! Gathers a bridge's agents, and serves them over a pair of streams or over HTTP.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use futures::future::join_all;
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use url::Url;

use super::agent::BridgedAgent;
use super::backend::{Backend, EmbeddedProject};
use super::http::BridgeAccess;
use super::remote::RemoteAgent;
use super::settings;
use super::tools::BridgeTools;
use crate::channels::Caller;
use crate::channels::a2a::ProjectAgent;
use crate::channels::http::serve_until;
use crate::clients::a2a::Remote;
use crate::net::redacted;
use crate::runtime::Runtime;

/// Its agents that have no name are numbered in the order that they are added.
pub struct BridgeServer {
    tools: BridgeTools,
    projects: Vec<Runtime>,
    wait: Duration,
    numbered: usize,
}

impl BridgeServer {
    /// No call waits much longer than `wait` for a task.
    pub fn new(wait: Duration) -> Self {
        Self { tools: BridgeTools { agents: Vec::new() }, projects: Vec::new(), wait, numbered: 0 }
    }

    /// Opens no connection.
    pub fn add_remote(&mut self, name: Option<&str>, url: &Url) -> anyhow::Result<()> {
        let id = self.id_for(name);
        let remote = Remote::new(settings::of_agent(&id, url, self.wait)?);
        self.add(
            id,
            redacted(url).trim_end_matches('/').to_owned(),
            Backend::Remote(Box::new(RemoteAgent::new(remote))),
        );
        Ok(())
    }

    pub fn add_project(&mut self, name: Option<&str>, dir: &Path, runtime: Runtime) {
        let shown = Url::from_file_path(dir).map_or_else(|()| dir.display().to_string(), Into::into);
        let agent = ProjectAgent::new(runtime.clone(), Caller::default());
        let id = self.id_for(name);
        self.add(id, shown, Backend::Embedded(EmbeddedProject { agent, wait: self.wait }));
        self.projects.push(runtime);
    }

    fn add(&mut self, id: String, url: String, backend: Backend) {
        tracing::info!("{id} is {url}");
        self.tools.agents.push(Arc::new(BridgedAgent::new(id, url, backend, self.wait)));
    }

    fn id_for(&mut self, name: Option<&str>) -> String {
        self.numbered += usize::from(name.is_none());
        name.map_or_else(|| format!("agent_{:03}", self.numbered), str::to_owned)
    }

    /// Serves one client until its input ends.
    pub async fn serve(
        self,
        input: impl AsyncRead + Send + Unpin + 'static,
        output: impl AsyncWrite + Send + Unpin + 'static,
    ) -> anyhow::Result<()> {
        let served = match self.tools.clone().serve((input, output)).await {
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
        access: BridgeAccess,
        patience: Duration,
        shutdown: impl Future<Output = ()>,
    ) -> std::io::Result<()> {
        let routes = access.routes(listener.local_addr()?, self.tools.clone());
        serve_until(listener, routes, patience, shutdown, async {}, async {}).await;
        self.stop().await;
        Ok(())
    }

    /// Lets embedded projects finish their turns, and closes their stores.
    pub async fn stop(self) {
        join_all(self.projects.iter().map(Runtime::drain)).await;
    }
}
