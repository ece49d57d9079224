//! Turns rmcp's errors into [`CallError`]s, keeping a server's JSON-RPC error for its code.

use rmcp::model::{ErrorCode, ErrorData};
use rmcp::service::{ClientInitializeError, ServiceError};
use rmcp::transport::DynamicTransportError;
use rmcp::transport::streamable_http_client::StreamableHttpError;

use crate::conversation::{Failure, FailureKind, Outcome};
use crate::net::CallError;

/// rmcp reports a session that died under an open request as if the server had sent these.
const SESSION_LOST: [&str; 2] =
    ["Session expired (HTTP 404)", "streamable HTTP session was re-initialized before the response arrived"];

#[derive(Debug, thiserror::Error)]
pub enum McpError {
    #[error(transparent)]
    Call(#[from] CallError),
    /// The server answered with a JSON-RPC error.
    #[error("{} (error {})", .0.message, .0.code.0)]
    Rpc(ErrorData),
}

impl McpError {
    pub fn not_sent(reason: impl Into<String>) -> Self {
        CallError::NotSent(reason.into()).into()
    }

    pub fn refused(kind: FailureKind, reason: impl Into<String>) -> Self {
        CallError::Refused(kind, reason.into()).into()
    }

    pub fn lost(reason: impl Into<String>) -> Self {
        CallError::Lost(reason.into()).into()
    }

    pub fn has_code(&self, code: ErrorCode) -> bool {
        matches!(self, Self::Rpc(error) if error.code == code)
    }

    /// For a request that is harmless.
    pub fn failure(&self, server: &str) -> Failure {
        self.call_error().failure(&format!("MCP server `{server}`"))
    }

    pub fn outcome(&self, server: &str) -> Outcome {
        self.call_error().outcome(&format!("MCP server `{server}`"))
    }

    fn call_error(&self) -> CallError {
        match self {
            Self::Call(error) => error.clone(),
            Self::Rpc(_) => CallError::Refused(FailureKind::Failed, self.to_string()),
        }
    }

    /// For a round after the server took the call and asked to be called again. If the round is
    /// turned away, the work may be going on regardless.
    pub fn in_later_round(self) -> Self {
        let is_turned_away = matches!(self, Self::Call(_))
            || self.has_code(ErrorCode::INVALID_PARAMS)
            || self.has_code(ErrorCode::INVALID_REQUEST);
        if is_turned_away {
            Self::lost(format!("lost track of a call that it had begun: {self}"))
        } else {
            self
        }
    }

    /// However a handshake fails, the call that needed it was never sent.
    pub fn in_handshake(error: ClientInitializeError) -> Self {
        let error = match error {
            ClientInitializeError::LegacyFallbackFailed { fallback, .. } => {
                return Self::in_handshake(*fallback);
            }
            ClientInitializeError::TransportError { error, .. } => error.into(),
            other => Self::not_sent(other.to_string()),
        };
        match error.call_error().kind() {
            FailureKind::Unauthorized => error,
            _ => Self::not_sent(format!("the handshake failed: {error}")),
        }
    }
}

pub fn malformed(reason: impl Into<String>) -> McpError {
    CallError::Unreadable(reason.into()).into()
}

impl From<ServiceError> for McpError {
    fn from(error: ServiceError) -> Self {
        match error {
            ServiceError::McpError(error) if SESSION_LOST.contains(&&*error.message) => {
                Self::lost("the session ended before the answer came")
            }
            ServiceError::McpError(error) => Self::Rpc(error),
            ServiceError::TransportSend(error) => error.into(),
            ServiceError::Timeout { timeout } => CallError::TimedOut(timeout).into(),
            ServiceError::ResponseTooLarge { max_line_length } => CallError::TooLarge(max_line_length).into(),
            ServiceError::TransportClosed => Self::lost("the connection closed before the answer came"),
            other => Self::lost(other.to_string()),
        }
    }
}

impl From<DynamicTransportError> for McpError {
    fn from(error: DynamicTransportError) -> Self {
        match error.error.downcast::<StreamableHttpError<Self>>().map(|error| *error) {
            Ok(StreamableHttpError::Client(error)) => error,
            Ok(StreamableHttpError::SessionExpired | StreamableHttpError::ReinitializationFailed(_)) => {
                Self::not_sent("the session has expired, and the server accepts no new one")
            }
            Ok(other) => Self::lost(other.to_string()),
            // A child never got the whole line.
            Err(pipe) => Self::not_sent(format!("cannot write to the process: {pipe}")),
        }
    }
}
