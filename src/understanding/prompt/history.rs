//! The transcript as a model sees it: one line a message, with sensitive values hidden.

use crate::conversation::{Situation, Speaker, TranscriptLine};

pub const HIDDEN: &str = "[hidden]";
const RECENT_LINES: usize = 6;
/// In bytes. What the assistant said last may hold a list to pick from, so it gets more room.
const LATEST_TURN: usize = 1200;
const EARLIER_LINE: usize = 120;

/// Every line that the conversation remembers, then the message being understood, if any.
pub fn whole(situation: Situation<'_>, message: Option<&str>) -> String {
    let lines = situation.conversation.transcript.iter().map(shown);
    lines.chain(message.map(|text| Speaker::User.says(text))).collect::<Vec<_>>().join("\n")
}

/// The same, cut to a few short lines.
pub fn recent(situation: Situation<'_>, message: Option<&str>) -> String {
    let mut lines = Vec::from_iter(message.map(|text| Speaker::User.says(text)));
    let mut room = LATEST_TURN;
    for (age, line) in situation.conversation.transcript.iter().rev().take(RECENT_LINES).enumerate() {
        if line.speaker == Speaker::User && (age > 0 || message.is_some()) {
            room = 0;
        }
        // What a payload did shows in the state, and a small model would copy its values.
        if line.speaker == Speaker::User && line.text.starts_with('/') && message.is_some() {
            continue;
        }
        let text = shorten(shown(line), room.max(EARLIER_LINE));
        room = room.saturating_sub(text.len());
        lines.push(text);
    }
    lines.reverse();
    lines.join("\n")
}

fn shown(line: &TranscriptLine) -> String {
    line.speaker.says(masked(line))
}

pub fn masked(line: &TranscriptLine) -> &str {
    if line.sensitive.is_empty() { &line.text } else { HIDDEN }
}

/// Keeps both ends, since a question usually comes last.
fn shorten(text: String, limit: usize) -> String {
    if text.len() <= limit {
        return text;
    }
    let (head, tail) = (text.floor_char_boundary(limit / 2), text.ceil_char_boundary(text.len() - limit / 2));
    format!("{}…{}", &text[..head], &text[tail..])
}
