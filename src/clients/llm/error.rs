//! Tells a provider's error from a reply, and a transient error from a permanent one.

use std::time::Duration;

use reqwest::StatusCode;
use serde_json::Value;

use crate::conversation::{Failure, FailureKind, excerpt};
use crate::net::{CallError, HttpResponse};
use crate::project::json;

const LONGEST_QUOTE: usize = 400;
/// How much of an error is searched for what the server objects to.
const LONGEST_OBJECTION: usize = 4000;
/// These come with a 400, but blame what the model wrote this once, and not the request.
const BAD_GENERATIONS: [&str; 3] = ["tool_use_failed", "output_parse_failed", "json_validate_failed"];

#[derive(Debug, thiserror::Error)]
#[error("{failure}")]
pub struct AttemptError {
    pub failure: Failure,
    /// Whether asking the same model again may help.
    pub is_transient: bool,
    pub retry_after: Option<Duration>,
    /// What the server said, if the request might be taken in another form.
    pub objection: Option<String>,
}

impl AttemptError {
    pub fn permanent(kind: FailureKind, detail: impl Into<String>) -> Self {
        Self { failure: Failure::new(kind, detail), is_transient: false, retry_after: None, objection: None }
    }

    pub fn transient(kind: FailureKind, detail: impl Into<String>) -> Self {
        Self { is_transient: true, ..Self::permanent(kind, detail) }
    }
}

impl From<CallError> for AttemptError {
    fn from(error: CallError) -> Self {
        let is_transient = matches!(error, CallError::NotSent(_) | CallError::Lost(_));
        Self { is_transient, ..Self::permanent(error.kind(), error.to_string()) }
    }
}

/// The body, unless the status or the body itself reports an error.
pub fn check(response: &HttpResponse) -> Result<Value, AttemptError> {
    let body: Value = json::parse(&response.body).unwrap_or_default();
    let error = reported(&body);
    if response.status.is_success() && error.is_none() {
        let malformed = || AttemptError::permanent(FailureKind::Malformed, "the reply is not a JSON object");
        return if body.is_object() { Ok(body) } else { Err(malformed()) };
    }
    let number = |name: &str| response.headers.get(name)?.to_str().ok()?.trim().parse::<f64>().ok();
    let seconds = number("retry-after-ms").map(|millis| millis / 1000.0).or_else(|| number("retry-after"));
    let retry_after = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    Err(AttemptError { retry_after, ..classify(response.status, error.unwrap_or(&body), response.summary()) })
}

/// Fails if an event of a stream reports an error.
pub fn check_event(event: &Value) -> Result<(), AttemptError> {
    let error = reported(event).or(Some(event).filter(|event| event["type"] == "error"));
    let Some(error) = error else { return Ok(()) };
    let mut error = classify(StatusCode::OK, error, "the stream reports an error".into());
    // The server took the request for a stream, so this says nothing of how to ask it in future.
    error.is_transient |= error.objection.take().is_some();
    Err(error)
}

fn reported(body: &Value) -> Option<&Value> {
    // Gemini wraps its errors in a list.
    let places = ["/error", "/0/error", "/choices/0/error", "/response/error"];
    places.iter().find_map(|at| body.pointer(at).filter(|error| !error.is_null()))
}

/// `summary` stands in for an error that has no message.
fn classify(status: StatusCode, error: &Value, summary: String) -> AttemptError {
    let status = status.as_u16();
    let message = error["message"].as_str().or(error.as_str());
    let is = |name: &str| ["code", "type"].iter().any(|key| error[key] == name);
    let (kind, is_transient) = match status {
        401 | 403 => (FailureKind::Unauthorized, false),
        _ if is("insufficient_quota") => (FailureKind::Rejected, false),
        _ if BAD_GENERATIONS.into_iter().any(is) => (FailureKind::Failed, true),
        408 | 429 => (FailureKind::Rejected, true),
        500.. => (FailureKind::Failed, true),
        200..300 => (FailureKind::Failed, is("server_error") || is("rate_limit_exceeded")),
        _ => (FailureKind::Rejected, false),
    };
    let objects = !is_transient && kind != FailureKind::Unauthorized && !is("insufficient_quota");
    let objection = objects.then(|| {
        let [param, code] = ["param", "code"].map(|key| error[key].as_str().unwrap_or_default());
        excerpt(&format!("{param} {code} {}", message.unwrap_or(&summary)), LONGEST_OBJECTION).to_owned()
    });
    let detail = message.map_or(summary, |text| format!("HTTP {status}: {}", excerpt(text, LONGEST_QUOTE)));
    AttemptError { is_transient, objection, ..AttemptError::permanent(kind, detail) }
}
