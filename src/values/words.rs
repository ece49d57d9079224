//! The words of one language, as its file in `locales/` gives them. en.yml explains each list.

use std::mem::discriminant;
use std::sync::LazyLock;

use indexmap::IndexMap;
use rust_decimal::Decimal;
use serde::Deserialize;
use text2num::Language;

use super::phrases::Phrases;

static ENGLISH: LazyLock<Words> = LazyLock::new(|| Words::parse(include_str!("locales/en.yml")));
static OTHER: LazyLock<Words> = LazyLock::new(|| Words::parse(include_str!("locales/other.yml")));

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Words {
    parts: IndexMap<String, String>,
    pub or: String,
    pub and: String,
    pub endings: Vec<String>,
    pub courtesy: Phrases,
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
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PositionWords {
    pub last: Phrases,
    pub before: Phrases,
    pub after: Phrases,
    pub glue: Phrases,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TextWords {
    pub closing: Phrases,
    pub particles: Phrases,
    pub always_capital: Phrases,
    pub prepositions: Phrases,
    pub lead_in: Phrases,
    pub naming: Phrases,
    pub sentence: Phrases,
    pub request: Phrases,
    pub no_answer: Phrases,
    pub abbreviations: Phrases,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NumberWords {
    /// text2num's name for the language.
    spelt_in: String,
    pub not_spelt: Phrases,
    pub minus: Phrases,
    pub point: Phrases,
    pub one: Phrases,
    pub couple: Phrases,
    pub nothing: Phrases,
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
    pub glue: Phrases,
    pub days_from_today: Phrases<i8>,
    pub weekdays: Phrases<i8>,
    pub months: Phrases<i8>,
    pub holidays: Phrases<(i8, i8)>,
    pub which: Phrases<i8>,
    pub which_week: Phrases<i8>,
    pub which_month: Phrases<i8>,
    pub which_year: Phrases<i8>,
    pub ahead: Phrases,
    pub from: Phrases,
    pub later: Phrases,
    pub ago: Phrases,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TimeWords {
    pub named: Phrases<i8>,
    pub minutes: Phrases<i8>,
    pub minute_unit: Phrases,
    pub past: Phrases,
    pub to: Phrases,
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
    Pm,
    Night,
}

impl Words {
    pub fn of(language: &str) -> &'static LazyLock<Self> {
        if language == "en" { &ENGLISH } else { &OTHER }
    }

    fn parse(file: &str) -> Self {
        let read = |text: &str| serde_saphyr::from_str(text).expect("a language's file is valid");
        let written: serde_json::Value = read(file);
        // Last first, since a part may use those above it.
        let parts = written["parts"].as_object().into_iter().flatten().rev();
        let expanded = parts.fold(written.to_string(), |json, (name, part)| {
            json.replace(&format!("<{name}>"), &format!("({})", part.to_string().trim_matches('"')))
        });
        serde_json::from_str(&expanded).expect("a language's file is valid")
    }

    /// The word without its commonest endings, so that "ticket" and "tickets" meet.
    pub fn stem<'w>(&self, word: &'w str) -> &'w str {
        let shorten = |word: &'w str, ending: &String| {
            word.strip_suffix(ending).filter(|it| it.len() > 2).unwrap_or(word)
        };
        self.endings.iter().fold(word, shorten)
    }
}

impl NumberWords {
    pub fn interpreter(&self) -> Option<Language> {
        text2num::get_interpreter_for(&self.spelt_in)
    }
}
