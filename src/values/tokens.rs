//! A text as words, numerals and symbols. Only spaces and what cannot be seen are left out.

use std::ops::Range;

use regex::regex;
use unicode_normalization::UnicodeNormalization;

/// What a comma, a full stop and the like all become.
const PAUSE: &str = ",";
const DASHES: [char; 6] = ['-', '‐', '‑', '–', '—', '−'];

/// Chinese and Japanese put no spaces between words, so each of their characters is a token.
pub fn is_unspaced(letter: char) -> bool {
    matches!(letter, '\u{3005}' | '\u{3041}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}')
}

/// In lower case, and without what is as often left out: apostrophes, Arabic's vowels, and the dot of "İ".
pub fn spelling_of(word: &str) -> String {
    if word.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return word.to_ascii_lowercase();
    }
    let is_kept = |c: &char| !matches!(c, '\'' | '’' | '\u{307}' | '\u{640}' | '\u{64b}'..='\u{652}');
    word.to_lowercase().nfc().filter(is_kept).collect()
}

pub struct Tokens<'s> {
    source: &'s str,
    /// Each token in lower case and without apostrophes, followed by a space.
    spelling: String,
    places: Vec<Place>,
}

struct Place {
    source: Range<usize>,
    spelling: Range<usize>,
}

impl<'s> Tokens<'s> {
    pub fn new(source: &'s str) -> Self {
        // A numeral keeps its inner marks, so that "1,200.50", "7:15" and "50-60" are each one token.
        let token = regex!(
            r"(?x) [\u{3005}\u{3041}-\u{30fa}\u{30fc}-\u{30ff}\u{3400}-\u{9fff}] \p{M}*
                 | \p{L} (?: ['’]? [\p{L}--\u{3005}-\u{30ff}--\u{3400}-\u{9fff}] | \p{M} )*
                 | \.? [0-9]+ (?: [.,:/'’\u{a0}\u{202f}\-] [0-9]+ )*
                 | \.{2,}
                 | [^\s\p{Cf}\u{fe00}-\u{fe0f}\u{1f3fb}-\u{1f3ff}]"
        );
        let mut tokens =
            Self { source, spelling: String::with_capacity(source.len() + 8), places: Vec::new() };
        for found in token.find_iter(source) {
            let (before, after) = (&source[..found.start()], &source[found.end()..]);
            let between_words =
                |a: &str, b: &str| a.ends_with(char::is_alphabetic) && b.starts_with(char::is_alphabetic);
            match found.as_str() {
                "_" | "-" | "‐" | "‑" if between_words(before, after) => {}
                "," | "." | "!" | ";" | ":" => tokens.push(found.range(), PAUSE),
                "¡" | "，" | "。" | "、" | "！" | "；" | "：" | "،" | "؛" | "।" => {
                    tokens.push(found.range(), PAUSE)
                }
                "’" => tokens.push(found.range(), "'"),
                "？" | "؟" => tokens.push(found.range(), "?"),
                dash if dash.starts_with(DASHES) => {
                    let is_pause = between_words(before.trim_end(), after.trim_start());
                    tokens.push(
                        found.range(),
                        if is_pause && !before.ends_with(char::is_uppercase) { PAUSE } else { "-" },
                    );
                }
                // The point of "ok.5" ends a sentence.
                numeral
                    if numeral.starts_with('.')
                        && before.ends_with(char::is_alphabetic)
                        && !numeral.ends_with('.') =>
                {
                    tokens.push(found.start()..found.start() + 1, PAUSE);
                    tokens.push(found.start() + 1..found.end(), &numeral[1..]);
                }
                word if word.starts_with(char::is_alphabetic) => {
                    tokens.push(found.range(), &spelling_of(word))
                }
                other => tokens.push(found.range(), other),
            }
        }
        tokens
    }

    fn push(&mut self, source: Range<usize>, spelling: &str) {
        let start = self.spelling.len();
        self.places.push(Place { source, spelling: start..start + spelling.len() });
        self.spelling.extend([spelling, " "]);
    }

    pub fn all(&self) -> Span<'_> {
        Span { tokens: self, start: 0, end: self.places.len() }
    }
}

/// Some tokens in a row. An index is counted from the first of them, and may be past the last.
#[derive(Clone, Copy)]
pub struct Span<'t> {
    tokens: &'t Tokens<'t>,
    start: usize,
    end: usize,
}

impl<'t> Span<'t> {
    pub fn len(self) -> usize {
        self.end - self.start
    }

    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Where it stands among all the tokens.
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    pub fn skip(self, count: usize) -> Self {
        Self { start: (self.start + count).min(self.end), ..self }
    }

    pub fn take(self, count: usize) -> Self {
        Self { end: (self.start + count).min(self.end), ..self }
    }

    pub fn at(self, index: usize) -> Self {
        self.skip(index).take(1)
    }

    pub fn last(self) -> Self {
        self.skip(self.len().saturating_sub(1))
    }

    /// What comes before `rest`, which ends where this does.
    pub fn before(self, rest: Self) -> Self {
        Self { end: rest.start, ..self }
    }

    /// Each token by itself.
    pub fn each(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..self.len()).map(move |index| self.at(index))
    }

    /// From each token to the end.
    pub fn tails(self) -> impl Iterator<Item = Self> {
        (0..self.len()).map(move |index| self.skip(index))
    }

    fn places(self) -> Option<(&'t Place, &'t Place)> {
        let places = &self.tokens.places[self.range()];
        places.first().zip(places.last())
    }

    /// The spelling of the first token, or nothing.
    pub fn first(self) -> &'t str {
        self.places().map_or("", |(first, _)| &self.tokens.spelling[first.spelling.clone()])
    }

    /// The spelling of every token, each followed by a space.
    pub fn spelling(self) -> &'t str {
        self.places()
            .map_or("", |(first, last)| &self.tokens.spelling[first.spelling.start..=last.spelling.end])
    }

    pub fn source(self) -> &'t str {
        self.places().map_or("", |(first, last)| &self.tokens.source[first.source.start..last.source.end])
    }

    /// Whether the first token follows another with no space between.
    pub fn is_attached(self) -> bool {
        self.gap().is_some_and(|gap| !gap.contains(char::is_whitespace))
    }

    /// Whether the token before the first is a word or a numeral.
    pub fn follows_a_term(self) -> bool {
        let before = self.start.checked_sub(1).map(|start| Self { start, end: self.start, ..self });
        before.is_some_and(|it| it.starts_with_word() || it.starts_with_numeral())
    }

    pub fn opens_a_line(self) -> bool {
        self.gap().is_some_and(|gap| gap.contains('\n'))
    }

    /// What stands between the first token and the one before it.
    fn gap(self) -> Option<&'t str> {
        let before = &self.tokens.places[self.start.checked_sub(1)?];
        Some(&self.tokens.source[before.source.end..self.places()?.0.source.start])
    }

    pub fn starts_unspaced(self) -> bool {
        self.first().starts_with(is_unspaced)
    }

    pub fn starts_with_word(self) -> bool {
        self.first().starts_with(char::is_alphabetic)
    }

    pub fn starts_with_numeral(self) -> bool {
        self.first().ends_with(|c: char| c.is_ascii_digit())
    }

    pub fn starts_with_pause(self) -> bool {
        self.first() == PAUSE
    }

    pub fn starts_with_capital(self) -> bool {
        self.source().starts_with(char::is_uppercase)
    }

    /// What follows the first token, if that is spelt so.
    pub fn after(self, spelling: &str) -> Option<Self> {
        (self.first() == spelling).then(|| self.skip(1))
    }

    /// The parts between pauses.
    pub fn clauses(self) -> impl Iterator<Item = Self> {
        let opens = move |index: &usize| *index == 0 || self.at(index - 1).starts_with_pause();
        (0..self.len()).filter(opens).map(move |index| {
            let rest = self.skip(index);
            rest.take(rest.each().take_while(|token| !token.starts_with_pause()).count())
        })
    }
}
