//! What the replies of both APIs have in common: how they end, their reasoning, and their tool calls.

use serde_json::Value;

use super::error::AttemptError;
use super::habits::Manner;
use super::reasoning::{CALL_MARKS, Visible};
use super::words::Words;
use crate::conversation::{AssistantMessage, FailureKind, ModelRequest, RequestedCall};
use crate::project::Object;

/// A reply as its API gave it.
#[derive(Default)]
pub struct RawReply {
    pub content: String,
    pub refusal: String,
    pub calls: Vec<RawCall>,
    pub extras: Object,
}

#[derive(Default)]
pub struct RawCall {
    pub id: String,
    /// Holds the name and the arguments.
    pub function: Value,
    pub extras: Object,
}

/// Makes of a stream the body that would have come without one.
pub trait Assembly: Send {
    /// Returns the body if this event completes it.
    fn take(&mut self, event: Value, words: &mut Words<'_>) -> Option<Value>;
    /// The body, unless the stream has stopped short. `is_done` if the server said that it was over.
    fn end(self: Box<Self>, is_done: bool) -> Option<Value>;
}

/// Fails if the model was stopped, by any provider's name for that.
pub fn check_ending(reason: &str) -> Result<(), AttemptError> {
    Err(match reason.to_ascii_lowercase().as_str() {
        "length" | "model_length" | "max_tokens" | "max_output_tokens" | "model_context_window_exceeded" => {
            AttemptError::permanent(FailureKind::Truncated, "the reply was cut off at the token limit")
        }
        "content_filter" | "safety" | "recitation" | "refusal" | "sensitive" => {
            AttemptError::permanent(FailureKind::Rejected, "a content filter stopped the reply")
        }
        "error" | "abort" | "insufficient_system_resource" => {
            AttemptError::permanent(FailureKind::Failed, "the provider failed while replying")
        }
        other if other.contains("malformed_function_call") => {
            AttemptError::transient(FailureKind::Failed, "the model wrote a broken tool call")
        }
        _ => return Ok(()),
    })
}

pub fn message(raw: RawReply, manner: &mut Manner<'_>) -> Result<AssistantMessage, AttemptError> {
    let RawReply { content, refusal, mut calls, extras } = raw;
    let visible = Visible::of(&content);
    // A reply with no tag shows that an earlier one only quoted it.
    if !content.is_empty() {
        manner.habits.starts_in_reasoning = visible.false_starts > 0;
    }
    let mut text = visible.text.trim().to_owned();
    if calls.is_empty() && is_written_call(&text, manner.request) {
        calls = written_calls(&std::mem::take(&mut text))?;
    }
    if text.is_empty() && calls.is_empty() {
        return Err(if refusal.is_empty() {
            // An agent has nothing as good to fall back on.
            let is_transient = !manner.request.tools.is_empty();
            AttemptError { is_transient, ..AttemptError::permanent(FailureKind::Empty, "the reply is empty") }
        } else {
            AttemptError::permanent(FailureKind::Rejected, "the model declined to reply")
        });
    }
    let mut message = AssistantMessage { text, calls: Vec::new(), extras };
    for call in calls {
        message.calls.push(requested_call(call, &message.calls));
    }
    Ok(message)
}

/// Some servers parse past arguments, and refuse the whole request over broken ones.
pub fn sound_arguments(call: &RequestedCall) -> String {
    if call.arguments.is_object() { call.arguments.to_string() } else { "{}".into() }
}

/// Whether the model wrote a call as text, and its server did not notice.
fn is_written_call(text: &str, request: &ModelRequest) -> bool {
    let is_json =
        text.trim_start_matches("```json").trim_start_matches('`').trim_start().starts_with(['{', '[']);
    let mut names = request.tools.iter().map(|tool| format!("\"{}\"", tool.name));
    let is_marked = !request.tools.is_empty() && CALL_MARKS.iter().any(|mark| text.contains(mark));
    is_marked || (is_json && text.contains("\"name\"") && names.any(|name| text.contains(&name)))
}

fn written_calls(text: &str) -> Result<Vec<RawCall>, AttemptError> {
    let start = CALL_MARKS.iter().find_map(|mark| text.find(mark)).unwrap_or(0);
    let json = text[start..].trim_start_matches("```json").trim_matches('`');
    let json = CALL_MARKS
        .iter()
        .chain(&["</tool_call>"])
        .fold(json.to_owned(), |json, mark| json.replace(mark, " "));
    let values: Result<Vec<Value>, _> = serde_json::Deserializer::from_str(&json).into_iter().collect();
    let calls = values.unwrap_or_default().into_iter().flat_map(|value| match value {
        Value::Array(calls) => calls,
        call => vec![call],
    });
    let function = |call: Value| call.get("function").filter(|own| own.is_object()).cloned().unwrap_or(call);
    let calls: Vec<_> =
        calls.map(|call| RawCall { function: function(call), ..RawCall::default() }).collect();
    let is_whole = !calls.is_empty() && calls.iter().all(|call| call.function["name"].is_string());
    let unreadable = || {
        AttemptError::permanent(
            FailureKind::Malformed,
            "the model wrote a tool call as text that cannot be read",
        )
    };
    if is_whole { Ok(calls) } else { Err(unreadable()) }
}

fn requested_call(raw: RawCall, earlier: &[RequestedCall]) -> RequestedCall {
    let RawCall { id, function, extras } = raw;
    let id = Some(id).filter(|id| !id.is_empty() && earlier.iter().all(|other| other.id != *id));
    let arguments = match function.get("arguments").unwrap_or(&function["parameters"]) {
        Value::Null => Object::new().into(),
        Value::String(text) if text.trim().is_empty() => Object::new().into(),
        Value::String(text) => crate::project::json::parse::<Object>(text.as_bytes())
            .map_or_else(|_| text.as_str().into(), Value::from),
        object @ Value::Object(_) => object.clone(),
        other => other.to_string().into(),
    };
    RequestedCall {
        // Mistral takes back only ids of nine letters and digits.
        id: id.unwrap_or_else(|| std::iter::repeat_with(fastrand::alphanumeric).take(9).collect()),
        name: function["name"].as_str().unwrap_or_default().to_owned(),
        arguments,
        extras,
    }
}
