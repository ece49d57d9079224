//! Puts messages in an order that every chat template takes. Mistral's and Gemma's want the user first and
//! last, the two sides in turn, and no user straight after a tool's result.

use crate::conversation::{AssistantMessage, ChatMessage};

const NOTHING_SAID: &str = "(no message)";

pub fn alternating(messages: &[ChatMessage]) -> Vec<ChatMessage> {
    let mut ordered: Vec<ChatMessage> = Vec::with_capacity(messages.len());
    let nothing_said = || ChatMessage::User(NOTHING_SAID.into());
    for message in messages {
        let mut message = message.clone();
        match (ordered.last_mut(), &mut message) {
            (Some(ChatMessage::User(earlier)), ChatMessage::User(text)) => {
                *text = format!("{earlier}\n\n{text}");
                ordered.pop();
            }
            (Some(ChatMessage::Assistant(earlier)), ChatMessage::Assistant(later))
                if earlier.calls.is_empty() =>
            {
                later.text = format!("{}\n\n{}", earlier.text, later.text).trim_end().to_owned();
                ordered.pop();
            }
            (None | Some(ChatMessage::System(_)), ChatMessage::Assistant(_)) => ordered.push(nothing_said()),
            (Some(ChatMessage::Tool { .. }), ChatMessage::User(_)) => ordered.push(last_words(&ordered)),
            _ => {}
        }
        ordered.push(message);
    }
    if matches!(ordered.last(), Some(ChatMessage::Assistant(_))) {
        ordered.push(nothing_said());
    }
    ordered
}

/// What the user is answering, which the model said through a tool.
fn last_words(messages: &[ChatMessage]) -> ChatMessage {
    let round = messages.iter().rev().find_map(|message| match message {
        ChatMessage::Assistant(round) => Some(round),
        _ => None,
    });
    let words = round.and_then(|round| round.calls.iter().find_map(|call| call.words(&round.text)));
    let text = words.filter(|words| !words.is_empty()).unwrap_or(NOTHING_SAID).to_owned();
    ChatMessage::Assistant(AssistantMessage { text, ..AssistantMessage::default() })
}
