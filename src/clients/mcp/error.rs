//! Sorts what can go wrong by the one thing that matters: whether the server may have acted.

use rmcp::model::{ErrorCode, ErrorData};
use rmcp::service::{ClientInitializeError, ServiceError};
use rmcp::transport::DynamicTransportError;
use rmcp::transport::streamable_http_client::StreamableHttpError;

use crate::conversation::{Failure, FailureKind, Outcome};
use crate::net::CallError;

const DETAIL_BYTES: usize = 2048;
/// rmcp reports a session that died under an open request as if the server had sent these.
const SESSION_LOST: [&str; 2] =
    ["Session expired (HTTP 404)", "streamable HTTP session was re-initialized before the response arrived"];

#[derive(Debug, thiserror::Error)]
pub enum McpError {
    #[error(transparent)]
    Transport(#[from] CallError),
    /// The server answered with a JSON-RPC error.
    #[error("{} (error {})", .0.message, .0.code.0)]
    Rpc(ErrorData),
    /// Anything else that is known not to have worked.
    #[error("{1}")]
    Other(FailureKind, String),
}

impl McpError {
    pub fn not_sent(reason: impl Into<String>) -> Self {
        CallError::NotSent(reason.into()).into()
    }

    pub fn broken(reason: impl Into<String>) -> Self {
        CallError::Broken(reason.into()).into()
    }

    pub fn has_code(&self, code: ErrorCode) -> bool {
        matches!(self, Self::Rpc(error) if error.code == code)
    }

    /// For a request that is harmless or safe to repeat.
    pub fn failure(&self, server: &str) -> Failure {
        let kind = match self {
            Self::Transport(error) => error.kind(),
            Self::Rpc(_) => FailureKind::Failed,
            Self::Other(kind, _) => *kind,
        };
        let detail = format!("MCP server `{server}`: {self}");
        Failure::new(kind, &detail[..detail.floor_char_boundary(DETAIL_BYTES)])
    }

    pub fn outcome(&self, server: &str) -> Outcome {
        let failure = self.failure(server);
        match self {
            Self::Transport(error) if error.is_uncertain() => Outcome::Unknown(failure.detail),
            _ => Outcome::Failed(failure),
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
        match error {
            Self::Transport(CallError::NoCredential(_)) | Self::Other(FailureKind::Unauthorized, _) => error,
            _ => Self::not_sent(format!("the handshake failed: {error}")),
        }
    }
}

pub fn malformed(reason: impl Into<String>) -> McpError {
    McpError::Other(FailureKind::Malformed, reason.into())
}

impl From<ServiceError> for McpError {
    fn from(error: ServiceError) -> Self {
        match error {
            ServiceError::McpError(error) if SESSION_LOST.contains(&&*error.message) => {
                Self::broken("the session ended before the answer came")
            }
            ServiceError::McpError(error) => Self::Rpc(error),
            ServiceError::TransportSend(error) => error.into(),
            ServiceError::Timeout { timeout } => CallError::TimedOut(timeout).into(),
            ServiceError::ResponseTooLarge { max_line_length } => CallError::TooLarge(max_line_length).into(),
            ServiceError::TransportClosed => Self::broken("the connection closed before the answer came"),
            other => Self::broken(other.to_string()),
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
            Ok(other) => Self::broken(other.to_string()),
            // A child never got the whole line.
            Err(pipe) => Self::not_sent(format!("cannot write to the process: {pipe}")),
        }
    }
}
