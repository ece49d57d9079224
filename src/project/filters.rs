//! The Jinja filters that print and shift stored dates, times and amounts.

use jiff::Span;
use jiff::civil::{Date, Time};
use minijinja::value::{Kwargs, Object};
use minijinja::{Environment, Error, ErrorKind, State, Value};
use rust_decimal::{Decimal, RoundingStrategy};

use crate::values::{Currency, Locale, decimal, stored_time};

/// The variable through which the filters learn where they are printing.
pub const FORMATS: &str = "_formats";
pub const PRINTING_FILTERS: [&str; 4] = ["money", "number", "date", "time"];

#[derive(Debug, Clone, Copy, Default)]
pub struct Formats {
    pub locale: Locale,
    /// For `money` when it is given none.
    pub currency: Option<Currency>,
}

impl Object for Formats {}

pub fn add_to(jinja: &mut Environment<'_>) {
    jinja.add_filter("money", money);
    jinja.add_filter("number", number);
    jinja.add_filter("date", date);
    jinja.add_filter("time", time);
    jinja.add_filter("shift", shift);
}

fn formats(state: &State) -> Formats {
    state.lookup(FORMATS).and_then(|it| it.downcast_object_ref().copied()).unwrap_or_default()
}

/// It never quotes the value, which may be sensitive.
fn needs(filter: &str, what: &str) -> Error {
    Error::new(ErrorKind::InvalidOperation, format!("`{filter}` needs {what}"))
}

fn rounded(filter: &str, value: &Value, places: Option<u32>) -> Result<Decimal, Error> {
    let number = serde_json::to_value(value)
        .ok()
        .as_ref()
        .and_then(decimal)
        .ok_or_else(|| needs(filter, "a number"))?;
    Ok(places.map_or(number, |places| {
        number.round_dp_with_strategy(places, RoundingStrategy::MidpointAwayFromZero)
    }))
}

fn money(state: &State, amount: &Value, code: Option<&str>) -> Result<String, Error> {
    let Formats { locale, currency } = formats(state);
    let currency = code
        .map_or(currency, Currency::from_code)
        .ok_or_else(|| needs("money", "a currency's code, as in money('USD')"))?;
    Ok(locale.money(rounded("money", amount, currency.exponent().map(u32::from))?, currency))
}

fn number(state: &State, number: &Value, places: Option<u32>) -> Result<String, Error> {
    let mut number = rounded("number", number, places)?;
    number.rescale(places.unwrap_or(number.scale()));
    Ok(formats(state).locale.number(number))
}

fn date(state: &State, date: &str, style: Option<&str>) -> Result<String, Error> {
    let date: Date = date.parse().map_err(|_| needs("date", "a date such as 2030-01-31"))?;
    match style.map_or(Ok(Default::default()), str::parse) {
        Ok(style) => Ok(formats(state).locale.date(date, style)),
        Err(_) => {
            let printed = style
                .filter(|it| it.contains('%'))
                .and_then(|pattern| jiff::fmt::strtime::format(pattern, date).ok());
            printed.ok_or_else(|| needs("date", "'full', 'long', 'short' or a pattern such as '%d %B'"))
        }
    }
}

fn time(state: &State, time: &str) -> Result<String, Error> {
    Ok(formats(state).locale.time(time.parse().map_err(|_| needs("time", "a time such as 14:30"))?))
}

/// A date by years, months, weeks and days, or a time by hours and minutes. It gives the stored form.
fn shift(value: &str, by: Kwargs) -> Result<Value, Error> {
    let amount = |unit| by.get::<Option<i64>>(unit).map(Option::unwrap_or_default);
    let too_far = |_| needs("shift", "a smaller step");
    let shifted = if let Ok(date) = value.parse::<Date>() {
        // Apart, since one span cannot go both ways.
        let months =
            Span::new().try_months(amount("years")?.saturating_mul(12).saturating_add(amount("months")?));
        let days = Span::new().try_days(amount("weeks")?.saturating_mul(7).saturating_add(amount("days")?));
        months
            .and_then(|months| date.checked_add(months)?.checked_add(days?))
            .map_err(too_far)?
            .to_string()
            .into()
    } else {
        let time: Time = value.parse().map_err(|_| needs("shift", "a date or a time"))?;
        let minutes =
            Span::new().try_minutes(amount("hours")?.saturating_mul(60).saturating_add(amount("minutes")?));
        stored_time(time.wrapping_add(minutes.map_err(too_far)?)).as_str().into()
    };
    by.assert_all_used()?;
    Ok(shifted)
}
