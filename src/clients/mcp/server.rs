//! One server's sessions: who gets which, how many there may be, and when they close.
//!
//! A child process, or an HTTP session from before 2026-07-28, can remember things, so each
//! conversation has its own. Later HTTP has no sessions, and all conversations share a connection.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Once, Weak};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rmcp::model::{ErrorCode, ProtocolVersion};
use tokio::sync::OnceCell;
use tokio::time::timeout;

use super::error::McpError;
use super::session::McpSession;
use super::settings_check::{ListAttempt, SettingsCheck};
use super::{child, http};
use crate::conversation::ToolSpec;
use crate::net::Authorizer;
use crate::project::{McpEndpoint, McpServer, McpTransport, Object};

const MAX_CHILDREN: usize = 64;
const MAX_HTTP_SESSIONS: usize = 512;
const IDLE: Duration = Duration::from_secs(30 * 60);
const IDLE_CHECK_EVERY: Duration = Duration::from_secs(60);
/// An interpreter can take longer to start than a tool is given to run.
const CHILD_START: Duration = Duration::from_secs(30);
/// How long a server's first call waits for a list that it does not need.
const FIRST_LIST_WAIT: Duration = Duration::from_secs(1);
const STDERR_WAIT: Duration = Duration::from_secs(1);
/// How servers that do not answer 404 say that they know neither the session nor the revision.
const UNKNOWN_SESSION: [ErrorCode; 4] = [
    ErrorCode(-32000),
    ErrorCode::INVALID_REQUEST,
    ErrorCode::HEADER_MISMATCH,
    ErrorCode::UNSUPPORTED_PROTOCOL_VERSION,
];

pub struct Server {
    name: String,
    settings_check: SettingsCheck,
    endpoint: McpEndpoint,
    /// Added as each call is sent, so that a key in it is current and is never stored.
    pub static_meta: Object,
    root: PathBuf,
    authorizer: Arc<Authorizer>,
    sessions: Mutex<SessionTable>,
    /// Starts the task that closes idle sessions.
    cleanup: Once,
}

#[derive(Default)]
struct SessionTable {
    shared: Option<Arc<McpSession>>,
    own: HashMap<String, SessionEntry>,
    /// What the server agreed to last. It spares later conversations the probe.
    revision: Option<ProtocolVersion>,
}

/// Empty until connected, so that parallel calls share one handshake.
type SessionCell = Arc<OnceCell<Arc<McpSession>>>;

struct SessionEntry {
    session: SessionCell,
    used: Instant,
}

impl SessionEntry {
    fn is_busy(&self) -> bool {
        Arc::strong_count(&self.session) > 1 || self.holds(|session| Arc::strong_count(session) > 1)
    }

    fn holds(&self, test: impl FnOnce(&Arc<McpSession>) -> bool) -> bool {
        self.session.get().is_some_and(test)
    }
}

impl Server {
    pub fn new(server: &McpServer, root: &Path) -> Arc<Self> {
        let authorizer = match &server.endpoint.transport {
            McpTransport::Http { url, auth } => Authorizer::for_resource(auth.clone(), url),
            McpTransport::Stdio { .. } => Authorizer::default(),
        };
        Arc::new(Self {
            name: server.name.clone(),
            settings_check: SettingsCheck::new(server),
            endpoint: server.endpoint.clone(),
            static_meta: server.static_meta.clone(),
            root: root.to_owned(),
            authorizer: Arc::new(authorizer),
            sessions: Mutex::default(),
            cleanup: Once::new(),
        })
    }

    pub fn timeout(&self) -> Duration {
        self.endpoint.timeout
    }

    pub fn is_http(&self) -> bool {
        matches!(self.endpoint.transport, McpTransport::Http { .. })
    }

    /// The conversation's session, opened now if need be.
    pub async fn session(self: &Arc<Self>, conversation: &str) -> Result<Arc<McpSession>, McpError> {
        self.cleanup.call_once(|| drop(tokio::spawn(close_idle(Arc::downgrade(self)))));
        let entry = {
            let mut sessions = self.sessions.lock();
            if let Some(shared) = sessions.shared.as_ref().filter(|shared| shared.is_open()) {
                return Ok(shared.clone());
            }
            sessions.entry(conversation, if self.is_http() { MAX_HTTP_SESSIONS } else { MAX_CHILDREN })?
        };
        let session = entry.get_or_try_init(|| self.connect()).await?.clone();
        if self.is_http() && session.is_stateless() {
            let mut sessions = self.sessions.lock();
            sessions.own.remove(conversation);
            sessions.shared = Some(session.clone());
        }
        Ok(session)
    }

    pub async fn tools(&self, session: &McpSession) -> Result<Vec<ToolSpec>, McpError> {
        let tools = session.tools(&self.name, self.timeout()).await;
        match &tools {
            Ok(tools) => self.settings_check.compare_with(tools),
            Err(_) => self.settings_check.note_no_list(),
        }
        tools
    }

    /// Asks for the tools if a call has a use for them. A server that gives no list may still take it.
    pub async fn list_before_call(self: &Arc<Self>, session: &Arc<McpSession>) {
        let attempt = self.settings_check.claim_attempt();
        if self.is_http() && session.is_stateless() && !session.has_asked_for_tools() {
            // rmcp learns from the list which arguments must be repeated as headers.
            drop(self.tools(session).await);
        } else if let Some(attempt) = attempt {
            let (server, session) = (self.clone(), session.clone());
            let listing = tokio::spawn(async move { drop(server.tools(&session).await) });
            if let ListAttempt::First = attempt {
                drop(timeout(FIRST_LIST_WAIT, listing).await);
            }
        }
    }

    /// The conversation's own session, if it still has one.
    pub fn existing(&self, conversation: &str) -> Option<Arc<McpSession>> {
        let mut sessions = self.sessions.lock();
        let entry = sessions.own.get_mut(conversation)?;
        entry.used = Instant::now();
        entry.session.get().cloned()
    }

    pub fn forget(&self, conversation: &str) {
        self.sessions.lock().own.remove(conversation);
    }

    /// Lets the next call start with a handshake, if the server may have been replaced.
    pub fn close_if_invalid(&self, session: &Arc<McpSession>, error: &McpError) {
        if self.is_http() && UNKNOWN_SESSION.iter().any(|code| error.has_code(*code)) {
            let mut sessions = self.sessions.lock();
            sessions.shared.take_if(|shared| Arc::ptr_eq(shared, session));
            sessions.own.retain(|_, entry| !entry.holds(|held| Arc::ptr_eq(held, session)));
            sessions.revision = None;
        }
    }

    async fn connect(&self) -> Result<Arc<McpSession>, McpError> {
        let revision = match &self.endpoint.revision {
            Some(named) => {
                let known = ProtocolVersion::KNOWN_VERSIONS.iter().find(|known| known.as_str() == named);
                let unknown = || McpError::not_sent(format!("`{named}` is no MCP revision"));
                Some(known.ok_or_else(unknown)?.clone())
            }
            None => self.sessions.lock().revision.clone(),
        };
        let probes_a_child = revision.is_none() && !self.is_http();
        let mut connected = self.handshake(revision).await;
        // Older servers crash on the probe, so that only a new child can be given the old handshake.
        if probes_a_child && connected.is_err() {
            connected = self.handshake(Some(ProtocolVersion::LATEST_WITH_INITIALIZE)).await;
        }
        self.sessions.lock().revision = connected.as_ref().ok().and_then(McpSession::revision);
        connected.map(Arc::new)
    }

    async fn handshake(&self, revision: Option<ProtocolVersion>) -> Result<McpSession, McpError> {
        match &self.endpoint.transport {
            McpTransport::Http { url, .. } => {
                let transport = http::transport(url, self.authorizer.clone(), self.timeout())?;
                McpSession::open(transport, revision, self.timeout()).await
            }
            McpTransport::Stdio { command, args, env } => {
                let (process, stderr) = child::start(command, args, env, &self.root)?;
                let opened = McpSession::open(process, revision, self.timeout().max(CHILD_START)).await;
                // It has heard nothing from any user yet, so its stderr is safe to quote.
                if let Err(error) = &opened
                    && let Ok(Ok(tail)) = timeout(STDERR_WAIT, stderr).await
                    && !tail.is_empty()
                {
                    return Err(McpError::not_sent(format!("{error}; `{command}` wrote: {tail}")));
                }
                opened
            }
        }
    }
}

impl SessionTable {
    fn entry(&mut self, conversation: &str, limit: usize) -> Result<SessionCell, McpError> {
        if let Some(entry) = self.own.get_mut(conversation)
            && !entry.holds(|session| !session.is_open())
        {
            entry.used = Instant::now();
            return Ok(entry.session.clone());
        }
        self.own.remove(conversation);
        if self.own.len() >= limit {
            // One whose user has a question to answer goes last.
            let idle = self.own.iter().filter(|(_, entry)| !entry.is_busy());
            let is_asking = |session: &Arc<McpSession>| !session.parked().is_empty();
            let oldest = idle.min_by_key(|(_, entry)| (entry.holds(is_asking), entry.used));
            let all_busy = || McpError::not_sent(format!("all {limit} sessions are in use"));
            let oldest = oldest.ok_or_else(all_busy)?.0.clone();
            self.own.remove(&oldest);
        }
        let entry = SessionEntry { session: SessionCell::default(), used: Instant::now() };
        Ok(self.own.entry(conversation.to_owned()).or_insert(entry).session.clone())
    }
}

async fn close_idle(server: Weak<Server>) {
    loop {
        tokio::time::sleep(IDLE_CHECK_EVERY).await;
        let Some(server) = server.upgrade() else { return };
        server.sessions.lock().own.retain(|_, entry| entry.is_busy() || entry.used.elapsed() < IDLE);
    }
}
