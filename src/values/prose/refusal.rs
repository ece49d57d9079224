//! Negation, which similarity cannot see: "I don't want a loan" is very like "I want a loan".

use super::{Prose, is_covered, is_term, skip_idle};
use crate::values::tokens::Span;

impl Prose<'_> {
    /// The text without the clauses that turn something down, unless nothing else is left.
    pub fn wanted(&self) -> String {
        let (dropped, kept): (Vec<_>, Vec<_>) = (self.clauses(self.all()).into_iter())
            .partition(|clause| self.is_refusal(*clause) || self.cancels_in(*clause));
        let idle = [&self.words.filler, &self.words.interjection, &self.locale.words().polarity.no];
        if dropped.is_empty() || kept.iter().all(|clause| is_covered(&idle, *clause)) {
            return self.source.to_owned();
        }
        let trimmed =
            kept.iter().map(|it| it.take(it.len() - it.each().rev().take_while(|it| !is_term(*it)).count()));
        Vec::from_iter(trimmed.map(Span::source)).join(", ")
    }

    /// Whether it refuses something, or calls it off.
    pub fn is_against(&self) -> bool {
        self.clauses(self.all()).into_iter().any(|clause| self.is_refusal(clause)) || self.calls_off()
    }

    /// "Don't cancel it".
    pub fn refuses_an_undoing(&self) -> bool {
        let clauses = self.clauses(self.all());
        clauses.into_iter().any(|clause| self.is_refusal(clause) && self.words.undoing.within(clause))
    }

    /// "Cancel the transfer", "I want to stop my payment".
    pub fn calls_off(&self) -> bool {
        let own = self.words;
        self.clauses(self.all()).into_iter().any(|clause| {
            own.calling_off.starts(skip_idle(&[&own.filler, &own.interjection], clause))
                && !own.not_calling_off.within(clause)
        })
    }

    pub fn speaks_of_undoing(&self) -> bool {
        self.words.undoing.within(self.all())
    }

    /// The stems of what it is about, apart from its negation.
    pub fn refused_stems(&self) -> Vec<&str> {
        self.stems_without(&[&self.words.filler, &self.words.none_of, &self.locale.words().negation])
    }

    /// The stems of what it is about, apart from its undoing.
    pub fn undone_stems(&self) -> Vec<&str> {
        self.stems_without(&[&self.words.filler, &self.words.undoing])
    }

    pub(super) fn is_refusal(&self, clause: Span<'_>) -> bool {
        let own = self.words;
        let clause = skip_idle(&[&own.pleasantry], clause);
        let is_all = |thing: Span<'_>| {
            is_term(thing)
                && [&own.filler, &own.none_of, &self.locale.words().negation]
                    .iter()
                    .all(|it| !it.starts(thing))
                && is_covered(&[&own.filler], thing.skip(1))
        };
        own.unwanting.within(clause)
            || (own.forbidding.starts(clause) && !own.not_forbidding.within(clause))
            || own.none_of.after(clause).is_some_and(is_all)
    }
}
