//! The HTTP client that every outside call shares: credentials, deadlines and size caps.
//!
//! It tells a request that was never sent from one that may have been, and repeats neither.

mod auth;
mod client;
mod progress;
pub mod token;
pub mod trace;

use std::error::Error;
use std::sync::OnceLock;
use std::time::Duration;

use reqwest::header::HeaderMap;
use reqwest::{RequestBuilder, Response, StatusCode};

pub use auth::Authorizer;
pub use client::{client, get, is_loopback, post};
pub use progress::Progress;

use crate::conversation::{Failure, FailureKind, Outcome};

/// Why a call has no usable answer. The text holds no credential and no query string.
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

    /// For a call that is harmless or safe to repeat. `peer` names the far end.
    pub fn failure(&self, peer: &str) -> Failure {
        Failure::new(self.kind(), format!("{peer}: {self}"))
    }

    /// For a call that can change the world.
    pub fn outcome(&self, peer: &str) -> Outcome {
        let failure = self.failure(peer);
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

fn root_cause<'e>(error: &'e (dyn Error + 'static)) -> &'e (dyn Error + 'static) {
    error.source().map_or(error, root_cause)
}

/// A whole answer, whatever its status.
#[derive(Debug)]
pub struct Answer {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Answer {
    /// The status and the start of the body, for an error message.
    pub fn summary(&self) -> String {
        let start: String = String::from_utf8_lossy(&self.body).trim().chars().take(300).collect();
        format!("HTTP {} {start}", self.status).trim_end().to_owned()
    }
}

/// Sends a request and reads up to `limit` bytes of answer, all within `timeout`.
pub async fn call(
    request: RequestBuilder,
    authorizer: &Authorizer,
    timeout: Duration,
    limit: usize,
) -> Result<Answer, CallError> {
    let request = authorizer.sign(request, timeout).await?;
    within(timeout, async { read(authorizer.send(request, timeout).await?, limit).await }).await
}

/// Sends a request and waits up to `timeout` for the head of an answer that may be a stream.
pub async fn open(
    request: RequestBuilder,
    authorizer: &Authorizer,
    timeout: Duration,
) -> Result<Response, CallError> {
    let request = authorizer.sign(request, timeout).await?;
    within(timeout, authorizer.send(request, timeout)).await
}

/// Like the connection pools, this is for the whole process.
static REPLY_CAP: OnceLock<usize> = OnceLock::new();

/// Sets one limit for every kind of reply, in place of their own. Only the first call counts.
pub fn cap_replies(bytes: usize) {
    REPLY_CAP.get_or_init(|| bytes);
}

pub fn reply_limit(usual: usize) -> usize {
    REPLY_CAP.get().copied().unwrap_or(usual)
}

/// Reads a body, giving up as soon as it is known to be longer than the limit.
pub async fn read(mut response: Response, usual_limit: usize) -> Result<Answer, CallError> {
    let limit = reply_limit(usual_limit);
    if response.content_length().is_some_and(|length| length > limit as u64) {
        return Err(CallError::TooLarge(limit));
    }
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        if body.len() + chunk.len() > limit {
            return Err(CallError::TooLarge(limit));
        }
        body.extend_from_slice(&chunk);
    }
    Ok(Answer { status: response.status(), headers: std::mem::take(response.headers_mut()), body })
}

/// Puts a deadline on part of a call whose request may have been sent.
pub async fn within<T>(
    timeout: Duration,
    work: impl Future<Output = Result<T, CallError>>,
) -> Result<T, CallError> {
    tokio::time::timeout(timeout, work).await.unwrap_or(Err(CallError::TimedOut(timeout)))
}
