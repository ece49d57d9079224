//! What an A2A agent waits for, when a plain message would not do or is not all there is to it.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A question whose answer has to go back under its id.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AgentQuestion {
    pub id: String,
    pub kind: AgentQuestionKind,
    /// For a confirmation, what is to be confirmed. Otherwise it may be empty.
    pub text: String,
    /// A boolean for a confirmation, and otherwise text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answer: Option<Value>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AgentQuestionKind {
    Confirmation,
    Input,
    Choice(Vec<String>),
}
