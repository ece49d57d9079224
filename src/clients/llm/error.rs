//! Tells a provider's error from a reply, and one that will pass from one that will not.

use std::time::Duration;

use serde_json::Value;

use super::Endpoint;
use crate::conversation::{Failure, FailureKind};
use crate::net::{Answer, CallError};

const LONGEST_QUOTE: usize = 400;

pub struct Refusal {
    pub failure: Failure,
    /// Whether asking the same model again may help.
    pub is_passing: bool,
    pub retry_after: Option<Duration>,
}

impl Refusal {
    pub fn lasting(failure: Failure) -> Self {
        Self { failure, is_passing: false, retry_after: None }
    }
}

impl From<CallError> for Refusal {
    fn from(error: CallError) -> Self {
        let is_passing = matches!(error, CallError::NotSent(_) | CallError::Broken(_));
        Self { is_passing, ..Self::lasting(Failure::new(error.failure("").kind, error.to_string())) }
    }
}

/// The body, unless the status or the body itself reports an error.
pub fn check(endpoint: &Endpoint, answer: &Answer) -> Result<Value, Refusal> {
    let body: Value = serde_json::from_slice(&answer.body).unwrap_or_default();
    // Gemini wraps its errors in a list.
    let error = ["/error", "/0/error", "/choices/0/error"]
        .iter()
        .find_map(|at| body.pointer(at).filter(|error| !error.is_null()));
    if answer.status.is_success() && error.is_none() {
        let malformed = || Failure::new(FailureKind::Malformed, "the reply is not a JSON object");
        return if body.is_object() { Ok(body) } else { Err(Refusal::lasting(malformed())) };
    }
    let error = error.unwrap_or(&body);
    let words = error["message"].as_str().or(error.as_str());
    let mut detail = words.map_or_else(
        || answer.summary(),
        |words| {
            format!("HTTP {}: {}", answer.status.as_u16(), &words[..words.floor_char_boundary(LONGEST_QUOTE)])
        },
    );
    let is_refused = |name: &&String| error["param"] == **name || detail.contains(name.as_str());
    if let Some(name) =
        endpoint.parameters.keys().find(is_refused).filter(|_| answer.status.is_client_error())
    {
        detail += &format!(" (change or remove `{name}` in this model's configuration)");
    }

    let is_out_of_quota = ["code", "type"].iter().any(|key| error[key] == "insufficient_quota");
    let (kind, is_passing) = match answer.status.as_u16() {
        401 | 403 => (FailureKind::Unauthorized, false),
        _ if is_out_of_quota => (FailureKind::Rejected, false),
        408 | 429 => (FailureKind::Rejected, true),
        500.. => (FailureKind::Failed, true),
        200..300 => (FailureKind::Failed, false),
        _ => (FailureKind::Rejected, false),
    };
    Err(Refusal { failure: Failure::new(kind, detail), is_passing, retry_after: retry_after(answer) })
}

fn retry_after(answer: &Answer) -> Option<Duration> {
    let number = |name: &str| answer.headers.get(name)?.to_str().ok()?.trim().parse::<f64>().ok();
    let seconds = number("retry-after-ms").map(|millis| millis / 1000.0).or_else(|| number("retry-after"))?;
    Duration::try_from_secs_f64(seconds).ok()
}
