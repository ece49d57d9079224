//! Why an agent gave no reply.

use reqwest::StatusCode;

use crate::conversation::FailureKind;
use crate::net::{CallError, Verdict};
use crate::wire::a2a::RpcError;

/// Keeps an agent's own words from flooding a log or a caller of the bridge.
const MAX_CAUSE_CHARS: usize = 1000;

#[derive(Debug, thiserror::Error)]
pub enum AgentError {
    /// The agent answered with a JSON-RPC error.
    #[error("{:.MAX_CAUSE_CHARS$}", .0.to_string())]
    Rpc(RpcError),
    #[error("{:.MAX_CAUSE_CHARS$}", .0.to_string())]
    Call(#[from] CallError),
}

impl AgentError {
    /// The message did not take effect, or the agent said that its task failed.
    pub(super) fn failed(kind: FailureKind, cause: impl Into<String>) -> Self {
        CallError::Refused(kind, cause.into()).into()
    }

    /// The agent may have acted on the message.
    pub(super) fn lost(cause: impl Into<String>) -> Self {
        CallError::Lost(cause.into()).into()
    }

    pub(super) fn malformed(cause: impl std::fmt::Display) -> Self {
        CallError::Unreadable(format!("the answer is not valid A2A: {cause}")).into()
    }

    /// However a fetch fails, it says nothing of the message that went before it.
    pub(super) fn after_sending(self) -> Self {
        if self.verdict() == Verdict::Unknown {
            return self;
        }
        Self::lost(format!("lost track of the task: {self}"))
    }

    pub fn verdict(&self) -> Verdict {
        self.call_error().verdict()
    }

    pub(super) fn call_error(&self) -> CallError {
        let kind = match self {
            Self::Call(error) => return error.clone(),
            Self::Rpc(error) if error.code == RpcError::TASK_NOT_FOUND => FailureKind::Gone,
            Self::Rpc(error) if error.code == RpcError::INTERNAL => FailureKind::Failed,
            Self::Rpc(_) => FailureKind::Rejected,
        };
        CallError::Refused(kind, self.to_string())
    }

    pub(super) fn has_code(&self, codes: &[i64]) -> bool {
        matches!(self, Self::Rpc(error) if codes.contains(&error.code))
    }

    /// Whether a harmless request is worth making again.
    pub(super) fn is_transient(&self) -> bool {
        match self.call_error() {
            // A proxy gives a 404 while the agent behind it is being replaced.
            CallError::Status(StatusCode::NOT_FOUND | StatusCode::TOO_MANY_REQUESTS, _) => true,
            error => {
                matches!(error.kind(), FailureKind::Unreachable | FailureKind::TimedOut | FailureKind::Failed)
            }
        }
    }

    /// Whether the agent may have moved or been upgraded since its card was read.
    pub(super) fn suggests_a_new_card(&self) -> bool {
        matches!(self, Self::Call(CallError::NotSent(_) | CallError::Status(..)))
            || self.has_code(&[RpcError::METHOD_NOT_FOUND, RpcError::VERSION_UNSUPPORTED])
    }
}
