//! Finds values in text by their letters and digits, so that spacing, punctuation and case do not matter.

use std::collections::HashSet;
use std::ops::Range;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use regex::regex;
use serde_json::Value;

use super::value::{Key, SensitiveKind, SensitiveValue};

/// Anything shorter is found only where it stands as a word, in one piece.
const SHORTEST_TELLING: usize = 4;
/// A larger amount is found when it is rounded, too.
const ROUNDED_FROM: f64 = 100.0;
/// A number this large is an id, and no amount is equal to it by chance.
const ID_FROM: f64 = 1e8;
/// In one message.
const MOST_NUMBERS: usize = 8;

/// Who wrote a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// A model or another service, which may have put any value in it.
    Outside,
    /// The same, but the options of a pick, such as "single" and "other", are left as everyday words.
    User,
    /// Its values are there for reasons of their own, as in a response or in another slot. So only one that
    /// could not be there by chance, or that is known to have been copied, is looked for.
    Accounted,
}

struct Needle {
    letters: String,
    key: Key,
    /// Nothing else is spelt so, and it is found even inside a word.
    is_distinct: bool,
    is_sought_everywhere: bool,
    is_an_option: bool,
    /// The punctuation at the value's two ends, which goes with it.
    ends: (String, String),
}

#[derive(Default)]
pub struct Finder {
    needles: Vec<Needle>,
    automaton: Option<AhoCorasick>,
}

impl Finder {
    /// Leaves alone whatever spells one of the `spared`.
    pub fn new<'v>(values: &[&SensitiveValue], spared: impl IntoIterator<Item = &'v SensitiveValue>) -> Self {
        let mut taken: HashSet<_> = spared.into_iter().flat_map(needles).map(|it| it.letters).collect();
        // Values come first, so that one which is also an option or in a message is found under its own key.
        let (own, others): (Vec<_>, Vec<_>) = values.iter().partition(|it| it.kind == SensitiveKind::Value);
        let all = own.into_iter().chain(others).flat_map(|value: &&SensitiveValue| needles(value));
        let needles = Vec::from_iter(all.filter(|needle| taken.insert(needle.letters.clone())));
        let build = || {
            let mut builder = AhoCorasick::builder();
            // The quickest to build. Only its start is dense, since that is where most of a text is read.
            builder.kind(Some(AhoCorasickKind::NoncontiguousNFA)).prefilter(false).dense_depth(1);
            builder
                .build(needles.iter().map(|needle| &needle.letters))
                .expect("slots are far too small to fill it")
        };
        Self { automaton: (!needles.is_empty()).then(build), needles }
    }

    pub fn looks_for(&self, key: Key) -> bool {
        self.needles.iter().any(|needle| needle.key == key)
    }

    /// Where values lie in the text, by their starts. Two may overlap.
    pub fn find(&self, text: &str, source: Source) -> Vec<(Range<usize>, Key)> {
        let Some(automaton) = &self.automaton else { return Vec::new() };
        let (letters, mut origins, mut found) = (letters(text), None, Vec::new());
        let mut taken = 0..0;
        for hit in automaton.find_overlapping_iter(&letters) {
            let needle = &self.needles[hit.pattern()];
            // Values may be the ends of one another, and then there would be many hits at every place.
            if hit.end() == taken.end && hit.start() >= taken.start {
                continue;
            }
            let is_sought = match source {
                Source::Outside => true,
                Source::User => !needle.is_an_option,
                Source::Accounted => needle.is_sought_everywhere,
            };
            if !is_sought {
                continue;
            }
            let origins: &Vec<usize> = origins.get_or_insert_with(|| origins_in(text));
            let span = origins[hit.start()]..text.ceil_char_boundary(origins[hit.end() - 1] + 1);
            if needle.is_distinct || needle.stands_alone(text, &span) {
                found.push((needle.with_ends(text, span), needle.key));
                taken = hit.range();
            }
        }
        found.sort_by_key(|(span, _)| (span.start, std::cmp::Reverse(span.end)));
        found
    }
}

impl Needle {
    fn new(value: &SensitiveValue, form: &str, is_distinct: bool) -> Self {
        let (form, is_mark) = (form.trim(), |c: char| !c.is_alphanumeric());
        let lead = &form[..form.len() - form.trim_start_matches(is_mark).len()];
        let ends = (lead.to_owned(), form[form.trim_end_matches(is_mark).len()..].to_owned());
        let is_sought_everywhere = (is_distinct || value.is_copied) && !value.has_twin;
        Self {
            letters: letters(form),
            key: value.key,
            is_distinct,
            is_sought_everywhere,
            is_an_option: value.kind == SensitiveKind::Pick,
            ends,
        }
    }

    fn stands_alone(&self, text: &str, span: &Range<usize>) -> bool {
        let (before, inside, after) = (&text[..span.start], &text[span.clone()], &text[span.end..]);
        let is_short = self.letters.len() < SHORTEST_TELLING;
        // Scripts without case are written without spaces.
        let joins = |outer: Option<char>, inner: Option<char>| {
            let in_a_word = |c: &char| c.is_numeric() || c.is_lowercase() || c.is_uppercase();
            let pair = outer.filter(in_a_word).zip(inner.filter(in_a_word));
            pair.is_some_and(|(outer, inner)| is_short || outer.is_numeric() == inner.is_numeric())
        };
        let follows_an_escape = ["\\n", "\\r", "\\t", "%20"].iter().any(|escape| before.ends_with(escape));
        let starts = follows_an_escape || !joins(before.chars().next_back(), inside.chars().next());
        let ends = !joins(after.chars().next(), inside.chars().next_back());
        let is_whole = !is_short || !inside.contains(char::is_whitespace);
        starts && ends && is_whole
    }

    fn with_ends(&self, text: &str, span: Range<usize>) -> Range<usize> {
        let start = text[..span.start].strip_suffix(&self.ends.0).map_or(span.start, str::len);
        start..span.end + if text[span.end..].starts_with(&self.ends.1) { self.ends.1.len() } else { 0 }
    }
}

/// The start of another service's text. It ends on no part of a word or a number, which could not be found.
pub fn excerpt(text: &str, bytes: usize) -> &str {
    if text.len() <= bytes {
        return text;
    }
    let start = &text[..text.floor_char_boundary(bytes)];
    let whole =
        regex!(r"(\w*\d[\w@.]*[ ,-]?)*[\w@.]*$").find(start).map_or(start, |cut| &start[..cut.start()]);
    if whole.is_empty() { start } else { whole }
}

impl SensitiveValue {
    /// Whether it is long enough to be seldom met by chance in a service's data.
    pub fn is_telling(&self) -> bool {
        self.is_as_long_as(SHORTEST_TELLING)
    }

    /// The same for a user's message, which has fewer numbers. A card's security code has three digits.
    pub fn is_telling_in_a_message(&self) -> bool {
        self.is_as_long_as(SHORTEST_TELLING - 1)
    }

    fn is_as_long_as(&self, length: usize) -> bool {
        self.kind == SensitiveKind::Value && needles(self).iter().any(|needle| needle.letters.len() >= length)
    }
}

fn letters(text: &str) -> String {
    let mut letters = String::with_capacity(text.len());
    for c in text.chars().filter(|c| c.is_alphanumeric()) {
        if c.is_ascii() { letters.push(c.to_ascii_lowercase()) } else { letters.extend(folded(c)) }
    }
    letters
}

/// By way of upper case, so that "ß" meets "SS".
fn folded(c: char) -> impl Iterator<Item = char> {
    c.to_uppercase().flat_map(char::to_lowercase)
}

/// For each byte of [`letters`], where its character starts in the text.
fn origins_in(text: &str) -> Vec<usize> {
    let kept = text.char_indices().filter(|(_, c)| c.is_alphanumeric());
    kept.flat_map(|(at, c)| std::iter::repeat_n(at, folded(c).map(char::len_utf8).sum())).collect()
}

fn needles(value: &SensitiveValue) -> Vec<Needle> {
    let mut spellings = Vec::new();
    match (value.kind, &value.value) {
        (SensitiveKind::Words, Value::String(message)) => {
            let numbers = regex!(r"\d[\d ,.-]{2,}\d")
                .find_iter(message)
                .take(MOST_NUMBERS)
                .map(|number| number.as_str());
            spellings.extend(numbers.map(|number| (number.to_owned(), is_distinct(number))));
            // A bare "yes" or "why?" is in too many other texts. To mask a button would show that it was pressed.
            let is_telling = message.len() >= 2 * SHORTEST_TELLING || message.contains(char::is_numeric);
            if is_telling && !message.starts_with("/SetSlots(") {
                spellings.extend(escaped(message).map(|form| (form, false)));
            }
        }
        (SensitiveKind::Pick, _) => spellings.extend(value.forms.iter().map(|form| (form.clone(), false))),
        (SensitiveKind::Value | SensitiveKind::Words, own) => {
            spell(own, &mut spellings);
            spellings.extend(value.forms.iter().map(|form| (form.clone(), is_distinct(form))));
        }
    }
    let needles = spellings.into_iter().map(|(form, is_distinct)| Needle::new(value, &form, is_distinct));
    needles.filter(|it| !it.letters.is_empty() && (it.is_distinct || !value.has_twin)).collect()
}

/// Adds each way of writing the value's parts, and whether that is distinct.
fn spell(value: &Value, spellings: &mut Vec<(String, bool)>) {
    match value {
        Value::String(text) => spellings.extend(escaped(text).map(|form| (form, is_distinct(text)))),
        Value::Number(number) => {
            let amount = number.as_f64().unwrap_or_default().abs();
            let exact = number.to_string().trim_start_matches('-').trim_end_matches(".0").to_owned();
            let printed = [format!("{amount:.2}"), amount.trunc().to_string(), amount.round().to_string()];
            let rounded = printed.into_iter().filter(|_| amount.fract() != 0.0 && amount >= ROUNDED_FROM);
            spellings.extend([exact].into_iter().chain(rounded).map(|form| (form, amount >= ID_FROM)));
        }
        Value::Array(items) => items.iter().for_each(|item| spell(item, spellings)),
        Value::Object(fields) => {
            fields.values().for_each(|field| spell(field, spellings));
            // Accounts may be listed by their numbers.
            let codes = fields.keys().filter(|name| name.contains(char::is_numeric) && is_distinct(name));
            spellings.extend(codes.map(|code| (code.clone(), true)));
        }
        Value::Null | Value::Bool(_) => {}
    }
}

fn is_distinct(text: &str) -> bool {
    let (length, digits) = (letters(text).len(), text.matches(char::is_numeric).count());
    length >= 16 || (length >= 8 && (digits >= 4 || text.contains('@')))
}

/// The text as it is, inside JSON, inside Python's JSON, which escapes all but ASCII, and inside a URL.
fn escaped(text: &str) -> impl Iterator<Item = String> {
    let quoted = Value::from(text).to_string();
    let json = quoted[1..quoted.len() - 1].to_owned();
    let ascii = |unit: u16| match u8::try_from(unit) {
        Ok(ascii @ ..128) => char::from(ascii).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    let python = json.encode_utf16().map(ascii).collect();
    let in_form: String = url::form_urlencoded::byte_serialize(text.as_bytes()).collect();
    [text.to_owned(), json, python, in_form.replace('+', "%20"), in_form].into_iter()
}
