//! The MCP client: lists and calls tools over streamable HTTP and stdio, in every revision from
//! 2025-03-26 on.
//!
//! It connects on first use, resends nothing that a server may have acted on, and shares no
//! session or child process between conversations. A server's question comes back as an outcome:
//! nothing here waits for the user.

mod call;
mod catalog;
mod child;
mod error;
mod http;
mod legacy;
mod post;
mod relay;
mod reply;
mod running;
mod server;
mod session;
mod settings_check;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use futures::future::join_all;

use crate::conversation::{Failure, FailureKind, Outcome, ToolCall, ToolPause, ToolSpec};
use crate::net::Progress;
use crate::project::Project;
use server::Server;

/// A project's MCP servers. Dropping the last clone closes their sessions and stops their processes.
#[derive(Clone)]
pub struct McpClients {
    servers: HashMap<String, Arc<Server>>,
}

impl McpClients {
    /// Opens no connection. A stdio server will run in `root`.
    pub fn new(project: &Project, root: &Path) -> Self {
        let servers = project.mcp_servers.values();
        Self { servers: servers.map(|server| (server.name.clone(), Server::new(server, root))).collect() }
    }

    /// The tools of those servers, in their order. One that is down is left out, unless all are.
    pub async fn list_tools(&self, conversation: &str, servers: &[String]) -> Outcome {
        let lists = join_all(servers.iter().map(|name| self.tools_of(conversation, name))).await;
        let failures: Vec<_> = lists.iter().filter_map(|list| list.as_ref().err()).collect();
        if !failures.is_empty() && failures.len() == servers.len() {
            let details: Vec<_> = failures.iter().map(|failure| failure.detail.as_str()).collect();
            return Outcome::Failed(Failure::new(failures[0].kind, details.join("; ")));
        }
        for failure in failures {
            tracing::warn!("going on without the tools of {failure}");
        }
        Outcome::ToolsListed(lists.into_iter().flatten().flatten().collect())
    }

    /// Starts a call, or carries one on if it has [`ToolCall::resume`].
    pub async fn call(
        &self,
        conversation: &str,
        effect_id: &str,
        call: &ToolCall,
        progress: &Progress,
    ) -> Outcome {
        match self.server(&call.server) {
            Ok(server) => call::ToolRun { server, conversation, effect_id, call, progress }.perform().await,
            Err(failure) => Outcome::Failed(failure),
        }
    }

    /// Tells a server that its question will get no answer.
    pub async fn dismiss(&self, conversation: &str, server: &str, pause: &ToolPause) -> Outcome {
        let ToolPause::Live(token) = pause else { return Outcome::Dismissed { confirmed: true } };
        let confirmed = match self.servers.get(server).and_then(|server| server.existing(conversation)) {
            Some(session) => session.parked().dismiss(token).await,
            None => false,
        };
        Outcome::Dismissed { confirmed }
    }

    /// Closes the sessions of a conversation that was deleted or restarted, so that servers start
    /// afresh with it too.
    pub fn forget(&self, conversation: &str) {
        for server in self.servers.values() {
            server.forget(conversation);
        }
    }

    async fn tools_of(&self, conversation: &str, name: &str) -> Result<Vec<ToolSpec>, Failure> {
        let server = self.server(name)?;
        let session = server.session(conversation).await.map_err(|error| error.failure(name))?;
        server.tools(&session).await.map_err(|error| {
            server.close_if_invalid(&session, &error);
            error.failure(name)
        })
    }

    /// A stored call may name a server that the project has since lost.
    fn server(&self, name: &str) -> Result<&Arc<Server>, Failure> {
        let missing = || Failure::new(FailureKind::Unreachable, format!("there is no MCP server `{name}`"));
        self.servers.get(name).ok_or_else(missing)
    }
}
