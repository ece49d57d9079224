//! One connection to a server: the handshake, and passing what the server sends unasked to the call
//! that it belongs to.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, MutexGuard, PoisonError};
use std::time::Duration;

use rmcp::model::{
    CallToolRequest, CallToolRequestParams, ClientConfig, ClientRequest, ClientResult, CustomResult,
    ElicitationCapability, ErrorCode, ErrorData, Implementation, ProgressToken, ProtocolVersion, RequestId,
    ServerNotification, ServerRequest,
};
use rmcp::service::{
    ClientLifecycleMode, InboundStreamOrigin, NotificationContext, PeerRequestOptions, RequestContext,
    RequestHandle, RunningService, serve_client_with_lifecycle,
};
use rmcp::transport::Transport;
use rmcp::{Peer, RoleClient, Service};
use serde_json::{Value, json};
use tokio::sync::{Mutex, mpsc, oneshot};

use super::catalog::Catalog;
use super::error::Fault;
use crate::project::Object;

/// Progress past this many unread reports is dropped, and a question is refused.
const BACKLOG: usize = 64;

pub struct Session {
    service: RunningService<RoleClient, Router>,
    pub catalog: Arc<Catalog>,
    /// Held while a call runs, where nothing else says which call a question belongs to.
    pub floor: Mutex<()>,
    /// The calls that wait for the user, by the token in their pause.
    parked: std::sync::Mutex<HashMap<String, (Exchange, Question)>>,
}

/// A call that has been sent.
pub struct Exchange {
    pub request: RequestHandle<RoleClient>,
    pub asides: mpsc::Receiver<Aside>,
    parked: Arc<AtomicBool>,
}

/// What a server sends during a call.
pub enum Aside {
    Progress(String),
    Question(Question),
}

/// An `elicitation/create` request. Dropping it answers `cancel`.
pub struct Question {
    pub params: Value,
    /// Closed once the server has withdrawn the question.
    pub answer: oneshot::Sender<Value>,
}

impl Session {
    /// Asks the server for its revision unless one is given.
    pub async fn open(
        transport: impl Transport<RoleClient> + 'static,
        revision: Option<ProtocolVersion>,
        timeout: Duration,
    ) -> Result<Self, Fault> {
        let lifecycle = match &revision {
            None => ClientLifecycleMode::Auto {
                preferred_versions: vec![ProtocolVersion::V_2026_07_28],
                legacy_version: None,
            },
            Some(revision) if revision.has_initialize() => ClientLifecycleMode::Initialize,
            Some(revision) => ClientLifecycleMode::Discover { preferred_versions: vec![revision.clone()] },
        };
        let catalog = Arc::<Catalog>::default();
        let router = Router {
            revision: revision.unwrap_or(ProtocolVersion::LATEST_WITH_INITIALIZE),
            catalog: catalog.clone(),
            calls: Mutex::default(),
        };
        let service =
            tokio::time::timeout(timeout, serve_client_with_lifecycle(router, transport, lifecycle))
                .await
                .map_err(|_| Fault::not_sent(format!("no handshake within {timeout:?}")))?
                .map_err(Fault::in_handshake)?;
        Ok(Self { service, catalog, floor: Mutex::default(), parked: Default::default() })
    }

    pub fn peer(&self) -> &Peer<RoleClient> {
        self.service.peer()
    }

    pub fn is_open(&self) -> bool {
        !self.service.is_transport_closed()
    }

    pub fn revision(&self) -> Option<ProtocolVersion> {
        self.service.peer_info().map(|server| server.protocol_version.clone())
    }

    /// Whether it speaks 2026-07-28 or later, where a server sends no requests of its own.
    pub fn is_stateless(&self) -> bool {
        self.revision().is_some_and(|revision| !revision.has_initialize())
    }

    pub async fn send(&self, params: CallToolRequestParams, meta: Object) -> Result<Exchange, Fault> {
        // Locked from before sending, so that nothing about this call arrives ahead of its entry.
        let mut calls = self.service.service().calls.lock().await;
        let request = ClientRequest::CallToolRequest(CallToolRequest::new(params));
        let options = PeerRequestOptions::no_options().with_meta(meta.into());
        let request = self.peer().send_cancellable_request(request, options).await;
        let request = request.map_err(|_| Fault::not_sent("the connection has closed"))?;
        let (sender, asides) = mpsc::channel(BACKLOG);
        let parked = Arc::<AtomicBool>::default();
        calls.retain(|call| !call.asides.is_closed());
        calls.push(OpenCall {
            id: request.id.clone(),
            progress: request.progress_token.clone(),
            asides: sender,
            parked: parked.clone(),
        });
        Ok(Exchange { request, asides, parked })
    }

    /// Keeps a call open while the user answers, and gives the token to find it by.
    pub fn park(&self, exchange: Exchange, question: Question) -> String {
        let token = uuid::Uuid::new_v4().simple().to_string();
        exchange.parked.store(true, Ordering::Relaxed);
        self.parked().insert(token.clone(), (exchange, question));
        token
    }

    pub fn unpark(&self, token: &str) -> Option<(Exchange, Question)> {
        self.parked().remove(token).inspect(|(exchange, _)| exchange.parked.store(false, Ordering::Relaxed))
    }

    pub fn is_asking(&self) -> bool {
        !self.parked().is_empty()
    }

    fn parked(&self) -> MutexGuard<'_, HashMap<String, (Exchange, Question)>> {
        self.parked.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Router {
    /// What `initialize` offers.
    revision: ProtocolVersion,
    catalog: Arc<Catalog>,
    calls: Mutex<Vec<OpenCall>>,
}

struct OpenCall {
    id: RequestId,
    progress: ProgressToken,
    asides: mpsc::Sender<Aside>,
    parked: Arc<AtomicBool>,
}

impl Router {
    async fn ask(&self, params: Value, context: RequestContext<RoleClient>) -> Value {
        let (answer, answered) = oneshot::channel();
        {
            let calls = self.calls.lock().await;
            let mut open = calls.iter().filter(|call| !call.asides.is_closed());
            let asker = match context.extensions.get::<InboundStreamOrigin>() {
                Some(InboundStreamOrigin::OutboundRequest(id)) => open.find(|call| call.id == *id),
                _ => open.min_by_key(|call| call.parked.load(Ordering::Relaxed)),
            };
            let question = Aside::Question(Question { params, answer });
            drop(asker.map(|call| call.asides.try_send(question)));
        }
        let answer = context.ct.run_until_cancelled(answered).await.and_then(Result::ok);
        answer.unwrap_or_else(|| json!({"action": "cancel"}))
    }
}

impl Service<RoleClient> for Router {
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
                Ok(ClientResult::CustomResult(CustomResult::new(self.ask(params, context).await)))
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
            ServerNotification::ToolListChangedNotification(_) => self.catalog.expire().await,
            ServerNotification::ProgressNotification(report) => {
                let calls = self.calls.lock().await;
                let call = calls.iter().find(|call| call.progress == report.params.progress_token);
                // Half of the backlog is kept free for questions.
                if let Some((call, text)) = call.zip(report.params.message)
                    && call.asides.capacity() > BACKLOG / 2
                {
                    drop(call.asides.try_send(Aside::Progress(text)));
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
