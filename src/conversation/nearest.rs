//! The flows that a message resembled, kept so that a designer can see why one started or none did.

use serde::{Deserialize, Serialize};

use super::is_default;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct NearFlow {
    pub flow: String,
    /// With no rival, 50 starts a flow and 28 offers it. It can pass 100.
    pub score: u8,
    /// Whichever of its name, description and examples is nearest to the message.
    pub example: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub held_back: Option<HeldBack>,
}

/// Why a flow was not started, however near it was.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HeldBack {
    /// Its `if` does not hold.
    Guard,
    /// The message is nearer to this one of its `not_examples`.
    NotExample(String),
    /// The document at this path fits the message better.
    Document(String),
    /// The message turns down what the flow does.
    Refused,
    /// It could still be offered.
    Doubt(Doubt),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Doubt {
    /// The message is about as near to this one of its `not_examples`.
    NotExample(String),
    /// The message is no question, but the document at this path fits it better.
    Document(String),
    /// The next flow's examples have all the same words.
    Wording,
}
