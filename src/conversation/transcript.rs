//! The recent lines of a conversation, for prompts and agents.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Redactor, Source, Understanding, Utterance, is_default};
use crate::project::MASK;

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
    /// The sensitive slots that it is about. Nobody is shown such a line.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sensitive: Vec<String>,
    /// It was rendered from a response, or gave values to slots that are not sensitive.
    #[serde(default, skip_serializing_if = "is_default")]
    pub accounted: bool,
}

impl TranscriptLine {
    pub(super) fn of_user(text: &str, meaning: &Understanding, sensitive: &[String]) -> Self {
        let text = if sensitive.is_empty() { text } else { MASK }.to_owned();
        let accounted = meaning.commands.iter().any(|command| command.slot().is_some());
        Self { speaker: Speaker::User, text, agent: None, sensitive: sensitive.to_vec(), accounted }
    }

    pub(super) fn of_reply(reply: &Utterance) -> Option<Self> {
        Some(Self {
            speaker: Speaker::Assistant,
            text: reply.public_message().text.clone()?,
            agent: reply.agent.clone(),
            sensitive: reply.sensitive.clone(),
            accounted: reply.source() == Source::Accounted,
        })
    }

    pub fn source(&self) -> Source {
        match self.speaker {
            _ if self.accounted => Source::Accounted,
            Speaker::User => Source::User,
            Speaker::Assistant => Source::Outside,
        }
    }

    /// Its text for anyone but the user, or `None` if all of it is withheld. A value may have become
    /// known only since the line was said.
    pub fn shown(&self, redactor: &Redactor<'_>) -> Option<Cow<'_, str>> {
        self.sensitive.is_empty().then(|| redactor.text(&self.text, self.source()))
    }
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
