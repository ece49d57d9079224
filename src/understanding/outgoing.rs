//! A message on its way to a model: whether it has to go at all, and what is kept out of it.

use std::borrow::Cow;

use regex::regex;

use super::prompt::HIDDEN;
use super::{asking, sensitive};
use crate::conversation::{Command, Redactor, SensitiveValue, Situation, Source, Understanding};
use crate::project::MASK;

pub struct OutgoingMessage<'a> {
    situation: Situation<'a>,
    /// With a mask for each value in it that is already known.
    pub text: Cow<'a, str>,
    /// What the masks stand for.
    masked: Vec<&'a str>,
    /// Present if it may give a sensitive value.
    words: Option<SensitiveValue>,
}

impl<'a> OutgoingMessage<'a> {
    pub fn new(situation: Situation<'a>, text: &'a str) -> Self {
        let asked = asking::asked(situation).filter(|slot| slot.sensitive);
        let slot = asked.or_else(|| sensitive::suspected(situation, text, &[]).pop());
        let words = slot.map(|slot| SensitiveValue::words(&slot.name, text));
        let known = sensitive::as_spelt_in(situation, text);
        let redactor = Redactor::new(known.iter().filter(|it| it.is_telling_in_a_message()));
        let mut masked =
            Vec::from_iter(redactor.find(text, Source::Outside).into_iter().map(|(span, _)| span));
        masked.dedup();
        Self { situation, text: redactor.text(text, Source::Outside), masked, words }
    }

    pub fn is_private(&self) -> bool {
        self.words.is_some()
    }

    /// Whether a local reading will do, so that no model need see the message.
    pub fn is_settled_by(&self, local: &Understanding) -> bool {
        let (situation, reader) = (self.situation, self.situation.reader());
        let settles =
            |command: &Command| match command.slot().and_then(|it| situation.project.sensitive_slot(it)) {
                // An amount that has to be worked out, as a year's pay from a month's, would be misread.
                Some(slot) if slot.kind.number_limits().is_some() => {
                    !reader.has_instructions(&asking::wanted(situation, slot, None).topic)
                }
                Some(_) => true,
                None => matches!(command, Command::CancelFlow | Command::SkipQuestion),
            };
        local.commands.iter().any(settles)
    }

    /// Flows are found by their subjects, so another service need not be sent a private message's codes.
    pub fn for_retrieval(&self) -> Cow<'_, str> {
        if self.is_private() {
            regex!(r"\S*[\d@]\S*").replace_all(&self.text, "")
        } else {
            Cow::Borrowed(&self.text)
        }
    }

    /// For errors, which may quote the prompt.
    pub fn redactor(&self) -> Redactor<'_> {
        Redactor::new(self.situation.conversation.sensitive.iter().chain(&self.words))
    }

    /// A model's reply, with the value back where it copied the message's one mask. Any other line with a
    /// mask in it is dropped, so that no slot is set to one.
    pub fn unmasked(&self, reply: &str) -> String {
        let is_own = self.masked.is_empty() && self.text.contains(MASK);
        let line = |line: &str| match self.masked[..] {
            _ if line.contains(HIDDEN) => None,
            [only] => Some(line.replace(MASK, only)),
            _ => (is_own || !line.contains(MASK)).then(|| line.to_owned()),
        };
        Vec::from_iter(reply.lines().filter_map(line)).join("\n")
    }
}
