//! Reads replies as servers really send them, which is seldom quite as OpenAI does.

use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;
use serde_json::Value;

use super::Endpoint;
use crate::conversation::{AssistantMessage, Failure, FailureKind, ModelReply, ModelRequest, RequestedCall};
use crate::project::Object;

pub fn chat(endpoint: &Endpoint, request: &ModelRequest, body: Value) -> Result<ModelReply, Failure> {
    let choice = &body["choices"][0];
    let wire = &choice["message"];
    let failed = |kind, cause| Err(Failure::new(kind, cause));
    match choice["finish_reason"].as_str() {
        Some("length") => return failed(FailureKind::Truncated, "the reply was cut off at the token limit"),
        Some("content_filter") => return failed(FailureKind::Rejected, "a content filter stopped the reply"),
        Some("error") => return failed(FailureKind::Failed, "the provider failed while replying"),
        _ if !wire.is_object() => return failed(FailureKind::Failed, "the reply has no choices"),
        _ => {}
    }
    let mut text = without_reasoning(&content(&wire["content"]));
    let mut calls = wire["tool_calls"].as_array().cloned().unwrap_or_default();
    if calls.is_empty() && is_written_call(&text, request) {
        calls = written_calls(&std::mem::take(&mut text))?;
    }
    let extras = extras(endpoint, wire, &["role", "content", "tool_calls"]);
    let mut message = AssistantMessage { text, calls: Vec::new(), extras };
    for call in &calls {
        message.calls.push(requested_call(endpoint, call, &message.calls));
    }
    let tokens = |key: &str| body["usage"][key].as_u64().and_then(|count| count.try_into().ok()).unwrap_or(0);
    Ok(ModelReply {
        message,
        model: body["model"].as_str().unwrap_or(&endpoint.model).to_owned(),
        prompt_tokens: tokens("prompt_tokens"),
        completion_tokens: tokens("completion_tokens"),
    })
}

pub fn embeddings(count: usize, body: Value) -> Result<Vec<Vec<f32>>, Failure> {
    #[derive(Deserialize)]
    struct EmbeddingItem {
        #[serde(default)]
        index: usize,
        embedding: Vec<f32>,
    }
    let mut items = Vec::<EmbeddingItem>::deserialize(&body["data"]).unwrap_or_default();
    items.sort_by_key(|item| item.index);
    let scaled = items.iter().filter_map(|item| {
        let length = item.embedding.iter().map(|part| part * part).sum::<f32>().sqrt();
        length.is_normal().then(|| item.embedding.iter().map(|part| part / length).collect())
    });
    let vectors: Vec<_> = scaled.collect();
    let malformed =
        || Failure::new(FailureKind::Malformed, "the reply does not hold one embedding for each text");
    if vectors.len() == count { Ok(vectors) } else { Err(malformed()) }
}

/// A string, or the text parts of a list.
fn content(wire: &Value) -> String {
    let parts = wire.as_array().into_iter().flatten().filter(|part| part["type"] == "text");
    wire.as_str().into_iter().chain(parts.filter_map(|part| part["text"].as_str())).collect()
}

/// A chat template may have written the opening tag itself, and the closing one may never come.
fn without_reasoning(content: &str) -> String {
    static TAG: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("</?(think|thinking|thought|reasoning)>").expect("the pattern is valid"));
    let (mut shown, mut from) = (String::new(), Some(0));
    for tag in TAG.find_iter(content) {
        match (from, tag.as_str().starts_with("</")) {
            (Some(start), false) => shown.push_str(&content[start..tag.start()]),
            (Some(_), true) => shown.clear(),
            (None, _) => {}
        }
        from = tag.as_str().starts_with("</").then_some(tag.end());
    }
    shown.push_str(from.map_or("", |start| &content[start..]));
    shown.trim().to_owned()
}

const CALL_MARKS: [&str; 3] = ["<tool_call>", "[TOOL_CALLS]", "<|python_tag|>"];

/// Whether the model wrote a call as text, and its server did not notice.
fn is_written_call(text: &str, request: &ModelRequest) -> bool {
    let is_json =
        text.trim_start_matches("```json").trim_start_matches('`').trim_start().starts_with(['{', '[']);
    let mut names = request.tools.iter().map(|tool| format!("\"{}\"", tool.name));
    let is_marked = !request.tools.is_empty() && CALL_MARKS.iter().any(|mark| text.contains(mark));
    is_marked || (is_json && text.contains("\"name\"") && names.any(|name| text.contains(&name)))
}

fn written_calls(text: &str) -> Result<Vec<Value>, Failure> {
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
    let calls: Vec<_> = calls.map(|call| serde_json::json!({"function": function(call)})).collect();
    let is_whole = !calls.is_empty() && calls.iter().all(|call| call["function"]["name"].is_string());
    let unreadable =
        || Failure::new(FailureKind::Malformed, "the model wrote a tool call as text that cannot be read");
    if is_whole { Ok(calls) } else { Err(unreadable()) }
}

fn requested_call(endpoint: &Endpoint, wire: &Value, earlier: &[RequestedCall]) -> RequestedCall {
    let function = &wire["function"];
    let id = wire["id"].as_str().filter(|id| !id.is_empty() && earlier.iter().all(|other| other.id != *id));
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
        id: id
            .map_or_else(|| std::iter::repeat_with(fastrand::alphanumeric).take(9).collect(), str::to_owned),
        name: function["name"].as_str().unwrap_or_default().to_owned(),
        arguments,
        extras: extras(endpoint, wire, &["id", "index", "type", "function"]),
    }
}

/// The fields that we do not know, under the name of the model that wrote them.
fn extras(endpoint: &Endpoint, wire: &Value, known: &[&str]) -> Object {
    let is_extra = |key: &str, value: &Value| {
        !known.contains(&key) && !value.is_null() && value.as_array().is_none_or(|items| !items.is_empty())
    };
    let fields = wire.as_object().into_iter().flatten().filter(|(key, value)| is_extra(key, value));
    let fields: Object = fields.map(|(key, value)| (key.clone(), value.clone())).collect();
    (!fields.is_empty()).then(|| (endpoint.identity(), fields.into())).into_iter().collect()
}
