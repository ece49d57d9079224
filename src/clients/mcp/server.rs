//! One server's sessions: who gets which, how many there may be, and when they close.
//!
//! A child process, or an HTTP session from before 2026-07-28, can remember things, so each
//! conversation has its own. Later HTTP has no sessions, and all conversations share a connection.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError, Weak};
use std::time::{Duration, Instant};

use rmcp::model::{ErrorCode, ProtocolVersion};
use tokio::sync::OnceCell;
use tokio::time::timeout;

use super::error::Fault;
use super::session::Session;
use super::{child, http};
use crate::net::Authorizer;
use crate::project::{McpEndpoint, McpServer, McpTransport};

const MAX_CHILDREN: usize = 64;
const MAX_HTTP_SESSIONS: usize = 512;
const IDLE: Duration = Duration::from_secs(30 * 60);
const SWEEP_EVERY: Duration = Duration::from_secs(60);
/// An interpreter can take longer to start than a tool is given to run.
const CHILD_START: Duration = Duration::from_secs(30);
const LAST_WORDS_WAIT: Duration = Duration::from_secs(1);
/// How servers that do not answer 404 say that they know neither the session nor the revision.
const DISOWNED: [ErrorCode; 4] = [
    ErrorCode(-32000),
    ErrorCode::INVALID_REQUEST,
    ErrorCode::HEADER_MISMATCH,
    ErrorCode::UNSUPPORTED_PROTOCOL_VERSION,
];

pub struct Server {
    endpoint: McpEndpoint,
    root: PathBuf,
    authorizer: Arc<Authorizer>,
    sessions: Mutex<Sessions>,
    sweeper: Once,
}

#[derive(Default)]
struct Sessions {
    shared: Option<Arc<Session>>,
    own: HashMap<String, Seat>,
    /// What the server agreed to last. It spares later conversations the probe.
    revision: Option<ProtocolVersion>,
}

struct Seat {
    /// Empty until connected, so that parallel calls share one handshake.
    session: Arc<OnceCell<Arc<Session>>>,
    used: Instant,
}

impl Seat {
    fn is_busy(&self) -> bool {
        Arc::strong_count(&self.session) > 1 || self.holds(|session| Arc::strong_count(session) > 1)
    }

    fn holds(&self, test: impl FnOnce(&Arc<Session>) -> bool) -> bool {
        self.session.get().is_some_and(test)
    }
}

impl Server {
    pub fn new(server: &McpServer, root: &Path) -> Arc<Self> {
        let auth = match &server.endpoint.transport {
            McpTransport::Http { auth, .. } => auth.clone(),
            McpTransport::Stdio { .. } => None,
        };
        Arc::new(Self {
            endpoint: server.endpoint.clone(),
            root: root.to_owned(),
            authorizer: Arc::new(Authorizer::new(auth)),
            sessions: Mutex::default(),
            sweeper: Once::new(),
        })
    }

    pub fn timeout(&self) -> Duration {
        self.endpoint.timeout
    }

    pub fn is_http(&self) -> bool {
        matches!(self.endpoint.transport, McpTransport::Http { .. })
    }

    /// The conversation's session, opened now if need be.
    pub async fn session(self: &Arc<Self>, conversation: &str) -> Result<Arc<Session>, Fault> {
        self.sweeper.call_once(|| drop(tokio::spawn(sweep(Arc::downgrade(self)))));
        let seat = {
            let mut sessions = self.sessions();
            if let Some(shared) = sessions.shared.as_ref().filter(|shared| shared.is_open()) {
                return Ok(shared.clone());
            }
            sessions.seat(conversation, if self.is_http() { MAX_HTTP_SESSIONS } else { MAX_CHILDREN })?
        };
        let session = seat.get_or_try_init(|| self.connect()).await?.clone();
        if self.is_http() && session.is_stateless() {
            let mut sessions = self.sessions();
            sessions.own.remove(conversation);
            sessions.shared = Some(session.clone());
        }
        Ok(session)
    }

    /// The conversation's own session, if it still has one.
    pub fn existing(&self, conversation: &str) -> Option<Arc<Session>> {
        let mut sessions = self.sessions();
        let seat = sessions.own.get_mut(conversation)?;
        seat.used = Instant::now();
        seat.session.get().cloned()
    }

    pub fn forget(&self, conversation: &str) {
        self.sessions().own.remove(conversation);
    }

    /// Lets the next call start with a handshake, if the server may have been replaced.
    pub fn close_if_spoilt(&self, session: &Arc<Session>, fault: &Fault) {
        if self.is_http() && DISOWNED.iter().any(|code| fault.has_code(*code)) {
            let mut sessions = self.sessions();
            sessions.shared.take_if(|shared| Arc::ptr_eq(shared, session));
            sessions.own.retain(|_, seat| !seat.holds(|held| Arc::ptr_eq(held, session)));
            sessions.revision = None;
        }
    }

    async fn connect(&self) -> Result<Arc<Session>, Fault> {
        let revision = match &self.endpoint.revision {
            Some(named) => {
                let known = ProtocolVersion::KNOWN_VERSIONS.iter().find(|known| known.as_str() == named);
                Some(known.ok_or_else(|| Fault::not_sent(format!("`{named}` is no MCP revision")))?.clone())
            }
            None => self.sessions().revision.clone(),
        };
        let connected = self.shake_hands(revision).await;
        self.sessions().revision = connected.as_ref().ok().and_then(Session::revision);
        connected.map(Arc::new)
    }

    async fn shake_hands(&self, revision: Option<ProtocolVersion>) -> Result<Session, Fault> {
        match &self.endpoint.transport {
            McpTransport::Http { url, .. } => {
                let transport = http::transport(url, self.authorizer.clone(), self.timeout())?;
                Session::open(transport, revision, self.timeout()).await
            }
            McpTransport::Stdio { command, args, env } => {
                let (process, stderr) = child::start(command, args, env, &self.root)?;
                match Session::open(process, revision, self.timeout().max(CHILD_START)).await {
                    Ok(session) => Ok(session),
                    // It has heard nothing from any user yet, so its last words are safe to quote.
                    Err(fault) => Err(match timeout(LAST_WORDS_WAIT, stderr).await {
                        Ok(Ok(words)) if !words.is_empty() => {
                            Fault::not_sent(format!("{fault}; `{command}` wrote: {words}"))
                        }
                        _ => fault,
                    }),
                }
            }
        }
    }

    fn sessions(&self) -> MutexGuard<'_, Sessions> {
        self.sessions.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Sessions {
    fn seat(&mut self, conversation: &str, limit: usize) -> Result<Arc<OnceCell<Arc<Session>>>, Fault> {
        if let Some(seat) = self.own.get_mut(conversation)
            && !seat.holds(|session| !session.is_open())
        {
            seat.used = Instant::now();
            return Ok(seat.session.clone());
        }
        self.own.remove(conversation);
        if self.own.len() >= limit {
            // One whose user has a question to answer goes last.
            let spare = self.own.iter().filter(|(_, seat)| !seat.is_busy());
            let oldest = spare.min_by_key(|(_, seat)| (seat.holds(|session| session.is_asking()), seat.used));
            let Some(oldest) = oldest.map(|(conversation, _)| conversation.clone()) else {
                return Err(Fault::not_sent(format!("all {limit} sessions are in use")));
            };
            self.own.remove(&oldest);
        }
        let session = Arc::<OnceCell<_>>::default();
        self.own.insert(conversation.to_owned(), Seat { session: session.clone(), used: Instant::now() });
        Ok(session)
    }
}

async fn sweep(server: Weak<Server>) {
    loop {
        tokio::time::sleep(SWEEP_EVERY).await;
        let Some(server) = server.upgrade() else { return };
        server.sessions().own.retain(|_, seat| seat.is_busy() || seat.used.elapsed() < IDLE);
    }
}
