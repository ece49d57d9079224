//! A scripted reply as the events that OpenAI would stream it in, three characters at a time.

use serde_json::{Value, json};

/// The events that carry the words, and then those that finish the reply. `None` if it is not a reply.
pub fn events(body: &Value) -> Option<[String; 2]> {
    let (words, ending) = if body["output"].is_array() { response(body) } else { completion(body)? };
    let written = |events: Vec<Value>| events.iter().map(|it| format!("data: {it}\n\n")).collect::<String>();
    let done = if body["output"].is_array() { "" } else { "data: [DONE]\n\n" };
    Some([written(words), written(ending) + done])
}

fn pieces(text: &Value) -> Vec<String> {
    let letters: Vec<_> = text.as_str().unwrap_or_default().chars().collect();
    letters.chunks(3).map(String::from_iter).collect()
}

fn completion(body: &Value) -> Option<(Vec<Value>, Vec<Value>)> {
    let choice = &body["choices"][0];
    let mut first = choice["message"].as_object()?.clone();
    let calls = first.remove("tool_calls").unwrap_or_default();
    let content = first.get_mut("content").filter(|it| it.is_string()).map(Value::take).unwrap_or_default();
    let mut deltas = vec![Value::from(first)];
    deltas.extend(pieces(&content).into_iter().map(|piece| json!({"content": piece})));
    for (index, mut call) in calls.as_array().cloned().into_iter().flatten().enumerate() {
        let arguments = pieces(&call["function"]["arguments"]);
        if !arguments.is_empty() {
            call["function"]["arguments"] = "".into();
        }
        call["index"] = index.into();
        let rest = arguments.into_iter().map(|it| json!({"index": index, "function": {"arguments": it}}));
        deltas.extend([call].into_iter().chain(rest).map(|call| json!({"tool_calls": [call]})));
    }
    let chunk = |delta: Value, reason: &Value| json!({"model": body["model"], "choices": [{"index": 0, "delta": delta, "finish_reason": reason}]});
    let ending =
        vec![chunk(json!({}), &choice["finish_reason"]), json!({"choices": [], "usage": body["usage"]})];
    Some((deltas.into_iter().map(|delta| chunk(delta, &Value::Null)).collect(), ending))
}

fn response(body: &Value) -> (Vec<Value>, Vec<Value>) {
    let mut events = Vec::new();
    for item in body["output"].as_array().into_iter().flatten() {
        let begun =
            json!({"type": item["type"], "id": item["id"], "name": item["name"], "phase": item["phase"]});
        events.push(json!({"type": "response.output_item.added", "item": begun}));
        for (kind, text) in [
            ("response.reasoning_summary_text.delta", &item["summary"][0]["text"]),
            ("response.output_text.delta", &item["content"][0]["text"]),
            ("response.function_call_arguments.delta", &item["arguments"]),
        ] {
            events.extend(pieces(text).into_iter().map(|piece| json!({"type": kind, "delta": piece})));
        }
        events.push(json!({"type": "response.output_item.done", "item": item}));
    }
    let ending = format!("response.{}", body["status"].as_str().unwrap_or("completed"));
    (events, vec![json!({"type": ending, "response": body})])
}
