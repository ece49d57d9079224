//! Which slot each value in a message is for: the open question, an earlier answer, or a later one.

use std::ops::Range;

use serde_json::Value;

use super::find::{self, Mention};
use super::kind::{Kind, KindName};
use super::phrases::{Phrases, after_any, skip_any};
use super::pick::Titles;
use super::reading::{Reading, Setting, Wanted};
use super::tokens::{Span, Tokens};
use super::topic::{Reach, Vocabulary};
use super::words::Words;
use super::{polarity, text};

/// With more words unaccounted for, a message is about something else, and is not read back.
const MOST_UNKNOWN: usize = 6;

/// A slot that a message might fill.
pub struct Candidate<'a> {
    pub wanted: Wanted<'a>,
    pub role: Role<'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role<'a> {
    Asked,
    Empty,
    /// With what it holds.
    Filled(&'a Value),
}

#[derive(Debug, PartialEq)]
pub struct Assignment {
    /// Into the candidates.
    pub index: usize,
    pub reading: Reading,
}

/// How plainly a message says that an earlier answer is to change.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Sign {
    None,
    Weak,
    Clear,
}

/// How plainly a value points to one slot, weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    Bare,
    Marked,
    Named,
}

struct Claim<'t> {
    index: usize,
    mention: Mention<'t>,
    evidence: Evidence,
    /// The word after it says what it counts.
    is_counted: bool,
}

pub struct Message<'a, 'c> {
    setting: Setting,
    words: &'static Words,
    said: Span<'a>,
    candidates: &'a [Candidate<'c>],
    pub sign: Sign,
}

impl<'a, 'c> Message<'a, 'c> {
    pub fn new(setting: Setting, candidates: &'a [Candidate<'c>], said: Span<'a>) -> Self {
        let (words, own) = (setting.locale.words(), &setting.locale.words().correction);
        let is_confirming =
            candidates.iter().any(|it| it.role == Role::Asked && matches!(it.wanted.kind, Kind::Bool));
        let sign = match said {
            _ if own.clear.within(said) => Sign::Clear,
            _ if is_confirming && own.weak.within(said) => Sign::Weak,
            _ => Sign::None,
        };
        Self { setting, words, said, candidates, sign }
    }

    /// The values that are not free text. `fit` holds a reading to what its slot takes.
    pub fn values(
        &self,
        fit: impl Fn(&Wanted<'_>, Reading, Span<'_>) -> Option<Reading>,
    ) -> Option<Vec<Assignment>> {
        if polarity::is_question(self.words, self.said) {
            return None;
        }
        let mut claims = Vec::new();
        for (index, candidate) in self.candidates.iter().enumerate() {
            for Mention { said, reading, is_marked } in self.mentions(&candidate.wanted) {
                let fitted = fit(&candidate.wanted, reading, said);
                claims.extend(
                    fitted
                        .map(|reading| Mention { said, reading, is_marked })
                        .and_then(|it| self.claim(index, it)),
                );
            }
        }
        // The 5 of "5 March" is no number of guests.
        let ranges = Vec::from_iter(claims.iter().map(|claim| claim.mention.said.range()));
        claims.retain(|claim| {
            let own = claim.mention.said.range();
            !ranges
                .iter()
                .any(|other| other.len() > own.len() && other.start < own.end && own.start < other.end)
        });
        claims.sort_by_key(|claim| (claim.mention.said.range().start, std::cmp::Reverse(claim.evidence)));
        let (mut chosen, mut covered) = (Vec::<&Claim<'_>>::new(), Vec::new());
        let groups = Vec::from_iter(claims.chunk_by(|a, b| a.mention.said.range() == b.mention.said.range()));
        for rivals in &groups {
            let range = rivals[0].mention.said.range();
            match self.withdrawal(&range).filter(|_| groups.len() > 1) {
                Some(start) => covered.push(start..range.end),
                None => {
                    let claim = self.choose(rivals)?;
                    match chosen.iter().find(|other| other.index == claim.index) {
                        Some(other) if other.mention.reading != claim.mention.reading => return None,
                        Some(_) => {}
                        None => chosen.push(claim),
                    }
                    covered.push(range);
                }
            }
        }
        let unknown = self.unknown_tokens(&chosen, &covered);
        let assignment = |claim: &Claim<'_>, is_sure: bool| {
            let reading = claim.mention.reading.clone();
            let reading = if is_sure && self.is_meant(claim) { reading } else { reading.doubted()? };
            Some(Assignment { index: claim.index, reading })
        };
        match chosen[..] {
            [] => None,
            _ if unknown.is_empty() => chosen.iter().map(|claim| assignment(claim, true)).collect(),
            [only]
                if unknown.len() <= MOST_UNKNOWN
                    && !unknown.iter().any(|rest| self.words.negation.starts(*rest)) =>
            {
                let is_wanted = self.candidates[only.index].role == Role::Asked
                    || (self.sign > Sign::None && only.evidence > Evidence::Bare);
                Some(vec![assignment(only, false).filter(|_| is_wanted)?])
            }
            _ => None,
        }
    }

    fn mentions(&self, wanted: &Wanted<'_>) -> Vec<Mention<'a>> {
        let mut found = find::mentions(self.setting, wanted, self.said);
        let choices = wanted.choices.as_deref().unwrap_or_default();
        for (index, said) in
            Titles::new(self.words, choices.iter().map(|it| it.title.as_str())).mentions(self.said)
        {
            let overlaps = |other: &Mention<'_>| {
                other.said.range().start < said.range().end && said.range().start < other.said.range().end
            };
            if !found.iter().any(|other| overlaps(other) && other.said.len() > said.len()) {
                found.retain(|other| !overlaps(other));
                let is_marked = said.each().any(Span::starts_with_word);
                found.push(Mention { said, reading: Reading::Sure(choices[index].value.clone()), is_marked });
            }
        }
        found
    }

    /// `None` if the value gives too little reason to think of that slot.
    fn claim(&self, index: usize, mention: Mention<'a>) -> Option<Claim<'a>> {
        let candidate = &self.candidates[index];
        let (topic, range) = (&candidate.wanted.topic, mention.said.range());
        let next = self.said.skip(range.end);
        // A description mentions much that its slot does not count, which matters where nobody asked for it.
        let reach = if candidate.role == Role::Asked { Reach::Slot } else { Reach::Name };
        let is_counted = next.starts_with_word() && topic.vocabulary(self.words, reach).after(next).is_some();
        let is_named = self.candidates.len() > 1
            && self.clause_around(&range).tails().any(|word| self.named_by(word) == Some(index));
        let evidence = match mention.is_marked || is_counted {
            _ if is_named => Evidence::Named,
            true => Evidence::Marked,
            false => Evidence::Bare,
        };
        let counts = match candidate.role {
            Role::Asked => true,
            _ if evidence > Evidence::Bare => true,
            Role::Empty => false,
            Role::Filled(_) => {
                self.sign > Sign::None && matches!(mention.reading, Reading::Sure(_) | Reading::Unsure(_))
            }
        };
        // A bare number is a day or an hour only for want of anything better.
        let is_vague = evidence == Evidence::Bare
            && candidate.role != Role::Asked
            && matches!(candidate.wanted.kind, Kind::Date(..));
        (counts && !is_vague).then_some(Claim { index, mention, evidence, is_counted })
    }

    /// The words around a value, as far as a pause, an "and" or another numeral.
    fn clause_around(&self, range: &Range<usize>) -> Span<'a> {
        let belongs = |token: &Span<'_>| !token.starts_with_pause() && token.first() != self.words.and;
        let before = self.said.take(range.start).each().rev().take_while(belongs).count();
        let after = self
            .said
            .skip(range.end)
            .each()
            .take_while(|token| belongs(token) && !token.starts_with_numeral())
            .count();
        // A word just after another numeral is that one's.
        let earlier = self.said.take(range.start).skip(range.start - before);
        let taken = earlier
            .each()
            .enumerate()
            .filter(|(at, it)| {
                it.starts_with_numeral() && self.withdrawal(&(earlier.range().start + at..0)).is_none()
            })
            .last();
        self.said
            .take(range.end + after)
            .skip((range.start - before + taken.map_or(0, |(at, _)| at + 2)).min(range.start))
    }

    /// The one slot whose name has this word. The "years" of "two years" names no `yearly_income`.
    fn named_by(&self, word: Span<'_>) -> Option<usize> {
        let mut named = (0..self.candidates.len())
            .filter(|index| self.candidates[*index].wanted.topic.is_named_by(self.words, word));
        named.next().filter(|_| named.next().is_none() && !self.words.unit.measures.starts(word))
    }

    /// Where the "not" of "50, not 60" starts, if one comes before the value.
    fn withdrawal(&self, range: &Range<usize>) -> Option<usize> {
        let before = self.said.take(range.start);
        let found = before.tails().find(|tail| self.words.correction.withdrawing.is(*tail))?;
        (self.sign == Sign::Clear || self.words.negation.starts(found)).then(|| found.range().start)
    }

    /// `None` if the value may as well be for one slot as for another.
    fn choose<'r>(&self, rivals: &'r [Claim<'a>]) -> Option<&'r Claim<'a>> {
        let best = Vec::from_iter(rivals.iter().take_while(|claim| claim.evidence == rivals[0].evidence));
        let with_role = |wanted: fn(Role<'_>) -> bool| {
            Vec::from_iter(best.iter().copied().filter(|it| wanted(self.candidates[it.index].role)))
        };
        let (asked, filled) =
            (with_role(|it| it == Role::Asked), with_role(|it| matches!(it, Role::Filled(_))));
        // Among several, a value that is one of a slot's few choices is for that slot.
        let listed = Vec::from_iter(best.iter().copied().filter(|it| {
            self.candidates[it.index].wanted.choices.is_some()
                && matches!(it.mention.reading, Reading::Sure(_))
        }));
        match (&best[..], &asked[..], &listed[..]) {
            ([only], ..) => Some(only),
            (_, [asked], _) if self.sign == Sign::None || filled.is_empty() => Some(asked),
            (_, [], [listed]) => Some(listed),
            _ => None,
        }
    }

    /// Only a clear sign changes an earlier answer unasked, or a weak one beside a value that says what it is.
    fn is_meant(&self, claim: &Claim<'_>) -> bool {
        !matches!(self.candidates[claim.index].role, Role::Filled(_))
            || self.sign == Sign::Clear
            || (self.sign == Sign::Weak && claim.evidence > Evidence::Bare)
    }

    /// From each token that nothing accounts for, to the end.
    fn unknown_tokens(&self, chosen: &[&Claim<'_>], covered: &[Range<usize>]) -> Vec<Span<'a>> {
        if covered.iter().map(Range::len).sum::<usize>() == self.said.len() {
            return Vec::new();
        }
        let (words, own) = (self.words, &self.words.framing);
        let mut lists: Vec<&Phrases> = vec![&words.courtesy, &words.opening, &words.proposal, &own.any];
        if self.sign > Sign::None {
            lists.extend([&words.correction.clear, &words.correction.weak, &words.correction.joining]);
        }
        for claim in chosen {
            lists.extend(claim.is_counted.then_some(&own.counted));
            lists.extend(match KindName::from(self.candidates[claim.index].wanted.kind) {
                KindName::Date => Some(&own.date),
                KindName::Time => Some(&own.time),
                KindName::Phone | KindName::Email => Some(&own.contact),
                KindName::Float | KindName::Integer | KindName::Money | KindName::Categorical => None,
                KindName::Text | KindName::Bool | KindName::List | KindName::Any => None,
            });
        }
        let topics = Vec::from_iter(
            chosen.iter().map(|it| self.candidates[it.index].wanted.topic.vocabulary(words, Reach::Flow)),
        );
        let is_proposal = self.said.clauses().any(|clause| words.proposal.within(clause));
        let (mut rest, mut unknown) = (self.said, Vec::new());
        while !rest.is_empty() {
            let at = rest.range().start;
            if let Some(range) = covered.iter().find(|range| range.start == at) {
                rest = rest.skip(range.len());
                continue;
            }
            let gap = covered.iter().filter(|range| range.start > at).map(|range| range.start - at).min();
            let free = rest.take(gap.unwrap_or(rest.len()));
            // The word after a bare number is its unit, so one about the rest of the flow will not do.
            let is_unit = chosen
                .iter()
                .any(|it| it.mention.said.range().end == at && !it.is_counted && !it.mention.is_marked);
            let by_topic =
                topics.iter().filter(|_| !is_unit).filter_map(|it: &Vocabulary<'_>| it.after(free));
            let known = after_any(&lists, free)
                .into_iter()
                .chain(by_topic)
                .chain(free.after("?").filter(|_| is_proposal));
            let length = known.map(|after| free.len() - after.len()).max();
            unknown.extend(length.is_none().then_some(rest));
            rest = rest.skip(length.unwrap_or(1));
        }
        unknown
    }

    /// "Change the city to Leeds", "I meant Mary" or "no, Wednesday instead".
    pub fn corrected_text(&self) -> Option<Assignment> {
        let (words, own) = (self.words, &self.words.correction);
        let rest =
            skip_any(&[&own.clear, &own.weak, &own.joining, &words.courtesy, &words.opening], self.said);
        let rest = rest
            .tails()
            .find(|tail| skip_any(&[&own.clear, &words.courtesy], *tail).is_empty())
            .map_or(rest, |it| rest.before(it));
        let is_open = |it: &Candidate<'_>| {
            it.wanted.kind.is_text() && it.wanted.choices.is_none() && it.role != Role::Empty
        };
        let texts =
            Vec::from_iter((0..self.candidates.len()).filter(|index| is_open(&self.candidates[*index])));
        let read = |index: usize| text::read(self.setting, &self.candidates[index].wanted.topic, rest);
        if let Some(index) =
            self.named_by(rest).filter(|index| texts.contains(index) && self.sign == Sign::Clear)
        {
            let topic = &self.candidates[index].wanted.topic;
            let after_name =
                rest.skip(rest.tails().take_while(|word| topic.is_named_by(words, *word)).count());
            let value = after_any(&[&own.clear, &own.joining, &words.text.naming], after_name)?;
            return Some(Assignment { index, reading: text::read(self.setting, topic, value)? });
        }
        // With no name to go by, it is for the slot that holds the same sort of thing.
        let likeness = |value: &Value| find::likeness(self.setting, Tokens::new(value.as_str()?).all());
        let alike = texts.iter().filter_map(|index| {
            let reading = read(*index)?;
            let given = if let Reading::Sure(value) = &reading { likeness(value) } else { None };
            let is_name = matches!(&reading, Reading::Sure(Value::String(it)) if text::is_name(words, Tokens::new(it).all()));
            let reading = match self.candidates[*index].role {
                Role::Filled(held) if likeness(held) != given => return None,
                Role::Filled(_) if given.is_some() && (self.sign == Sign::Clear || given != Some(KindName::Float)) => reading,
                Role::Filled(_) if is_name && self.sign == Sign::Clear => reading,
                Role::Filled(_) if matches!(reading, Reading::Sure(_)) && (is_name || self.sign == Sign::Clear) => reading.doubted()?,
                Role::Filled(_) | Role::Empty => return None,
                // "Love Actually" may be the whole of it.
                Role::Asked if text::is_name(words, self.said) && self.said.clauses().count() == 1 => {
                    Reading::Unsure(vec![reading.sure()?, self.said.source().into()])
                }
                Role::Asked if is_name || given.is_some() => reading,
                Role::Asked => return None,
            };
            Some(Assignment { index: *index, reading })
        });
        let mut alike = Vec::from_iter(alike);
        alike.pop().filter(|_| alike.is_empty())
    }
}
