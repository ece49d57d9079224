//! What a message says beside any value: what it is about, whether it asks, refuses or calls something
//! off, and which language it is in or asks for.

mod control;
mod deeds;
mod language;
mod naming;
mod refusal;

pub use control::Control;
pub use language::{Expecting, language_asked_for, language_named, language_written};
pub use naming::Named;

use super::find::numbers_in;
use super::locale::Locale;
use super::phrases::{Phrases, after_any};
use super::tokens::{Span, Tokens};
use super::words::RequestWords;

/// A text, as one language's words read it.
pub struct Prose<'s> {
    locale: Locale,
    words: &'static RequestWords,
    source: &'s str,
    tokens: Tokens<'s>,
}

impl<'s> Prose<'s> {
    pub fn new(locale: Locale, source: &'s str) -> Self {
        Self { locale, words: &locale.words().request, source, tokens: Tokens::new(source) }
    }

    pub fn text(&self) -> &'s str {
        self.source
    }

    pub fn locale(&self) -> Locale {
        self.locale
    }

    fn all(&self) -> Span<'_> {
        self.tokens.all()
    }

    /// The word without its commonest endings, so that "finance" and "financing" meet.
    fn stem<'t>(&self, word: Span<'t>) -> &'t str {
        self.locale.words().short_stem(word.first())
    }

    fn stems_without(&self, lists: &[&Phrases]) -> Vec<&str> {
        uncovered(lists, self.all()).map(|word| self.stem(word)).collect()
    }

    pub fn stems(&self) -> Vec<&str> {
        self.stems_without(&[])
    }

    /// The stems of the words that say what it is about.
    pub fn subject_stems(&self) -> Vec<&str> {
        self.stems_without(&[&self.words.filler])
    }

    /// The same without names and numbers, and how many words that is.
    pub fn own_stems(&self) -> (Vec<&str>, usize) {
        let (all, has_case) = (self.all(), self.source.contains(char::is_lowercase));
        let is_capital = |word: Span<'_>| {
            has_case && word.starts_with_capital() && !self.locale.words().text.always_capital.starts(word)
        };
        let is_name = |word: Span<'_>| {
            let before = all.before(word).each().rfind(|it| is_term(*it) || ends_a_sentence(*it));
            let next = || uncovered(&[], all.skip(word.range().end)).next();
            is_capital(word) && (before.is_some_and(is_term) || next().is_some_and(is_capital))
        };
        let is_own = |word: &Span<'_>| word.starts_with_word() && !self.is_number(*word) && !is_name(*word);
        let own = Vec::from_iter(uncovered(&[&self.words.filler], all).filter(is_own));
        (own.iter().map(|word| self.stem(*word)).collect(), count_words(own))
    }

    pub fn is_one_word(&self) -> bool {
        count_words(uncovered(&[], self.all())) < 2
    }

    /// In digits or in a word, but for "one".
    fn is_number(&self, word: Span<'_>) -> bool {
        !numbers_in(self.locale, word.first()).is_empty()
    }

    /// Whether it asks for information. "How about 3?" and "can you make it 3?" do not.
    pub fn asks_for_information(&self) -> bool {
        let own = self.words;
        self.clauses(self.all()).into_iter().any(|clause| {
            let rest = skip_idle(&[&own.pleasantry, &own.but, &own.linking], clause);
            own.asking.starts(rest) && !own.not_asking.starts(rest)
        })
    }

    /// The same, or whether it asks for a yes or a no.
    pub fn is_question(&self) -> bool {
        self.asks_for_information() || self.words.asking_whether.starts(skip_idle(&[], self.all()))
    }

    pub fn has_question_mark(&self) -> bool {
        self.all().each().any(|token| token.first() == "?")
    }

    /// A question by its wording or by its mark.
    pub fn asks_something(&self) -> bool {
        self.has_question_mark() || self.is_question()
    }

    /// "Hello" or "thank you very much".
    pub fn is_pleasantry(&self) -> bool {
        self.words.pleasantry.within(self.all()) && is_covered(&[&self.words.filler], self.all())
    }

    /// Each starts with a word, and a "but" starts one.
    fn clauses<'t>(&self, said: Span<'t>) -> Vec<Span<'t>> {
        let (mut clauses, mut rest) = (Vec::new(), skip_idle(&[], said));
        while !rest.is_empty() {
            let is_end = |tail: &Span<'_>| {
                // The points of "amazon.com" and "e.g." end nothing.
                let is_inside = tail.take(1).source().is_ascii() && tail.skip(1).is_attached();
                (ends_a_sentence(*tail) && !is_inside)
                    || (tail.starts_with_pause() && !ends_a_sentence(*tail))
                    || ["…", "-"].contains(&tail.first()) && !tail.skip(1).is_attached()
                    || tail.opens_a_line()
                    || self.words.but.starts(*tail)
            };
            let end = rest.skip(1).tails().find(is_end).unwrap_or(rest.skip(rest.len()));
            clauses.push(rest.before(end));
            rest = skip_idle(&[], end);
        }
        clauses
    }
}

/// A word, a numeral, or a sign that belongs to one.
fn is_term(said: Span<'_>) -> bool {
    said.first().contains(|c: char| c.is_alphanumeric() || "$€£%".contains(c))
}

fn ends_a_sentence(said: Span<'_>) -> bool {
    said.first() == "?" || (!is_term(said) && said.take(1).source().starts_with(['.', '!', '。', '！']))
}

/// What follows the symbols and the phrases that `said` starts with.
fn skip_idle<'t>(lists: &[&Phrases], mut said: Span<'t>) -> Span<'t> {
    let symbol = |said: Span<'t>| (!said.is_empty() && !is_term(said)).then(|| said.skip(1));
    while let Some(rest) = after_any(lists, said).or_else(|| symbol(said)) {
        said = rest;
    }
    said
}

/// Each term that is in none of the lists' phrases.
fn uncovered<'t>(lists: &[&Phrases], mut said: Span<'t>) -> impl Iterator<Item = Span<'t>> {
    std::iter::from_fn(move || {
        let rest = skip_idle(lists, said);
        said = rest.skip(1);
        (!rest.is_empty()).then(|| rest.take(1))
    })
}

fn is_covered(lists: &[&Phrases], said: Span<'_>) -> bool {
    skip_idle(lists, said).is_empty()
}

/// In a script without spaces, a word has about two characters.
fn count_words<'t>(terms: impl IntoIterator<Item = Span<'t>>) -> usize {
    terms.into_iter().map(|term| if term.starts_unspaced() { 1 } else { 2 }).sum::<usize>() / 2
}
