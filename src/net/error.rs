//! Why a call has no usable answer, and the one table that says whether it may have taken effect.

use std::error::Error;
use std::time::Duration;

use reqwest::StatusCode;

use crate::conversation::{Failure, FailureKind, Outcome};

/// Keeps the far end's own words from flooding a log or a stored event.
const MAX_CAUSE_CHARS: usize = 2000;

/// The answer to "did it happen?" for a call that gave no result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    NotSent,
    /// The far end said clearly that it did not do the work.
    Refused,
    Unknown,
}

/// The text holds no credential and no query string.
#[derive(Debug, Clone, thiserror::Error)]
pub enum CallError {
    /// The far end cannot have seen the request.
    #[error("{0}")]
    NotSent(String),
    /// The request was not sent, because there was no credential to send with it.
    #[error("{0}")]
    NoCredential(String),
    /// A status that is not a success, and as much of the body as is safe to quote.
    #[error("HTTP {}{}{}", .0.as_u16(), if .1.is_empty() { "" } else { " " }, .1)]
    Status(StatusCode, String),
    /// The far end declined or failed, and said so in its own protocol.
    #[error("{1}")]
    Refused(FailureKind, String),
    #[error("no answer within {0:?}")]
    TimedOut(Duration),
    /// The request may have been sent, and what became of it was not heard.
    #[error("{0}")]
    Lost(String),
    #[error("the answer is longer than the limit of {0} bytes")]
    TooLarge(usize),
    #[error("{0}")]
    Unreadable(String),
}

impl CallError {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::NotSent(_) | Self::NoCredential(_) => Verdict::NotSent,
            Self::Refused(..) => Verdict::Refused,
            Self::Status(status, _) => match status.as_u16() {
                // Proxies and frameworks give these when they cut off a handler that had begun.
                408 | 499 => Verdict::Unknown,
                // These redirects ask for the request to be made elsewhere. A 302 or 303 may follow the work.
                301 | 307 | 308 | 400..500 => Verdict::Refused,
                _ => Verdict::Unknown,
            },
            Self::TimedOut(_) | Self::Lost(_) | Self::TooLarge(_) | Self::Unreadable(_) => Verdict::Unknown,
        }
    }

    /// How it fails: always for a harmless request, and otherwise unless the verdict is unknown.
    pub fn kind(&self) -> FailureKind {
        match self {
            Self::NotSent(_) => FailureKind::Unreachable,
            Self::NoCredential(_) | Self::Status(StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN, _) => {
                FailureKind::Unauthorized
            }
            Self::Status(..) if self.verdict() == Verdict::Refused => FailureKind::Rejected,
            Self::Status(..) | Self::Lost(_) => FailureKind::Failed,
            Self::Refused(kind, _) => *kind,
            Self::TimedOut(_) => FailureKind::TimedOut,
            Self::TooLarge(_) | Self::Unreadable(_) => FailureKind::Malformed,
        }
    }

    /// For a request that changes nothing. `peer` names the far end.
    pub fn failure(&self, peer: &str) -> Failure {
        Failure::new(self.kind(), format!("{peer}: {:.MAX_CAUSE_CHARS$}", self.to_string()))
    }

    /// For a call that can change the world.
    pub fn outcome(&self, peer: &str) -> Outcome {
        match self.verdict() {
            Verdict::NotSent | Verdict::Refused => Outcome::Failed(self.failure(peer)),
            Verdict::Unknown => Outcome::Unknown(self.failure(peer).detail),
        }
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
            Self::Lost(format!("lost the connection to {origin}: {cause}"))
        }
    }
}

pub fn root_cause<'e>(error: &'e (dyn Error + 'static)) -> &'e (dyn Error + 'static) {
    error.source().map_or(error, root_cause)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn once_a_request_has_left_only_a_clear_refusal_is_a_failure() {
        use FailureKind as Kind;
        use Verdict::{NotSent, Refused, Unknown};
        let statuses = |codes: &[u16]| -> Vec<_> {
            codes
                .iter()
                .map(|code| CallError::Status(StatusCode::from_u16(*code).unwrap(), "".into()))
                .collect()
        };
        for (errors, verdict, kind) in [
            (vec![CallError::NotSent("".into())], NotSent, Kind::Unreachable),
            (vec![CallError::NoCredential("".into())], NotSent, Kind::Unauthorized),
            (statuses(&[401, 403]), Refused, Kind::Unauthorized),
            (statuses(&[301, 307, 308, 400, 404, 409, 413, 422, 429, 449]), Refused, Kind::Rejected),
            (vec![CallError::Refused(Kind::Gone, "".into())], Refused, Kind::Gone),
            (statuses(&[302, 303, 304, 408, 499, 500, 501, 502, 503, 504, 524, 999]), Unknown, Kind::Failed),
            (vec![CallError::Lost("".into())], Unknown, Kind::Failed),
            (vec![CallError::TimedOut(Duration::ZERO)], Unknown, Kind::TimedOut),
            (vec![CallError::TooLarge(1), CallError::Unreadable("".into())], Unknown, Kind::Malformed),
        ] {
            for error in errors {
                assert_eq!((error.verdict(), error.failure("peer").kind), (verdict, kind), "{error:?}");
                assert_eq!(matches!(error.outcome("peer"), Outcome::Unknown(_)), verdict == Unknown);
            }
        }
    }
}
