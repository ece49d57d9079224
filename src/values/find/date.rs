//! Dates, in figures or in words, worked out from today's.

use jiff::Span as Period;
use jiff::civil::{Date, Weekday};
use serde_json::Value;

use super::mention::Mention;
use super::numeral::{ordinal, whole};
use crate::values::kind::{Prefer, Problem};
use crate::values::phrases::Phrases;
use crate::values::reading::{Reading, Setting};
use crate::values::tokens::Span;
use crate::values::words::{Unit, Words};

const MINUTES_A_DAY: i64 = 24 * 60;
const YEARS: std::ops::Range<i16> = 1900..2200;

pub fn mention<'t>(setting: Setting, prefer: Prefer, said: Span<'t>) -> Option<Mention<'t>> {
    let (words, calendar) = (setting.locale.words(), Calendar { today: setting.now.date(), prefer });
    let (found, rest, is_marked) = match period_from_now(words, said) {
        Some((period, rest)) if period.get_minutes() == 0 => {
            let days = period.get_days();
            let in_weeks = (words.date.counts_both_ends && matches!(days.abs(), 8 | 15))
                .then(|| Period::new().days(days - days.signum()));
            let periods = [period].into_iter().chain(in_weeks);
            (Found::any_of(periods.map(|it| calendar.today.checked_add(it).ok())), rest, true)
        }
        Some(_) => return None,
        None => {
            // "A week on Monday".
            let (period, day) = period(words, said).unzip();
            let is_weeks = period.is_some_and(|it| it.get_days() % 7 == 0 && it.get_days() > 0);
            let counted_from = day
                .filter(|_| is_weeks)
                .and_then(|rest| Parts::read(words, words.date.from.skip(rest)))
                .filter(|(parts, _)| parts.is_marked());
            let period = counted_from.and(period).unwrap_or_default();
            let (parts, rest) = counted_from.or_else(|| Parts::read(words, said))?;
            let mut found = parts.resolve(calendar, setting)?;
            found.dates = found.dates.iter().filter_map(|date| date.checked_add(period).ok()).collect();
            (found, rest, parts.is_marked())
        }
    };
    let said = said.before(rest);
    let dates = found.dates.iter().map(|date| Value::from(date.to_string())).collect();
    let reading = Reading::of(dates, found.is_sure)
        .unwrap_or(Reading::Unfit(said.source().into(), Problem::Impossible));
    Some(Mention { said, reading, is_marked })
}

/// "in three days", "a week from today" or "2 months ago". Only less than a day is given in minutes.
pub fn period_from_now<'t>(words: &Words, said: Span<'t>) -> Option<(Period, Span<'t>)> {
    if let Some((period, rest)) = words.date.back.after(said).and_then(|rest| period(words, rest)) {
        return Some((-period, rest));
    }
    let ahead = words.date.ahead.after(said);
    let (period, rest) = period(words, ahead.unwrap_or(said))?;
    match (words.date.later.after(rest), words.date.ago.after(rest)) {
        (Some(rest), _) => Some((period, rest)),
        (None, Some(rest)) if ahead.is_none() => Some((-period, rest)),
        _ => ahead.map(|_| (period, rest)),
    }
}

fn period<'t>(words: &Words, said: Span<'t>) -> Option<(Period, Span<'t>)> {
    let (count, rest) = whole(words, said).unwrap_or((1, words.number.one.after(said).unwrap_or(said)));
    let ((unit, rest), count) = (words.unit.measures.meaning(rest)?, i64::from(count));
    let period = match *unit {
        Unit::Months(months) => Period::new().try_months(count * i64::from(months)),
        Unit::Minutes(minutes) if i64::from(minutes) < MINUTES_A_DAY => {
            Period::new().try_minutes(count * i64::from(minutes))
        }
        Unit::Minutes(minutes) => Period::new().try_days(count * i64::from(minutes) / MINUTES_A_DAY),
        Unit::Milligrams(_) | Unit::Millimetres(_) | Unit::Percent => return None,
    };
    Some((period.ok()?, rest))
}

/// No dates at all means that there is no such day.
struct Found {
    dates: Vec<Date>,
    is_sure: bool,
}

impl Found {
    fn sure(date: Option<Date>) -> Self {
        Self { dates: Vec::from_iter(date), is_sure: true }
    }

    fn any_of(dates: impl IntoIterator<Item = Option<Date>>) -> Self {
        let mut dates = Vec::from_iter(dates.into_iter().flatten());
        dates.sort();
        Self { dates, is_sure: true }
    }
}

/// What was said of a date, in any order.
#[derive(Clone, Copy, Default)]
struct Parts<'t> {
    days_from_today: Option<i8>,
    weekday: Option<i8>,
    /// This, next or last, as 0, 1 or -1. So are the three below.
    which: Option<i8>,
    which_week: Option<i8>,
    which_month: Option<i8>,
    which_year: Option<i8>,
    figures: Option<&'t str>,
    day: Option<i16>,
    is_ordinal: bool,
    month: Option<i8>,
    year: Option<i16>,
}

impl<'t> Parts<'t> {
    /// The longest start of `said` that makes a date.
    fn read(words: &Words, mut said: Span<'t>) -> Option<(Self, Span<'t>)> {
        let (mut parts, mut found) = (Self::default(), None);
        while let Some(rest) = parts.add(words, said) {
            // The 5 of "Friday 5 pm" is no day, unless a month follows.
            let is_loose =
                parts.day.is_some() && !parts.is_ordinal && parts.month.is_none() && found.is_some();
            if parts.names_a_day() && !is_loose {
                found = Some((parts, rest));
            }
            said = words.date.glue.skip(rest);
            if rest.tails().take(rest.len() - said.len() + 1).any(|it| words.date.idioms.starts(it)) {
                break;
            }
        }
        found
    }

    fn add(&mut self, words: &Words, said: Span<'t>) -> Option<Span<'t>> {
        let fill = |part: &mut Option<i8>, phrases: &Phrases<i8>| {
            let (meaning, rest) = phrases.meaning(said).filter(|_| part.is_none())?;
            *part = Some(*meaning);
            Some(rest)
        };
        let own = &words.date;
        let is_open = self.day.is_none() && self.figures.is_none() && self.days_from_today.is_none();
        if let Some(((month, day), rest)) =
            own.holidays.meaning(said).filter(|_| is_open && self.month.is_none())
        {
            (self.month, self.day) = (Some(*month), Some((*day).into()));
            return Some(rest);
        }
        let named = (is_open.then(|| fill(&mut self.days_from_today, &own.days_from_today)).flatten())
            .or_else(|| fill(&mut self.which_week, &own.which_week))
            .or_else(|| fill(&mut self.which_month, &own.which_month))
            .or_else(|| fill(&mut self.which_year, &own.which_year))
            .or_else(|| fill(&mut self.weekday, &own.weekdays))
            .or_else(|| fill(&mut self.month, &own.months));
        let which_after = || self.weekday.and_then(|_| fill(&mut self.which, &own.which_after));
        if let Some(rest) = named.or_else(which_after) {
            return Some(rest);
        }
        if own.which.after(said).is_some_and(|rest| own.weekdays.starts(rest)) {
            return fill(&mut self.which, &own.which);
        }
        if is_open && self.month.is_none() && figures(said.first()).is_some() {
            self.figures = Some(said.first());
            return Some(said.skip(1));
        }
        let announced = own.before_day.after(said).filter(|rest| figures(rest.first()).is_none());
        let said = announced.unwrap_or(said);
        let nth = ordinal(words, said);
        let (number, rest) = nth.or_else(|| whole(words, said))?;
        match number {
            _ if words.time.hour_unit.starts(rest) => return None,
            _ if YEARS.contains(&number) && self.year.is_none() && self.month.is_some() && nth.is_none() => {
                self.year = Some(number)
            }
            // The last thing in "5 April 80" is a year.
            0..=99
                if said.first().len() == 2
                    && rest.is_empty()
                    && self.day.is_some()
                    && self.month.is_some()
                    && self.year.is_none() =>
            {
                self.year = Some(number);
            }
            0..=39 if is_open => {
                let follows_weekday = own.has_day_after_weekday
                    && self.weekday.is_some()
                    && (!rest.starts_with_word() || words.courtesy.starts(rest));
                (self.day, self.is_ordinal) =
                    (Some(number), nth.is_some() || announced.is_some() || follows_weekday);
            }
            _ => return None,
        }
        Some(rest)
    }

    fn names_a_day(self) -> bool {
        self.days_from_today.or(self.weekday).is_some() || self.figures.is_some() || self.day.is_some()
    }

    fn is_marked(self) -> bool {
        self.days_from_today.or(self.weekday).or(self.month).or(self.which_month).is_some()
            || self.figures.and_then(figures).is_some_and(|numbers| numbers.len() == 3)
    }

    /// `None` if the parts do not belong together.
    fn resolve(self, calendar: Calendar, setting: Setting) -> Option<Found> {
        let today = calendar.today;
        let is_short = self.year.is_some_and(|year| !YEARS.contains(&year));
        let year = self
            .year
            .map(|year| if is_short { calendar.full_year(year) } else { year })
            .or(self.which_year.map(|which| today.year() + i16::from(which)));
        let weekday = self.weekday.and_then(|number| Weekday::from_monday_one_offset(number).ok());
        let is_placed = self.month.or(self.which_month).is_some() || year.is_some();
        let mut found = match (self.days_from_today, self.figures, self.day) {
            _ if self.year.and(self.which_year).is_some() => return None,
            (None, None, None) if !is_placed => {
                return Some(calendar.weekday(weekday?, self.which, self.which_week));
            }
            _ if self.which_week.is_some() => return None,
            (Some(days), None, None) if !is_placed => {
                Found::sure(today.checked_add(Period::new().days(days)).ok())
            }
            (None, Some(written), None) if !is_placed => {
                calendar.figures(written, setting.locale.is_day_first())?
            }
            (None, None, Some(day)) => match (self.month, self.which_month) {
                (Some(month), None) => Found {
                    is_sure: !is_short || calendar.prefer == Prefer::Past,
                    ..Found::sure(calendar.date(year, month.into(), day))
                },
                (None, Some(which)) if year.is_none() => Found::sure(calendar.in_month(which.into(), day)),
                (None, None) if year.is_none() => {
                    Found { is_sure: self.is_ordinal, ..Found::sure(calendar.day(day)) }
                }
                _ => return None,
            },
            _ => return None,
        };
        if let Some((weekday, date)) = weekday.zip(found.dates.first().copied()) {
            let fitting = found.dates.iter().find(|date| date.weekday() == weekday).copied();
            // Either the weekday or the date is a slip.
            let nearest = (-3..=3)
                .filter_map(|days| date.checked_add(Period::new().days(days)).ok())
                .find(|it| it.weekday() == weekday);
            found = fitting.map_or(Found::any_of([Some(date), nearest]), |date| Found::sure(Some(date)));
        }
        Some(found)
    }
}

/// The two or three numbers of "5/3" or "2027-03-05", each with how many digits it has.
fn figures(token: &str) -> Option<Vec<(i16, usize)>> {
    let mark = token.chars().find(|c| "/.-".contains(*c))?;
    let numbers: Vec<_> =
        token.split(mark).map(|part| Some((part.parse().ok()?, part.len()))).collect::<Option<_>>()?;
    let sizes = Vec::from_iter(numbers.iter().map(|(_, digits)| *digits));
    matches!(sizes[..], [1 | 2, 1 | 2] | [1 | 2, 1 | 2, 2 | 4] | [4, 1 | 2, 1 | 2]).then_some(numbers)
}

#[derive(Clone, Copy)]
struct Calendar {
    today: Date,
    prefer: Prefer,
}

impl Calendar {
    /// The first that exists, of those that `nth` gives for today's year or month and each one on from it.
    fn nearest(self, nth: impl Fn(i16) -> Option<Date>) -> Option<Date> {
        /// The longest wait for a 29 February.
        const FURTHEST: i16 = 8;
        match self.prefer {
            Prefer::Future => (0..=FURTHEST).filter_map(nth).find(|date| *date >= self.today),
            Prefer::Past => (0..=FURTHEST).filter_map(|count| nth(-count)).find(|date| *date <= self.today),
        }
    }

    fn date(self, year: Option<i16>, month: i16, day: i16) -> Option<Date> {
        let in_year = |year| Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok();
        year.map_or_else(|| self.nearest(|count| in_year(self.today.year() + count)), in_year)
    }

    fn in_month(self, months_on: i16, day: i16) -> Option<Date> {
        let month = self.today.first_of_month().checked_add(Period::new().months(months_on)).ok()?;
        self.date(Some(month.year()), month.month().into(), day)
    }

    fn day(self, day: i16) -> Option<Date> {
        self.nearest(|count| self.in_month(count, day))
    }

    fn weekday(self, weekday: Weekday, which: Option<i8>, which_week: Option<i8>) -> Found {
        let from_today = |days: i8| self.today.checked_add(Period::new().days(days)).ok();
        let in_this_week = weekday.to_monday_zero_offset() - self.today.weekday().to_monday_zero_offset();
        let (ahead, behind) = (in_this_week.rem_euclid(7), -(-in_this_week).rem_euclid(7));
        match (which_week, which, self.prefer) {
            (Some(weeks), ..) => Found::sure(from_today(in_this_week + 7 * weeks)),
            // To some, "next Friday" is the one to come, and to others the one in next week.
            (None, Some(1), _) if in_this_week > 0 || ahead == 1 => {
                Found::any_of([ahead, ahead + 7].map(from_today))
            }
            (None, Some(-1), _) if in_this_week < 0 => Found::any_of([behind, behind - 7].map(from_today)),
            (None, Some(weeks @ (1 | -1)), _) => Found::sure(from_today(in_this_week + 7 * weeks)),
            (None, _, Prefer::Future) => Found::sure(from_today(ahead)),
            (None, _, Prefer::Past) => Found::sure(from_today(behind)),
        }
    }

    fn figures(self, written: &str, is_day_first: Option<bool>) -> Option<Found> {
        let (first, second, year, is_sure) = match figures(written)?[..] {
            [(year, 4), (month, _), (day, _)] => return Some(Found::sure(self.date(Some(year), month, day))),
            [(first, _), (second, _), (year, 4)] => (first, second, Some(year), YEARS.contains(&year)),
            [(first, _), (second, _), (short, _)] => {
                let year = self.full_year(short);
                (
                    first,
                    second,
                    Some(year),
                    self.prefer == Prefer::Past || year.abs_diff(self.today.year()) <= 10,
                )
            }
            // With a dash, it may be a range.
            [(first, _), (second, _)] => (first, second, None, !written.contains('-')),
            _ => return None,
        };
        let [day_first, month_first] =
            [(second, first), (first, second)].map(|(month, day)| self.date(year, month, day));
        let found = match is_day_first.map(|it| if it { day_first } else { month_first }) {
            Some(Some(date)) => Found::sure(Some(date)),
            Some(None) => Found { is_sure: false, ..Found::any_of([day_first, month_first]) },
            None => Found::any_of([day_first, month_first]),
        };
        Some(Found { is_sure: found.is_sure && is_sure, ..found })
    }

    fn full_year(self, short: i16) -> i16 {
        let latest = self.today.year() + if self.prefer == Prefer::Past { 0 } else { 30 };
        latest - (latest - short).rem_euclid(100)
    }
}
