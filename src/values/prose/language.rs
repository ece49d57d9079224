//! Which of a project's languages a message asks for, or is written in. In doubt, it is none.

use std::collections::BTreeSet;

use super::{Prose, count_words, is_covered, is_term, uncovered};
use crate::values::languages::NAMES;
use crate::values::locale::Locale;
use crate::values::phrases::{Phrases, after_any};
use crate::values::reader::tokens;
use crate::values::reading::sole;
use crate::values::tokens::Span;
use crate::values::topic::{Reach, Topic};

/// What the message may be an answer to.
#[derive(Clone, Copy)]
pub enum Expecting<'a> {
    Nothing,
    /// A number, a date, a yes or a no.
    Value,
    /// A text or a choice, which could be anything in any language.
    Text(&'a Topic<'a>),
}

fn name_of(locale: Locale) -> Option<&'static Phrases> {
    NAMES.get(locale.code())
}

/// The one of the languages that the text is the name of, as an index.
pub fn language_named(languages: &[Locale], text: &str) -> Option<usize> {
    let tokens = tokens(text)?;
    languages.iter().position(|it| name_of(*it).is_some_and(|name| name.is(tokens.all())))
}

/// "Auf Deutsch bitte" or "can we speak German?", in any of the languages.
pub fn language_asked_for(
    languages: &[Locale],
    current: Locale,
    expecting: Expecting<'_>,
    text: &str,
) -> Option<usize> {
    let tokens = tokens(text)?;
    let said = tokens.all();
    let (index, name, after) = said.tails().find_map(|tail| {
        let mut names = languages.iter().enumerate();
        names.find_map(|(index, it)| Some((index, tail, name_of(*it)?.after(tail)?)))
    })?;
    let (wanted, around) = (languages[index], [said.before(name), after]);
    let asks_in = |spoken: &Locale| {
        let (words, own) = (spoken.words(), &spoken.words().switching);
        let only = |lists: &[&Phrases]| around.iter().all(|it| is_covered(lists, *it));
        let is_cued = around.iter().any(|it| own.cue.within(*it))
            && only(&[&own.cue, &own.beside, &words.request.filler, &words.request.interjection]);
        match expecting {
            Expecting::Nothing | Expecting::Value => is_cued || only(&[&words.courtesy]),
            // "Italian please" may be a meal, and "English" a surname. "Deutsch bitte" is neither.
            Expecting::Text(_) => {
                let is_its_own = spoken.has_language_of(wanted) && !current.has_language_of(wanted);
                is_cued || (is_its_own && only(&[&words.courtesy]) && !only(&[]))
            }
        }
    };
    let is_an_answer = |locale: &Locale| {
        matches!(expecting, Expecting::Text(topic)
            if topic.texts(locale.words(), Reach::Question).iter().any(|it| locale.words().switching.topics.within(*it)))
    };
    (languages.iter().any(asks_in) && !languages.iter().chain([&Locale::default()]).any(is_an_answer))
        .then_some(index)
}

/// The language other than `current` that the text is clearly written in.
pub fn language_written(
    languages: &[Locale],
    current: Locale,
    expecting: Expecting<'_>,
    text: &str,
) -> Option<usize> {
    let tokens = tokens(text)?;
    let said = tokens.all();
    let is_text = matches!(expecting, Expecting::Text(_));
    let own = Evidence::of(current, None, said).known;
    let mut others =
        Vec::from_iter(languages.iter().enumerate().filter(|(_, it)| !it.has_language_of(current)));
    // Of two regions of one language, the first will do.
    others.dedup_by(|a, b| a.1.has_language_of(*b.1));
    let found =
        Vec::from_iter(others.iter().map(|(index, it)| (*index, Evidence::of(**it, Some(current), said))));
    let best = found.iter().map(|(_, it)| it.weight()).max()?;
    let (index, evidence) = sole(found.iter().filter(|(_, it)| it.weight() == best))?;
    let telling = evidence.telling.difference(&own).count();
    let (gained, lost) = (evidence.known.difference(&own).count(), own.difference(&evidence.known).count());
    let length = count_words(said.each().filter(|it| it.starts_with_word()));
    let by_script = !is_text && lost == 0 && evidence.in_script * 2 > length;
    let is_a_sentence =
        if is_text { telling >= 2 } else { telling >= 1 || (gained >= 3 && gained * 3 >= length) };
    let by_words = is_a_sentence && gained >= 2 + 2 * lost && evidence.known.len() * 4 >= length;
    (by_script || by_words).then_some(*index)
}

impl Prose<'_> {
    /// Whether another language knows every word of it that this one does, and more. The "no" of "no I want a
    /// loan" is not Spanish.
    pub fn is_rather_in(&self, other: Locale) -> bool {
        let [own, others] = [self.locale, other].map(|it| Evidence::of(it, None, self.all()).known);
        own.len() < others.len() && own.is_subset(&others)
    }
}

/// What speaks for one language.
#[derive(Default)]
struct Evidence<'t> {
    /// Words of its sentences, which no name or address has.
    telling: BTreeSet<&'t str>,
    /// Those, and its small words.
    known: BTreeSet<&'t str>,
    /// How many words are in its script, and not in that of the language that it would replace.
    in_script: usize,
}

impl<'t> Evidence<'t> {
    fn of(locale: Locale, replacing: Option<Locale>, said: Span<'t>) -> Self {
        let (words, mut found) = (locale.words(), Self::default());
        let has_case = said.source().contains(char::is_lowercase);
        // An address and a title in quotes are in no language.
        let is_prose = |word: &Span<'_>| {
            let before = said.before(*word).last();
            let is_name = has_case
                && word.starts_with_capital()
                && is_term(before)
                && !words.text.always_capital.starts(*word);
            let is_inside = word.is_attached() && ["@", ".", "/"].contains(&before.source());
            let is_quoted =
                said.before(*word).each().filter(|it| "\"“”„«»".contains(it.first())).count() % 2 == 1;
            word.starts_with_word() && !is_name && !is_inside && !is_quoted
        };
        for tail in said.tails().filter(is_prose) {
            let command = || words.text.request.after(tail).filter(|_| tail.len() == said.len());
            let telling = after_any(&[&words.telling, &words.request.pleasantry], tail).or_else(command);
            let known = telling.or_else(|| after_any(&[&words.grammar, &words.text.request], tail));
            // A phrase says more than its words do, each of which another language may have too.
            let spelt = |rest: Option<Span<'t>>| {
                let phrase = rest.map(|rest| tail.before(rest));
                phrase.into_iter().flat_map(|it| it.each().chain([it])).map(Span::spelling)
            };
            found.telling.extend(spelt(telling));
            found.known.extend(spelt(known));
        }
        let is_new = |word: &Span<'_>| {
            words.script.has(word.first()) && replacing.is_some_and(|it| !it.words().script.has(word.first()))
        };
        found.in_script = count_words(uncovered(&[], said).filter(is_new));
        found
    }

    fn weight(&self) -> usize {
        self.telling.len() + self.known.len() + self.in_script
    }
}
