//! Numbers in digits or words, with their units.

use std::ops::Range;

use crate::understanding::english::words::{NEGATION, Word, contains_any, starts_with_any};

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    /// By the currency's sign.
    Money(char),
    Percent,
    /// Months and years, as a number of months.
    Months(u32),
    /// Minutes to weeks, as a number of minutes. A month is no exact number of days.
    Minutes(u32),
}

impl Unit {
    pub fn named(word: &Word) -> Option<Self> {
        Some(match word.text.strip_suffix('s').unwrap_or(&word.text) {
            "$" | "dollar" | "buck" | "usd" => Self::Money('$'),
            "€" | "euro" | "eur" => Self::Money('€'),
            "£" | "gbp" | "quid" => Self::Money('£'),
            "%" | "percent" | "percentage" => Self::Percent,
            "year" | "yr" => Self::Months(12),
            "month" | "mo" => Self::Months(1),
            "week" => Self::Minutes(7 * 24 * 60),
            "day" | "night" => Self::Minutes(24 * 60),
            "hour" | "hr" => Self::Minutes(60),
            "minute" | "min" => Self::Minutes(1),
            _ => return None,
        })
    }

    /// The period of a rate that starts these words: "a month", "per year", "annual".
    pub fn period(words: &[Word]) -> Option<Self> {
        match words.first()?.text.as_str() {
            "annual" | "annually" | "yearly" => Some(Self::Months(12)),
            "monthly" => Some(Self::Months(1)),
            "weekly" => Some(Self::Minutes(7 * 24 * 60)),
            "a" | "an" | "per" | "each" | "every" => Self::named(words.get(1)?).filter(|unit| unit.is_time()),
            _ => None,
        }
    }

    pub fn is_time(self) -> bool {
        matches!(self, Self::Months(_) | Self::Minutes(_))
    }

    /// `value` of this unit in `other`, if the two measure the same thing.
    pub fn convert(self, value: f64, other: Self) -> Option<f64> {
        match (self, other) {
            (Self::Months(from), Self::Months(to)) | (Self::Minutes(from), Self::Minutes(to)) => {
                Some(value * f64::from(from) / f64::from(to))
            }
            (Self::Money(_) | Self::Percent | Self::Months(_) | Self::Minutes(_), _) => {
                (self == other).then_some(value)
            }
        }
    }
}

#[derive(Clone)]
pub struct Quantity {
    pub value: f64,
    pub unit: Option<Unit>,
    /// The period, for a rate such as "6k a month".
    pub per: Option<Unit>,
    /// The indexes of its words, units included.
    pub words: Range<usize>,
}

/// The numbers that a message gives. One that it takes back ("48, not 60") is left out.
pub fn quantities(source: &str, words: &[Word]) -> Vec<Quantity> {
    let mut found: Vec<Quantity> = Vec::new();
    let mut at = 0;
    while at < words.len() {
        match quantity_at(source, words, at) {
            Some(quantity) => {
                // The "a year" of a rate is no number of its own.
                at = quantity.words.end;
                at += usize::from(quantity.per.is_some() && starts_with_any(&words[at..], &["a"]));
                found.push(quantity);
            }
            None => at += 1,
        }
    }
    let several = found.len() > 1;
    found.retain(|quantity| !is_withdrawn(words, quantity, several) && !is_pronoun(words, quantity));
    found
}

/// Whether it has a digit, or is a number in words.
pub fn is_number(word: &Word) -> bool {
    word.has_digit() || small_number(&word.text).is_some() || scale(&word.text).is_some()
}

fn quantity_at(source: &str, words: &[Word], at: usize) -> Option<Quantity> {
    let sign = Unit::named(&words[at]).filter(|unit| matches!(unit, Unit::Money(_)));
    let first = at + usize::from(sign.is_some());
    let (mut value, length) = numeral(&words[first..])?;
    let mut end = first + length;

    let (before, after) = (&source[..words[first].span.start], &source[words[end - 1].span.end..]);
    if before.ends_with('.')
        && !before[..before.len() - 1].ends_with(|c: char| c.is_alphanumeric() || c == '.')
    {
        let (whole, fraction) = (digits(&words[first].text)?, digits(&format!("0.{}", words[first].text))?);
        value = if length == 1 { fraction } else { scale_up(fraction, value / whole) };
    }
    let lead = before.trim_end_matches(['$', '€', '£', '.']);
    let dash = lead.strip_suffix(['-', '−']).map(|rest| rest.trim_end_matches(['$', '€', '£']));
    if dash.is_some_and(|rest| rest.ends_with(char::is_alphabetic)) {
        return None; // Part of a name, such as F-150.
    }
    let said_minus = at > 0 && words[at - 1].is_any(&["minus", "negative"]);
    if said_minus || dash.is_some_and(|rest| !rest.ends_with(char::is_alphanumeric)) {
        value = -value;
    }

    let named = words.get(end).filter(|word| !word.opens_clause).and_then(Unit::named);
    // In "5 $20 bills" the sign belongs to the next number.
    let named = named.filter(|_| {
        !(after.starts_with(' ')
            && words.get(end + 1).is_some_and(|next| next.span.start == words[end].span.end))
    });
    end += usize::from(named.is_some());
    let slashed =
        words.get(end).filter(|word| source[..word.span.start].ends_with('/')).and_then(Unit::named);
    let (unit, per) = match named {
        Some(period) if after.starts_with('/') => (sign, Some(period)),
        _ => (sign.or(named), slashed.or_else(|| Unit::period(&words[end..]))),
    };
    value.is_finite().then_some(Quantity { value, unit, per, words: at..end })
}

/// The number that starts these words, and how many of them it takes.
fn numeral(words: &[Word]) -> Option<(f64, usize)> {
    let (mut total, mut group) = (0.0, None::<f64>);
    let mut at = 0;
    while let Some(word) = words.get(at).filter(|word| at == 0 || !word.opens_clause) {
        let next_scales =
            |offset: usize| words.get(at + offset).is_some_and(|next| scale(&next.text).is_some());
        let rest = &words[at..];
        if let Some(value) = digits(&word.text).filter(|_| at == 0) {
            group = Some(value);
        } else if let Some(value) = small_number(&word.text) {
            // "Twenty five" is one number, and "two three" is two.
            let room = if value < 10.0 { 10.0 } else { 100.0 };
            if group.is_some_and(|held| held == 0.0 || held % room != 0.0 || words[at - 1].has_digit()) {
                break;
            }
            group = Some(group.unwrap_or(0.0) + value);
        } else if let Some(factor) =
            scale(&word.text).filter(|_| group.is_some() || (at == 0 && word.text.len() > 5))
        {
            let scaled = scale_up(group.take().unwrap_or(1.0), factor);
            if factor < 1000.0 { group = Some(scaled) } else { total += scaled }
        } else if at > 0 && starts_with_any(rest, &["and a half"]) {
            group = Some(group? + 0.5);
            at += 2;
        } else if at == 0 && starts_with_any(rest, &["half a"]) && next_scales(2) {
            group = Some(0.5);
            at += 1;
        } else if at == 0 && word.is("a") && (next_scales(1) || starts_with_any(rest, &["a year"])) {
            group = Some(1.0);
        } else if at > 0 && word.is("point") {
            let decimals =
                rest[1..].iter().map_while(|word| small_number(&word.text).filter(|digit| *digit < 10.0));
            let decimals: String = decimals.map(|digit| digit.to_string()).collect();
            let written = rest.get(1).filter(|next| next.has_digit());
            at += decimals.len() + usize::from(written.is_some());
            let decimals = written.map_or(&decimals, |word| &word.text);
            group = Some(format!("{}.{decimals}", group?).parse().ok()?);
        } else {
            let joins = word.is("and") && at > 0 && scale(&words[at - 1].text).is_some();
            if !(joins && rest.get(1).is_some_and(|next| small_number(&next.text).is_some())) {
                break;
            }
        }
        at += 1;
    }
    (at > 0).then(|| (total + group.unwrap_or(0.0), at))
}

/// "1,200.50" or "25k". Commas must group thousands, since "1,5" may mean one and a half.
fn digits(word: &str) -> Option<f64> {
    let (number, factor) = match word.as_bytes().last()? {
        b'k' => (&word[..word.len() - 1], 1e3),
        _ => (word, 1.0),
    };
    let (whole, decimals) = number.split_once('.').unwrap_or((number, ""));
    let all_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let well_formed = whole.split(',').all(all_digits)
        && whole.split(',').skip(1).all(|group| group.len() == 3)
        && all_digits(decimals);
    well_formed.then(|| Some(scale_up(number.replace(',', "").parse().ok()?, factor)))?
}

/// Rounds away the error of multiplying in binary, so that 1.1 thousand is 1100.
fn scale_up(value: f64, factor: f64) -> f64 {
    if factor == 1.0 { value } else { (value * factor * 1e4).round() / 1e4 }
}

fn small_number(word: &str) -> Option<f64> {
    const ONES: [&str; 20] = [
        "zero",
        "one",
        "two",
        "three",
        "four",
        "five",
        "six",
        "seven",
        "eight",
        "nine",
        "ten",
        "eleven",
        "twelve",
        "thirteen",
        "fourteen",
        "fifteen",
        "sixteen",
        "seventeen",
        "eighteen",
        "nineteen",
    ];
    const TENS: [&str; 8] = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
    let position = |list: &[&str]| list.iter().position(|known| *known == word);
    position(&ONES).or_else(|| position(&TENS).map(|index| (index + 2) * 10)).map(|value| value as f64)
}

fn scale(word: &str) -> Option<f64> {
    match word {
        "dozen" => Some(12.0),
        "hundred" => Some(1e2),
        "thousand" | "k" | "grand" => Some(1e3),
        "million" => Some(1e6),
        "billion" => Some(1e9),
        _ => None,
    }
}

fn is_withdrawn(words: &[Word], quantity: &Quantity, several: bool) -> bool {
    let start = quantity.words.start;
    let clause = words[..=start].iter().rposition(|word| word.opens_clause || word.is("but")).unwrap_or(0);
    let before = &words[clause..start];
    let replaced = matches!(before, [.., a, b] if (a.is("instead") && b.is("of")) || (a.is("rather") && b.is("than")))
        || (several
            && before.last().is_some_and(|word| word.is("from"))
            && starts_with_any(&words[quantity.words.end..], &["to"]));
    let is_limit = before.last().is_some_and(|word| word.is("than"));
    replaced
        || (!is_limit && before.iter().any(|word| NEGATION.has(word) && !word.is_any(&["no", "nope", "nah"])))
}

/// The "one" of "that one" or "a cheaper one".
fn is_pronoun(words: &[Word], quantity: &Quantity) -> bool {
    let at = quantity.words.start;
    if quantity.words.len() > 1 || !words[at].is("one") {
        return false;
    }
    let (before, after) = (&words[at.saturating_sub(2)..at], &words[at + 1..]);
    let delays = starts_with_any(after, &["moment", "second", "sec", "more", "question"]);
    let ends_phrase = after.first().is_none_or(|next| next.opens_clause || next.is_filler());
    let counts = at >= 2 && before[0].is("just");
    let points = contains_any(before, &["that", "this", "which", "another", "a", "an", "the", "any", "no"])
        && !words[at - 1].is_any(&["for", "is", "be"]);
    delays || (ends_phrase && points && !counts && !words[at].opens_clause)
}
