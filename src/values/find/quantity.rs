//! A number with its sign and its unit, in the unit that a slot holds.

use iso_currency::Currency;
use regex::regex;
use rust_decimal::Decimal;

use super::mention::Mention;
use super::numeral::{Numeral, numeral, whole};
use crate::values::kind::{self, Problem};
use crate::values::locale::Locale;
use crate::values::reading::{Reading, Wanted};
use crate::values::tokens::Span;
use crate::values::words::{Unit, Words};

/// A currency as it was named, which may fit several: "dollars", "$" or "USD".
#[derive(Clone, Copy)]
enum Named<'a> {
    Among(&'a [String]),
    /// With any letters before it, as in "A$".
    Sign(&'a str, &'a str),
    Code(Currency),
}

impl Named<'_> {
    fn fits(self, currency: Currency) -> bool {
        match self {
            Self::Among(codes) => codes.iter().any(|code| code == currency.code()),
            Self::Sign(letters, sign) => {
                currency.symbol().symbol.ends_with(sign)
                    && currency.code().to_lowercase().starts_with(letters)
            }
            Self::Code(own) => own == currency,
        }
    }

    fn likeliest(self, locale: Locale) -> Option<Currency> {
        let common = [Currency::USD, Currency::EUR, Currency::GBP, Currency::JPY, Currency::INR];
        let first = match self {
            Self::Among(codes) => codes.first().and_then(|code| Currency::from_code(code)),
            Self::Sign(..) => common.into_iter().find(|it| self.fits(*it)),
            Self::Code(own) => Some(own),
        };
        locale.likely_currency().filter(|it| self.fits(*it)).or(first)
    }
}

fn currency<'t>(words: &'static Words, said: Span<'t>) -> Option<(Named<'t>, Span<'t>)> {
    if let Some((codes, rest)) = words.unit.currencies.meaning(said) {
        return Some((Named::Among(codes), rest));
    }
    // Only in capitals, since "all" and "try" are codes too.
    let code = Currency::from_code(said.take(1).source()).map(Named::Code);
    let is_sign = |token: Span<'_>| !token.starts_with_word() && regex!(r"^\p{Sc}$").is_match(token.first());
    if said.starts_with_word() && said.first().len() <= 3 && said.at(1).is_attached() && is_sign(said.at(1)) {
        return Some((Named::Sign(said.first(), said.at(1).first()), said.skip(2)));
    }
    let sign = || is_sign(said).then_some(Named::Sign("", said.first()));
    Some((code.or_else(sign).filter(|_| !words.unit.small_change.starts(said))?, said.skip(1)))
}

/// The period of a rate: "a month", "per year" or "annually".
fn period<'t>(words: &Words, said: Span<'t>) -> Option<(Unit, Span<'t>)> {
    let counted = || words.unit.measures.meaning(words.unit.per.after(said)?);
    words
        .unit
        .rates
        .meaning(said)
        .or_else(counted)
        .map(|(unit, rest)| (*unit, rest))
        .filter(|(unit, _)| *unit != Unit::Percent)
}

/// What a slot's type, name and description say that it counts.
#[derive(Default)]
struct Measure {
    currency: Option<Currency>,
    /// The currency is the slot's own, and no guess from the locale.
    is_declared: bool,
    unit: Option<Unit>,
    per: Option<Unit>,
    is_scaled: bool,
}

impl Measure {
    fn of(locale: Locale, wanted: &Wanted<'_>) -> Self {
        let words = locale.words();
        let (texts, mut found) = (wanted.topic.of_slot(words), Self::default());
        for mut said in texts.iter().copied() {
            while !said.is_empty() {
                let rate = period(words, said);
                found.per = found.per.or(rate.map(|(unit, _)| unit));
                found.unit = found.unit.or(words.unit.measures.meaning(said).map(|(unit, _)| *unit));
                found.currency = found.currency.or_else(|| currency(words, said)?.0.likeliest(locale));
                found.is_scaled |= words.unit.scaled.starts(said);
                said = rate.map_or(said.skip(1), |(_, rest)| rest);
            }
        }
        if let Some(own) = wanted.kind.currency() {
            return Self { currency: Some(own), is_declared: true, per: found.per, ..Self::default() };
        }
        let is_money = words.unit.money.is_empty() || texts.iter().any(|text| words.unit.money.within(*text));
        let likely = || locale.likely_currency().filter(|_| is_money && found.unit.is_none());
        Self { is_declared: found.currency.is_some(), currency: found.currency.or_else(likely), ..found }
    }
}

struct Quantity<'t> {
    number: Numeral<'t>,
    currencies: Vec<Named<'t>>,
    unit: Option<Unit>,
    per: Option<Unit>,
}

pub fn mention<'t>(locale: Locale, wanted: &Wanted<'_>, said: Span<'t>) -> Option<Mention<'t>> {
    let places = wanted.kind.currency().map(kind::places);
    let Quantity { mut number, currencies, unit, per } = quantity(locale, said, places)
        .or_else(|| as_a_term(locale, wanted, said))
        .or_else(|| none(locale, wanted, said))
        .or_else(|| share(locale, wanted, said))?;
    let said = said.before(number.rest);
    if let Some(whole) =
        wanted.whole.filter(|_| unit == Some(Unit::Percent) && currencies.is_empty() && per.is_none())
    {
        let share = |percent: Decimal| Some(percent.checked_mul(whole)? / Decimal::ONE_HUNDRED);
        number.change(|percent| Some(share(percent)?.round_dp(places.unwrap_or(2))));
        let reading = Reading::of(number.values.into_iter().map(kind::number).collect(), number.is_sure)?;
        return Some(Mention { said, reading, is_marked: true });
    }
    let unfit = |problem| {
        Some(Mention { said, reading: Reading::Unfit(said.source().into(), problem), is_marked: true })
    };
    let mut is_marked = false;
    if !currencies.is_empty() || unit.is_some() || per.is_some() || number.is_scaled {
        let own = Measure::of(locale, wanted);
        if own.is_scaled {
            return None;
        }
        match (own.currency, unit, own.unit) {
            (None, _, Some(_)) if !currencies.is_empty() => return None,
            (Some(currency), ..)
                if !currencies.is_empty() && currencies.iter().all(|it| it.fits(currency)) =>
            {
                is_marked = true
            }
            _ if !currencies.is_empty() && own.is_declared => return unfit(Problem::OtherCurrency),
            (_, Some(given), Some(own)) => {
                given.convert(Decimal::ONE, own)?;
                number.change(|value| given.convert(value, own));
                // "A minute" is no number of days.
                if number.values.iter().any(|value| value.normalize().scale() > 2) {
                    return None;
                }
                is_marked = true;
            }
            (Some(_), Some(_), None) => return None,
            _ => number.is_sure &= currencies.is_empty() && unit.is_none(),
        }
        if let Some(given) = per {
            let own = own.per.filter(|own| own.convert(Decimal::ONE, given).is_some())?;
            number.change(|value| own.convert(value, given));
            is_marked = true;
        }
    }
    match Reading::of(number.values.into_iter().map(kind::number).collect(), number.is_sure) {
        Some(reading) => Some(Mention { said, reading, is_marked }),
        None => unfit(Problem::TooLong),
    }
}

/// "Over four years", for a loan.
fn as_a_term<'t>(locale: Locale, wanted: &Wanted<'_>, said: Span<'t>) -> Option<Quantity<'t>> {
    let words = locale.words();
    let found = quantity(locale, words.unit.spanning.after(said)?, None)?;
    let is_a_term = || wanted.topic.of_slot(words).iter().any(|text| words.unit.term.within(*text));
    (found.unit.is_some_and(Unit::is_time) && is_a_term()).then_some(found)
}

/// "Half", of a whole that is known.
fn share<'t>(locale: Locale, wanted: &Wanted<'_>, said: Span<'t>) -> Option<Quantity<'t>> {
    let (percent, rest) = wanted.whole.and_then(|_| locale.words().number.shares.meaning(said))?;
    Some(Quantity {
        number: Numeral::new((*percent).into(), rest),
        currencies: Vec::new(),
        unit: Some(Unit::Percent),
        per: None,
    })
}

/// The "no" of "no down payment".
fn none<'t>(locale: Locale, wanted: &Wanted<'_>, said: Span<'t>) -> Option<Quantity<'t>> {
    let words = locale.words();
    let rest = words.number.none_of.after(said).filter(|_| wanted.kind.currency().is_some())?;
    let number = Numeral::new(Decimal::ZERO, rest);
    let is_all_named = rest.clauses().next()?.each().all(|word| wanted.topic.is_named_by(words, word));
    (is_all_named && words.unit.waivable.starts(rest)).then_some(Quantity {
        number,
        currencies: Vec::new(),
        unit: None,
        per: None,
    })
}

fn quantity<'t>(locale: Locale, start: Span<'t>, places: Option<u32>) -> Option<Quantity<'t>> {
    let words = locale.words();
    let minus = |said: Span<'t>, may_touch: bool| {
        let dash = said.after("-").filter(|rest| rest.is_attached() && (may_touch || !said.is_attached()));
        dash.or_else(|| words.number.minus.after(said))
    };
    let signed = minus(start, false);
    let before = currency(words, signed.unwrap_or(start));
    let said = before.map(|(_, rest)| rest).or(signed).unwrap_or(start);
    let late_sign = minus(said, true).filter(|_| signed.is_none() && before.is_some());
    let said = late_sign.unwrap_or(said);
    let mut number = numeral(locale, said, places).or_else(|| {
        let has_unit = |rest: &Span<'_>| {
            words.unit.measures.starts(*rest)
                || currency(words, *rest).is_some_and(|_| rest.starts_with_word())
        };
        let one = words.number.one.after(said).filter(has_unit).map(|rest| Numeral::new(Decimal::ONE, rest));
        one.or_else(|| Some(Numeral::new(Decimal::ZERO, words.number.nothing.after(said)?)))
    })?;

    // In "5 $20 bills" the sign belongs to the next number.
    let is_next = |rest: &Span<'_>| rest.starts_with_numeral() && rest.is_attached();
    let after = currency(words, number.rest).filter(|(_, rest)| !is_next(rest));
    number.rest = after.map_or(number.rest, |(_, rest)| rest);
    let mut currencies = Vec::from_iter(before.into_iter().chain(after).map(|(named, _)| named));
    let mut unit = None;
    if let Some((codes, rest)) =
        words.unit.small_change.meaning(number.rest).filter(|_| currencies.is_empty())
    {
        number.change(|value| value.checked_div(Decimal::ONE_HUNDRED));
        (currencies, number.rest) = (vec![Named::Among(codes)], rest);
    } else if !currencies.is_empty() {
        currencies.extend(add_small_change(words, &mut number, after.is_some()));
    } else if let Some((measure, rest)) = words.unit.measures.meaning(number.rest) {
        let half = words.number.and_a_half.after(rest);
        number.change(|value| value.checked_add(Decimal::new(if half.is_some() { 5 } else { 0 }, 1)));
        (unit, number.rest) = (Some(*measure), half.unwrap_or(rest));
    }
    let per = period(words, number.rest).filter(|_| !unit.is_some_and(Unit::is_time));
    number.rest = per.map_or(number.rest, |(_, rest)| rest);
    if signed.or(late_sign).is_some() {
        number.change(|value| Some(-value));
    }
    Some(Quantity { number, currencies, unit, per: per.map(|(unit, _)| unit) })
}

/// The "and fifty cents" of "twenty dollars and fifty cents", or the last number of "12 Euro 50". Gives the
/// currency of the change, if that is named.
fn add_small_change<'t>(
    words: &'static Words,
    number: &mut Numeral<'t>,
    follows_currency: bool,
) -> Option<Named<'t>> {
    let linked = number.rest.after(&words.and);
    let (change, rest) = whole(words, linked.unwrap_or(number.rest))?;
    let named = words.unit.small_change.meaning(rest);
    // "12 Euro 5" may be 12.05 or 12.50, and the 12 of "50 euros 12 March" is a day.
    let is_plain =
        follows_currency && linked.is_none() && change >= 10 && words.courtesy.skip(rest).is_empty();
    if change >= 100 || !(named.is_some() || is_plain) || !number.values.iter().all(Decimal::is_integer) {
        return None;
    }
    number.change(|value| value.checked_add(Decimal::new(change.into(), 2)));
    number.rest = named.map_or(rest, |(_, rest)| rest);
    named.map(|(codes, _)| Named::Among(codes))
}
