//! Reads what a call gave back, a result or questions, and cuts it to a size that can be stored.

use rmcp::model::ServerResult;
use serde::Deserialize;
use serde_json::{Value, json};

use super::error::{McpError, malformed};
use crate::conversation::{Form, FormReply, Outcome, ToolPause, ToolResult};
use crate::net::{CallError, web_url};
use crate::project::Object;

/// The longest message read from a server.
pub const MESSAGE_BYTES: usize = 64 * 1024 * 1024;
/// The most that is kept of a result's content, and again of its structured part.
const RESULT_BYTES: usize = 256 * 1024;
/// The most that a round of questions may take up, the server's state included.
const QUESTION_BYTES: usize = 256 * 1024;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct WireReply {
    result_type: Option<String>,
    content: Option<Vec<Value>>,
    structured_content: Option<Value>,
    is_error: Option<bool>,
    input_requests: Option<Object>,
    request_state: Option<String>,
}

/// Goes by the JSON, since rmcp's types refuse a whole reply for one block that they do not know.
/// A question with no forms means that the server only wants to be called again with its state.
pub fn read(mut result: ServerResult) -> Result<Outcome, McpError> {
    // It can be large, and is JSON already.
    let structured = match &mut result {
        ServerResult::CallToolResult(result) => result.structured_content.take().filter(|it| !it.is_null()),
        _ => None,
    };
    let wire = WireReply::deserialize(json!(result))
        .map_err(|error| malformed(format!("the answer is not a tool's result: {error}")))?;
    match wire.result_type.as_deref() {
        None | Some("complete") => Ok(Outcome::ToolReturned(capped(ToolResult {
            content: wire.content.unwrap_or_default(),
            structured: structured.or(wire.structured_content),
            is_error: wire.is_error.unwrap_or_default(),
            structured_lost: false,
        }))),
        Some("input_required") => {
            let requests = wire.input_requests.unwrap_or_default();
            if size(&json!([requests, wire.request_state])) > QUESTION_BYTES {
                return Err(CallError::TooLarge(QUESTION_BYTES).into());
            }
            let forms = requests.iter().map(|(key, request)| match request["method"].as_str() {
                Some("elicitation/create") => form(key, &request["params"]),
                _ => Err(malformed(format!("it asks for {}, which baton does not offer", request["method"]))),
            });
            let forms = forms.collect::<Result<_, _>>()?;
            Ok(Outcome::ToolAsked { forms, pause: ToolPause::State(wire.request_state) })
        }
        Some(other) => Err(malformed(format!("baton cannot follow a result of type `{other}`"))),
    }
}

/// Reads the parameters of `elicitation/create`.
pub fn form(key: &str, params: &Value) -> Result<Form, McpError> {
    if size(params) > QUESTION_BYTES {
        return Err(CallError::TooLarge(QUESTION_BYTES).into());
    }
    let message = params["message"].as_str().ok_or_else(|| malformed("its question has no message"))?;
    let mut form =
        Form { key: key.to_owned(), message: message.to_owned(), schema: Object::new(), url: None };
    if params["mode"] == "url" {
        // A chat page may turn it into a link.
        let url = params["url"].as_str().and_then(|url| web_url(url).ok());
        form.url = Some(url.ok_or_else(|| malformed("its question has no http or https address"))?.into());
    } else {
        let schema = params["requestedSchema"].as_object();
        form.schema = schema.ok_or_else(|| malformed("its question has no schema"))?.clone();
    }
    Ok(form)
}

/// The result of `elicitation/create`.
pub fn answer(reply: &FormReply) -> Value {
    match reply {
        FormReply::Accept(content) => json!({"action": "accept", "content": content}),
        FormReply::Opened => json!({"action": "accept"}),
        FormReply::Decline => json!({"action": "decline"}),
    }
}

fn capped(result: ToolResult) -> ToolResult {
    let mut content = Vec::new();
    let mut room = RESULT_BYTES;
    let mut lost = 0;
    for block in result.content {
        let bytes = size(&block);
        if bytes <= room {
            room -= bytes;
            content.push(block);
        } else if let Some(text) = block["text"].as_str().filter(|_| room > 0) {
            let kept = &text[..text.floor_char_boundary(std::mem::take(&mut room))];
            lost += text.len() - kept.len();
            content.push(json!({"type": "text", "text": kept}));
        } else {
            lost += bytes;
        }
    }
    let mut structured = result.structured;
    let oversized = structured.take_if(|value| size(value) > RESULT_BYTES);
    lost += oversized.as_ref().map_or(0, size);
    if lost > 0 {
        tracing::warn!("a tool's result is over the limit of {RESULT_BYTES} bytes, and was truncated");
        content.push(json!({"type": "text", "text": format!("[truncated: {lost} bytes left out]")}));
    }
    ToolResult { content, structured, is_error: result.is_error, structured_lost: oversized.is_some() }
}

/// About the length of a value as JSON, without writing it out.
fn size(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len() + 2,
        Value::Array(items) => 2 + items.iter().map(|item| size(item) + 1).sum::<usize>(),
        Value::Object(fields) => {
            2 + fields.iter().map(|(key, item)| key.len() + 4 + size(item)).sum::<usize>()
        }
        _ => 8,
    }
}
