//! Goes through a message for the values of one kind.

use iso_currency::Currency;

use super::mention::Mention;
use super::{code, date, quantity, time};
use crate::values::contact;
use crate::values::kind::{Kind, KindName, Limits, Prefer, Problem, decimal};
use crate::values::locale::Locale;
use crate::values::reading::{Reading, Setting, Wanted};
use crate::values::tokens::Span;
use crate::values::topic::Reach;
use crate::values::words::Words;

/// In tokens.
const LONGEST_VALUE: usize = 20;

/// From left to right, each as long as it can be. They are not yet held to the kind's limits or choices.
pub fn mentions<'t>(setting: Setting, wanted: &Wanted<'_>, mut said: Span<'t>) -> Vec<Mention<'t>> {
    let (locale, words, mut found) = (setting.locale, setting.locale.words(), Vec::new());
    while !said.is_empty() {
        if let Some(rest) = words.idioms.after(said).or_else(|| words.waiting.after(said)) {
            said = rest;
            continue;
        }
        if let Some(rest) = words.date.idioms.after(said).filter(|_| matches!(wanted.kind, Kind::Date(..))) {
            said = rest;
            continue;
        }
        let mention = match wanted.kind {
            Kind::Date(_, prefer) => date::mention(setting, *prefer, said),
            Kind::Time(_) => time::mention(setting, said),
            Kind::Phone => phone(locale, said),
            Kind::Email => email(said),
            Kind::Code(pattern) => code::mention(words, pattern, said),
            Kind::Float(_) | Kind::Integer(_) | Kind::Money(..) => quantity::mention(locale, wanted, said),
            Kind::Categorical(values) if values.iter().all(|it| decimal(it).is_some()) => {
                quantity::mention(locale, wanted, said)
            }
            Kind::Categorical(_) | Kind::Text | Kind::Bool | Kind::List | Kind::Any => break,
        };
        said = said.skip(mention.as_ref().map_or(1, |it| it.said.len()));
        found.extend(mention.filter(|it| !is_an_article(words, wanted, it.said, said)));
    }
    found
}

/// The "una" of "una cita" is no number, unless that is what the slot counts.
fn is_an_article(words: &Words, wanted: &Wanted<'_>, said: Span<'_>, next: Span<'_>) -> bool {
    let is_counted = || {
        wanted.kind.number_limits().is_some()
            && wanted.topic.vocabulary(words, Reach::Slot).after(next).is_some()
    };
    next.starts_with_word() && words.number.one.is(said) && !words.courtesy.starts(next) && !is_counted()
}

/// The kind of value that the whole of a text is, if it is one.
pub fn likeness(setting: Setting, said: Span<'_>) -> Option<KindName> {
    let kinds = [
        Kind::Email,
        Kind::Date(Limits::default(), Prefer::Future),
        Kind::Time(Limits::default()),
        Kind::Float(Limits::default()),
    ];
    let words = setting.locale.words();
    let said = Some(words.position.before.skip(said)).filter(|said| said.len() <= LONGEST_VALUE)?;
    let is_whole = |kind: &&Kind| match &mentions(setting, &Wanted::new(kind), said)[..] {
        [only] => {
            only.said.len() == said.len()
                && (only.is_marked || kind.number_limits().is_some() || super::ordinal(words, said).is_some())
        }
        _ => false,
    };
    kinds.iter().find(is_whole).map(KindName::from)
}

/// Whether a part of the text, and not all of it, is money, a date or a time. A name may hold a "Tuesday".
pub fn has_value_within(setting: Setting, said: Span<'_>, is_name: bool) -> bool {
    let money = Kind::Money(Limits::default(), setting.locale.likely_currency().unwrap_or(Currency::USD));
    let kinds = [money, Kind::Date(Limits::default(), Prefer::Future), Kind::Time(Limits::default())];
    let has = |kind: &Kind| {
        mentions(setting, &Wanted::new(kind), said)
            .iter()
            .any(|it| it.is_marked && it.said.len() < said.len())
    };
    kinds.iter().take(if is_name { 1 } else { kinds.len() }).any(has) && likeness(setting, said).is_none()
}

fn phone<'t>(locale: Locale, said: Span<'t>) -> Option<Mention<'t>> {
    /// Fewer digits are some other number.
    const FEWEST_DIGITS: usize = 5;
    let belongs =
        |token: &Span<'_>| token.starts_with_numeral() || ["(", ")", "-", "/"].contains(&token.first());
    if !said.starts_with_numeral() && !["+", "("].contains(&said.first()) {
        return None;
    }
    let run = said.take(1 + said.skip(1).each().take_while(belongs).count());
    let said =
        run.take(1 + run.each().enumerate().filter(|(_, token)| token.starts_with_numeral()).last()?.0);
    if said.source().matches(|c: char| c.is_ascii_digit()).count() < FEWEST_DIGITS {
        return None;
    }
    let read = |region: Option<icu_locale::subtags::Region>| {
        contact::phone(said.source(), region.as_ref().map(|it| it.as_str()))
    };
    let reading = match read(locale.region()) {
        Some(number) => Reading::Sure(number.into()),
        None => match read(locale.likely_region()) {
            Some(number) => Reading::Unsure(vec![number.into()]),
            None => Reading::Unfit(said.source().into(), Problem::Unreadable),
        },
    };
    Some(Mention { said, is_marked: said.first() == "+", reading })
}

fn email(said: Span<'_>) -> Option<Mention<'_>> {
    if said.is_attached() {
        return None;
    }
    let run = said.take(1 + said.skip(1).each().take_while(|token| token.is_attached()).count());
    let said = run.take(run.len() - run.each().rev().take_while(|token| token.starts_with_pause()).count());
    if !said.source().contains('@') {
        return None;
    }
    let unfit = || Reading::Unfit(said.source().into(), Problem::Unreadable);
    Some(Mention {
        said,
        reading: contact::email(said.source()).map_or_else(unfit, |it| Reading::Sure(it.into())),
        is_marked: true,
    })
}
