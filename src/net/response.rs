//! Reads a response within a size limit and a deadline.

use std::sync::OnceLock;
use std::time::Duration;

use reqwest::header::HeaderMap;
use reqwest::{Response, StatusCode};

use super::CallError;

/// A whole response, whatever its status.
pub struct HttpResponse {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl HttpResponse {
    /// The status and the start of the body, for an error message.
    pub fn summary(&self) -> String {
        let start: String = String::from_utf8_lossy(&self.body).trim().chars().take(300).collect();
        format!("HTTP {} {start}", self.status).trim_end().to_owned()
    }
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
pub async fn read(mut response: Response, usual_limit: usize) -> Result<HttpResponse, CallError> {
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
    Ok(HttpResponse { status: response.status(), headers: std::mem::take(response.headers_mut()), body })
}

/// Puts a deadline on part of a call whose request may have been sent.
pub async fn within<T, E: From<CallError>>(
    timeout: Duration,
    work: impl Future<Output = Result<T, E>>,
) -> Result<T, E> {
    tokio::time::timeout(timeout, work).await.map_err(|_| CallError::TimedOut(timeout))?
}
