//! The recent lines of a conversation, for prompts and agents.

use serde::{Deserialize, Serialize};

use super::is_default;

/// How many lines a conversation remembers. Older ones are only in the log.
pub const TRANSCRIPT_LINES: usize = 40;
/// What an agent or a caller is shown in place of a line that has a sensitive value.
pub const WITHHELD: &str = "[a message with sensitive details, withheld]";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TranscriptLine {
    pub speaker: Speaker,
    pub text: String,
    /// The agent that wrote the line, or that was handed it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub agent: Option<String>,
    /// The sensitive slots whose values are in the text.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sensitive: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Speaker {
    User,
    Assistant,
}

impl Speaker {
    /// One transcript line.
    pub fn says(self, text: &str) -> String {
        let label = match self {
            Self::User => "USER",
            Self::Assistant => "AI",
        };
        format!("{label}: {}", one_line(text))
    }
}

/// Line breaks become spaces, so that no text can forge another line of a prompt.
pub fn one_line(text: &str) -> String {
    Vec::from_iter(text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()))
        .join(" ")
}
