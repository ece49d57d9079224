//! Times of day.

use jiff::SignedDuration;
use jiff::civil::Time;

use super::date::period_from_now;
use super::mention::Mention;
use super::numeral::whole;
use crate::values::kind::{Problem, stored_time};
use crate::values::reading::{Reading, Setting};
use crate::values::tokens::Span;
use crate::values::words::{DayPart, Words};

/// A time as it was said, before it is known which half of the day it is in.
#[derive(Default)]
struct Clock {
    hour: i16,
    minute: i16,
    /// Minutes past the hour, or to it.
    offset: i16,
    is_24_hour: bool,
    is_marked: bool,
    is_unsure: bool,
}

pub fn mention<'t>(setting: Setting, start: Span<'t>) -> Option<Mention<'t>> {
    let words = setting.locale.words();
    if let Some((period, rest)) = period_from_now(words, start) {
        let then = setting.now.checked_add(period).ok().filter(|then| then.date() == setting.now.date())?;
        return Some(Mention {
            said: start.before(rest),
            reading: Reading::Sure(stored_time(then.time())),
            is_marked: true,
        });
    }
    let before = words.time.parts_of_day.meaning(start).filter(|(part, rest)| {
        **part != DayPart::Am && start.before(*rest).each().any(|it| it.first().len() > 2)
    });
    let announced = words.time.before_hour.after(before.map_or(start, |(_, rest)| rest));
    let said =
        announced.or(before.map(|(_, rest)| words.framing.time.after(rest).unwrap_or(rest))).unwrap_or(start);
    let (clock, rest) = beside_the_hour(words, said).or_else(|| hour_first(words, said))?;
    let after = words.time.parts_of_day.meaning(rest).filter(|_| before.is_none());
    let (part, rest) = (before.or(after).map(|(part, _)| *part), after.map_or(rest, |(_, rest)| rest));
    // "7 pm in the evening" says it twice.
    let again =
        words.time.parts_of_day.meaning(rest).filter(|(other, _)| {
            part.is_some_and(|it| hours(&clock, Some(it)) == hours(&clock, Some(**other)))
        });
    let said = start.before(again.map_or(rest, |(_, rest)| rest));
    let time = |hour: i16| {
        let time = Time::new(hour.try_into().ok()?, clock.minute.try_into().ok()?, 0, 0).ok()?;
        Some(stored_time(time.wrapping_add(SignedDuration::from_mins(clock.offset.into()))))
    };
    let reading = Reading::of(hours(&clock, part).into_iter().filter_map(time).collect(), !clock.is_unsure);
    let reading = reading.unwrap_or(Reading::Unfit(said.source().into(), Problem::Impossible));
    Some(Mention { said, reading, is_marked: clock.is_marked || part.is_some() || announced.is_some() })
}

/// The hours of the day that may be meant.
fn hours(clock: &Clock, part: Option<DayPart>) -> Vec<i16> {
    match (clock.hour, part) {
        (hour, None) if clock.is_24_hour => vec![hour],
        (hour @ 1..=11, None) => vec![hour, hour + 12],
        (12, Some(DayPart::Am | DayPart::Evening | DayPart::Night)) => vec![0],
        (hour @ 1..=6, Some(DayPart::Midday)) | (hour @ 4..=11, Some(DayPart::Evening)) => vec![hour + 12],
        (hour @ 7..=9, Some(DayPart::Midday)) | (hour @ 1..=3, Some(DayPart::Evening)) => {
            vec![hour, hour + 12]
        }
        (12, Some(DayPart::Morning)) if clock.offset >= 0 => vec![0, 12],
        (13.., Some(DayPart::Am | DayPart::Morning)) => Vec::new(),
        (hour @ 0..=11, Some(DayPart::Pm)) | (hour @ 6..=11, Some(DayPart::Night)) => vec![hour + 12],
        (hour, _) => vec![hour],
    }
}

/// "quarter past five" or "25 to 7".
fn beside_the_hour<'t>(words: &Words, said: Span<'t>) -> Option<(Clock, Span<'t>)> {
    let (minutes, is_plain, rest) = minutes(words, said)?;
    let (past, to) = (words.time.past.after(rest), words.time.to.after(rest));
    // "Half five" is half past to the British, and half to for their neighbours.
    let bare = Some(rest).filter(|_| words.time.minutes.starts(said) && minutes == 30);
    let said = past.or(to).or(bare)?;
    let whole_hour = || on_the_clock(words, said).filter(|(hour, _)| hour.minute == 0);
    let (hour, rest) = towards_the_hour(words, said).or_else(whole_hour)?;
    // "9 to 5" and "2 to 4 pm" are more likely from and to.
    let may_be_range = to.is_some() && is_plain;
    if may_be_range && minutes % 5 != 0 {
        return None;
    }
    let may_be_range = may_be_range && minutes < hour.hour && hour.hour <= 12;
    let offset = if to.is_some() { -minutes } else { minutes };
    Some((Clock { offset, is_marked: true, is_unsure: may_be_range || past.or(to).is_none(), ..hour }, rest))
}

/// Some minutes, and whether only a number says so.
fn minutes<'t>(words: &Words, said: Span<'t>) -> Option<(i16, bool, Span<'t>)> {
    let named = words.time.minutes.meaning(said).map(|(minutes, rest)| ((*minutes).into(), rest));
    let (minutes, rest) = named.or_else(|| whole(words, said)).filter(|(it, _)| (1..60).contains(it))?;
    let unit = words.time.minute_unit.after(rest);
    Some((minutes, named.is_none() && unit.is_none(), unit.unwrap_or(rest)))
}

/// "halb drei".
fn towards_the_hour<'t>(words: &Words, said: Span<'t>) -> Option<(Clock, Span<'t>)> {
    let (minute, rest) = words.time.towards.meaning(said)?;
    let (next, rest) = whole(words, rest).filter(|(hour, _)| (1..=12).contains(hour))?;
    let hour = if next == 1 { 12 } else { next - 1 };
    let clock = Clock { hour, minute: (*minute).into(), is_marked: true, ..Clock::default() };
    Some((clock, words.time.on_the_hour.after(rest).unwrap_or(rest)))
}

/// A time that starts with its hour, with any minutes that are added or taken off: "tres menos cuarto".
fn hour_first<'t>(words: &Words, said: Span<'t>) -> Option<(Clock, Span<'t>)> {
    let (clock, rest) = towards_the_hour(words, said).or_else(|| on_the_clock(words, said))?;
    let shift = [(&words.time.plus, 1), (&words.time.minus, -1)].into_iter().find_map(|(word, sign)| {
        // The half of "3点半" follows the hour with no word between.
        let unlinked = Some(rest)
            .filter(|it| clock.is_marked && !it.first().is_ascii() && words.time.minutes.starts(*it));
        // "3 y 4" are more likely two hours.
        let (minutes, _, rest) = minutes(words, word.after(rest).or(unlinked).filter(|_| clock.minute == 0)?)
            .filter(|(minutes, is_plain, _)| !is_plain || minutes % 5 == 0 || *minutes > 24)?;
        Some((sign * minutes, rest))
    });
    Some(match shift {
        Some((offset, rest)) => (Clock { offset, is_marked: true, ..clock }, rest),
        None => (clock, rest),
    })
}

/// "17:30", "six thirty", "5 o'clock" or "noon".
fn on_the_clock<'t>(words: &Words, said: Span<'t>) -> Option<(Clock, Span<'t>)> {
    if let Some((hour, rest)) = words.time.named.meaning(said) {
        return Some((
            Clock { hour: (*hour).into(), is_24_hour: true, is_marked: true, ..Clock::default() },
            rest,
        ));
    }
    let token = said.first();
    let mut clock = Clock { is_24_hour: token.starts_with('0'), ..Clock::default() };
    let mut rest = said.skip(1);
    let is_whole = |hour| words.time.whole_from.is_some_and(|first| hour >= first);
    let written = token.split_once([':', '.']).or_else(|| {
        // As in "1730".
        let is_run_together = matches!(token.len(), 3 | 4) && token.bytes().all(|byte| byte.is_ascii_digit());
        is_run_together.then(|| token.split_at(token.len() - 2))
    });
    if let Some((hour, minute)) = written {
        let minute = Some(minute.strip_suffix(":00").unwrap_or(minute))
            .filter(|it| it.len() == 2 && hour.len() <= 2)?;
        (clock.hour, clock.minute, clock.is_marked) =
            (hour.parse().ok()?, minute.parse().ok()?, token.contains(':'));
        // A language with no words for the halves of the day writes it whole.
        clock.is_24_hour |= words.time.parts_of_day.is_empty() || is_whole(clock.hour);
    } else {
        (clock.hour, rest) = whole(words, said).filter(|(hour, _)| *hour < 100)?;
        let marked = words.time.on_the_hour.after(rest);
        let unit = words.time.hour_unit.after(rest);
        // "9h30" is as much in figures as "9:30".
        clock.is_24_hour |= unit.is_some() && rest.is_attached() && is_whole(clock.hour);
        clock.is_marked = unit.is_some();
        let after_hour = unit.or(marked.filter(|rest| rest.is_attached())).unwrap_or(rest);
        let zero = words.time.zero.after(after_hour);
        let is_minute = |(minute, _): &(i16, Span<'_>)| match zero {
            Some(_) => *minute < 10,
            None if after_hour.starts_with_word() => {
                (10..60).contains(minute) || (unit.is_some() && *minute == 5)
            }
            None => after_hour.first().len() == 2,
        };
        if let Some((minute, after)) = whole(words, zero.unwrap_or(after_hour)).filter(is_minute) {
            (clock.minute, rest) = (minute, after);
        }
    }
    let marked = words.time.on_the_hour.after(rest);
    clock.is_marked |= marked.is_some();
    Some((clock, marked.unwrap_or(rest)))
}
