//! Reads a response within a size limit and a deadline.

use std::sync::OnceLock;
use std::time::Duration;

use futures::{Stream, StreamExt};
use reqwest::header::{CONTENT_TYPE, HeaderMap};
use reqwest::{Response, StatusCode};
use sse_stream::{Sse, SseStream};

use super::CallError;
use crate::conversation::excerpt;

/// A whole response, whatever its status.
pub struct HttpResponse {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl HttpResponse {
    /// The status and the start of the body, for an error message.
    pub fn summary(&self) -> String {
        format!("HTTP {} {}", self.status, self.start()).trim_end().to_owned()
    }

    /// `None` for a success.
    pub fn error(&self) -> Option<CallError> {
        let words = match self.status {
            status if status.is_success() => return None,
            // The body may quote the credential.
            StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => "(check the credentials)".into(),
            _ => self.start(),
        };
        Some(CallError::Status(self.status, words))
    }

    fn start(&self) -> String {
        excerpt(String::from_utf8_lossy(&self.body).trim(), 300).to_owned()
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
    let (status, headers) = (response.status(), std::mem::take(response.headers_mut()));
    let body = match read_body(response, reply_limit(usual_limit)).await {
        // A refusal is as clear without its body.
        Err(_) if !status.is_success() => Vec::new(),
        body => body?,
    };
    Ok(HttpResponse { status, headers, body })
}

async fn read_body(mut response: Response, limit: usize) -> Result<Vec<u8>, CallError> {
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
    Ok(body)
}

pub fn is_event_stream(response: &Response) -> bool {
    let media_type = response.headers().get(CONTENT_TYPE).and_then(|value| value.to_str().ok());
    response.status().is_success()
        && media_type.is_some_and(|text| text.to_ascii_lowercase().starts_with("text/event-stream"))
}

/// The limit is for the whole stream. An error of the body holds a [`CallError`].
pub fn events(response: Response, usual_limit: usize) -> impl Stream<Item = Result<Sse, sse_stream::Error>> {
    let (mut length, limit) = (0, reply_limit(usual_limit));
    SseStream::from_bytes_stream(response.bytes_stream().map(move |chunk| {
        let chunk = chunk?;
        length += chunk.len();
        if length > limit { Err(CallError::TooLarge(limit)) } else { Ok(chunk) }
    }))
}

/// Puts a deadline on part of a call whose request may have been sent.
pub async fn within<T, E: From<CallError>>(
    timeout: Duration,
    work: impl Future<Output = Result<T, E>>,
) -> Result<T, E> {
    tokio::time::timeout(timeout, work).await.map_err(|_| CallError::TimedOut(timeout))?
}
