//! Goes through a message for the values of one kind.

use super::mention::Mention;
use super::{date, quantity, time};
use crate::values::contact;
use crate::values::kind::{Kind, KindName, Limits, Prefer, Problem, decimal};
use crate::values::locale::Locale;
use crate::values::reading::{Reading, Setting, Wanted};
use crate::values::tokens::Span;

/// From left to right, each as long as it can be. They are not yet held to the kind's limits or choices.
pub fn mentions<'t>(setting: Setting, wanted: &Wanted<'_>, mut said: Span<'t>) -> Vec<Mention<'t>> {
    let (locale, mut found) = (setting.locale, Vec::new());
    while !said.is_empty() {
        if let Some(rest) = locale.words().idioms.after(said) {
            said = rest;
            continue;
        }
        let mention = match wanted.kind {
            Kind::Date(_, prefer) => date::mention(setting, *prefer, said),
            Kind::Time(_) => time::mention(setting, said),
            Kind::Phone => phone(locale, said),
            Kind::Email => email(said),
            Kind::Float(_) | Kind::Integer(_) | Kind::Money(..) => quantity::mention(locale, wanted, said),
            Kind::Categorical(values) if values.iter().all(|it| decimal(it).is_some()) => {
                quantity::mention(locale, wanted, said)
            }
            Kind::Categorical(_) | Kind::Text | Kind::Bool | Kind::List | Kind::Any => break,
        };
        said = said.skip(mention.as_ref().map_or(1, |it| it.said.len()));
        found.extend(mention);
    }
    found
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
    let said = words.position.before.skip(said);
    let is_whole = |kind: &&Kind| match &mentions(setting, &Wanted::new(kind), said)[..] {
        [only] => {
            only.said.len() == said.len()
                && (only.is_marked || kind.number_limits().is_some() || super::ordinal(words, said).is_some())
        }
        _ => false,
    };
    kinds.iter().find(is_whole).map(KindName::from)
}

fn phone<'t>(locale: Locale, said: Span<'t>) -> Option<Mention<'t>> {
    /// Fewer digits are some other number.
    const FEWEST_DIGITS: usize = 5;
    let belongs =
        |token: &Span<'_>| token.starts_with_numeral() || ["(", ")", "-", "/"].contains(&token.first());
    let opens = said.starts_with_numeral() || ["+", "("].contains(&said.first());
    let run = said.take(1 + said.skip(1).each().take_while(belongs).count());
    let said =
        run.take(1 + run.each().enumerate().filter(|(_, token)| token.starts_with_numeral()).last()?.0);
    if !opens || said.source().matches(|c: char| c.is_ascii_digit()).count() < FEWEST_DIGITS {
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
