//! Language codes, and how one finds its translation.

use crate::values::Locale;

/// Marks a code that a project has made up, such as `x-en-formal`.
const MADE_UP: &str = "x-";
const SEPARATORS: [char; 2] = ['-', '_'];

/// Neither case nor the separator matters: `pt_br` is `pt-BR`.
pub fn is_same(one: &str, other: &str) -> bool {
    let plain = |byte: u8| if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() };
    one.bytes().map(plain).eq(other.bytes().map(plain))
}

/// The code, and then each more general one: `zh-Hant-TW`, `zh-Hant`, `zh`.
pub fn fallbacks(code: &str) -> impl Iterator<Item = &str> {
    let tag = code.strip_prefix(MADE_UP).unwrap_or(code);
    std::iter::once(code).chain(tag.rmatch_indices(SEPARATORS).map(|(at, _)| &tag[..at]))
}

/// The language alone, without its region or script.
pub fn base(code: &str) -> &str {
    fallbacks(code).last().unwrap_or(code)
}

pub fn is_english(code: &str) -> bool {
    is_same(base(code), "en")
}

fn is_made_up(code: &str) -> bool {
    code.starts_with(MADE_UP)
}

/// Whose words and formats a code stands for.
pub fn locale(code: &str) -> Option<Locale> {
    Locale::parse(if is_made_up(code) { base(code) } else { code })
}

/// What stands in for an original in other languages.
#[derive(Debug)]
pub struct Translations<T>(Vec<(String, Option<T>)>);

impl<T> Default for Translations<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Translations<T> {
    pub fn add(&mut self, code: &str, translation: T) {
        self.0.push((code.to_owned(), Some(translation)));
    }

    /// That code gets the original, rather than a more general code's translation.
    pub fn keep_original_for(&mut self, code: &str) {
        self.0.push((code.to_owned(), None));
    }

    /// `None` means the original.
    pub fn get(&self, language: Option<&str>) -> Option<&T> {
        let written = |code| self.0.iter().find(|(own, _)| is_same(own, code));
        fallbacks(language.filter(|_| !self.0.is_empty())?).find_map(written)?.1.as_ref()
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter().filter_map(|(_, translation)| translation.as_ref())
    }
}
