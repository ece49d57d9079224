//! Passes on a reply's words for the user as they are written, and nothing else of it.

use super::reasoning::Visible;
use crate::conversation::{AssistantMessage, ModelRequest, spoken_arguments};
use crate::net::{Pen, Piece};

pub struct Words<'a> {
    given: Given<'a>,
    request: &'a ModelRequest,
    starts_in_reasoning: bool,
    content: Visible,
    calls: usize,
    argument: Option<SpokenArgument>,
}

struct Given<'a> {
    pen: Option<&'a Pen>,
    text: String,
}

impl<'a> Words<'a> {
    pub fn new(pen: Option<&'a Pen>, request: &'a ModelRequest, starts_in_reasoning: bool) -> Self {
        let given = Given { pen, text: String::new() };
        Self { given, request, starts_in_reasoning, content: Visible::default(), calls: 0, argument: None }
    }

    pub fn text(&mut self, piece: &str) {
        let false_starts = self.content.false_starts;
        self.content.push(piece);
        if self.calls > 0 {
            return;
        }
        let content = &self.content;
        let may_be_a_call = !self.request.tools.is_empty()
            && (content.has_call_mark || content.text.starts_with(['{', '[', '`']));
        if may_be_a_call || content.false_starts > false_starts {
            self.given.withdraw();
        }
        if !may_be_a_call && (content.has_reasoned || !self.starts_in_reasoning) {
            self.given.extend_to(&content.text);
        }
    }

    /// A tool call begins. Only one that stands alone speaks to the user.
    pub fn call(&mut self, name: &str) {
        self.calls += 1;
        let keys = spoken_arguments(name).filter(|_| self.calls == 1 && self.is_offered(name));
        self.argument = keys.map(|keys| SpokenArgument { keys, ..SpokenArgument::default() });
        if self.argument.is_none() {
            self.given.withdraw();
        }
    }

    /// More of the latest call's JSON.
    pub fn arguments(&mut self, piece: &str) {
        let Some(argument) = &mut self.argument else { return };
        let had_begun = !argument.text.is_empty();
        piece.chars().for_each(|next| argument.push(next));
        if !argument.text.is_empty() {
            if !had_begun {
                self.given.withdraw();
            }
            self.given.extend_to(&argument.text);
        }
    }

    /// Makes what was given agree with the finished message, or with there being none.
    pub fn settle(mut self, message: Option<&AssistantMessage>) {
        let words = message.and_then(|message| match message.calls.as_slice() {
            [] => Some(message.text.as_str()),
            [call] if self.is_offered(&call.name) => call.words(&message.text),
            _ => None,
        });
        let words = words.unwrap_or_default().trim();
        if !words.starts_with(&self.given.text) {
            self.given.withdraw();
        }
        self.given.extend_to(words);
    }

    fn is_offered(&self, name: &str) -> bool {
        self.request.tools.iter().any(|tool| tool.name == name)
    }
}

impl Given<'_> {
    /// `all` starts with what has been given.
    fn extend_to(&mut self, all: &str) {
        let more = all.get(self.text.len()..).unwrap_or_default().trim_end();
        if !more.is_empty() {
            self.text.push_str(more);
            self.pen.inspect(|pen| pen.write(Piece::More(more)));
        }
    }

    fn withdraw(&mut self) {
        if !std::mem::take(&mut self.text).is_empty() {
            self.pen.inspect(|pen| pen.write(Piece::Withdrawn));
        }
    }
}

/// Reads one string of a JSON object that is still being written.
#[derive(Default)]
struct SpokenArgument {
    keys: &'static [&'static str],
    text: String,
    depth: usize,
    /// The latest key of the outermost object, and whether its value has begun.
    key: String,
    in_value: bool,
    in_string: bool,
    /// An escape that is not whole yet.
    escape: String,
    is_finished: bool,
}

impl SpokenArgument {
    fn push(&mut self, next: char) {
        match next {
            _ if self.is_finished => {}
            _ if !self.escape.is_empty() || (self.in_string && next == '\\') => self.push_escaped(next),
            '"' => {
                self.in_string = !self.in_string;
                self.is_finished = !self.text.is_empty();
            }
            _ if self.in_string => self.keep(next),
            '{' | '[' => self.depth += 1,
            '}' | ']' => self.depth = self.depth.saturating_sub(1),
            ':' if self.depth == 1 => self.in_value = true,
            ',' if self.depth == 1 => (self.in_value, self.key) = (false, String::new()),
            _ => {}
        }
    }

    fn push_escaped(&mut self, next: char) {
        self.escape.push(next);
        match serde_json::from_str::<String>(&format!("\"{}\"", self.escape)) {
            Ok(text) => {
                self.escape.clear();
                text.chars().for_each(|next| self.keep(next));
            }
            // The longest is a surrogate pair. What follows a broken one waits for the finished call.
            Err(_) => self.is_finished = self.escape.len() >= r"\ud83d\ude00".len(),
        }
    }

    fn keep(&mut self, next: char) {
        let is_leading_space = self.text.is_empty() && next.is_whitespace();
        match (self.depth, self.in_value) {
            (1, false) => self.key.push(next),
            (1, true) if self.keys.contains(&self.key.as_str()) && !is_leading_space => self.text.push(next),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use parking_lot::Mutex;

    use super::*;
    use crate::conversation::{COMPLETE_TOOL, OfferedTool};

    /// All that the pen is given while `write` runs, with `|` for a withdrawal.
    fn given(starts_in_reasoning: bool, write: impl Fn(&mut Words<'_>)) -> String {
        let all = Arc::new(Mutex::new(String::new()));
        let kept = all.clone();
        let pen = Pen::new(move |piece| match piece {
            Piece::More(text) => kept.lock().push_str(text),
            Piece::Withdrawn => kept.lock().push('|'),
        });
        let tool = OfferedTool {
            name: COMPLETE_TOOL.into(),
            description: "".into(),
            parameters: Default::default(),
        };
        let request = ModelRequest { messages: Vec::new(), tools: vec![tool] };
        write(&mut Words::new(Some(&pen), &request, starts_in_reasoning));
        all.lock().clone()
    }

    fn letters(text: &str) -> impl Iterator<Item = String> {
        text.chars().map(String::from)
    }

    #[test]
    fn reasoning_and_written_calls_are_held_back_however_they_are_cut() {
        for (starts_in_reasoning, content, expected) in [
            (false, "<think>No.</think>\n Yes, 1 < 2. ", "Yes, 1 < 2."),
            (false, "[THINK]No <tool_call>[/THINK]Yes [1]<think>No", "Yes [1]"),
            (false, "No.</think>Yes.", "No.|Yes."),
            (true, "No.</think>Yes.", "Yes."),
            (false, r#"{"name": "search"}"#, ""),
            (false, r#"Wait. <tool_call>{"name": "search"}"#, "Wait.|"),
        ] {
            let write = |words: &mut Words<'_>| letters(content).for_each(|piece| words.text(&piece));
            assert_eq!(given(starts_in_reasoning, write), expected, "{content}");
        }
    }

    #[test]
    fn only_the_message_of_a_lone_call_of_our_own_is_given() {
        let arguments = r#"{"car": {"message": "No"}, "a": ["message", "\",:"], "b": "message",
            "message": " A \"b\"\n\u00e9\ud83d\ude00\\", "c": "No"}"#;
        let message = "A \"b\"\né😀\\";
        for (names, expected) in [
            (&[COMPLETE_TOOL][..], format!("Well.|{message}")),
            (&[COMPLETE_TOOL, "search"], format!("Well.|{message}|")),
            (&["search", COMPLETE_TOOL], "Well.|".into()),
            (&["user_input"], "Well.|".into()),
        ] {
            let write = |words: &mut Words<'_>| {
                words.text("Well.");
                for name in names {
                    words.call(name);
                    letters(arguments).for_each(|piece| words.arguments(&piece));
                }
            };
            assert_eq!(given(false, write), expected);
        }
    }
}
