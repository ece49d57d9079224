//! The Responses API. The server stores nothing, so a model's reasoning comes sealed, and goes back with
//! the message or the call that it led to.

use serde_json::{Value, json};

use super::Endpoint;
use super::error::AttemptError;
use super::habits::Manner;
use super::history::alternating;
use super::reply::{self, Assembly, RawCall, RawReply};
use super::words::Words;
use crate::conversation::{AssistantMessage, ChatMessage, FailureKind};
use crate::project::Object;

/// Parameters that only Chat Completions has.
const LEFT_OUT: [&str; 5] = ["seed", "stop", "presence_penalty", "frequency_penalty", "logit_bias"];

pub fn request(manner: &Manner<'_>) -> Value {
    let mut body = parameters(manner.endpoint.body());
    let mut input = Vec::new();
    for message in &alternating(&manner.request.messages) {
        match message {
            ChatMessage::System(text) => input.push(said("system", text)),
            ChatMessage::User(text) => input.push(said("user", text)),
            ChatMessage::Assistant(message) => assistant(manner, message, &mut input),
            ChatMessage::Tool { call, text } => {
                input.push(json!({"type": "function_call_output", "call_id": call, "output": text}));
            }
        }
    }
    body["input"] = input.into();
    body["store"] = false.into();
    if !manner.habits.refuses_include {
        body["include"] = json!(["reasoning.encrypted_content"]);
    }
    let tools = manner.tools().map(|tool| {
        let mut tool = json!(tool);
        tool["type"] = "function".into();
        // Here it is the default, and would make every optional parameter required.
        tool["strict"] = false.into();
        tool
    });
    let tools: Vec<_> = tools.collect();
    if !tools.is_empty() {
        body["tools"] = tools.into();
    }
    if manner.streams {
        body["stream"] = true.into();
    }
    body
}

/// The project's parameters, under this API's names.
fn parameters(mut body: Object) -> Value {
    body.retain(|key, _| !LEFT_OUT.contains(&key.as_str()));
    for key in ["max_tokens", "max_completion_tokens"] {
        if let Some(limit) = body.shift_remove(key) {
            body.insert("max_output_tokens".into(), limit);
        }
    }
    for (key, group, name) in
        [("reasoning_effort", "reasoning", "effort"), ("verbosity", "text", "verbosity")]
    {
        if let Some(value) = body.shift_remove(key)
            && let Some(group) = body.entry(group).or_insert(json!({})).as_object_mut()
        {
            group.insert(name.into(), value);
        }
    }
    body.into()
}

fn said(role: &str, text: &str) -> Value {
    json!({"type": "message", "role": role, "content": text})
}

fn assistant(manner: &Manner<'_>, message: &AssistantMessage, input: &mut Vec<Value>) {
    let key = extras_key(manner.endpoint);
    // An item's id is refused without the reasoning of its response, and that reasoning without the id.
    let mut is_linked = false;
    let mut add = |extras: &Object, mut item: Value| {
        let kept = extras.get(&key).unwrap_or(&Value::Null);
        let reasoning = kept["reasoning"].as_array().filter(|_| manner.returns_reasoning);
        is_linked |= reasoning.is_some_and(|items| !items.is_empty());
        input.extend(reasoning.into_iter().flatten().cloned());
        if kept["phase"].is_string() {
            item["phase"] = kept["phase"].clone();
        }
        if is_linked && kept["id"].is_string() {
            item["id"] = kept["id"].clone();
            if let Some(text) = item.get_mut("content") {
                *text = json!([{"type": "output_text", "text": text, "annotations": []}]);
                item["status"] = "completed".into();
            }
        }
        input.push(item);
    };
    if !message.text.is_empty() {
        add(&message.extras, said("assistant", &message.text));
    }
    for call in &message.calls {
        let arguments = reply::sound_arguments(call);
        add(
            &call.extras,
            json!({"type": "function_call", "call_id": call.id, "name": call.name, "arguments": arguments}),
        );
    }
}

/// Not the key of Chat Completions, which would send these as fields of a message.
fn extras_key(endpoint: &Endpoint) -> String {
    format!("{} responses", endpoint.identity())
}

pub fn read(endpoint: &Endpoint, body: &Value) -> Result<RawReply, AttemptError> {
    reply::check_ending(body["incomplete_details"]["reason"].as_str().unwrap_or_default())?;
    let is_complete = body["status"].as_str().is_none_or(|status| status == "completed");
    let output = body["output"].as_array().filter(|_| is_complete);
    let output =
        output.ok_or_else(|| AttemptError::permanent(FailureKind::Failed, "the response is not complete"))?;
    let (mut reply, mut reasoning) = (RawReply::default(), Vec::new());
    let extras = |item: &Value, reasoning: &mut Vec<&Value>| {
        let kept = json!({"id": item["id"], "phase": item["phase"], "reasoning": std::mem::take(reasoning)});
        Object::from_iter([(extras_key(endpoint), kept)])
    };
    for item in output {
        match item["type"].as_str().unwrap_or_default() {
            // One that has only an id would be looked for on the server.
            "reasoning" if item["encrypted_content"].is_string() || item["content"][0].is_object() => {
                reasoning.push(item);
            }
            "message" => {
                let text = parts(item, "output_text", "text");
                reply.refusal += &parts(item, "refusal", "refusal");
                if text.trim().is_empty() {
                    continue;
                }
                if reply.content.is_empty() || item["phase"] == "final_answer" {
                    (reply.content, reply.extras) = (text, extras(item, &mut reasoning));
                } else {
                    reply.content += &format!("\n\n{text}");
                    reasoning.clear();
                }
            }
            "function_call" => reply.calls.push(RawCall {
                id: item["call_id"].as_str().unwrap_or_default().to_owned(),
                function: item.clone(),
                extras: extras(item, &mut reasoning),
            }),
            _ => {}
        }
    }
    Ok(reply)
}

fn parts(message: &Value, kind: &str, key: &str) -> String {
    let parts = message["content"].as_array().into_iter().flatten().filter(|part| part["type"] == kind);
    parts.filter_map(|part| part[key].as_str()).collect()
}

/// Follows a stream, whose last event holds the response that would have come whole.
#[derive(Default)]
pub struct Events {
    /// Some servers leave these out of the last event.
    items: Vec<Value>,
    messages: usize,
    is_commentary: bool,
}

impl Assembly for Events {
    fn take(&mut self, event: Value, words: &mut Words<'_>) -> Option<Value> {
        let (item, delta) = (&event["item"], event["delta"].as_str().unwrap_or_default());
        match event["type"].as_str()? {
            "response.output_item.added" if item["type"] == "function_call" => {
                words.call(item["name"].as_str()?)
            }
            "response.output_item.added" if item["type"] == "message" => {
                // A remark on the work in hand gives way to an answer or a call.
                self.is_commentary = item["phase"] == "commentary";
                self.messages += usize::from(!self.is_commentary);
                if self.messages > 1 {
                    words.text("\n\n");
                }
            }
            "response.output_text.delta" if !self.is_commentary => words.text(delta),
            "response.function_call_arguments.delta" => words.arguments(delta),
            "response.output_item.done" => self.items.push(item.clone()),
            "response.completed" | "response.incomplete" | "response.failed" => {
                let mut response = event["response"].as_object()?.clone();
                if response.get("output").is_none_or(|output| output[0].is_null()) {
                    response.insert("output".into(), std::mem::take(&mut self.items).into());
                }
                return Some(response.into());
            }
            _ => {}
        }
        None
    }

    fn end(self: Box<Self>, _: bool) -> Option<Value> {
        None
    }
}
