//! The Chat Completions API, as servers really speak it, which is seldom quite as OpenAI does.

use serde_json::{Value, json};

use super::Endpoint;
use super::error::AttemptError;
use super::habits::Manner;
use super::history::alternating;
use super::reply::{self, Assembly, RawCall, RawReply};
use super::words::Words;
use crate::conversation::{AssistantMessage, ChatMessage, FailureKind};
use crate::project::Object;

pub fn request(manner: &Manner<'_>) -> Value {
    let endpoint = manner.endpoint;
    let mut body = Value::from(endpoint.body());
    body["messages"] =
        alternating(&manner.request.messages).iter().map(|own| message(endpoint, own)).collect();
    let tools: Vec<_> = manner.tools().map(|tool| json!({"type": "function", "function": tool})).collect();
    if !tools.is_empty() {
        body["tools"] = tools.into();
    }
    if manner.stops_reasoning() {
        body["reasoning_effort"] = "none".into();
    }
    if manner.streams {
        body["stream"] = true.into();
        if !manner.habits.refuses_stream_options {
            body["stream_options"] = json!({"include_usage": true});
        }
    }
    body
}

fn message(endpoint: &Endpoint, message: &ChatMessage) -> Value {
    match message {
        ChatMessage::System(text) => json!({"role": "system", "content": text}),
        ChatMessage::User(text) => json!({"role": "user", "content": text}),
        ChatMessage::Tool { call, text } => json!({"role": "tool", "tool_call_id": call, "content": text}),
        ChatMessage::Assistant(message) => assistant(endpoint, message),
    }
}

fn assistant(endpoint: &Endpoint, message: &AssistantMessage) -> Value {
    let mut wire = own_fields(endpoint, &message.extras);
    wire["role"] = "assistant".into();
    wire["content"] =
        Some(message.text.as_str()).filter(|text| !text.is_empty() || message.calls.is_empty()).into();
    if !message.calls.is_empty() {
        let calls = message.calls.iter().map(|call| {
            let mut wire = own_fields(endpoint, &call.extras);
            wire["id"] = call.id.as_str().into();
            wire["type"] = "function".into();
            wire["function"] = json!({"name": call.name, "arguments": reply::sound_arguments(call)});
            wire
        });
        wire["tool_calls"] = calls.collect();
    }
    wire
}

/// Extra fields go back only to the model that wrote them. Another might refuse them.
fn own_fields(endpoint: &Endpoint, extras: &Object) -> Value {
    extras.get(&endpoint.identity()).and_then(Value::as_object).cloned().unwrap_or_default().into()
}

pub fn read(endpoint: &Endpoint, body: &Value) -> Result<RawReply, AttemptError> {
    let choice = &body["choices"][0];
    let wire = &choice["message"];
    reply::check_ending(choice["finish_reason"].as_str().unwrap_or_default())?;
    if !wire.is_object() {
        return Err(AttemptError::permanent(FailureKind::Failed, "the reply has no choices"));
    }
    let calls = wire["tool_calls"].as_array().into_iter().flatten().map(|call| RawCall {
        id: call["id"].as_str().unwrap_or_default().to_owned(),
        function: call["function"].clone(),
        extras: extras(endpoint, call, &["id", "index", "type", "function"]),
    });
    Ok(RawReply {
        content: content(&wire["content"]),
        refusal: content(&wire["refusal"]),
        calls: calls.collect(),
        extras: extras(endpoint, wire, &["role", "content", "tool_calls"]),
    })
}

/// A string, or the text parts of a list.
fn content(wire: &Value) -> String {
    let parts = wire.as_array().into_iter().flatten().filter(|part| part["type"] == "text");
    wire.as_str().into_iter().chain(parts.filter_map(|part| part["text"].as_str())).collect()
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

/// Adds a stream's chunks up to the completion that would have come whole.
#[derive(Default)]
pub struct Chunks {
    outer: Object,
    message: Object,
    content: String,
    calls: Vec<Value>,
    finish_reason: Option<String>,
}

impl Assembly for Chunks {
    fn take(&mut self, chunk: Value, words: &mut Words<'_>) -> Option<Value> {
        for key in ["model", "usage"].into_iter().filter(|key| !chunk[key].is_null()) {
            self.outer.insert(key.into(), chunk[key].clone());
        }
        let mut choices = chunk["choices"].as_array()?.iter();
        let choice = choices.find(|choice| choice["index"].as_u64().unwrap_or(0) == 0)?;
        if let Some(reason) = filled(&choice["finish_reason"]) {
            self.finish_reason = Some(reason.to_owned());
        }
        let mut delta = choice["delta"].as_object()?.clone();
        let text = content(&delta.remove("content").unwrap_or_default());
        words.text(&text);
        self.content += &text;
        if let Some(Value::Array(calls)) = delta.remove("tool_calls") {
            calls.into_iter().filter(Value::is_object).for_each(|call| self.take_call(call, words));
        }
        // Some servers number each delta, and would refuse that in a message.
        delta.retain(|key, _| key != "index" && key != "token_id");
        merge_fields(&mut self.message, delta);
        None
    }

    fn end(self: Box<Self>, is_done: bool) -> Option<Value> {
        let Self { mut outer, mut message, content, calls, finish_reason } = *self;
        let is_whole = is_done || finish_reason.is_some();
        message.extend([("content".into(), content.into()), ("tool_calls".into(), calls.into())]);
        outer.insert("choices".into(), json!([{"message": message, "finish_reason": finish_reason}]));
        is_whole.then(|| outer.into())
    }
}

impl Chunks {
    /// Some servers give no index or no id, and some give every call the index 0.
    fn take_call(&mut self, piece: Value, words: &mut Words<'_>) {
        let (id, name) = (filled(&piece["id"]), filled(&piece["function"]["name"]));
        let continues = |call: &Value| {
            let has_same_id = id.is_some() && filled(&call["id"]) == id;
            let is_another = name.is_some() && filled(&call["function"]["name"]).is_some() && !has_same_id;
            let repeats_name =
                id.is_none() && !piece["index"].is_null() && name == filled(&call["function"]["name"]);
            call["index"] == piece["index"] && (!is_another || repeats_name)
        };
        let known = self.calls.iter().rposition(continues);
        let at = known.unwrap_or_else(|| {
            self.calls.push(json!({}));
            self.calls.len() - 1
        });
        if let (Some(name), None) = (name, filled(&self.calls[at]["function"]["name"])) {
            words.call(name);
        }
        words.arguments(piece["function"]["arguments"].as_str().unwrap_or_default());
        merge(&mut self.calls[at], piece);
    }
}

fn filled(value: &Value) -> Option<&str> {
    value.as_str().filter(|text| !text.is_empty())
}

/// Text and lists grow, but a label may be repeated in every piece.
fn merge_fields(all: &mut Object, piece: Object) {
    for (key, value) in piece {
        let is_label = ["id", "type", "role", "name", "format", "channel"].contains(&key.as_str());
        let known = all.entry(key).or_insert(Value::Null);
        if !is_label || filled(known).is_none() {
            merge(known, value);
        }
    }
}

fn merge(all: &mut Value, piece: Value) {
    match (all, piece) {
        (_, Value::Null) => {}
        (Value::String(all), Value::String(piece)) => all.push_str(&piece),
        (Value::Object(all), Value::Object(piece)) => merge_fields(all, piece),
        (Value::Array(all), Value::Array(pieces)) => {
            for piece in pieces {
                let is_same = |it: &&mut Value| {
                    piece["index"].is_number()
                        && it["index"] == piece["index"]
                        && it["type"] == piece["type"]
                        && piece.get("data").is_none()
                };
                match all.last_mut().filter(is_same) {
                    Some(last) => merge(last, piece),
                    None => all.push(piece),
                }
            }
        }
        (all, piece) => *all = piece,
    }
}
