//! Lists of phrases from a language's file, each compiled when it is first needed.

use std::sync::OnceLock;

use indexmap::IndexMap;
use regex::{Captures, regex};
use regex_automata::{Anchored, Input, MatchKind, meta};
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use super::tokens::{Span, is_unspaced, spelling_of};

/// Patterns over whole tokens, each of which may stand for a `T`. See locales/en.yml for how they are written.
#[derive(Default, Deserialize)]
#[serde(from = "Written<T>", bound = "T: Deserialize<'de> + Default")]
pub struct Phrases<T = ()> {
    entries: Vec<(String, T)>,
    compiled: OnceLock<meta::Regex>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Written<T> {
    One(String),
    List(Vec<String>),
    Meanings(IndexMap<String, T>),
}

impl<T: Default> From<Written<T>> for Phrases<T> {
    fn from(written: Written<T>) -> Self {
        let entries = match written {
            Written::One(pattern) => vec![(pattern, T::default())],
            Written::List(patterns) => vec![(patterns.join("|"), T::default())],
            Written::Meanings(meanings) => meanings.into_iter().collect(),
        };
        Self { entries, compiled: OnceLock::new() }
    }
}

impl<T> Phrases<T> {
    fn compiled(&self) -> &meta::Regex {
        self.compiled.get_or_init(|| {
            let patterns = Vec::from_iter(self.entries.iter().map(|(pattern, _)| as_regex(pattern)));
            // With `All`, a search goes on to the longest match.
            let config = meta::Config::new().match_kind(MatchKind::All).auto_prefilter(false);
            meta::Regex::builder()
                .configure(config)
                .build_many(&patterns)
                .expect("a language's patterns are valid")
        })
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The meaning of the longest phrase that `said` starts with, and what follows it.
    pub fn meaning<'t>(&self, said: Span<'t>) -> Option<(&T, Span<'t>)> {
        if said.is_empty() || self.is_empty() {
            return None;
        }
        let found = self.compiled().search_half(&Input::new(said.spelling()).anchored(Anchored::Yes))?;
        let tokens = said.spelling()[..found.offset()].matches(' ').count();
        (tokens > 0).then(|| (&self.entries[found.pattern().as_usize()].1, said.skip(tokens)))
    }

    /// What follows the longest phrase that `said` starts with.
    pub fn after<'t>(&self, said: Span<'t>) -> Option<Span<'t>> {
        self.meaning(said).map(|(_, rest)| rest)
    }

    /// What follows all the phrases that `said` starts with, if any.
    pub fn skip<'t>(&self, said: Span<'t>) -> Span<'t> {
        std::iter::successors(Some(said), |rest| self.after(*rest)).last().unwrap_or(said)
    }

    pub fn starts(&self, said: Span<'_>) -> bool {
        self.after(said).is_some()
    }

    pub fn is(&self, said: Span<'_>) -> bool {
        self.after(said).is_some_and(Span::is_empty)
    }

    pub fn within(&self, said: Span<'_>) -> bool {
        said.tails().any(|tail| self.starts(tail))
    }
}

/// What follows the longest phrase, from any of the lists, that `said` starts with.
pub fn after_any<'t>(lists: &[&Phrases], said: Span<'t>) -> Option<Span<'t>> {
    lists.iter().filter_map(|list| list.after(said)).min_by_key(|rest| rest.len())
}

/// What is left of `said` after all the phrases of the lists that it starts with.
pub fn skip_any<'t>(lists: &[&Phrases], said: Span<'t>) -> Span<'t> {
    std::iter::successors(Some(said), |rest| after_any(lists, *rest)).last().unwrap_or(said)
}

fn as_regex(pattern: &str) -> String {
    let piece = regex!(r"\\(.)|([^\s()|?*+\\]+)|\(|\s+");
    let replaced = piece.replace_all(pattern, |found: &Captures<'_>| match (found.get(1), found.get(2)) {
        (Some(symbol), _) => format!("(?:{} )", regex::escape(symbol.as_str())),
        (None, Some(word)) => format!("(?:{} )", word_as_regex(word.as_str())),
        (None, None) if &found[0] == "(" => "(?:".to_owned(),
        (None, None) => String::new(),
    });
    replaced.into_owned()
}

fn word_as_regex(word: &str) -> String {
    if word == "N" {
        return "[0-9][0-9.,:/]*".to_owned();
    }
    let letters: String = spelling_of(word).chars().map(letter_as_regex).collect();
    letters.trim_end().to_owned()
}

/// A letter with an accent may be typed without it. One without stands only for itself.
fn letter_as_regex(letter: char) -> String {
    let plain = match letter {
        '~' => return "s?".to_owned(),
        '…' => return "[^ ]*".to_owned(),
        _ if is_unspaced(letter) => return format!("{letter} "),
        'ä' | 'æ' => "ae?",
        'ö' | 'ø' | 'œ' => "oe?",
        'ü' => "ue?",
        'å' => "aa?",
        'ß' => "ss",
        'ı' => "i",
        'ł' => "l",
        'đ' => "d",
        _ => match Vec::from_iter(letter.nfd())[..] {
            [base, '\u{300}'..='\u{36f}' | '\u{653}'..='\u{655}', ..] => return format!("[{letter}{base}]"),
            _ => return regex::escape(letter.encode_utf8(&mut [0; 4])),
        },
    };
    format!("(?:{letter}|{plain})")
}

#[cfg(test)]
pub fn is_valid(pattern: &str) -> bool {
    regex_syntax::parse(&as_regex(pattern)).is_ok()
}
