//! The transcript as a model sees it: one line a message, with sensitive values hidden.

use std::borrow::Cow;

use crate::conversation::{Command, Redactor, Situation, Speaker, TranscriptLine, one_line};
use crate::understanding::payload;
use crate::values::as_text;

pub const HIDDEN: &str = "[hidden]";
/// The most buttons or choices that a prompt lists.
pub const MOST_LISTED: usize = 100;
const RECENT_LINES: usize = 6;
/// In bytes. What the assistant said last may hold a list to pick from, so it gets more room.
const LATEST_TURN: usize = 1200;
const EARLIER_LINE: usize = 120;

/// Every line that the conversation remembers, then the message being understood, if any.
pub fn whole(situation: Situation<'_>, message: Option<&str>) -> String {
    let redactor = situation.conversation.redactor();
    let lines = situation.conversation.transcript.iter().map(|line| shown(line, &redactor));
    lines
        .chain(message.and_then(|_| buttons(situation)))
        .chain(message.map(|text| Speaker::User.says(text)))
        .collect::<Vec<_>>()
        .join("\n")
}

/// The same, cut to a few short lines.
pub fn recent(situation: Situation<'_>, message: Option<&str>) -> String {
    let mut lines = Vec::from_iter(message.map(|text| Speaker::User.says(text)));
    lines.extend(message.and_then(|_| buttons(situation)));
    let (mut room, redactor) = (LATEST_TURN, situation.conversation.redactor());
    for (age, line) in situation.conversation.transcript.iter().rev().take(RECENT_LINES).enumerate() {
        if line.speaker == Speaker::User && (age > 0 || message.is_some()) {
            room = 0;
        }
        // What a payload did shows in the state, and a small model would copy its values.
        if line.speaker == Speaker::User && line.text.starts_with('/') && message.is_some() {
            continue;
        }
        let text = shorten(shown(line, &redactor), room.max(EARLIER_LINE));
        room = room.saturating_sub(text.len());
        lines.push(text);
    }
    lines.reverse();
    lines.join("\n")
}

/// The buttons on show, each with what it would do.
fn buttons(situation: Situation<'_>) -> Option<String> {
    let slots = &situation.project.slots;
    let is_secret =
        situation.conversation.replies.iter().filter(|reply| reply.message.pressable().next().is_some()).any(
            |reply| {
                !reply.sensitive.is_empty()
                    || !reply.public_message().pressable().eq(reply.message.pressable())
            },
        ) || situation.open_question().is_some_and(|question| question.slot.sensitive);
    let command = |command: &Command| {
        if let Command::StartFlow(flow) = command {
            return Some(format!("start flow {flow}"));
        }
        let Command::SetSlot { name, value } = command else { return None };
        slots.get(name).filter(|slot| !slot.sensitive).map(|_| format!("set slot {name} {}", as_text(value)))
    };
    let line = |(number, (title, sent)): (usize, (&str, &str))| {
        let commands = payload::parse(situation, sent, false)
            .map(|it| Vec::from_iter(it.commands.iter().filter_map(command)));
        let meaning = commands.map_or_else(|| sent.to_owned(), |commands| commands.join(", "));
        let meaning = Some(meaning).filter(|it| !it.is_empty() && it != title).map(|it| format!(": {it}"));
        format!(
            "\n {number}. {}",
            shorten(one_line(&format!("{title}{}", meaning.unwrap_or_default())), 2 * EARLIER_LINE)
        )
    };
    let shown = situation.messages_with_buttons().flat_map(|message| message.pressable()).take(MOST_LISTED);
    let lines: String = (1..).zip(shown).map(line).collect();
    (!lines.is_empty() && !is_secret).then(|| format!("Buttons:{lines}"))
}

fn shown(line: &TranscriptLine, redactor: &Redactor<'_>) -> String {
    line.speaker.says(&masked(line, redactor))
}

pub fn masked<'l>(line: &'l TranscriptLine, redactor: &Redactor<'_>) -> Cow<'l, str> {
    line.shown(redactor).unwrap_or(HIDDEN.into())
}

/// Keeps both ends, since a question usually comes last.
fn shorten(text: String, limit: usize) -> String {
    if text.len() <= limit {
        return text;
    }
    let (head, tail) = (text.floor_char_boundary(limit / 2), text.ceil_char_boundary(text.len() - limit / 2));
    format!("{}…{}", &text[..head], &text[tail..])
}
