//! Request bodies. They hold no sampling or limit parameter but those that the project configures,
//! since each is refused by some server.

use serde_json::{Value, json};

use super::Endpoint;
use crate::conversation::{AssistantMessage, ChatMessage, ModelRequest};
use crate::project::Object;

pub fn chat(endpoint: &Endpoint, request: &ModelRequest) -> Value {
    let mut body = base(endpoint);
    body["messages"] = request.messages.iter().map(|own| message(endpoint, own)).collect();
    if !request.tools.is_empty() {
        let tools = request.tools.iter().map(|tool| {
            let function =
                json!({"name": tool.name, "description": tool.description, "parameters": tool.parameters});
            json!({"type": "function", "function": function})
        });
        body["tools"] = tools.collect();
    }
    body
}

pub fn embeddings(endpoint: &Endpoint, texts: &[String]) -> Value {
    let mut body = base(endpoint);
    body["input"] = texts.into();
    body
}

fn base(endpoint: &Endpoint) -> Value {
    let mut body = endpoint.parameters.clone();
    // Replies are read whole, because they are checked before anyone sees them.
    body.shift_remove("stream");
    body.insert("model".into(), endpoint.model.as_str().into());
    body.into()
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
            // Some servers parse past arguments, and refuse the whole request over broken ones.
            let arguments = if call.arguments.is_object() { call.arguments.to_string() } else { "{}".into() };
            let mut wire = own_fields(endpoint, &call.extras);
            wire["id"] = call.id.as_str().into();
            wire["type"] = "function".into();
            wire["function"] = json!({"name": call.name, "arguments": arguments});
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
