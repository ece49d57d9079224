//! Numbers in digits or words, without their units.

use std::collections::BTreeSet;

use rust_decimal::Decimal;
use text2num::LangInterpreter;

use crate::values::locale::Locale;
use crate::values::tokens::{Span, Tokens};
use crate::values::words::{NumberWords, Words};

/// Enough for any number below a trillion.
const MOST_WORDS: usize = 20;
const SPACES: [char; 3] = [' ', '\u{a0}', '\u{202f}'];

pub struct Numeral<'t> {
    /// More than one if its marks can be read in two ways, and none if it is too long to hold.
    pub values: Vec<Decimal>,
    pub is_sure: bool,
    pub is_scaled: bool,
    pub rest: Span<'t>,
}

impl<'t> Numeral<'t> {
    pub fn new(value: Decimal, rest: Span<'t>) -> Self {
        Self { values: vec![value], is_sure: true, is_scaled: false, rest }
    }

    pub fn change(&mut self, change: impl Fn(Decimal) -> Option<Decimal>) {
        self.values =
            self.values.iter().map(|value| change(*value)).collect::<Option<_>>().unwrap_or_default();
    }
}

/// The number that `said` starts with. `places` is how many decimals it is expected to have at most.
pub fn numeral<'t>(locale: Locale, said: Span<'t>, places: Option<u32>) -> Option<Numeral<'t>> {
    let words = &locale.words().number;
    let is_digits = said.starts_with_numeral();
    let mut found = if is_digits {
        in_digits(locale, said, places.or(words.usual_decimals))?
    } else {
        in_words(words, said)?
    };
    if found.rest.is_empty() {
        return Some(found);
    }
    let is_whole = found.values.iter().all(Decimal::is_integer);
    if let Some((decimals, rest)) = decimals(words, found.rest).filter(|_| is_whole) {
        found.change(|value| value.checked_add(decimals));
        found.rest = rest;
    } else if let Some(rest) =
        words.and_a_half.after(found.rest).filter(|_| is_whole && found.values < vec![100.into()])
    {
        found.change(|value| value.checked_add(Decimal::new(5, 1)));
        found.rest = rest;
    }
    // At most two, as in "5 hundred thousand", and each larger than the one before.
    let mut least = 0;
    loop {
        let unsure = words.unsure_scales.meaning(found.rest);
        let Some((scale, rest)) =
            words.scales.meaning(found.rest).or(unsure).filter(|(scale, _)| **scale > least)
        else {
            return Some(found);
        };
        found.change(|value| value.checked_mul((*scale).into()));
        found = Numeral { is_sure: found.is_sure && unsure.is_none(), is_scaled: true, rest, ..found };
        least = if *scale < 1000 { *scale } else { u64::MAX };
    }
}

fn in_digits<'t>(locale: Locale, said: Span<'t>, places: Option<u32>) -> Option<Numeral<'t>> {
    let is_group = |token: &Span<'_>| {
        !token.is_attached()
            && token.first().split(['.', ',']).next().is_some_and(|it| it.len() == 3 && is_plain(it))
    };
    let may_group = is_plain(said.first()) && said.first().len() <= 3;
    let length = 1 + said.skip(1).each().take_while(|token| may_group && is_group(token)).count();
    let (written, rest) =
        (said.take(length).spelling().trim_end().replace(SPACES, " ").replace('’', "'"), said.skip(length));
    if is_plain(&written) {
        // Zeros in front belong to a code, which would lose them.
        let is_sure = written.len() < 3 || !written.starts_with('0');
        return Some(Numeral {
            values: Vec::from_iter(Decimal::from_str_exact(&written).ok()),
            is_sure,
            is_scaled: false,
            rest,
        });
    }
    let (group, point) = locale.separators();
    let group = if SPACES.contains(&group) {
        ' '
    } else if group == '’' {
        '\''
    } else {
        group
    };
    let own = with_marks(&written, group, point);
    let styles = [(',', '.'), ('.', ','), (' ', ','), (' ', '.'), ('\'', '.')];
    let mut others =
        Vec::from_iter(styles.into_iter().filter_map(|(group, point)| with_marks(&written, group, point)));
    others.retain(|other| Some(other) != own.as_ref());
    others.sort();
    others.dedup();
    // "1.500" is no usual way to write an amount that has two decimals.
    let has_room = |number: &String| {
        places.is_none_or(|most| number.split_once('.').is_none_or(|(_, it)| it.len() as u32 <= most))
    };
    let has_both_marks = written.contains(',') && written.contains('.');
    let (numbers, is_sure) = match own {
        Some(own) if has_room(&own) => (vec![own], true),
        Some(own) => (std::iter::once(own).chain(others).collect(), true),
        None if others.is_empty() => return None,
        None => (others, has_both_marks),
    };
    let values = numbers.iter().map(|number| Decimal::from_str_exact(number).ok()).collect::<Option<_>>();
    Some(Numeral { values: values.unwrap_or_default(), is_sure, is_scaled: false, rest })
}

fn is_plain(digits: &str) -> bool {
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// As a program would write it, if it is well formed with these marks. India groups by two.
fn with_marks(written: &str, group: char, point: char) -> Option<String> {
    let (whole, decimals) =
        written.split_once(point).map_or((written, None), |(whole, it)| (whole, Some(it)));
    let groups = Vec::from_iter(whole.split(group));
    let is_grouped = match groups[..] {
        [only] => is_plain(only) || (only.is_empty() && point == '.'),
        [first, ref middle @ .., last] => {
            let by = |size| first.len() <= size && middle.iter().all(|it| it.len() == size);
            groups.iter().all(|it| is_plain(it))
                && !first.starts_with('0')
                && last.len() == 3
                && (by(3) || by(2))
        }
        [] => false,
    };
    (is_grouped && decimals.is_none_or(is_plain))
        .then(|| format!("0{}{}", groups.concat(), decimals.map(|it| format!(".{it}")).unwrap_or_default()))
}

fn in_words<'t>(words: &NumberWords, said: Span<'t>) -> Option<Numeral<'t>> {
    let is_scaled = |rest: &Span<'_>| words.scales.starts(*rest) && rest.first().len() > 1;
    if let Some((part, rest)) = words.fractions.meaning(said).filter(|(_, rest)| is_scaled(rest)) {
        return Some(Numeral::new(Decimal::try_from(*part).ok()?, rest));
    }
    if let Some((value, rest)) = words.named.meaning(said) {
        return Some(Numeral::new(Decimal::try_from(*value).ok()?, rest));
    }
    if decimals(words, said).is_some() {
        return Some(Numeral::new(Decimal::ZERO, said));
    }
    if let Some(rest) = words.couple.after(said) {
        return Some(Numeral { is_sure: false, ..Numeral::new(Decimal::TWO, rest) });
    }
    let after_one = words.one.after(said).filter(is_scaled);
    match spelt(words, after_one.unwrap_or(said)).filter(|(_, is_ordinal, _)| !is_ordinal) {
        Some((digits, _, rest)) => Some(Numeral::new(digits.parse().ok()?, rest)),
        None => Some(Numeral::new(Decimal::ONE, after_one?)),
    }
}

/// The digits of the longest number in words that `said` starts with, and whether it is an ordinal.
fn spelt<'t>(words: &NumberWords, said: Span<'t>) -> Option<(String, bool, Span<'t>)> {
    let (language, mut digits, mut found) = (words.interpreter()?, Default::default(), None);
    for rest in said.tails().take(MOST_WORDS) {
        match language.apply(&words.respelt(rest.first()), &mut digits) {
            Ok(()) if !words.not_spelt.starts(rest) => {
                found = Some((digits.to_string(), digits.is_ordinal(), rest.skip(1)))
            }
            Err(text2num::error::Error::Incomplete) if found.is_some() => {}
            Ok(()) | Err(_) => break,
        }
    }
    found
}

/// "point five", "point two five" or "point 25".
fn decimals<'t>(words: &NumberWords, said: Span<'t>) -> Option<(Decimal, Span<'t>)> {
    let said = words.point.after(said)?;
    let digit = |token: Span<'_>| {
        spelt(words, token).filter(|(it, is_ordinal, _)| it.len() == 1 && !is_ordinal).map(|it| it.0)
    };
    let spelt: String = said.each().map_while(digit).collect();
    let (digits, length) =
        if is_plain(said.first()) { (said.first(), 1) } else { (spelt.as_str(), spelt.len()) };
    Some((Decimal::from_str_exact(&format!("0.{digits}")).ok().filter(|_| length > 0)?, said.skip(length)))
}

/// A small whole number, in digits or words.
pub fn whole<'t>(words: &Words, said: Span<'t>) -> Option<(i16, Span<'t>)> {
    if is_plain(said.first()) {
        return Some((said.first().parse().ok()?, said.skip(1)));
    }
    let (digits, _, rest) = spelt(&words.number, said).filter(|(_, is_ordinal, _)| !is_ordinal)?;
    Some((digits.parse().ok()?, rest))
}

/// "12th" or "twelfth".
pub fn ordinal<'t>(words: &Words, said: Span<'t>) -> Option<(i16, Span<'t>)> {
    if is_plain(said.first()) {
        return Some((said.first().parse().ok()?, words.number.ordinal_endings.after(said.skip(1))?));
    }
    let (digits, _, rest) = spelt(&words.number, said).filter(|(_, is_ordinal, _)| *is_ordinal)?;
    Some((digits.parse().ok()?, rest))
}

/// Every number in a text: amounts by value, so that "1,200.00" is "1200", and the rest as written.
pub fn numbers_in(locale: Locale, text: &str) -> BTreeSet<String> {
    /// In tokens. The text may be of any length, and a run of "111 111 …" is read again from each group.
    const LONGEST_NUMBER: usize = 64;
    let tokens = Tokens::new(text);
    let (mut said, mut found) = (tokens.all(), BTreeSet::new());
    while !said.is_empty() {
        let near = said.take(LONGEST_NUMBER);
        let number = numeral(locale, near, None).filter(|it| it.is_sure && it.values.len() == 1);
        let rest = said.skip(number.as_ref().map_or(1, |it| near.before(it.rest).len()));
        let sign =
            if said.is_attached() && tokens.all().before(said).last().first() == "-" { "-" } else { "" };
        match number {
            // The word for one comes and goes in any rewording.
            Some(number) if number.values[0] == Decimal::ONE && said.starts_with_word() => {}
            Some(number) => _ = found.insert(format!("{sign}{}", number.values[0].normalize())),
            None => found.extend(said.starts_with_numeral().then(|| said.first().to_owned())),
        }
        said = rest;
    }
    found
}
