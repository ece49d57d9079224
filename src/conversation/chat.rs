//! An exchange with a chat model, in no provider's shape.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::is_default;
use crate::project::Object;

/// The engine's own tools, by which an agent speaks to the user. No server's tool is offered under these names.
pub const ASK_TOOL: &str = "user_input";
pub const COMPLETE_TOOL: &str = "task_completed";

/// The arguments that may hold a tool's words for the user, if it has any.
pub fn spoken_arguments(tool: &str) -> Option<&'static [&'static str]> {
    match tool {
        ASK_TOOL => Some(&["question", "message"]),
        COMPLETE_TOOL => Some(&["message"]),
        _ => None,
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ModelRequest {
    pub messages: Vec<ChatMessage>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tools: Vec<OfferedTool>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ChatMessage {
    System(String),
    User(String),
    Assistant(AssistantMessage),
    Tool { call: String, text: String },
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct AssistantMessage {
    /// Without any reasoning that came inside it.
    pub text: String,
    #[serde(skip_serializing_if = "is_default")]
    pub calls: Vec<RequestedCall>,
    /// Fields that the provider wants back unchanged.
    #[serde(skip_serializing_if = "is_default")]
    pub extras: Object,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RequestedCall {
    /// Never empty, and unique within its message.
    pub id: String,
    pub name: String,
    /// An object, or else the text that could not be read as one.
    pub arguments: Value,
    #[serde(default, skip_serializing_if = "is_default")]
    pub extras: Object,
}

impl RequestedCall {
    /// What it says to the user, if it is that kind of call. A model may leave that to the text beside it.
    pub fn words<'a>(&'a self, text_beside: &'a str) -> Option<&'a str> {
        let written = spoken_arguments(&self.name)?.iter().find_map(|key| self.arguments.get(key)?.as_str());
        Some(written.filter(|text| !text.trim().is_empty()).unwrap_or(text_beside))
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct OfferedTool {
    /// At most 64 letters, digits, dashes and underscores.
    pub name: String,
    pub description: String,
    /// A JSON Schema.
    pub parameters: Object,
}

impl OfferedTool {
    pub fn speaks(&self) -> bool {
        spoken_arguments(&self.name).is_some()
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ModelReply {
    pub message: AssistantMessage,
    pub model: String,
    pub prompt_tokens: u32,
    pub completion_tokens: u32,
}

/// A finished call, kept so that a designer can see what the model saw.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ModelCall {
    pub request: ModelRequest,
    pub reply: ModelReply,
    pub millis: u32,
}
