//! Tells a provider's error from a reply, and a transient error from a permanent one.

use std::time::Duration;

use serde_json::Value;

use super::Endpoint;
use crate::conversation::{Failure, FailureKind, excerpt};
use crate::net::{CallError, HttpResponse};
use crate::project::json;

const LONGEST_QUOTE: usize = 400;

pub struct AttemptError {
    pub failure: Failure,
    /// Whether asking the same model again may help.
    pub is_transient: bool,
    pub retry_after: Option<Duration>,
}

impl AttemptError {
    pub fn permanent(failure: Failure) -> Self {
        Self { failure, is_transient: false, retry_after: None }
    }
}

impl From<CallError> for AttemptError {
    fn from(error: CallError) -> Self {
        let is_transient = matches!(error, CallError::NotSent(_) | CallError::Lost(_));
        Self { is_transient, ..Self::permanent(Failure::new(error.kind(), error.to_string())) }
    }
}

/// The body, unless the status or the body itself reports an error.
pub fn check(endpoint: &Endpoint, response: &HttpResponse) -> Result<Value, AttemptError> {
    let body: Value = json::parse(&response.body).unwrap_or_default();
    // Gemini wraps its errors in a list.
    let error = ["/error", "/0/error", "/choices/0/error"]
        .iter()
        .find_map(|at| body.pointer(at).filter(|error| !error.is_null()));
    if response.status.is_success() && error.is_none() {
        let malformed = || Failure::new(FailureKind::Malformed, "the reply is not a JSON object");
        return if body.is_object() { Ok(body) } else { Err(AttemptError::permanent(malformed())) };
    }
    let error = error.unwrap_or(&body);
    let status = response.status.as_u16();
    let mut detail = match error["message"].as_str().or(error.as_str()) {
        Some(text) => format!("HTTP {status}: {}", excerpt(text, LONGEST_QUOTE)),
        None => response.summary(),
    };
    let is_refused = |name: &&String| error["param"] == **name || detail.contains(name.as_str());
    if let Some(name) =
        endpoint.parameters.keys().find(is_refused).filter(|_| response.status.is_client_error())
    {
        detail += &format!(" (change or remove `{name}` in this model's configuration)");
    }

    let is_out_of_quota = ["code", "type"].iter().any(|key| error[key] == "insufficient_quota");
    let (kind, is_transient) = match status {
        401 | 403 => (FailureKind::Unauthorized, false),
        _ if is_out_of_quota => (FailureKind::Rejected, false),
        408 | 429 => (FailureKind::Rejected, true),
        500.. => (FailureKind::Failed, true),
        200..300 => (FailureKind::Failed, false),
        _ => (FailureKind::Rejected, false),
    };
    let number = |name: &str| response.headers.get(name)?.to_str().ok()?.trim().parse::<f64>().ok();
    let seconds = number("retry-after-ms").map(|millis| millis / 1000.0).or_else(|| number("retry-after"));
    let retry_after = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    Err(AttemptError { failure: Failure::new(kind, detail), is_transient, retry_after })
}
