//! Takes a model's reasoning out of its text, whether that comes whole or in pieces.

/// Each opening tag and its closing one. They may be in any case, except that `[Think]` starts a link.
const TAGS: [(&str, &str); 9] = [
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<thought>", "</thought>"),
    ("<reasoning>", "</reasoning>"),
    ("[THINK]", "[/THINK]"),
    ("<seed:think>", "</seed:think>"),
    ("◁think▷", "◁/think▷"),
    ("<|begin_of_thought|>", "<|end_of_thought|>"),
    ("<|channel|>analysis<|message|>", "<|channel|>final<|message|>"),
];

/// What models put before a tool call that they write as text.
pub const CALL_MARKS: [&str; 3] = ["<tool_call>", "[TOOL_CALLS]", "<|python_tag|>"];

#[derive(Clone, Copy)]
enum Tag {
    Opening,
    Closing,
    Call,
}

/// A chat template may have written the opening tag itself, and the closing one may never come.
#[derive(Default)]
pub struct Visible {
    pub text: String,
    /// The start of what may be a tag.
    held: String,
    is_reasoning: bool,
    pub has_reasoned: bool,
    /// How often a closing tag has shown that all before it was reasoning.
    pub false_starts: usize,
    pub has_call_mark: bool,
}

impl Visible {
    pub fn of(content: &str) -> Self {
        let mut visible = Self::default();
        visible.push(content);
        let held = std::mem::take(&mut visible.held);
        visible.keep(&held);
        visible
    }

    pub fn push(&mut self, piece: &str) {
        let all = std::mem::take(&mut self.held) + piece;
        let mut rest = all.as_str();
        while let Some(at) = rest.find(['<', '[', '◁']) {
            self.keep(&rest[..at]);
            rest = &rest[at..];
            let pairs = TAGS.iter().flat_map(|&(open, close)| [(open, Tag::Opening), (close, Tag::Closing)]);
            let found = pairs.chain(CALL_MARKS.map(|mark| (mark, Tag::Call))).find(|(written, _)| {
                let has_any_case = *written != "[THINK]";
                let is_same = |(one, other): (u8, u8)| {
                    one == other || (has_any_case && one.eq_ignore_ascii_case(&other))
                };
                written.bytes().zip(rest.bytes()).all(is_same)
            });
            let length = match found {
                Some((written, _)) if written.len() > rest.len() => return self.held.push_str(rest),
                Some((written, tag)) => self.take(tag, &rest[..written.len()]),
                None => self.keep(&rest[..rest.ceil_char_boundary(1)]),
            };
            rest = &rest[length..];
        }
        self.keep(rest);
    }

    /// Like `keep`, returns the length of what it was given.
    fn take(&mut self, tag: Tag, written: &str) -> usize {
        match tag {
            Tag::Opening => self.is_reasoning = true,
            Tag::Closing => {
                if !self.is_reasoning {
                    *self = Self { false_starts: self.false_starts + 1, ..Self::default() };
                }
                (self.is_reasoning, self.has_reasoned) = (false, true);
            }
            Tag::Call => {
                self.has_call_mark |= !self.is_reasoning;
                self.keep(written);
            }
        }
        written.len()
    }

    fn keep(&mut self, text: &str) -> usize {
        if !self.is_reasoning {
            self.text.push_str(if self.text.is_empty() { text.trim_start() } else { text });
        }
        text.len()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_link_is_no_reasoning() {
        assert_eq!(Visible::of("[THINK]Hm.[/THINK]See [Think](/form).").text, "See [Think](/form).");
    }

    proptest! {
        #[test]
        fn where_the_text_is_cut_makes_no_difference(
            pieces in prop::collection::vec(r"(<|/|\[|\]|>|think|THINK|◁|▷|<think>|</think>|é| ){0,4}", 0..8),
        ) {
            let mut visible = Visible::default();
            pieces.iter().for_each(|piece| visible.push(piece));
            let held = visible.held.clone();
            visible.keep(&held);
            prop_assert_eq!(visible.text, Visible::of(&pieces.concat()).text);
        }
    }
}
