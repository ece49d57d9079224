//! What an MCP agent's model is told about the calls that it asked for.

use serde_json::Value;

use super::step::AgentStep;
use crate::conversation::{
    AgentLoop, ChatMessage, Redactor, SensitiveValue, Source, ToolEnd, ToolResult, ToolStage, ToolUse,
};
use crate::engine::flows::StepError;
use crate::engine::jobs::{JobContext, contract, tool_use};

/// Gives every call of the last round its one result. What the user must know is said here, and
/// not left to the model.
pub fn report(cx: &mut JobContext, step: AgentStep<'_>, state: &mut AgentLoop) {
    for ToolUse { requested_as, call, stage } in std::mem::take(&mut state.uses) {
        let ToolStage::Ended(end) = stage else { continue };
        let has_result = matches!(&end, ToolEnd::Returned(result) if !result.is_error);
        let text = match end {
            ToolEnd::Returned(result) if result.is_error => format!("Error: {}", as_text(&result)),
            ToolEnd::Returned(result) => {
                state.results.extend(result.data().map(|data| (call.tool, data)));
                as_text(&result)
            }
            ToolEnd::Declined => "Error: the user said no, so this was not done.".into(),
            ToolEnd::Failed(failure) => format!("Error: {failure}"),
            ToolEnd::Expired => {
                cx.respond(tool_use::EXPIRED);
                state.expired.push(call);
                "Error: the tool's question expired. Ask the user before you call it again.".into()
            }
            ToolEnd::Unknown(reason) if call.repeatable => format!("Error: {reason}"),
            ToolEnd::Unknown(reason) => {
                cx.respond(StepError::Unknown(reason).response());
                state.lost.push(call);
                "Error: the call timed out or was cut off, and may have taken effect. Do not repeat it."
                    .into()
            }
        };
        // A result's prices and names must reach the model, even if one is equal to a sensitive value.
        let is_sought = |it: &&SensitiveValue| !has_result || (it.is_telling() && is_a_code(&it.value));
        let text =
            Redactor::new(contract::withheld(cx, step.agent).filter(is_sought)).text(&text, Source::Outside);
        let mut text = contract::redactor(cx, step.agent).text(&text, Source::Accounted).into_owned();
        let limit = step.settings.limits.result_bytes;
        if text.len() > limit {
            text.truncate(text.floor_char_boundary(limit));
            text.push_str("\n[truncated]");
        }
        state.messages.push(ChatMessage::Tool { call: requested_as, text });
    }
}

fn is_a_code(value: &Value) -> bool {
    value.as_str().is_some_and(|text| text.contains(char::is_numeric))
}

/// Never empty, since some providers refuse an empty message.
fn as_text(result: &ToolResult) -> String {
    let mut parts: Vec<_> = result.content.iter().map(block_text).filter(|text| !text.is_empty()).collect();
    // Servers are asked to repeat a structured result as text, and once is enough.
    if let Some(structured) = &result.structured
        && serde_json::from_str::<Value>(&result.text()).ok().as_ref() != Some(structured)
    {
        parts.push(structured.to_string());
    }
    if parts.is_empty() { "[no content]".into() } else { parts.join("\n") }
}

/// A picture, a sound or a link is only named.
fn block_text(block: &Value) -> String {
    let inner = block.get("resource").unwrap_or(block);
    inner["text"].as_str().map(str::to_owned).unwrap_or_else(|| {
        let facts = [&block["type"], &inner["name"], &inner["uri"], &inner["mimeType"]];
        format!("[{}]", facts.into_iter().filter_map(Value::as_str).collect::<Vec<_>>().join(" "))
    })
}
