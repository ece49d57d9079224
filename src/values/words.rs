//! The words of one language, as its file in `locales/` gives them. en.yml explains each list that
//! English has, and the others are explained here.

use std::mem::discriminant;
use std::sync::OnceLock;

use indexmap::IndexMap;
use regex::Regex;
use rust_decimal::Decimal;
use serde::Deserialize;
use text2num::Language;

use super::phrases::Phrases;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Words {
    parts: IndexMap<String, String>,
    /// Whether common.yml is added to it.
    with_common: bool,
    pub script: Script,
    pub telling: Phrases,
    pub or: String,
    pub and: String,
    /// Other forms of those two, by the word that follows: "siete u ocho".
    pub or_before: Phrases<String>,
    pub and_before: Phrases<String>,
    pub endings: Vec<String>,
    pub courtesy: Phrases,
    pub thanking: Phrases,
    pub opening: Phrases,
    pub grammar: Phrases,
    pub arithmetic: Phrases,
    pub negation: Phrases,
    pub idioms: Phrases,
    pub waiting: Phrases,
    pub question: Phrases,
    pub proposal: Phrases,
    pub skipping: Phrases,
    pub neither: Phrases,
    pub lacking: Phrases,
    pub finishing: Phrases,
    pub leaving: Phrases,
    pub framing: FramingWords,
    pub related: Vec<Related>,
    pub opposites: Vec<[Side; 2]>,
    pub correction: CorrectionWords,
    pub polarity: PolarityWords,
    pub position: PositionWords,
    pub text: TextWords,
    pub number: NumberWords,
    pub unit: UnitWords,
    pub date: DateWords,
    pub time: TimeWords,
    pub request: RequestWords,
    pub naming: NamingWords,
    pub switching: SwitchingWords,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RequestWords {
    endings: Vec<String>,
    pub cancel: Phrasing,
    pub change_of_heart: Phrasing,
    pub repeat: Phrasing,
    pub skip: Phrasing,
    pub handoff: Phrasing,
    pub filler: Phrases,
    pub pleasantry: Phrases,
    pub interjection: Phrases,
    pub but: Phrases,
    pub linking: Phrases,
    pub agreeing: Phrases,
    pub asking: Phrases,
    pub not_asking: Phrases,
    pub asking_whether: Phrases,
    pub unwanting: Phrases,
    pub forbidding: Phrases,
    pub not_forbidding: Phrases,
    pub none_of: Phrases,
    pub undoing: Phrases,
    pub calling_off: Phrases,
    pub not_calling_off: Phrases,
    pub deeds: Phrases<Vec<Deed>>,
}

/// Something that has an opposite. It is the same in every language, since a flow may be described in one
/// and asked for in another.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    Open,
    Close,
    Block,
    Unblock,
    Activate,
    Deactivate,
    Raise,
    Lower,
    Add,
    Remove,
    Book,
    Cancel,
    Deposit,
    Withdraw,
    Buy,
    Sell,
    Subscribe,
    Unsubscribe,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Phrasing {
    pub says: Phrases,
    pub beside: Phrases,
    pub with: Phrases,
    pub unless: Phrases,
    pub alone: Phrases,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NamingWords {
    /// What people call a thing, and the English words that a slot for it may have in its name.
    pub in_english: Phrases<Vec<String>>,
    pub kinds: Phrases,
    pub stating: Phrases,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SwitchingWords {
    pub cue: Phrases,
    pub beside: Phrases,
    pub topics: Phrases,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FramingWords {
    pub any: Phrases,
    pub counted: Phrases,
    pub date: Phrases,
    pub time: Phrases,
    pub contact: Phrases,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Related {
    pub about: Phrases,
    pub words: Phrases,
    #[serde(default)]
    pub naming: Phrases,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Side {
    pub words: Phrases,
    pub leads: Phrases,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Echo {
    pub asks: Phrases,
    pub yes: Phrases,
    pub no: Phrases,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CorrectionWords {
    pub clear: Phrases,
    pub slip: Phrases,
    pub supposing: Phrases,
    pub leading: Phrases,
    pub weak: Phrases,
    pub joining: Phrases,
    pub faulting: Phrases,
    pub withdrawing: Phrases,
    pub of_value: Phrases,
    pub of_heart: Phrases,
    pub opening: Phrases,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PolarityWords {
    pub yes: Phrases,
    pub wanting: Phrases,
    pub having: Phrases,
    pub echoes: Vec<Echo>,
    pub asking_if_had: Phrases,
    pub with_yes: Phrases,
    pub outright: Phrases,
    /// These are no outright yes, though `outright` has them or their start.
    pub acknowledging: Phrases,
    pub doing: Phrases,
    pub undoing: Phrases,
    pub object: Phrases,
    pub no: Phrases,
    pub objecting: Phrases,
    pub unwanting: Phrases,
    pub not_having: Phrases,
    pub with_no: Phrases,
    pub neither: Phrases,
    pub reservation: Phrases,
    pub hedging: Phrases,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PositionWords {
    pub last: Phrases,
    pub before: Phrases,
    pub after: Phrases,
    pub glue: Phrases,
    pub top: Phrases,
    pub middle: Phrases,
    pub other: Phrases,
    pub pointing: Phrases,
    pub owning: Phrases,
    pub greatest: Phrases,
    pub least: Phrases,
    pub favouring: Phrases,
    pub comparing: Phrases,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TextWords {
    /// Whether every noun has a capital, so that capitals alone make no name.
    pub has_capital_nouns: bool,
    pub closing: Phrases,
    pub particles: Phrases,
    /// Prepositions that a name may also start with, as "von Trapp" does.
    pub name_openings: Phrases,
    pub always_capital: Phrases,
    pub prepositions: Phrases,
    pub lead_in: Phrases,
    pub naming: Phrases,
    pub sentence: Phrases,
    pub request: Phrases,
    pub no_answer: Phrases,
    pub abbreviations: Phrases,
    pub in_figures: Phrases,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NumberWords {
    /// text2num's name for the language.
    spelt_in: String,
    #[serde(skip)]
    interpreter: OnceLock<Option<Language>>,
    /// Replaced in turn in a word with a space at each end, for forms that text2num lacks.
    respelt: IndexMap<String, String>,
    /// Numbers that text2num has no rule for, such as "anderthalb".
    pub named: Phrases<f64>,
    /// With more decimals than this, a mark may be meant to part thousands, and both readings are offered.
    pub usual_decimals: Option<u32>,
    pub not_spelt: Phrases,
    pub minus: Phrases,
    pub point: Phrases,
    pub one: Phrases,
    pub couple: Phrases,
    pub nothing: Phrases,
    pub none_of: Phrases,
    pub shares: Phrases<u32>,
    pub and_a_half: Phrases,
    pub fractions: Phrases<f64>,
    pub scales: Phrases<u64>,
    pub unsure_scales: Phrases<u64>,
    pub ordinal_endings: Phrases,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct UnitWords {
    pub currencies: Phrases<Vec<String>>,
    pub small_change: Phrases<Vec<String>>,
    pub measures: Phrases<Unit>,
    pub per: Phrases,
    pub rates: Phrases<Unit>,
    pub money: Phrases,
    pub scaled: Phrases,
    pub counting: Phrases,
    pub term: Phrases,
    pub waivable: Phrases,
    pub spanning: Phrases,
    pub instruction: Phrases,
}

/// So many of a smallest unit. A month is no exact number of days, so those do not convert.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    Months(u32),
    Minutes(u32),
    Milligrams(u32),
    Millimetres(u32),
    #[default]
    Percent,
}

impl Unit {
    /// `amount` of this unit in `other`, if the two measure the same thing.
    pub fn convert(self, amount: Decimal, other: Self) -> Option<Decimal> {
        let size = |unit| match unit {
            Self::Months(size) | Self::Minutes(size) | Self::Milligrams(size) | Self::Millimetres(size) => {
                size
            }
            Self::Percent => 1,
        };
        let converted = amount.checked_mul(size(self).into())?.checked_div(size(other).into());
        converted.filter(|_| discriminant(&self) == discriminant(&other))
    }

    pub fn is_time(self) -> bool {
        matches!(self, Self::Months(_) | Self::Minutes(_))
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DateWords {
    /// Whether "5/3" is in March wherever the language is spoken.
    pub is_day_first: bool,
    /// Whether 8 and 15 days may be one and two weeks, as "quinze jours" is.
    pub counts_both_ends: bool,
    /// Whether the number after a weekday is its day of the month, as in "lunes 12".
    pub has_day_after_weekday: bool,
    /// These are no date, though they may be part of a time, as "por la mañana" is.
    pub idioms: Phrases,
    /// These make a plain number a day of the month, as in "el 12".
    pub before_day: Phrases,
    pub glue: Phrases,
    pub days_from_today: Phrases<i8>,
    pub weekdays: Phrases<i8>,
    pub months: Phrases<i8>,
    pub holidays: Phrases<(i8, i8)>,
    pub which: Phrases<i8>,
    /// As `which`, after the weekday.
    pub which_after: Phrases<i8>,
    pub which_week: Phrases<i8>,
    pub which_month: Phrases<i8>,
    pub which_year: Phrases<i8>,
    pub ahead: Phrases,
    pub from: Phrases,
    pub later: Phrases,
    pub ago: Phrases,
    /// As `ago`, before the period.
    pub back: Phrases,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TimeWords {
    pub named: Phrases<i8>,
    pub minutes: Phrases<i8>,
    pub minute_unit: Phrases,
    pub past: Phrases,
    pub to: Phrases,
    /// After the hour, these add minutes to it or take them off: "tres y diez", "tres menos cuarto".
    pub plus: Phrases,
    pub minus: Phrases,
    /// Minutes into the hour that ends at the number after them: "halb drei" is 2:30.
    pub towards: Phrases<i8>,
    /// These say that a number is an hour, as in "a las 5".
    pub before_hour: Phrases,
    /// Between the hour and its minutes, as in "14 Uhr 30".
    pub hour_unit: Phrases,
    /// From this hour on, a time in figures is on the 24-hour clock.
    pub whole_from: Option<i16>,
    pub zero: Phrases,
    pub on_the_hour: Phrases,
    pub parts_of_day: Phrases<DayPart>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DayPart {
    #[default]
    Am,
    Morning,
    /// From late morning into the afternoon.
    Midday,
    Pm,
    /// It may last past midnight.
    Evening,
    Night,
}

/// The scripts that tell a language, by their Unicode names. Latin tells none, since any text may have some.
#[derive(Default, Deserialize)]
#[serde(from = "Vec<String>")]
pub struct Script(Option<Regex>);

impl From<Vec<String>> for Script {
    fn from(names: Vec<String>) -> Self {
        let classes: String = names.iter().map(|name| format!(r"\p{{scx={name}}}")).collect();
        Self(Some(Regex::new(&format!("^[{classes}]")).expect("a language's scripts are valid")))
    }
}

impl Script {
    pub fn has(&self, word: &str) -> bool {
        self.0.as_ref().is_some_and(|script| script.is_match(word))
    }
}

impl Words {
    /// The word without its commonest endings, so that "ticket" and "tickets" meet.
    pub fn stem<'w>(&self, word: &'w str) -> &'w str {
        without(&self.endings, word)
    }

    /// Shorter still, where only the subject matters: "cancel" meets "cancellation".
    pub fn short_stem<'w>(&self, word: &'w str) -> &'w str {
        let stem = without(&self.request.endings, self.stem(word));
        match stem.as_bytes() {
            [_, _, .., a, b] if a == b && b.is_ascii_alphabetic() => &stem[..stem.len() - 1],
            _ => stem,
        }
    }
}

fn without<'w>(endings: &[String], word: &'w str) -> &'w str {
    endings
        .iter()
        .fold(word, |word, ending| word.strip_suffix(ending).filter(|it| it.len() > 2).unwrap_or(word))
}

impl NumberWords {
    pub fn interpreter(&self) -> Option<&Language> {
        self.interpreter.get_or_init(|| text2num::get_interpreter_for(&self.spelt_in)).as_ref()
    }

    /// The word as text2num knows it.
    pub fn respelt(&self, word: &str) -> String {
        let respell = |word: String, (from, to): (&String, &String)| word.replace(from, to);
        self.respelt.iter().fold(format!(" {word} "), respell).trim().to_owned()
    }
}
