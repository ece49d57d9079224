//! Values that come from a payload, a model or an agent, and not straight from a user.

use serde_json::Value;

use super::find::{self, Mention};
use super::kind::{Kind, Problem, as_text};
use super::reader::{Reader, tokens};
use super::reading::{Reading, Wanted};
use super::tokens::Span;
use super::words::Unit;

impl Reader {
    /// A value from a payload, a model or an agent: in the stored form, or else in a user's words.
    pub fn accept(self, wanted: Wanted<'_>, value: &Value) -> Reading {
        let problem = match self.stored(&wanted, value) {
            Ok(stored) => return Reading::Sure(stored),
            Err(problem) => problem,
        };
        let in_words = match (problem, value) {
            (Problem::Unreadable, Value::String(text)) => self.answer(wanted, text),
            // A position would let "2" stand for a value that nobody gave.
            (Problem::NotAChoice, Value::String(text))
                if !text.trim().starts_with(|c: char| c.is_ascii_digit())
                    || text.contains(char::is_alphabetic) =>
            {
                self.answer(wanted, text)
            }
            _ => None,
        };
        in_words.unwrap_or_else(|| Reading::Unfit(value.clone(), problem))
    }

    /// What the user's own words make of a value that a model took from them, where that differs: it copied
    /// the figures of "50 cents" or of a German's "1.000", chose one reading of "5/3", or dropped a currency.
    pub fn second_opinion(self, wanted: &Wanted<'_>, value: &Value, message: &str) -> Option<Reading> {
        let tokens = tokens(message)?;
        let mentions = find::mentions(self.0, wanted, tokens.all());
        let stored = wanted.kind.fit(value).ok();
        let gives = |it: &Value| stored.is_some() && wanted.kind.fit(it).ok() == stored;
        if value.is_null()
            || mentions.iter().any(|it| matches!(&it.reading, Reading::Sure(own) if gives(own)))
        {
            return None;
        }
        let is_number = wanted.kind.number_limits().is_some();
        let is_a_share = |word: Span<'_>| {
            wanted.whole.is_some()
                && matches!(self.words().unit.measures.meaning(word), Some((Unit::Percent, _)))
        };
        let differs = |mention: &&Mention<'_>| match &mention.reading {
            Reading::Sure(_) => {
                is_number
                    && !self.has_instructions(&wanted.topic)
                    && mention.said.each().any(|it| it.first() == as_text(value) || is_a_share(it))
            }
            // The rest of a sentence often says which half of the day it is.
            Reading::Unsure(values) => {
                values.len() > 1 && values.iter().any(gives) && !matches!(wanted.kind, Kind::Time(_))
            }
            Reading::Unfit(_, Problem::OtherCurrency) => true,
            Reading::Unfit(_, problem) => {
                *problem == Problem::Impossible && mention.is_marked && mentions.len() == 1
            }
        };
        let mention = mentions.iter().find(differs)?;
        self.fit(wanted, mention.reading.clone(), mention.said.source())
    }
}
