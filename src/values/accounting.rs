//! Finds the words of a message that are neither a value, known framing nor courtesy.

use std::ops::Range;

use super::kind::Kind;
use super::phrases::{Phrases, after_any};
use super::reading::Wanted;
use super::tokens::Span;
use super::topic::Reach;
use super::words::Words;

/// A value that the message gives.
pub struct Taken<'a, 'w> {
    pub wanted: &'a Wanted<'w>,
    /// The token after it.
    pub end: usize,
    pub is_counted: bool,
    pub is_marked: bool,
}

/// From each token that nothing accounts for, to the end. `covered` are the values' own tokens.
pub fn unknown<'t>(
    words: &Words,
    said: Span<'t>,
    covered: &[Range<usize>],
    taken: &[Taken<'_, '_>],
    corrects: bool,
) -> Vec<Span<'t>> {
    if covered.iter().map(Range::len).sum::<usize>() == said.len() {
        return Vec::new();
    }
    let lists = framing(words, taken, corrects);
    let topics = Vec::from_iter(taken.iter().map(|it| it.wanted.topic.vocabulary(words, Reach::Flow)));
    let is_proposal = words.proposal.within(said);
    let (mut rest, mut unknown) = (said, Vec::new());
    while !rest.is_empty() {
        let at = rest.range().start;
        if let Some(range) = covered.iter().find(|range| range.start == at) {
            rest = rest.skip(range.len());
            continue;
        }
        let gap = covered.iter().filter(|range| range.start > at).map(|range| range.start - at).min();
        let free = rest.take(gap.unwrap_or(rest.len()));
        // The word after a bare number is its unit or its next digit, as in "4 nights" and "five oh".
        let follows_a_number = taken.iter().any(|it| it.end == at && !it.is_counted && !it.is_marked);
        let loosely = topics
            .iter()
            .filter_map(|topic| topic.after(free))
            .chain(words.opening.after(free))
            .filter(|_| !follows_a_number);
        let known =
            after_any(&lists, free).into_iter().chain(loosely).chain(free.after("?").filter(|_| is_proposal));
        let length = known.map(|after| free.len() - after.len()).max();
        unknown.extend(length.is_none().then_some(rest));
        rest = rest.skip(length.unwrap_or(1));
    }
    unknown
}

fn framing<'w>(words: &'w Words, taken: &[Taken<'_, '_>], corrects: bool) -> Vec<&'w Phrases> {
    let (own, correction) = (&words.framing, &words.correction);
    let mut lists = vec![&words.courtesy, &words.proposal, &own.any];
    lists.extend(
        [&correction.clear, &correction.leading, &correction.weak, &correction.joining]
            .into_iter()
            .filter(|_| corrects),
    );
    for value in taken {
        lists.extend(value.is_counted.then_some(&own.counted));
        lists.extend(match value.wanted.kind {
            Kind::Date(..) => Some(&own.date),
            Kind::Time(_) => Some(&own.time),
            Kind::Phone | Kind::Email => Some(&own.contact),
            Kind::Float(_) | Kind::Integer(_) | Kind::Money(..) | Kind::Categorical(_) => None,
            Kind::Text | Kind::Code(_) | Kind::Bool | Kind::List | Kind::Any => None,
        });
    }
    lists
}
