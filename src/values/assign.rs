//! Which slot each value in a message is for: the open question, an earlier answer, or a later one.

use std::ops::Range;

use serde_json::Value;

use super::accounting::{self, Taken};
use super::find::{self, Mention};
use super::kind::Kind;
use super::phrases::skip_any;
use super::pick::Titles;
use super::polarity;
use super::reading::{Reading, Setting, Wanted, sole};
use super::tokens::Span;
use super::topic::Reach;
use super::words::Words;

/// With more words unaccounted for, a message is about something else, and is not read back.
const MOST_UNKNOWN: usize = 6;
/// Some rules compare each value with all that is around it, and nobody answers at such length.
const MOST_TOKENS: usize = 80;
const MOST_VALUES: usize = 10;

/// A slot that a message might fill.
pub struct Candidate<'a> {
    pub wanted: Wanted<'a>,
    pub role: Role<'a>,
    /// The user's previous message filled it last.
    pub is_latest: bool,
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
    pub setting: Setting,
    words: &'static Words,
    pub said: Span<'a>,
    pub candidates: &'a [Candidate<'c>],
    pub sign: Sign,
}

impl<'a, 'c> Message<'a, 'c> {
    pub fn new(setting: Setting, candidates: &'a [Candidate<'c>], said: Span<'a>) -> Self {
        let (words, own) = (setting.locale.words(), &setting.locale.words().correction);
        let is_confirming =
            candidates.iter().any(|it| it.role == Role::Asked && matches!(it.wanted.kind, Kind::Bool));
        let names_an_answer = |rest: Span<'_>| {
            let filled = candidates.iter().filter(|it| matches!(it.role, Role::Filled(_)));
            filled.into_iter().any(|it| it.wanted.topic.is_named_by(words, words.framing.any.skip(rest)))
        };
        let leads = |clause| {
            own.leading
                .after(skip_any(&[&words.courtesy, &words.opening], clause))
                .is_some_and(names_an_answer)
        };
        let sign = match said {
            _ if own.clear.within(said) || said.clauses().any(leads) => Sign::Clear,
            _ if is_confirming && (own.weak.within(said) || own.supposing.within(said)) => Sign::Weak,
            _ => Sign::None,
        };
        Self { setting, words, said, candidates, sign }
    }

    /// The values that are not free text. `fit` holds a reading to what its slot takes.
    pub fn values(
        &self,
        fit: impl Fn(&Wanted<'_>, Reading, Span<'_>) -> Option<Reading>,
    ) -> Option<Vec<Assignment>> {
        // "What would it be over 48 months instead?" may want an earlier answer changed, and answers nothing.
        let is_question = self.said.len() <= MOST_TOKENS && polarity::is_question(self.words, self.said);
        let may_correct = || self.sign == Sign::Clear || self.words.correction.supposing.within(self.said);
        if self.said.len() > MOST_TOKENS || (is_question && !may_correct()) {
            return None;
        }
        let claims = self.claims(fit)?;
        let groups = Vec::from_iter(claims.chunk_by(|a, b| a.mention.said.range() == b.mention.said.range()));
        let (mut chosen, mut covered) = (Vec::<&Claim<'_>>::new(), Vec::new());
        for rivals in &groups {
            let range = rivals[0].mention.said.range();
            if let Some(start) = self.withdrawal(range.start).filter(|_| groups.len() > 1) {
                covered.push(start..range.end);
                continue;
            }
            let claim = self.choose(rivals)?;
            match chosen.iter().find(|other| other.index == claim.index) {
                // "4 people, 4 tickets" says it twice, and "twenty twenty" does not.
                Some(other)
                    if other.mention.reading == claim.mention.reading
                        && other.is_counted
                        && claim.is_counted => {}
                Some(_) => return None,
                None => chosen.push(claim),
            }
            covered.push(range);
        }
        let taken = Vec::from_iter(chosen.iter().map(|claim| Taken {
            wanted: &self.candidates[claim.index].wanted,
            end: claim.mention.said.range().end,
            is_counted: claim.is_counted,
            is_marked: claim.mention.is_marked,
        }));
        let unknown = accounting::unknown(self.words, self.said, &covered, &taken, self.sign > Sign::None);
        let assignment = |claim: &Claim<'_>| {
            // Only a clear sign changes an earlier answer unasked.
            let is_meant =
                self.sign == Sign::Clear || !matches!(self.candidates[claim.index].role, Role::Filled(_));
            let reading = claim.mention.reading.clone();
            Some(Assignment {
                index: claim.index,
                reading: if is_meant && unknown.is_empty() && !is_question {
                    reading
                } else {
                    reading.doubted()?
                },
            })
        };
        let is_worth_asking = match chosen[..] {
            [] => false,
            _ if is_question
                && chosen.iter().any(|it| !matches!(self.candidates[it.index].role, Role::Filled(_))) =>
            {
                false
            }
            _ if unknown.is_empty() => true,
            [only] => {
                let is_likely = self.candidates[only.index].role == Role::Asked
                    || (self.sign > Sign::None && only.evidence > Evidence::Bare);
                let is_a_guess = !only.mention.is_marked
                    && matches!(self.candidates[only.index].wanted.kind, Kind::Date(..));
                is_likely
                    && !is_a_guess
                    && unknown.len() <= MOST_UNKNOWN
                    && !unknown.iter().any(|rest| self.words.negation.starts(*rest))
            }
            _ => false,
        };
        chosen.into_iter().map(assignment).collect::<Option<_>>().filter(|_| is_worth_asking)
    }

    /// In the order said, and the strongest first where several are for the same words.
    fn claims(
        &self,
        fit: impl Fn(&Wanted<'_>, Reading, Span<'_>) -> Option<Reading>,
    ) -> Option<Vec<Claim<'a>>> {
        let mut claims = Vec::new();
        // One item says nothing of the rest of a list.
        for (index, candidate) in
            self.candidates.iter().enumerate().filter(|(_, it)| !matches!(it.wanted.kind, Kind::List))
        {
            let mentions =
                Some(self.mentions(&candidate.wanted)).filter(|found| found.len() <= MOST_VALUES)?;
            for Mention { said, reading, is_marked } in mentions {
                let fitted =
                    fit(&candidate.wanted, reading, said).map(|reading| Mention { said, reading, is_marked });
                claims.extend(fitted.and_then(|mention| self.claim(index, mention)));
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
        Some(claims)
    }

    fn mentions(&self, wanted: &Wanted<'_>) -> Vec<Mention<'a>> {
        let mut found = find::mentions(self.setting, wanted, self.said);
        let choices = wanted.choices.as_deref().unwrap_or_default();
        for (index, said) in Titles::new(self.setting, choices).mentions(self.said) {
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
            && self
                .clause_around(&range)
                .tails()
                .any(|word| self.named_by(word).or_else(|| self.meant_by(word)) == Some(index));
        let evidence = match mention.is_marked || is_counted {
            _ if is_named => Evidence::Named,
            true => Evidence::Marked,
            false => Evidence::Bare,
        };
        let is_choosing =
            || self.candidates.iter().any(|it| it.role == Role::Asked && it.wanted.choices.is_some());
        let counts = match candidate.role {
            Role::Asked => true,
            // Among appointments, a date that none has is a miss, and no new date of birth.
            Role::Filled(_) if self.sign == Sign::None && !is_named && is_choosing() => false,
            _ if evidence > Evidence::Bare => true,
            // In a request, nothing else could want those figures.
            Role::Empty if matches!(candidate.wanted.kind, Kind::Code(_)) => self
                .candidates
                .iter()
                .all(|it| it.role == Role::Empty && it.wanted.kind.number_limits().is_none()),
            Role::Empty => false,
            Role::Filled(_) => {
                self.sign > Sign::None && matches!(mention.reading, Reading::Sure(_) | Reading::Unsure(_))
            }
        };
        // A bare number is a day or an hour only for want of anything better.
        let is_vague = evidence == Evidence::Bare
            && !mention
                .said
                .tails()
                .any(|it| it.starts_with_numeral() && find::ordinal(self.words, it).is_some())
            && candidate.role != Role::Asked
            && matches!(candidate.wanted.kind, Kind::Date(..));
        let is_opposed = || topic.is_opposed_by(self.words, self.clause_around(&range));
        (counts && !is_vague && !is_opposed()).then_some(Claim { index, mention, evidence, is_counted })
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
                it.starts_with_numeral() && self.withdrawal(earlier.range().start + at).is_none()
            })
            .last();
        self.said
            .take(range.end + after)
            .skip((range.start - before + taken.map_or(0, |(at, _)| at + 2)).min(range.start))
    }

    /// The one slot whose name has this word. The "years" of "two years" names no `yearly_income`.
    pub fn named_by(&self, word: Span<'_>) -> Option<usize> {
        let named = (0..self.candidates.len())
            .filter(|index| self.candidates[*index].wanted.topic.is_named_by(self.words, word));
        sole(named).filter(|_| !self.words.unit.measures.starts(word))
    }

    fn meant_by(&self, said: Span<'_>) -> Option<usize> {
        sole(
            (0..self.candidates.len())
                .filter(|at| self.candidates[*at].wanted.topic.is_meant_by(self.words, said)),
        )
    }

    /// Where the "not" of "50, not 60" starts, if one comes before the value.
    fn withdrawal(&self, start: usize) -> Option<usize> {
        let before = self.said.take(start).skip(start.saturating_sub(2));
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
}
