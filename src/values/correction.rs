//! A new value for a slot of free text: "change the city to Leeds", "I meant Mary" or "Wednesday instead".

use serde_json::Value;

use super::assign::{Assignment, Candidate, Message, Role, Sign};
use super::find;
use super::phrases::{after_any, skip_any};
use super::pick::Titles;
use super::reading::Reading;
use super::text;
use super::tokens::{Span, Tokens};

pub fn of_text(message: &Message<'_, '_>) -> Option<Assignment> {
    let words = message.setting.locale.words();
    let own = &words.correction;
    let rest =
        skip_any(&[&own.clear, &own.weak, &own.joining, &words.courtesy, &words.opening], message.said);
    let is_closing =
        |tail: &Span<'_>| tail.len() <= 4 && skip_any(&[&own.clear, &words.courtesy], *tail).is_empty();
    let rest = rest.tails().find(is_closing).map_or(rest, |closing| rest.before(closing));
    let is_free = |it: &Candidate<'_>| {
        it.wanted.kind.is_text() && it.wanted.choices.is_none() && it.role != Role::Empty
    };
    let mut texts = (0..message.candidates.len()).filter(|index| is_free(&message.candidates[*index]));
    if let Some(named) = rest.tails().find_map(|word| message.named_by(word)) {
        return texts.find(|index| *index == named).and_then(|index| by_name(message, index, rest));
    }
    // What another slot has among its choices is not meant for this one.
    let choices = message.candidates.iter().flat_map(|it| it.wanted.choices.iter().flatten());
    if !Titles::new(message.setting, choices.map(|it| it.title.as_str())).mentions(rest).is_empty() {
        return None;
    }
    let mut alike =
        texts.filter_map(|index| Some(Assignment { index, reading: by_likeness(message, index, rest)? }));
    alike.next().filter(|_| alike.next().is_none())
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

/// With no name to go by, a value is for the slot that holds the same sort of thing, such as a date.
fn by_likeness(message: &Message<'_, '_>, index: usize, rest: Span<'_>) -> Option<Reading> {
    let (words, candidate) = (message.setting.locale.words(), &message.candidates[index]);
    let value = text::read(message.setting, &candidate.wanted.topic, rest)?.sure()?;
    let likeness = |value: &Value| find::likeness(message.setting, Tokens::new(value.as_str()?).all());
    let (own, tokens) = (&words.correction, Tokens::new(value.as_str()?));
    let is_name = text::is_name(words, tokens.all());
    let is_telling = is_name || likeness(&value).is_some();
    // After a mere apology it may be any remark, as in "sorry, wrong button" and "sorry, Ace".
    let (before, after) = (message.said.before(rest), message.said.skip(rest.range().end));
    let is_proposed = own.of_value.within(before) || own.clear.within(after);
    // "Actually no GPS" does not ask for GPS.
    let is_meant = message.sign == Sign::Clear && !own.weak.is(before.last());
    match candidate.role {
        _ if words.grammar.is(tokens.all()) => None,
        Role::Filled(held) if likeness(held) != likeness(&value) => None,
        Role::Filled(_) if is_meant && (likeness(&value).is_some() || (is_name && is_proposed)) => {
            Some(Reading::Sure(value))
        }
        Role::Filled(_) if is_telling || is_proposed => Some(Reading::Unsure(vec![value])),
        // "Love Actually" may be the whole of it.
        Role::Asked if text::is_name(words, message.said) && message.said.clauses().count() == 1 => {
            Some(Reading::Unsure(vec![value, message.said.source().into()]))
        }
        Role::Asked if is_telling => Some(Reading::Sure(value)),
        Role::Asked | Role::Filled(_) | Role::Empty => None,
    }
}
