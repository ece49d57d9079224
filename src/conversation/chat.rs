//! An exchange with a chat model, in no provider's shape.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::is_default;
use crate::project::Object;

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

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct OfferedTool {
    /// At most 64 letters, digits, dashes and underscores.
    pub name: String,
    pub description: String,
    /// A JSON Schema.
    pub parameters: Object,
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
