//! Picking one of a few titles: by the whole of it, by a telling part, or by its position.

use serde_json::Value;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::find::{self, Mention, ordinal, whole};
use super::kind::{Kind, Limits, Prefer};
use super::phrases::{Phrases, after_any, skip_any};
use super::polarity;
use super::reading::{Choice, Reading, Setting, Wanted, sole};
use super::tokens::{Span, Tokens};
use super::topic::{Reach, Topic};
use super::words::Words;

/// More than this many are no help to read back.
const MOST_IN_DOUBT: usize = 4;
/// How many tokens of framing may stand at each end of a pick.
const MOST_FRAMING: usize = 8;

static DATE: Kind = Kind::Date(Limits { min: None, max: None }, Prefer::Future);
static TIME: Kind = Kind::Time(Limits { min: None, max: None });

pub struct Pick {
    /// Into the titles. Several may be meant.
    pub indexes: Vec<usize>,
    pub by: By,
}

#[derive(Clone, Copy, PartialEq)]
pub enum By {
    /// The whole title, or a yes or a no where the titles are those.
    Title,
    Part,
    Position,
    /// A bare number, which may be a value as well as a position.
    Number,
    /// Something that the user may have meant otherwise.
    Guess,
}

impl Pick {
    fn of(indexes: Vec<usize>, by: By) -> Option<Self> {
        (1..=MOST_IN_DOUBT).contains(&indexes.len()).then_some(Self { indexes, by })
    }
}

pub struct Titles<'a> {
    setting: Setting,
    words: &'static Words,
    tokens: Vec<Tokens<'a>>,
    keys: Vec<Vec<String>>,
}

impl<'a> Titles<'a> {
    pub fn new(setting: Setting, choices: &'a [Choice]) -> Self {
        let (words, tokens) =
            (setting.locale.words(), Vec::from_iter(choices.iter().map(|it| Tokens::new(&it.title))));
        let keys = tokens.iter().map(|title| keys(words, title.all()).collect()).collect();
        Self { setting, words, tokens, keys }
    }

    /// Any of them, if they are few enough to ask about.
    pub fn any(&self) -> Option<Pick> {
        Pick::of(self.matching(|_| true), By::Guess)
    }

    fn matching(&self, fits: impl Fn(usize) -> bool) -> Vec<usize> {
        (0..self.keys.len()).filter(|index| fits(*index)).collect()
    }

    pub fn pick(&self, topic: &Topic<'_>, said: Span<'_>) -> Option<Pick> {
        let exact =
            Pick::of(self.matching(|index| self.tokens[index].all().source() == said.source()), By::Title);
        let whole = exact.or_else(|| self.named(said)).or_else(|| self.by_polarity(topic, said));
        if whole.is_some() || polarity::is_question(self.words, said) || self.words.waiting.within(said) {
            return whole;
        }
        let cores = self.cores(topic, said);
        if let Some(pick) =
            cores.iter().filter(|core| !is_idle(self.words, **core)).find_map(|core| self.named(*core))
        {
            return Some(pick);
        }
        match (
            cores.iter().find_map(|core| self.position(said, *core)),
            cores.iter().filter(|core| !self.counts_off(said, **core)).find_map(|core| self.part(*core)),
        ) {
            (Some(placed), Some(part)) if placed.indexes == part.indexes => Some(placed),
            // Among "2 people" and "4 people", a 2 is the first.
            (Some(Pick { by: By::Number, .. }), Some(part @ Pick { by: By::Part, .. })) => Some(part),
            // "The 2nd" may be the second title, or the one on that day.
            (Some(mut placed), Some(part)) => {
                placed.indexes.retain(|index| !part.indexes.contains(index));
                Pick::of([part.indexes, placed.indexes].concat(), By::Guess)
            }
            (placed, part) => part.or(placed),
        }
    }

    /// Each way to take framing off the two ends, longest first, since a title may start like framing.
    fn cores<'t>(&self, topic: &Topic<'_>, said: Span<'t>) -> Vec<Span<'t>> {
        let (words, vocabulary) = (self.words, topic.vocabulary(self.words, Reach::Flow));
        let framing: [&Phrases; 5] =
            [&words.courtesy, &words.opening, &words.framing.any, &words.proposal, &words.position.after];
        let is_proposal = words.proposal.starts(skip_any(&framing[..2], said));
        let step = |rest: &Span<'t>| {
            let known = [
                after_any(&framing, *rest),
                vocabulary.after(*rest),
                rest.after("?").filter(|_| is_proposal),
            ];
            known.into_iter().flatten().min_by_key(|after| after.len())
        };
        let is_framing = |rest: Span<'t>| std::iter::successors(Some(rest), step).any(Span::is_empty);
        let sizes = || 0..said.len().min(MOST_FRAMING + 1);
        let ends =
            Vec::from_iter(sizes().map(|size| said.len() - size).filter(|end| is_framing(said.skip(*end))));
        let starts = sizes()
            .filter(|start| is_framing(said.take(*start)) && !topic.is_opposed_by(words, said.take(*start)));
        let mut cores =
            Vec::from_iter(starts.flat_map(|start| ends.iter().map(move |end| said.take(*end).skip(start))));
        // A pick may spell out what its title abbreviates, but no more.
        let longest = self.keys.iter().map(Vec::len).max().unwrap_or(0) + MOST_FRAMING;
        cores.retain(|core| {
            (1..=longest).contains(&core.len())
                && !core.starts_with_pause()
                && !core.last().starts_with_pause()
        });
        cores.sort_by_key(|core| std::cmp::Reverse(core.len()));
        cores
    }

    /// Without regard to spaces, so that "checkup" is "Check-up".
    fn named(&self, said: Span<'_>) -> Option<Pick> {
        let own = Vec::from_iter(keys(self.words, said));
        let is_words = said.each().all(Span::starts_with_word);
        let is_same = |title: &[String]| {
            title == own
                || (is_words && title.len().abs_diff(own.len()) == 1 && title.concat() == own.concat())
        };
        Pick::of(self.matching(|index| !own.is_empty() && is_same(&self.keys[index])), By::Title)
    }

    /// Only where there is a yes and a no to pick from, since "Right" is a side too.
    fn by_polarity(&self, topic: &Topic<'_>, said: Span<'_>) -> Option<Pick> {
        let agrees = polarity::read(self.words, topic, said)?;
        let opening =
            |index: usize| polarity::read(self.words, topic, self.tokens[index].all().clauses().next()?);
        let [same, opposite] =
            [agrees, !agrees].map(|wanted| self.matching(|index| opening(index) == Some(wanted)));
        Pick::of(same, By::Title).filter(|_| !opposite.is_empty())
    }

    /// The "second" of "the second one" is no day of the month.
    fn counts_off(&self, all: Span<'_>, core: Span<'_>) -> bool {
        ordinal(self.words, core).is_some_and(|(_, rest)| rest.is_empty())
            && self.words.position.after.starts(all.skip(core.range().end))
    }

    fn part(&self, core: Span<'_>) -> Option<Pick> {
        let words = self.words;
        if let Some((number, _)) = whole(words, core).filter(|(_, rest)| rest.is_empty()) {
            return self.with_number(&number.to_string());
        }
        let (has_numeral, on_that_day) = (core.each().any(Span::starts_with_numeral), self.by_moment(core));
        if let Some(indexes) = on_that_day.clone().filter(|_| has_numeral) {
            return Pick::of(indexes, By::Part);
        }
        let wanted = Vec::from_iter(
            core.each().filter(|token| !words.position.glue.starts(*token)).flat_map(|it| keys(words, it)),
        );
        if wanted.is_empty() || is_idle(words, core) {
            return None;
        }
        // A number belongs to the word beside it, and "cancel" is no part of "Don't cancel".
        let has_all = |title: &[String]| match has_numeral {
            true => title.windows(wanted.len()).any(|run| run == wanted) && wanted.concat().len() > 2,
            false => {
                wanted.iter().all(|key| title.contains(key))
                    || title.windows(2).any(|pair| [pair.concat()] == wanted[..])
            }
        };
        let denies = |said: Span<'_>| words.negation.within(said) || words.polarity.no.starts(said);
        let indexes = self
            .matching(|index| has_all(&self.keys[index]) && denies(self.tokens[index].all()) == denies(core));
        // "B" may be "B+", or may be a "B-" that is not on offer.
        let drops_a_sign =
            indexes.iter().any(|index| ["+", "-"].contains(&self.tokens[*index].all().last().first()));
        Pick::of(indexes, if drops_a_sign { By::Guess } else { By::Part })
            .or_else(|| Pick::of(on_that_day?, By::Part))
    }

    /// A small number turns up in all sorts of titles, so it tells only where each title is one and its unit.
    fn with_number(&self, number: &str) -> Option<Pick> {
        let indexes =
            self.matching(|index| self.keys[index].iter().any(|key| key.split(':').next() == Some(number)));
        let tells =
            number.len() > 2 || self.keys.iter().all(|keys| keys.len() <= 2 && is_whole_number(keys.first()));
        Pick::of(indexes, if tells { By::Part } else { By::Guess })
    }

    /// If `core` is a date or a time, the titles that hold it, however they write it.
    fn by_moment(&self, core: Span<'_>) -> Option<Vec<usize>> {
        if let Some((day, _)) = ordinal(self.words, core).filter(|(_, rest)| rest.is_empty()) {
            let is_that_day =
                |date: &Value| date.as_str().is_some_and(|it| it.ends_with(&format!("-{day:02}")));
            return Some(
                self.matching(|index| self.moments(&DATE, self.tokens[index].all()).iter().any(is_that_day)),
            );
        }
        let is_whole = |kind: &&Kind| {
            find::mentions(self.setting, &Wanted::new(kind), core)
                .iter()
                .any(|it| it.is_marked && it.said.len() == core.len())
        };
        let kind = [&DATE, &TIME].into_iter().find(is_whole)?;
        let given = self.moments(kind, core);
        Some(self.matching(|index| {
            self.moments(kind, self.tokens[index].all()).iter().any(|own| given.contains(own))
        }))
    }

    fn moments(&self, kind: &Kind, said: Span<'_>) -> Vec<Value> {
        let values = |mention: Mention<'_>| match mention.reading {
            Reading::Sure(value) => vec![value],
            Reading::Unsure(values) => values,
            Reading::Unfit(..) => Vec::new(),
        };
        find::mentions(self.setting, &Wanted::new(kind), said)
            .into_iter()
            .filter(|it| it.is_marked)
            .flat_map(values)
            .collect()
    }

    fn position(&self, all: Span<'_>, core: Span<'_>) -> Option<Pick> {
        let (words, own) = (self.words, &self.words.position);
        let said = own.before.skip(core);
        if let Some(index) = self.extreme(said) {
            return Pick::of(vec![index], By::Part);
        }
        let count = self.keys.len();
        let places = [(&own.top, 1), (&own.last, count), (&own.middle, count.div_ceil(2) * (count % 2))];
        let named = |(phrases, nth): (&Phrases, usize)| Some((nth.try_into().ok()?, phrases.after(said)?));
        let nth = ordinal(words, said).or_else(|| places.into_iter().find_map(named));
        let (number, rest) =
            nth.or_else(|| whole(words, said)).filter(|(_, rest)| own.after.skip(*rest).is_empty())?;
        let index = usize::try_from(number)
            .ok()?
            .checked_sub(1)
            .filter(|index| *index < self.keys.len() && self.keys.len() > 1)?;
        let is_alone = [all.before(core), all.skip(core.range().end)]
            .iter()
            .all(|it| words.courtesy.skip(*it).is_empty());
        let has_dates = || self.tokens.iter().any(|title| !self.moments(&DATE, title.all()).is_empty());
        let by = match nth {
            Some(_) if said.starts_with_numeral() && rest.is_empty() && has_dates() => By::Guess,
            Some(_) => By::Position,
            // "Number two" is a position. "Two cars" and "the one" are not.
            None if said.len() < core.len() && !words.position.glue.is(core.before(said)) => By::Position,
            None if is_alone && said.len() == core.len() => By::Number,
            None => return None,
        };
        Pick::of(vec![index], by)
    }

    /// "The longest", where the titles differ only in the number that they start with.
    fn extreme(&self, said: Span<'_>) -> Option<usize> {
        let own = &self.words.position;
        let is_greatest =
            [false, true].into_iter().find(|it| if *it { &own.greatest } else { &own.least }.is(said))?;
        let number =
            |keys: &Vec<String>| keys.first()?.parse::<u64>().ok().filter(|_| keys[1..] == self.keys[0][1..]);
        let numbers = self.keys.iter().map(number).collect::<Option<Vec<_>>>()?.into_iter().zip(0..);
        if is_greatest { numbers.max() } else { numbers.min() }.map(|(_, index)| index)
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
            let longest_ones = fitting.iter().filter(|index| self.keys[**index].len() == longest);
            if let Some(index) = sole(longest_ones)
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
