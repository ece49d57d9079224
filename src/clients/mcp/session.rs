//! One connection to a server: the handshake, its cached list of tools, and passing what the server
//! sends unasked to the call that it belongs to.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rmcp::model::{
    CallToolRequest, CallToolRequestParams, ClientConfig, ClientRequest, ClientResult, CustomResult,
    ElicitationCapability, ErrorCode, ErrorData, Implementation, ProtocolVersion, ServerNotification,
    ServerRequest,
};
use rmcp::service::{
    ClientLifecycleMode, NotificationContext, PeerRequestOptions, RequestContext, RunningService,
    serve_client_with_lifecycle,
};
use rmcp::transport::Transport;
use rmcp::{RoleClient, Service};
use serde_json::json;
use tokio::sync::{Mutex as AsyncMutex, mpsc};

use super::catalog::{self, ToolList};
use super::error::McpError;
use super::legacy::ParkedCalls;
use super::running::{CallRoute, RunningCall, ServerMessage};
use crate::conversation::ToolSpec;
use crate::net::within;
use crate::project::Object;

/// Progress past this many unread reports is dropped, and a question is refused.
const BACKLOG: usize = 64;

pub struct McpSession(RunningService<RoleClient, SessionHandler>);

#[derive(Default)]
struct SessionHandler {
    /// What `initialize` offers.
    revision: ProtocolVersion,
    tools: Mutex<Option<ToolList>>,
    /// Whether a list has been asked for, given or not, since the tools last changed.
    has_asked_for_tools: AtomicBool,
    routes: AsyncMutex<Vec<CallRoute>>,
    parked: ParkedCalls,
}

impl McpSession {
    /// Asks the server for its revision unless one is given.
    pub async fn open(
        transport: impl Transport<RoleClient> + 'static,
        revision: Option<ProtocolVersion>,
        timeout: Duration,
    ) -> Result<Self, McpError> {
        let lifecycle = match &revision {
            None => ClientLifecycleMode::Auto {
                preferred_versions: vec![ProtocolVersion::V_2026_07_28],
                legacy_version: None,
            },
            Some(revision) if revision.has_initialize() => ClientLifecycleMode::Initialize,
            Some(revision) => ClientLifecycleMode::Discover { preferred_versions: vec![revision.clone()] },
        };
        let revision = revision.unwrap_or(ProtocolVersion::LATEST_WITH_INITIALIZE);
        let handler = SessionHandler { revision, ..SessionHandler::default() };
        let opened =
            tokio::time::timeout(timeout, serve_client_with_lifecycle(handler, transport, lifecycle)).await;
        let opened = opened.map_err(|_| McpError::not_sent(format!("no handshake within {timeout:?}")))?;
        opened.map(Self).map_err(McpError::in_handshake)
    }

    pub async fn tools(&self, server: &str, timeout: Duration) -> Result<Vec<ToolSpec>, McpError> {
        let cache = &self.0.service().tools;
        if let Some(list) = cache.lock().as_ref().filter(|list| Instant::now() < list.fresh_until) {
            return Ok(list.tools.clone());
        }
        let list = within(timeout, catalog::list(self.0.peer(), server, timeout)).await;
        self.0.service().has_asked_for_tools.store(true, Ordering::Relaxed);
        Ok(cache.lock().insert(list?).tools.clone())
    }

    pub fn has_asked_for_tools(&self) -> bool {
        self.0.service().has_asked_for_tools.load(Ordering::Relaxed)
    }

    pub fn parked(&self) -> &ParkedCalls {
        &self.0.service().parked
    }

    pub fn is_open(&self) -> bool {
        !self.0.is_transport_closed()
    }

    pub fn revision(&self) -> Option<ProtocolVersion> {
        self.0.peer_info().map(|server| server.protocol_version.clone())
    }

    /// Whether it speaks 2026-07-28 or later, where a server sends no requests of its own.
    pub fn is_stateless(&self) -> bool {
        self.revision().is_some_and(|revision| !revision.has_initialize())
    }

    pub async fn send(&self, params: CallToolRequestParams, meta: Object) -> Result<RunningCall, McpError> {
        // Locked from before sending, so that nothing about this call arrives ahead of its route.
        let mut routes = self.0.service().routes.lock().await;
        let request = ClientRequest::CallToolRequest(CallToolRequest::new(params));
        let options = PeerRequestOptions::no_options().with_meta(meta.into());
        let request = self.0.peer().send_cancellable_request(request, options).await;
        let request = request.map_err(|_| McpError::not_sent("the connection has closed"))?;
        let (sender, inbox) = mpsc::channel(BACKLOG);
        routes.retain(|route| !route.inbox.is_closed());
        let (id, progress) = (request.id.clone(), request.progress_token.clone());
        routes.push(CallRoute { id, progress, inbox: sender });
        Ok(RunningCall { request, inbox })
    }
}

impl Service<RoleClient> for SessionHandler {
    async fn handle_request(
        &self,
        request: ServerRequest,
        context: RequestContext<RoleClient>,
    ) -> Result<ClientResult, ErrorData> {
        // By name, because rmcp takes a form that bends the schema for a custom request.
        let mut request = json!(request);
        let params = request["params"].take();
        match request["method"].as_str().unwrap_or_default() {
            "ping" => Ok(ClientResult::empty(())),
            "elicitation/create" => {
                let result = self.parked.elicit(&self.routes, params, context).await;
                Ok(ClientResult::CustomResult(CustomResult::new(result)))
            }
            method => Err(ErrorData::new(ErrorCode::METHOD_NOT_FOUND, method.to_owned(), None)),
        }
    }

    async fn handle_notification(
        &self,
        notification: ServerNotification,
        _: NotificationContext<RoleClient>,
    ) -> Result<(), ErrorData> {
        match notification {
            ServerNotification::ToolListChangedNotification(_) => {
                *self.tools.lock() = None;
                self.has_asked_for_tools.store(false, Ordering::Relaxed);
            }
            ServerNotification::ProgressNotification(report) => {
                let routes = self.routes.lock().await;
                let route = routes.iter().find(|route| route.progress == report.params.progress_token);
                // Half of the backlog is kept free for questions.
                if let Some((route, text)) = route.zip(report.params.message)
                    && route.inbox.capacity() > BACKLOG / 2
                {
                    drop(route.inbox.try_send(ServerMessage::Progress(text)));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn get_info(&self) -> ClientConfig {
        let baton = Implementation::new("baton", env!("CARGO_PKG_VERSION"));
        let mut config =
            ClientConfig::new(Default::default(), baton).with_protocol_version(self.revision.clone());
        config.capabilities.elicitation =
            Some(ElicitationCapability::new().with_form(Default::default()).with_url(Default::default()));
        config
    }
}
