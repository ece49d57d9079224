//! The kinds of value, and the form in which each is stored.

use iso_currency::Currency;
use jiff::civil::{Date, Time};
use regex::{Regex, regex};
use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;
use serde_json::Value;
use strum::{EnumDiscriminants, EnumString, IntoStaticStr, VariantNames};

use super::contact;
use super::locale::{DateStyle, Locale};

#[derive(Debug, Default, EnumDiscriminants)]
#[strum_discriminants(name(KindName), derive(EnumString, IntoStaticStr, VariantNames))]
#[strum_discriminants(strum(serialize_all = "snake_case"))]
pub enum Kind {
    Text,
    Bool,
    Float(Limits<f64>),
    Integer(Limits<f64>),
    Money(Limits<f64>, Currency),
    /// Its limits are in English words, such as "today", or in the stored form.
    Date(Limits<String>, Prefer),
    Time(Limits<String>),
    Phone,
    Email,
    /// Text of a known shape. Its pattern is anchored at both ends.
    Code(Regex),
    Categorical(Vec<Value>),
    List,
    #[default]
    Any,
}

#[derive(Debug, Clone, Default)]
pub struct Limits<T> {
    pub min: Option<T>,
    pub max: Option<T>,
}

/// Which way to look for a date that is given in part, such as "Friday".
#[derive(Debug, Clone, Copy, Default, PartialEq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Prefer {
    #[default]
    Future,
    Past,
}

/// Why a value will not do. Responses branch on these names.
#[derive(Debug, Clone, Copy, PartialEq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Problem {
    Unreadable,
    /// A date or a time that does not exist.
    Impossible,
    TooLow,
    TooHigh,
    NotWhole,
    /// It has more decimals than its currency.
    TooPrecise,
    /// It has more digits than can be stored.
    TooLong,
    OtherCurrency,
    NotAChoice,
}

impl<T: PartialOrd> Limits<T> {
    pub fn check(&self, value: &T) -> Result<(), Problem> {
        match (&self.min, &self.max) {
            (Some(min), _) if value < min => Err(Problem::TooLow),
            (_, Some(max)) if value > max => Err(Problem::TooHigh),
            _ => Ok(()),
        }
    }
}

impl Kind {
    /// The name that `type` takes in YAML.
    pub fn name(&self) -> &'static str {
        KindName::from(self).into()
    }

    /// Whether Rasa has it too.
    pub fn is_rasas(&self) -> bool {
        matches!(
            self,
            Self::Text | Self::Bool | Self::Float(_) | Self::Categorical(_) | Self::List | Self::Any
        )
    }

    /// A bool, or a category that is one in all but name.
    pub fn is_yes_or_no(&self) -> bool {
        matches!(self, Self::Bool)
            || matches!(self, Self::Categorical(values) if are_yes_and_no(values.iter()))
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Self::Text | Self::Any)
    }

    /// The limits of a kind that holds a number.
    pub fn number_limits(&self) -> Option<&Limits<f64>> {
        if let Self::Float(limits) | Self::Integer(limits) | Self::Money(limits, _) = self {
            Some(limits)
        } else {
            None
        }
    }

    pub fn currency(&self) -> Option<Currency> {
        if let Self::Money(_, currency) = self { Some(*currency) } else { None }
    }

    /// The stored form of a value that a program wrote. Neither the locale nor the time comes into it.
    pub fn fit(&self, value: &Value) -> Result<Value, Problem> {
        let scalar = || match value {
            Value::String(_) | Value::Null | Value::Bool(_) | Value::Number(_) => Ok(as_text(value)),
            Value::Array(_) | Value::Object(_) => Err(Problem::Unreadable),
        };
        let or_unreadable = |stored: Option<String>| stored.map(Value::from).ok_or(Problem::Unreadable);
        let stored = match self {
            _ if value.is_null() => Value::Null,
            Self::Any => value.clone(),
            Self::List => value.is_array().then(|| value.clone()).ok_or(Problem::Unreadable)?,
            Self::Text => scalar()?.into(),
            Self::Bool => match scalar()?.trim().to_lowercase().as_str() {
                "true" | "yes" | "1" | "1.0" => true.into(),
                "false" | "no" | "0" | "0.0" => false.into(),
                _ => return Err(Problem::Unreadable),
            },
            Self::Float(_) if value.is_f64() => value.clone(),
            Self::Float(_) => float(exact(value)?).ok_or(Problem::TooLong)?.into(),
            Self::Integer(_) => {
                let whole = Some(exact(value)?).filter(Decimal::is_integer).ok_or(Problem::NotWhole)?;
                whole.to_i64().ok_or(Problem::TooLong)?.into()
            }
            Self::Money(_, currency) => money(value, *currency)?,
            Self::Date(..) => date(scalar()?.trim())?.to_string().into(),
            Self::Time(_) => stored_time(time(scalar()?.trim())?),
            Self::Phone => or_unreadable(contact::phone(&scalar()?, None))?,
            Self::Email => or_unreadable(contact::email(&scalar()?))?,
            Self::Code(pattern) => or_unreadable(as_code(pattern, scalar()?.trim()))?,
            Self::Categorical(values) => {
                scalar()?;
                values.iter().find(|own| is_same(own, value)).cloned().ok_or(Problem::NotAChoice)?
            }
        };
        if let Some((limits, number)) = self.number_limits().zip(stored.as_f64()) {
            limits.check(&number)?;
        }
        Ok(stored)
    }

    /// As [`Kind::fit`], for one of a slot's choices. A list's are its items.
    pub fn fit_choice(&self, value: &Value) -> Result<Value, Problem> {
        if matches!(self, Self::List) { Ok(value.clone()) } else { self.fit(value) }
    }

    /// For the kinds that each locale prints in its own way, if the value is one.
    pub fn print(&self, value: &Value, locale: Locale) -> Option<String> {
        match self {
            Self::Money(_, currency) => Some(locale.money(without_noise(value, *currency)?, *currency)),
            Self::Date(..) => Some(locale.date(date(value.as_str()?).ok()?, DateStyle::Full)),
            Self::Time(_) => Some(locale.time(time(value.as_str()?).ok()?)),
            Self::Text | Self::Bool | Self::Float(_) | Self::Integer(_) | Self::Phone | Self::Email => None,
            Self::Code(_) | Self::Categorical(_) | Self::List | Self::Any => None,
        }
    }
}

/// People seldom type a code's capitals.
pub(super) fn as_code(pattern: &Regex, written: &str) -> Option<String> {
    [written.to_owned(), written.to_uppercase()].into_iter().find(|code| pattern.is_match(code))
}

/// `true`, or a category that spells it.
pub fn is_yes(value: &Value) -> bool {
    is_true(value) || yes_and_no().any(|(yes, _)| is_word(value, yes))
}

/// Whether these are the values of a yes-or-no question. A "SIM" is a yes only beside a "não".
pub fn are_yes_and_no<'v>(mut values: impl Iterator<Item = &'v Value> + Clone) -> bool {
    let has = |word| values.clone().any(|value| is_word(value, word));
    yes_and_no().any(|(yes, no)| has(yes) && has(no)) || values.any(is_true)
}

fn is_true(value: &Value) -> bool {
    !value.is_number() && Kind::Bool.fit(value) == Ok(true.into())
}

/// What an author would name the two values in each language, whichever the user speaks.
fn yes_and_no() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("locales/yes_and_no.txt").lines().filter_map(|line| line.split_once(' '))
}

fn is_word(value: &Value, word: &str) -> bool {
    value.as_str().is_some_and(|text| text.chars().flat_map(char::to_lowercase).eq(word.chars()))
}

/// Equality that overlooks case, and whether a number is written as text. "007" is still not 7.
pub fn is_same(one: &Value, other: &Value) -> bool {
    let text = |value: &Value| as_text(value).trim().to_lowercase();
    let is_code = |value: &Value| value.as_str().is_some_and(|text| regex!(r"^0[0-9]").is_match(text));
    text(one) == text(other)
        || (!is_code(one) && !is_code(other) && decimal(one).is_some_and(|it| decimal(other) == Some(it)))
}

/// Text as it is, and anything else as JSON.
pub fn as_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// A number, or text that is one as programs write it.
pub fn decimal(value: &Value) -> Option<Decimal> {
    exact(value).ok()
}

fn exact(value: &Value) -> Result<Decimal, Problem> {
    let text = as_text(value);
    let text = text.trim();
    if !regex!(r"^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]{1,3})?$").is_match(text) {
        return Err(Problem::Unreadable);
    }
    let number = if text.contains(['e', 'E']) {
        Decimal::from_scientific(text)
    } else {
        Decimal::from_str_exact(text)
    };
    number.map(|number| number.normalize()).map_err(|_| Problem::TooLong)
}

/// The float that prints as the same number, if there is one.
fn float(number: Decimal) -> Option<f64> {
    let float: f64 = number.to_string().parse().ok()?;
    (Decimal::from_str_exact(&float.to_string()).ok()? == number).then_some(float)
}

/// As JSON holds it exactly, or else as text.
pub(super) fn number(number: Decimal) -> Value {
    let whole = number.to_i64().filter(|_| number.is_integer()).map(Value::from);
    whole.or_else(|| float(number).map(Value::from)).unwrap_or_else(|| number.normalize().to_string().into())
}

pub(super) fn places(currency: Currency) -> u32 {
    currency.exponent().map_or(2, u32::from)
}

/// A program's sum such as 0.1 + 0.2 is off in its last digits, and means the round amount.
fn without_noise(value: &Value, currency: Currency) -> Option<Decimal> {
    let amount = decimal(value)?;
    let round = amount.round_dp(places(currency));
    Some(
        if value.is_f64() && (amount - round).abs() < Decimal::new(1, 7) { round } else { amount }
            .normalize(),
    )
}

fn money(value: &Value, currency: Currency) -> Result<Value, Problem> {
    let amount = without_noise(value, currency).map_or_else(|| exact(value), Ok)?;
    if amount.scale() > places(currency) {
        return Err(Problem::TooPrecise);
    }
    // Whoever is sent it may hold it in a float.
    float(amount).map(|_| number(amount)).ok_or(Problem::TooLong)
}

fn date(text: &str) -> Result<Date, Problem> {
    let is_iso = regex!(r"^[0-9]{4}-[0-9]{2}-[0-9]{2}$").is_match(text);
    if is_iso { text.parse().map_err(|_| Problem::Impossible) } else { Err(Problem::Unreadable) }
}

fn time(text: &str) -> Result<Time, Problem> {
    let is_iso = regex!(r"^[0-9]{2}:[0-9]{2}(:00)?$").is_match(text);
    if is_iso { text.parse().map_err(|_| Problem::Impossible) } else { Err(Problem::Unreadable) }
}

pub fn stored_time(time: Time) -> Value {
    time.strftime("%H:%M").to_string().into()
}

/// Writes each whole number as an integer, which a parameter for any number also takes.
pub fn without_point(value: &mut Value) {
    /// Up to here, a float holds every whole number.
    const EXACT: f64 = (1_u64 << 53) as f64;
    match value {
        Value::Number(number) => {
            if let Some(whole) =
                number.as_f64().filter(|it| number.is_f64() && it.fract() == 0.0 && it.abs() <= EXACT)
            {
                *value = (whole as i64).into();
            }
        }
        Value::Array(items) => items.iter_mut().for_each(without_point),
        Value::Object(fields) => fields.values_mut().for_each(without_point),
        Value::Null | Value::Bool(_) | Value::String(_) => {}
    }
}
