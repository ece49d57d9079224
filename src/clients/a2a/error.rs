//! Why an agent gave no reply.

use crate::conversation::FailureKind;
use crate::net::CallError;
use crate::wire::a2a::RpcError;

/// Keeps an agent's own words from flooding a log or a stored event.
const MAX_CAUSE_CHARS: usize = 1000;

#[derive(Debug, thiserror::Error)]
pub enum AgentError {
    /// The agent answered with an error.
    #[error("{:.MAX_CAUSE_CHARS$}", .0.to_string())]
    Refused(RpcError),
    /// The request did not take effect, or its answer is of no use.
    #[error("{1:.MAX_CAUSE_CHARS$}")]
    Failed(FailureKind, String),
    /// The agent may have acted on the request.
    #[error("{0:.MAX_CAUSE_CHARS$}")]
    Unanswered(String),
}

impl AgentError {
    pub(super) fn malformed(cause: impl std::fmt::Display) -> Self {
        Self::Failed(FailureKind::Malformed, format!("the answer is not valid A2A: {cause}"))
    }

    /// `None` if the outcome is unknown.
    pub fn failure_kind(&self) -> Option<FailureKind> {
        match self {
            Self::Refused(error) if error.code == RpcError::TASK_NOT_FOUND => Some(FailureKind::Gone),
            Self::Refused(error) if error.code == RpcError::INTERNAL => Some(FailureKind::Failed),
            Self::Refused(_) => Some(FailureKind::Rejected),
            Self::Failed(kind, _) => Some(*kind),
            Self::Unanswered(_) => None,
        }
    }

    pub(super) fn has_code(&self, codes: &[i64]) -> bool {
        matches!(self, Self::Refused(error) if codes.contains(&error.code))
    }

    /// Whether a harmless request is worth making again.
    pub(super) fn is_transient(&self) -> bool {
        matches!(self.failure_kind(), None | Some(FailureKind::Unreachable | FailureKind::Failed))
    }
}

impl From<CallError> for AgentError {
    fn from(error: CallError) -> Self {
        let cause = error.to_string();
        if error.is_uncertain() { Self::Unanswered(cause) } else { Self::Failed(error.kind(), cause) }
    }
}
