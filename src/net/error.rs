//! Why a call has no usable response, and whether the far end may have acted on it.

use std::error::Error;
use std::time::Duration;

use crate::conversation::{Failure, FailureKind, Outcome};

/// The text holds no credential and no query string.
#[derive(Debug, Clone, thiserror::Error)]
pub enum CallError {
    /// The far end cannot have seen the request.
    #[error("{0}")]
    NotSent(String),
    /// The request was not sent, because there was no credential to send with it.
    #[error("{0}")]
    NoCredential(String),
    /// The request may have been sent.
    #[error("no answer within {0:?}")]
    TimedOut(Duration),
    /// The request may have been sent, and then the connection broke.
    #[error("{0}")]
    Broken(String),
    #[error("the answer is longer than the limit of {0} bytes")]
    TooLarge(usize),
}

impl CallError {
    /// Whether the far end may have acted without our hearing of it.
    pub fn is_uncertain(&self) -> bool {
        matches!(self, Self::TimedOut(_) | Self::Broken(_))
    }

    pub fn kind(&self) -> FailureKind {
        match self {
            Self::NotSent(_) => FailureKind::Unreachable,
            Self::NoCredential(_) => FailureKind::Unauthorized,
            Self::TimedOut(_) => FailureKind::TimedOut,
            Self::Broken(_) => FailureKind::Failed,
            Self::TooLarge(_) => FailureKind::Malformed,
        }
    }

    /// For a call that can change the world. `peer` names the far end.
    pub fn outcome(&self, peer: &str) -> Outcome {
        let failure = Failure::new(self.kind(), format!("{peer}: {self}"));
        let result_is_lost = self.is_uncertain() || matches!(self, Self::TooLarge(_));
        if result_is_lost { Outcome::Unknown(failure.detail) } else { Outcome::Failed(failure) }
    }
}

impl From<reqwest::Error> for CallError {
    fn from(error: reqwest::Error) -> Self {
        let origin = error.url().map(|url| url.origin().ascii_serialization());
        let origin = origin.as_deref().unwrap_or("the server");
        let error = error.without_url();
        let cause = root_cause(&error);
        if error.is_builder() {
            Self::NotSent(format!("cannot make the request: {cause}"))
        } else if error.is_connect() {
            Self::NotSent(format!("cannot connect to {origin}: {cause}"))
        } else {
            Self::Broken(format!("lost the connection to {origin}: {cause}"))
        }
    }
}

pub fn root_cause<'e>(error: &'e (dyn Error + 'static)) -> &'e (dyn Error + 'static) {
    error.source().map_or(error, root_cause)
}
