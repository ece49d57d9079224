//! Corrections whose value does not show its slot: "I meant Mary", "sorry, 900" or "the date is wrong".

use serde_json::Value;

use super::assign::{Assignment, Candidate, Message, Role, Sign};
use super::find;
use super::kind::{Kind, is_same};
use super::phrases::{after_any, skip_any};
use super::pick::{By, Titles};
use super::reading::{Reading, Wanted, sole};
use super::text;
use super::tokens::{Span, Tokens};
use super::topic::Reach;
use super::words::Words;

/// In tokens.
const LONGEST_NAME: usize = 4;
const LONGEST_CONTRAST: usize = 24;

/// An earlier answer that is named and faulted, with nothing in its place, is cleared so as to be asked again.
pub fn withdrawn(message: &Message<'_, '_>) -> Option<Assignment> {
    let words = message.setting.locale.words();
    let own = &words.correction;
    // "Wrong amount" may be the answer to "What is the reason?", or to "Is anything wrong?".
    let may_answer = |it: &Candidate<'_>| {
        it.role == Role::Asked
            && (it.wanted.kind.is_text() || own.faulting.within(it.wanted.topic.question()))
    };
    if !own.faulting.within(message.said)
        || (message.sign < Sign::Clear && message.candidates.iter().any(may_answer))
    {
        return None;
    }
    let around = [
        &own.faulting,
        &own.clear,
        &own.weak,
        &own.joining,
        &words.courtesy,
        &words.framing.any,
        &words.proposal,
    ];
    let rest = skip_any(&around, message.said);
    let is_closing = |tail: &Span<'_>| {
        let left = skip_any(&around, *tail);
        left.is_empty() || (left.source() == "?" && words.proposal.within(message.said))
    };
    let name =
        rest.tails().take(LONGEST_NAME + 1).find(is_closing).map_or(rest, |closing| rest.before(closing));
    let is_named = |index: &usize| {
        let Candidate { wanted, role, .. } = &message.candidates[*index];
        let is_own = |word: Span<'_>| {
            word.first() == wanted.kind.name() || wanted.topic.vocabulary(words, Reach::Slot).has_own(word)
        };
        matches!(role, Role::Filled(_))
            && name.each().any(is_own)
            && name.each().all(|word| is_own(word) || words.position.glue.starts(word))
    };
    let index = sole((0..message.candidates.len()).filter(is_named))?;
    Some(Assignment { index, reading: Reading::Sure(Value::Null) })
}

/// "Not 50, 15" or "Tim, not Tom" is for the slot that holds what is denied. `read` reads a bare value.
pub fn by_contrast(
    message: &Message<'_, '_>,
    read: impl Fn(&Wanted<'_>, Span<'_>) -> Option<Reading>,
) -> Option<Assignment> {
    let (denied, meant) = contrast(message.setting.locale.words(), message.said)?;
    let holds_it = |index: &usize| {
        let Candidate { wanted, role: Role::Filled(held), .. } = &message.candidates[*index] else {
            return false;
        };
        match read(wanted, denied) {
            Some(Reading::Sure(value)) => is_same(&value, held),
            Some(Reading::Unsure(values)) => values.iter().any(|value| is_same(value, held)),
            Some(Reading::Unfit(..)) | None => false,
        }
    };
    let index = sole((0..message.candidates.len()).filter(holds_it))?;
    let wanted = &message.candidates[index].wanted;
    let reading = read(wanted, meant)?;
    // Any remark may pass for a text: "not Tom, obviously".
    Some(Assignment { index, reading: if wanted.is_free_text() { reading.doubted()? } else { reading } })
}

/// "Sorry, I meant 900", where several answers are numbers. It is for the latest, unless it is very like another.
pub fn of_a_number(
    message: &Message<'_, '_>,
    read: impl Fn(&Wanted<'_>, Span<'_>) -> Option<Reading>,
) -> Option<Assignment> {
    /// Within this factor of an answer, a number may well be meant in its place.
    const ALIKE: f64 = 2.0;
    let words = message.setting.locale.words();
    let own = &words.correction;
    let around = [&own.clear, &own.weak, &own.joining, &words.courtesy, &words.opening, &words.framing.any];
    let rest = Some(skip_any(&around, message.said))
        .filter(|it| message.sign == Sign::Clear && it.len() <= LONGEST_CONTRAST)?;
    let said =
        rest.tails().find(|tail| skip_any(&around, *tail).is_empty()).map_or(rest, |end| rest.before(end));
    let value_for = |it: &Candidate<'_>| read(&it.wanted, said)?.sure().filter(Value::is_number);
    let rival = |(index, it): (usize, &Candidate<'_>)| {
        let Role::Filled(held) = it.role else { return None };
        let value = value_for(it)?;
        let (old, new) = (held.as_f64()?.abs().max(1.0), value.as_f64()?.abs().max(1.0));
        Some((index, value, (old / new).max(new / old)))
    };
    let rivals = Vec::from_iter(message.candidates.iter().enumerate().filter_map(rival));
    let nearest = rivals.iter().min_by(|a, b| a.2.total_cmp(&b.2))?;
    let latest = rivals.iter().find(|it| message.candidates[it.0].is_latest && own.slip.within(message.said));
    match latest.filter(|it| it.0 == nearest.0 || nearest.2 > ALIKE) {
        Some((index, value, _)) => Some(Assignment { index: *index, reading: Reading::Sure(value.clone()) }),
        None if message.candidates.iter().any(|it| it.role == Role::Asked && value_for(it).is_some()) => None,
        None => Some(Assignment { index: nearest.0, reading: Reading::Unsure(vec![nearest.1.clone()]) }),
    }
}

/// What is denied, and what is put in its place.
fn contrast<'t>(words: &Words, said: Span<'t>) -> Option<(Span<'t>, Span<'t>)> {
    let own = &words.correction;
    let idle = [&words.courtesy, &own.weak, &own.clear, &words.request.but];
    let (start, rest) = said.tails().filter(|_| said.len() <= LONGEST_CONTRAST).find_map(|tail| {
        let rest =
            own.withdrawing.after(tail).filter(|it| words.negation.starts(tail) && !it.starts_with_pause());
        Some((tail, rest?))
    })?;
    let before = skip_any(&idle, said.before(start));
    if !before.is_empty() {
        return Some((rest, before));
    }
    let end = rest.tails().find(|tail| tail.starts_with_pause() || words.request.but.starts(*tail))?;
    Some((rest.before(end), skip_any(&idle, end)))
}

pub fn of_text(message: &Message<'_, '_>) -> Option<Assignment> {
    let words = message.setting.locale.words();
    let own = &words.correction;
    let rest =
        skip_any(&[&own.clear, &own.weak, &own.joining, &words.courtesy, &words.opening], message.said);
    let is_closing =
        |tail: &Span<'_>| tail.len() <= 4 && skip_any(&[&own.clear, &words.courtesy], *tail).is_empty();
    let rest = rest.tails().find(is_closing).map_or(rest, |closing| rest.before(closing));
    let is_free = |it: &Candidate<'_>| it.wanted.is_free_text() && it.role != Role::Empty;
    let mut texts = (0..message.candidates.len()).filter(|index| is_free(&message.candidates[*index]));
    if let Some(named) = rest.tails().find_map(|word| message.named_by(word)) {
        let index = texts.find(|index| *index == named)?;
        // "Sorry, my card is at home" is built like "sorry, my card is 4111".
        let stated = || {
            let Assignment { reading, .. } = by_name(message, index, skip_any(&[&words.grammar], rest))?;
            Some(Assignment { index, reading: reading.doubted()? })
        };
        return by_name(message, index, rest).or_else(stated);
    }
    let picked =
        Vec::from_iter((0..message.candidates.len()).filter_map(|index| by_title(message, index, rest)));
    if !picked.is_empty() {
        // One item says nothing of the rest of a list.
        let is_one = |it: &Assignment| !matches!(message.candidates[it.index].wanted.kind, Kind::List);
        return sole(picked).filter(is_one);
    }
    sole(texts.filter_map(|index| Some(Assignment { index, reading: by_likeness(message, index, rest)? })))
}

/// `rest` starts with the slot's name.
fn by_name(message: &Message<'_, '_>, index: usize, rest: Span<'_>) -> Option<Assignment> {
    let (words, topic) = (message.setting.locale.words(), &message.candidates[index].wanted.topic);
    let name = Some(rest.tails().take_while(|word| topic.is_named_by(words, *word)).count())
        .filter(|length| *length > 0)?;
    let value = after_any(
        &[&words.correction.clear, &words.correction.joining, &words.text.naming],
        rest.skip(name),
    )?;
    let reading = text::read(message.setting, topic, value)?;
    Some(Assignment {
        index,
        reading: if message.sign == Sign::Clear { reading } else { reading.doubted()? },
    })
}

/// A telling part of one of the slot's choices. A position would be in a list that is no longer on show.
fn by_title(message: &Message<'_, '_>, index: usize, rest: Span<'_>) -> Option<Assignment> {
    let wanted = &message.candidates[index].wanted;
    let choices = wanted.choices.as_ref()?;
    let titles = Titles::new(message.setting, choices);
    let pick = titles.pick(&wanted.topic, rest).filter(|it| matches!(it.by, By::Title | By::Part))?;
    let values = pick.indexes.iter().map(|index| choices[*index].value.clone()).collect();
    Some(Assignment { index, reading: Reading::Unsure(values) })
}

/// With no name to go by, a value is for the slot that holds the same sort of thing, such as a date.
fn by_likeness(message: &Message<'_, '_>, index: usize, rest: Span<'_>) -> Option<Reading> {
    let (words, candidate) = (message.setting.locale.words(), &message.candidates[index]);
    let value = text::read(message.setting, &candidate.wanted.topic, rest)?.sure()?;
    let likeness = |value: &Value| find::likeness(message.setting, Tokens::new(value.as_str()?).all());
    let (own, tokens) = (&words.correction, Tokens::new(value.as_str()?));
    let is_telling = text::is_name(words, tokens.all()) || likeness(&value).is_some();
    // After a mere apology it may be any remark, as in "sorry, wrong button".
    let (before, after) = (message.said.before(rest), message.said.skip(rest.range().end));
    let is_proposed = own.of_value.within(before) || own.clear.within(after);
    // "Actually no Friday" does not ask for Friday.
    let is_meant = message.sign == Sign::Clear && !own.weak.is(before.last());
    match candidate.role {
        _ if words.grammar.is(tokens.all()) => None,
        Role::Filled(held) if likeness(held) != likeness(&value) => None,
        Role::Filled(_) if is_meant && likeness(&value).is_some() => Some(Reading::Sure(value)),
        // A name may be that of anything.
        Role::Filled(_) if is_telling || is_proposed => Some(Reading::Unsure(vec![value])),
        // "Love Actually" may be the whole of it.
        Role::Asked if text::is_name(words, message.said) && message.said.clauses().count() == 1 => {
            Some(Reading::Unsure(vec![value, message.said.source().into()]))
        }
        Role::Asked if is_telling => Some(Reading::Sure(value)),
        Role::Asked | Role::Filled(_) | Role::Empty => None,
    }
}
