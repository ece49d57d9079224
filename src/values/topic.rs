//! What a question is about. Its words may frame an answer, and may give the unit of a number.

use std::cell::OnceCell;

use super::phrases::{Phrases, after_any};
use super::tokens::{Span, Tokens};
use super::words::{Side, Words};

/// Most answers are bare, so nothing is read from these texts until it is needed.
#[derive(Default)]
pub struct Topic<'a> {
    name: Text<'a>,
    description: Text<'a>,
    question: Text<'a>,
    /// What the flow says of itself.
    flow: Vec<Text<'a>>,
}

#[derive(Default)]
struct Text<'a> {
    source: &'a str,
    tokens: OnceCell<Tokens<'a>>,
}

impl<'a> Text<'a> {
    fn new(source: &'a str) -> Self {
        /// A question may end a long reply, and only its end is read.
        const MOST_BYTES: usize = 600;
        let source = &source[source.ceil_char_boundary(source.len().saturating_sub(MOST_BYTES))..];
        Self { source, tokens: OnceCell::new() }
    }

    fn all(&self) -> Span<'_> {
        self.tokens.get_or_init(|| Tokens::new(self.source)).all()
    }
}

/// How much of a topic counts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    /// Only the slot's name.
    Name,
    /// What the slot itself holds.
    Slot,
    /// Its whole question too.
    Question,
    /// And its flow.
    Flow,
}

impl<'a> Topic<'a> {
    pub fn new(name: &'a str, description: &'a str, question: &'a str) -> Self {
        Self {
            name: Text::new(name),
            description: Text::new(description),
            question: Text::new(question),
            flow: Vec::new(),
        }
    }

    pub fn in_flow(self, texts: impl IntoIterator<Item = &'a str>) -> Self {
        Self { flow: texts.into_iter().map(Text::new).collect(), ..self }
    }

    /// The name, the description, and what the question says is counted, as in "how many nights".
    pub(super) fn of_slot(&self, words: &Words) -> Vec<Span<'_>> {
        let counted = self.question.all().tails().filter_map(|tail| words.unit.counting.after(tail));
        let counted =
            counted.filter_map(|rest| rest.clauses().next()).filter(|rest| !rest.starts_with_numeral());
        [self.name.all(), self.description.all()].into_iter().chain(counted).collect()
    }

    pub(super) fn texts(&self, words: &Words, reach: Reach) -> Vec<Span<'_>> {
        match reach {
            Reach::Name => vec![self.name.all()],
            Reach::Slot => self.of_slot(words),
            Reach::Question => [&self.name, &self.description, &self.question].map(Text::all).into(),
            Reach::Flow => [&self.name, &self.description, &self.question]
                .into_iter()
                .chain(&self.flow)
                .map(Text::all)
                .collect(),
        }
    }

    pub(super) fn question(&self) -> Span<'_> {
        self.question.all()
    }

    pub(super) fn description(&self) -> Span<'_> {
        self.description.all()
    }

    pub(super) fn vocabulary<'w>(&'w self, words: &'w Words, reach: Reach) -> Vocabulary<'w> {
        let texts = self.texts(words, reach);
        let related = words.related.iter().filter(|it| texts.iter().any(|text| it.about.within(*text)));
        Vocabulary { words, related: related.map(|it| &it.words).collect(), texts }
    }

    /// Whether the first token of `said` is a word of the slot's name.
    pub(super) fn is_named_by(&self, words: &Words, said: Span<'_>) -> bool {
        has_subject(words, self.name.all(), said)
    }

    /// Whether `said` starts with other words for what the slot's name says, as "I earn" does for an income.
    pub(super) fn is_meant_by(&self, words: &Words, said: Span<'_>) -> bool {
        words.related.iter().any(|it| it.naming.starts(said) && it.about.within(self.name.all()))
    }

    /// Whether the question leads in to its answer with the first word of `said`, as "Who is it for?" and
    /// "In which city?" do.
    pub(super) fn leads_in_with(&self, words: &Words, said: Span<'_>) -> bool {
        let is_at_an_end = |asked: Span<'_>| [asked.first(), asked.last().first()].contains(&said.first());
        words.text.prepositions.starts(said) && self.asked().is_some_and(is_at_an_end)
    }

    /// The question's last clause, without its question mark.
    pub(super) fn asked(&self) -> Option<Span<'_>> {
        let clause = self.question.all().clauses().filter(|clause| !clause.is_empty()).last()?;
        let earlier_mark = clause.tails().filter(|tail| tail.first() == "?" && tail.len() > 1).last();
        let question = earlier_mark.map_or(clause, |it| it.skip(1));
        Some(question.take(question.len() - usize::from(question.last().first() == "?")))
    }

    /// Whether `said` speaks of the opposite of this slot, as "checking out" does at a check-in.
    pub(super) fn is_opposed_by(&self, words: &Words, said: Span<'_>) -> bool {
        // The "to" of "I'd like to" leads nowhere.
        let rests = std::iter::successors(Some(said), |rest| {
            Some(words.framing.any.after(*rest).unwrap_or(rest.skip(1))).filter(|rest| !rest.is_empty())
        });
        let is_said = |side: &Side| side.words.within(said) || rests.clone().any(|it| side.leads.starts(it));
        let is_own = |side: &Side| {
            side.leads.within(self.name.all())
                || [&self.name, &self.description, &self.question]
                    .iter()
                    .any(|it| side.words.within(it.all()))
        };
        let opposes = |own, other| is_said(other) && !is_said(own) && is_own(own) && !is_own(other);
        words.opposites.iter().any(|[one, other]| opposes(one, other) || opposes(other, one))
    }

    /// Whether both the question and its flow, if it has one, have the first word of `said`.
    pub(super) fn is_what_is_done(&self, words: &Words, said: Span<'_>) -> bool {
        let stem = words.stem(said.first());
        let has = |text: &Text<'_>| text.all().each().any(|own| own.first().starts_with(stem));
        has(&self.question) && (self.flow.is_empty() || self.flow.iter().any(has))
    }
}

/// The words that a topic accounts for.
pub(super) struct Vocabulary<'a> {
    words: &'a Words,
    texts: Vec<Span<'a>>,
    related: Vec<&'a Phrases>,
}

impl Vocabulary<'_> {
    /// What follows the topic's word or phrase, if `said` starts with one.
    pub fn after<'t>(&self, said: Span<'t>) -> Option<Span<'t>> {
        let related =
            self.related.iter().filter_map(|phrases| phrases.after(said)).min_by_key(|rest| rest.len());
        related.or_else(|| self.has_own(said).then(|| said.skip(1)))
    }

    pub fn has_own(&self, said: Span<'_>) -> bool {
        self.texts.iter().any(|text| has_subject(self.words, *text, said))
    }
}

fn has_subject(words: &Words, text: Span<'_>, said: Span<'_>) -> bool {
    let stem = words.stem(said.first());
    said.starts_with_word()
        && text.each().any(|own| words.stem(own.first()) == stem)
        && after_any(&[&words.grammar, &words.arithmetic, &words.negation], said.take(1)).is_none()
}
