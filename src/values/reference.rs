//! A reference to one of some choices within a longer message: "find me the second one", "I'll take the Kia".

use serde_json::Value;

use super::find::ordinal;
use super::kind::Kind;
use super::phrases::{after_any, skip_any};
use super::pick::{By, Titles};
use super::reader::{Reader, tokens};
use super::reading::{Choice, Reading, Wanted};
use super::tokens::Span;
use super::topic::{Reach, Topic, Vocabulary};
use super::words::Words;

/// In tokens.
const LONGEST_REFERENCE: usize = 8;
const LONGEST_MESSAGE: usize = 80;

#[derive(Debug, PartialEq)]
pub struct Reference {
    pub reading: Reading,
    /// The message without it.
    pub rest: String,
    /// It goes by a place in the list, which means something only while that list is the one in mind.
    pub is_by_position: bool,
}

struct Found<'t> {
    said: Span<'t>,
    indexes: Vec<usize>,
    by: By,
}

impl Reader {
    /// The choice that the text points to, or for a list each one. `kinds` has the words for what all the
    /// choices are, such as "model", which therefore tell none apart.
    pub fn reference(self, wanted: &Wanted<'_>, kinds: &Topic<'_>, text: &str) -> Option<Reference> {
        let choices = wanted.choices.as_deref().filter(|it| !it.is_empty())?;
        let tokens = tokens(text).filter(|it| it.all().len() <= LONGEST_MESSAGE)?;
        let all = tokens.all();
        let (words, titles) = (self.words(), Titles::new(self.0, choices));
        let (topic, kinds) =
            (wanted.topic.vocabulary(words, Reach::Flow), kinds.vocabulary(words, Reach::Flow));
        let search = Search { words, titles, topic, kinds, all };
        let found = search.everything();

        let (mut rest, mut unread) = (Vec::new(), all);
        for Found { said, .. } in &found {
            rest.push(unread.before(*said).source());
            unread = all.skip(said.range().end);
        }
        rest.push(unread.source());
        Some(Reference {
            reading: reading(wanted.kind, choices, &found)?,
            rest: rest.join(" ").trim().to_owned(),
            is_by_position: found.iter().any(|it| matches!(it.by, By::Position | By::Number)),
        })
    }

    /// Whether nothing but courtesy, agreement and framing is left, as of "yes, I'll take the Kia".
    pub fn is_only_framing(self, rest: &str) -> bool {
        let words = self.words();
        let known = [&words.courtesy, &words.opening, &words.framing.any, &words.position.favouring];
        tokens(rest).is_some_and(|it| skip_any(&known, it.all()).is_empty())
            || self.yes_or_no("", rest) == Some(true)
    }

    /// The same, where the framing may also propose or correct: "what about", "no, instead".
    pub fn only_proposes(self, rest: &str) -> bool {
        let (words, own) = (self.words(), &self.words().correction);
        let known = [
            &words.courtesy,
            &words.opening,
            &words.framing.any,
            &words.position.favouring,
            &words.proposal,
            &own.clear,
            &own.weak,
            &own.joining,
        ];
        tokens(rest).is_some_and(|it| matches!(skip_any(&known, it.all()).source(), "" | "?"))
    }
}

fn reading(kind: &Kind, choices: &[Choice], found: &[Found<'_>]) -> Option<Reading> {
    let mut values = Vec::<Value>::new();
    for index in found.iter().flat_map(|it| &it.indexes) {
        if !values.contains(&choices[*index].value) {
            values.push(choices[*index].value.clone());
        }
    }
    let is_sure = found.iter().all(|it| it.by != By::Guess);
    if matches!(kind, Kind::List) {
        return (is_sure && !values.is_empty()).then(|| Reading::Sure(values.into()));
    }
    Reading::of(values, is_sure)
}

struct Search<'a, 't> {
    words: &'static Words,
    titles: Titles<'a>,
    topic: Vocabulary<'a>,
    kinds: Vocabulary<'a>,
    all: Span<'t>,
}

impl<'t> Search<'_, 't> {
    fn everything(&self) -> Vec<Found<'t>> {
        let titled = Vec::from_iter(self.titles.mentions(self.all).iter().map(|(_, it)| it.range().start));
        let (mut found, mut rest) = (Vec::new(), self.all);
        while !rest.is_empty() {
            let may_start = titled.contains(&rest.range().start) || self.may_start(rest);
            let next = may_start.then(|| self.at(rest)).flatten();
            let is_meant = next.is_some() && !self.is_set_aside(rest);
            rest = rest.skip(next.as_ref().map_or(1, |it| it.said.len()));
            found.extend(next.filter(|_| is_meant));
        }
        found
    }

    fn clause_before(&self, rest: Span<'t>) -> Span<'t> {
        let before = self.all.before(rest);
        before.skip(before.len() - before.each().rev().take_while(|it| !it.starts_with_pause()).count())
    }

    /// "The Kia" is one that the user has in mind, and "a Kia" need not be.
    fn may_start(&self, rest: Span<'t>) -> bool {
        let (words, before) = (self.words, self.clause_before(rest));
        let opens = || {
            let idle = [&words.courtesy, &words.opening, &words.framing.any, &words.proposal];
            skip_any(&idle, before).is_empty()
                && !words.number.one.starts(before.last())
                && after_any(&idle, rest).is_none()
        };
        !rest.starts_with_pause()
            && !words.polarity.no.is(rest.take(1))
            && (self.after_determiner(rest).is_some() || opens())
    }

    /// "Not the Kia", or "cheaper than the Kia".
    fn is_set_aside(&self, rest: Span<'t>) -> bool {
        let before = self.clause_before(rest);
        self.words.negation.within(before)
            || before.tails().any(|tail| self.words.position.comparing.is(tail))
    }

    /// The shortest reference that `rest` starts with and that ends where a phrase may.
    fn at(&self, rest: Span<'t>) -> Option<Found<'t>> {
        let (words, own) = (self.words, &self.words.position);
        let most = rest.each().take(LONGEST_REFERENCE).take_while(|it| !it.starts_with_pause()).count();
        (1..=most).find_map(|length| {
            let (said, next) = (rest.take(length), rest.skip(length));
            let core = own.before.skip(self.after_determiner(said).unwrap_or(said));
            let is_counting = ordinal(words, core).is_some_and(|(_, rest)| rest.is_empty())
                || [&own.top, &own.middle, &own.last, &own.other].iter().any(|it| it.is(core));
            let noun =
                words.position.after.after(next).or_else(|| self.is_a_kind(next).then(|| next.skip(1)));
            let is_closed = match noun {
                Some(after) => is_counting || self.may_end_before(after, true),
                // "The first payment" and "at last" count nothing off.
                None => self.may_end_before(next, !is_counting) && (!is_counting || self.is_definite(said)),
            };
            // "My second visit" is one of those listed, and "my Kia" is one that the user has already.
            let is_own = !is_counting && own.owning.starts(said);
            if !is_closed
                || is_own
                || core.is_empty()
                || (!is_counting && core.each().all(|it| self.is_a_kind(it)))
            {
                return None;
            }
            let whole = rest.before(noun.unwrap_or(next));
            let with_one = if own.after.starts(next) { whole } else { said };
            let with_one = after_any(&[&own.pointing, &own.owning], with_one).unwrap_or(with_one);
            // "The fourth one" of three is no reason to go on as if nothing had been pointed to.
            let unclear =
                || self.titles.any().filter(|_| is_counting && noun.is_some() && self.is_definite(said));
            let pick = self.titles.pick(&Topic::default(), with_one).or_else(unclear)?;
            (pick.by != By::Number || said.len() == self.all.len()).then_some(Found {
                said: whole,
                indexes: pick.indexes,
                by: pick.by,
            })
        })
    }

    fn is_definite(&self, said: Span<'t>) -> bool {
        self.after_determiner(said).is_some() || said.len() == self.all.len()
    }

    fn after_determiner(&self, said: Span<'t>) -> Option<Span<'t>> {
        let own = &self.words.position;
        after_any(&[&own.before, &own.pointing, &own.owning], said)
    }

    fn is_a_kind(&self, word: Span<'t>) -> bool {
        self.kinds.has_own(word.take(1))
    }

    /// An unknown word may be the rest of another name, as in "the Kia Sorento".
    fn may_end_before(&self, next: Span<'t>, takes_topic: bool) -> bool {
        let words = self.words;
        let known = [&words.grammar, &words.courtesy, &words.text.prepositions, &words.correction.clear];
        let is_in_topic =
            || words.framing.any.starts(next) || (!next.starts_with_capital() && self.topic.has_own(next));
        !(next.starts_with_word() || next.starts_with_numeral())
            || after_any(&known, next).is_some()
            || (takes_topic && is_in_topic())
    }
}
