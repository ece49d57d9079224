//! Picking one of a few titles: by the whole of it, by a telling part, or by its position.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::find::{ordinal, whole};
use super::phrases::skip_any;
use super::polarity;
use super::tokens::{Span, Tokens};
use super::topic::{Reach, Topic};
use super::words::Words;

/// More than this many are no help to read back.
const MOST_IN_DOUBT: usize = 4;

pub struct Pick {
    /// Into the titles. Several may be meant.
    pub indexes: Vec<usize>,
    pub by: By,
}

#[derive(Clone, Copy, PartialEq)]
pub enum By {
    /// The whole title, or a yes or a no where one title is that.
    Title,
    Part,
    Position,
    /// A bare number, which may be a value as well as a position.
    Number,
    /// Something that the user may have meant otherwise.
    Guess,
}

pub struct Titles<'a> {
    words: &'a Words,
    written: Vec<&'a str>,
    keys: Vec<Vec<String>>,
}

impl<'a> Titles<'a> {
    pub fn new(words: &'a Words, titles: impl IntoIterator<Item = &'a str>) -> Self {
        let written = Vec::from_iter(titles);
        let keys = written.iter().map(|title| keys(words, Tokens::new(title).all()).collect()).collect();
        Self { words, written, keys }
    }

    fn matching(&self, fits: impl Fn(usize) -> bool) -> Vec<usize> {
        (0..self.keys.len()).filter(|index| fits(*index)).collect()
    }

    pub fn pick(&self, topic: &Topic<'_>, said: Span<'_>) -> Option<Pick> {
        let words = self.words;
        let some = |indexes: Vec<usize>, by| {
            (1..=MOST_IN_DOUBT).contains(&indexes.len()).then_some(Pick { indexes, by })
        };
        let all = Vec::from_iter(keys(words, said));
        let exact = some(self.matching(|index| self.written[index].trim() == said.source()), By::Title);
        let by_polarity = || {
            let agrees = polarity::read(words, topic, said)?;
            let opening =
                |title: &str| polarity::read(words, topic, Tokens::new(title).all().clauses().next()?);
            some(self.matching(|index| opening(self.written[index]) == Some(agrees)), By::Title)
        };
        let whole = exact
            .or_else(|| some(self.matching(|index| !all.is_empty() && self.keys[index] == all), By::Title))
            .or_else(by_polarity);
        if whole.is_some() || polarity::is_question(words, said) {
            return whole;
        }
        // Each way to take framing off the two ends, least first, since a title may start like framing.
        let vocabulary = topic.vocabulary(words, Reach::Flow);
        let framing =
            [&words.courtesy, &words.opening, &words.framing.any, &words.proposal, &words.position.after];
        let is_proposal = words.proposal.starts(skip_any(&framing[..2], said));
        let step = |rest: &Span<'_>| {
            let own = framing.iter().filter_map(|list| list.after(*rest)).chain(vocabulary.after(*rest));
            own.chain(rest.after("?").filter(|_| is_proposal)).map(|after| rest.len() - after.len()).max()
        };
        let is_framing = |rest: Span<'_>| {
            std::iter::successors(Some(rest), |rest| Some(rest.skip(step(rest)?))).any(Span::is_empty)
        };
        let starts = (0..said.len()).filter(|start| is_framing(said.take(*start)));
        let ends = Vec::from_iter((1..=said.len()).filter(|end| is_framing(said.skip(*end))));
        let mut cores = Vec::from_iter(starts.flat_map(|start| {
            ends.iter().filter(move |end| **end > start).map(move |end| said.take(*end).skip(start))
        }));
        cores.sort_by_key(|core| std::cmp::Reverse(core.len()));
        cores.truncate(64);

        let named = |core: &Span<'_>| {
            let core_keys = Vec::from_iter(keys(words, *core));
            some(self.matching(|index| !core_keys.is_empty() && self.keys[index] == core_keys), By::Title)
                .filter(|_| !is_idle(words, *core))
        };
        let placed = || cores.iter().find_map(|core| self.position(*core));
        let partly = || {
            cores.iter().find_map(|core| self.part(*core)).filter(|pick| pick.indexes.len() <= MOST_IN_DOUBT)
        };
        cores.iter().find_map(named).or_else(|| match (placed(), partly()) {
            // "2" may be the second title, or the one with a 2 in it.
            (Some(placed), Some(part)) if placed.indexes != part.indexes => {
                let is_bare_title = placed.by == By::Number
                    && part.indexes.len() == 1
                    && self.keys.iter().all(|it| it.len() <= 2 && is_whole_number(it.first()));
                let both = part
                    .indexes
                    .iter()
                    .chain(placed.indexes.iter().filter(|it| !part.indexes.contains(it)))
                    .copied()
                    .collect();
                if is_bare_title { Some(part) } else { some(both, By::Guess) }
            }
            (placed, part) => part.or(placed),
        })
    }

    fn part(&self, core: Span<'_>) -> Option<Pick> {
        let words = self.words;
        let number =
            whole(words, core).filter(|(_, rest)| rest.is_empty()).map(|(number, _)| number.to_string());
        let telling = core.each().filter(|token| !words.position.glue.starts(*token));
        let wanted = number
            .map_or_else(|| Vec::from_iter(telling.flat_map(|token| keys(words, token))), |it| vec![it]);
        if wanted.is_empty() || (is_idle(words, core) && !is_whole_number(wanted.first())) {
            return None;
        }
        // "Cancel" is no part of "Don't cancel".
        let denies = |said: Span<'_>| words.negation.within(said) || words.polarity.no.starts(said);
        let has = |index: usize, key: &String| {
            self.keys[index].iter().any(|own| own == key || own.split(':').next() == Some(key))
        };
        let indexes = self.matching(|index| {
            wanted.iter().all(|key| has(index, key))
                && denies(Tokens::new(self.written[index]).all()) == denies(core)
        });
        // "B" may be "B+", or may be a "B-" that is not on offer.
        let drops_a_sign = indexes
            .iter()
            .any(|index| self.keys[*index].last().is_some_and(|it| ["+", "-"].contains(&it.as_str())));
        (!indexes.is_empty()).then_some(Pick { indexes, by: if drops_a_sign { By::Guess } else { By::Part } })
    }

    fn position(&self, core: Span<'_>) -> Option<Pick> {
        let (words, own) = (self.words, &self.words.position);
        let said = own.before.skip(core);
        let last = || Some((self.keys.len().try_into().ok()?, own.last.after(said)?));
        let nth = ordinal(words, said).or_else(last);
        let (number, rest) = nth.or_else(|| whole(words, said))?;
        // "That one" and "the one" point at nothing.
        if !own.after.skip(rest).is_empty()
            || (nth.is_none()
                && said.starts_with_word()
                && number == 1
                && said.range().start > 0
                && said.len() == core.len())
        {
            return None;
        }
        let index = usize::try_from(number)
            .ok()?
            .checked_sub(1)
            .filter(|index| *index < self.keys.len() && self.keys.len() > 1)?;
        let is_bare = nth.is_none() && said.len() == core.len();
        Some(Pick { indexes: vec![index], by: if is_bare { By::Number } else { By::Position } })
    }

    /// Each title that the message holds whole, the longest where they overlap.
    pub fn mentions<'t>(&self, mut said: Span<'t>) -> Vec<(usize, Span<'t>)> {
        let mut found = Vec::new();
        let mut own =
            Vec::from_iter(said.each().map(|token| keys(self.words, token).next().unwrap_or_default()))
                .into_iter();
        while !said.is_empty() {
            let fitting = self.matching(|index| {
                !self.keys[index].is_empty() && own.as_slice().starts_with(&self.keys[index])
            });
            let longest = fitting.iter().map(|index| self.keys[*index].len()).max().unwrap_or(1);
            let mut longest_ones = fitting.iter().filter(|index| self.keys[**index].len() == longest);
            if let (Some(index), None) = (longest_ones.next(), longest_ones.next())
                && !is_idle(self.words, said.take(longest))
            {
                found.push((*index, said.take(longest)));
            }
            said = said.skip(longest);
            own.nth(longest - 1);
        }
        found
    }

    pub fn has_numbers(&self) -> bool {
        self.keys.iter().all(|keys| keys.iter().take(2).any(|key| is_whole_number(Some(key))))
    }
}

fn is_whole_number(key: Option<&String>) -> bool {
    key.is_some_and(|key| key.parse::<u64>().is_ok())
}

/// Whether it is only words such as "a", "no" and "please", which turn up in any sentence.
fn is_idle(words: &Words, said: Span<'_>) -> bool {
    let is_letter =
        said.len() == 1 && said.source().len() == 1 && said.starts_with_capital() && said.range().start > 0;
    !is_letter
        && !words.date.months.is(said)
        && skip_any(&[&words.grammar, &words.courtesy, &words.opening], said).is_empty()
}

/// What is compared: the tokens but for pauses, without accents or a plural's ending.
fn keys<'t>(words: &'t Words, said: Span<'t>) -> impl Iterator<Item = String> + 't {
    said.each().filter(|token| !token.starts_with_pause()).map(|token| {
        let singular = words
            .endings
            .first()
            .and_then(|ending| token.first().strip_suffix(ending))
            .filter(|it| it.len() > 2);
        singular.unwrap_or(token.first()).nfd().filter(|c| !is_combining_mark(*c)).collect()
    })
}
