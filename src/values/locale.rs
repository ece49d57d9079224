//! How a place writes numbers, money, dates and times, and which language's words are read.

use std::fmt;

use icu_datetime::input::{Date as IcuDate, Time as IcuTime};
use icu_datetime::{FixedCalendarDateTimeFormatter, NoCalendarFormatter, fieldsets};
use icu_decimal::{DecimalFormatter, DecimalFormatterPreferences};
use icu_experimental::dimension::currency::CurrencyType;
use icu_experimental::dimension::currency::formatter::CurrencyFormatter;
use icu_locale::subtags::{Language, Region, Script, language};
use icu_locale::{LanguageIdentifier, LocaleExpander};
use iso_currency::Currency;
use jiff::civil::{Date, Time};
use jiff::tz::{TimeZone, TimeZoneDatabase};
use rust_decimal::Decimal;

use super::languages::File;
use super::phrases::Phrases;
use super::tokens::Tokens;
use super::words::Words;

/// From the zones built into baton, so that every replica agrees and nothing is read from a disk.
pub fn time_zone(name: &str) -> Option<TimeZone> {
    TimeZoneDatabase::bundled().get(name).ok().filter(|zone| !zone.is_unknown())
}

#[derive(Clone, Copy)]
pub struct Locale {
    language: Language,
    script: Option<Script>,
    region: Option<Region>,
    file: &'static File,
}

#[derive(Debug, Clone, Copy, Default, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum DateStyle {
    /// With the weekday, by which people notice a wrong date.
    #[default]
    Full,
    Long,
    Short,
}

impl Default for Locale {
    fn default() -> Self {
        Self { language: language!("en"), script: None, region: None, file: File::of("en") }
    }
}

impl fmt::Debug for Locale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.id())
    }
}

impl Locale {
    /// From a tag such as `en-GB` or `pt_BR`.
    pub fn parse(tag: &str) -> Option<Self> {
        let LanguageIdentifier { language, script, region, .. } = tag.replace('_', "-").parse().ok()?;
        let file = File::of(language.as_str());
        let locale = Self { language, script, region, file };
        (locale.is_read() || (!language.is_unknown() && likely(language.into()).script.is_some()))
            .then_some(locale)
    }

    /// The same formats, with the words of another's language.
    pub fn speaking(self, other: Self) -> Self {
        Self { file: other.file, ..self }
    }

    pub fn has_language_of(self, other: Self) -> bool {
        self.language == other.language
    }

    pub fn has_words_of(self, other: Self) -> bool {
        self.file.code == other.file.code
    }

    pub(super) fn words(self) -> &'static Words {
        self.file.words()
    }

    /// Whether its language has a file of words.
    pub fn is_read(self) -> bool {
        self.file.code != "other"
    }

    /// Its language's, without a script or a region.
    pub(super) fn code(&self) -> &str {
        if self.is_read() { self.file.code } else { self.language.as_str() }
    }

    fn id(self) -> LanguageIdentifier {
        (self.language, self.script, self.region).into()
    }

    pub(super) fn region(self) -> Option<Region> {
        self.region
    }

    /// Its own region, or else the one where most of its language's speakers live.
    pub(super) fn likely_region(self) -> Option<Region> {
        likely(self.id()).region
    }

    /// What its region pays in.
    pub fn currency(self) -> Option<Currency> {
        currency_of(self.region?)
    }

    pub(super) fn likely_currency(self) -> Option<Currency> {
        currency_of(self.likely_region()?)
    }

    /// The mark between thousands, and the one before decimals.
    pub(super) fn separators(self) -> (char, char) {
        let mut preferences = DecimalFormatterPreferences::from(&self.id());
        preferences.numbering_system = icu_locale::extensions::unicode::value!("latn").try_into().ok();
        let sample = format_number(preferences, Decimal::new(123_456, 1));
        let mut marks = sample.chars().filter(|c| !c.is_ascii_digit());
        (marks.next().unwrap_or(','), marks.next().unwrap_or('.'))
    }

    /// Whether "5/3" is in March. That goes by the region, and is in doubt where the year comes first.
    /// Some languages put the day first wherever they are spoken, so another's region can only cast doubt.
    pub(super) fn is_day_first(self) -> Option<bool> {
        let by_language = self.words().date.is_day_first.then_some(true);
        match self.region {
            None => by_language,
            Some(region) => self.is_day_first_in(region).filter(|it| *it || by_language.is_none()),
        }
    }

    fn is_day_first_in(self, region: Region) -> Option<bool> {
        let id = likely((Language::UNKNOWN, None, Some(region)).into());
        let local = Self { language: id.language, script: id.script, ..self };
        let sample = local.date(Date::constant(2033, 11, 22), DateStyle::Short);
        let [day, month, year] = ["22", "11", "33"].map(|part| sample.find(part));
        (year? > day?).then_some(day? < month?)
    }

    pub fn number(self, number: Decimal) -> String {
        plain_spaces(&format_number((&self.id()).into(), number))
    }

    /// Never rounded: what has more decimals than its currency is printed as a number and a code.
    pub fn money(self, amount: Decimal, currency: Currency) -> String {
        let with_sign = || {
            let code = CurrencyType::try_from_str(&currency.code().to_lowercase()).ok()?;
            let formatter =
                CurrencyFormatter::try_new_symbol((&self.id()).into(), code, Default::default()).ok()?;
            let print = |amount: Decimal| {
                Some(formatter.format_fixed_decimal(&amount.to_string().parse().ok()?).to_string())
            };
            let places = print(Decimal::ZERO)?.chars().filter(|c| c.is_numeric()).count() - 1;
            print(amount).filter(|_| amount.normalize().scale() as usize <= places)
        };
        with_sign()
            .map_or_else(|| format!("{} {}", self.number(amount), currency.code()), |it| plain_spaces(&it))
    }

    pub fn date(self, date: Date, style: DateStyle) -> String {
        let print = || {
            let day =
                IcuDate::try_new_gregorian(date.year().into(), date.month() as u8, date.day() as u8).ok()?;
            let preferences = (&self.id()).into();
            let without_weekday = |fields| {
                Some(
                    FixedCalendarDateTimeFormatter::try_new(preferences, fields)
                        .ok()?
                        .format(&day)
                        .to_string(),
                )
            };
            match style {
                DateStyle::Full => {
                    let formatter =
                        FixedCalendarDateTimeFormatter::try_new(preferences, fieldsets::YMDE::long());
                    Some(formatter.ok()?.format(&day).to_string())
                }
                DateStyle::Long => without_weekday(fieldsets::YMD::long()),
                DateStyle::Short => without_weekday(fieldsets::YMD::short()),
            }
        };
        print().map_or_else(|| date.to_string(), |it| plain_spaces(&it))
    }

    pub fn time(self, time: Time) -> String {
        let print = || {
            let formatter = NoCalendarFormatter::try_new((&self.id()).into(), fieldsets::T::hm()).ok()?;
            Some(
                formatter
                    .format(&IcuTime::try_new(time.hour() as u8, time.minute() as u8, 0, 0).ok()?)
                    .to_string(),
            )
        };
        print().map_or_else(|| time.to_string(), |it| plain_spaces(&it))
    }

    /// "a", "a or b", "a, b or c".
    pub fn either(self, items: &[String]) -> String {
        list(items, &self.words().or, &self.words().or_before)
    }

    pub fn both(self, items: &[String]) -> String {
        list(items, &self.words().and, &self.words().and_before)
    }
}

fn list(items: &[String], word: &str, forms: &Phrases<String>) -> String {
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            let word = forms.meaning(Tokens::new(last).all()).map_or(word, |(form, _)| form);
            format!("{} {word} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

fn likely(mut id: LanguageIdentifier) -> LanguageIdentifier {
    LocaleExpander::new_common().maximize(&mut id);
    id
}

fn currency_of(region: Region) -> Option<Currency> {
    let all = Currency::from_country(region.as_str().parse().ok()?);
    all.into_iter().find(|it| !it.is_fund() && !it.is_special() && it.is_superseded().is_none())
}

fn format_number(preferences: DecimalFormatterPreferences, number: Decimal) -> String {
    let formatter = DecimalFormatter::try_new(preferences, Default::default()).ok();
    let printed =
        formatter.zip(number.to_string().parse().ok()).map(|(it, number)| it.format(&number).to_string());
    printed.unwrap_or_else(|| number.to_string())
}

/// CLDR's no-break spaces look the same, and would fail a test or a search that has the usual kind.
fn plain_spaces(text: &str) -> String {
    text.replace(['\u{a0}', '\u{202f}'], " ")
}
