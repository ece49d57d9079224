//! English text as words and clauses, and the word lists that several rules share.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::OnceLock;

use crate::values::{Locale, numbers_in};

/// A fixed set of lower-case words, written as one string.
pub struct Vocabulary {
    words: &'static str,
    set: OnceLock<HashSet<&'static str>>,
}

impl Vocabulary {
    pub const fn new(words: &'static str) -> Self {
        Self { words, set: OnceLock::new() }
    }

    pub fn has(&self, word: &Word) -> bool {
        self.set.get_or_init(|| self.words.split_whitespace().collect()).contains(word.text.as_str())
    }

    pub fn any_in(&self, words: &[Word]) -> bool {
        words.iter().any(|word| self.has(word))
    }
}

/// Words that hold a sentence together and say nothing of its subject.
pub static GRAMMAR: Vocabulary = Vocabulary::new(
    "a an the this that thats these those it its i im ive me my mine myself we us our you your he him his she \
     her they them their there here is am are was were be been being do does did have has had will would \
     shall should can could may might must of to in on at for from with by about as into and or so then if \
     some any one what whats which who how let lets like want wants wanna need needs get got going gonna user",
);

/// Words that a message means the same without.
pub static COURTESY: Vocabulary = Vocabulary::new(
    "please pls thanks thank thx kindly just oh ah um uh hmm well really very much now hi hello hey",
);

pub static NEGATION: Vocabulary = Vocabulary::new(
    "no not never nope nah neither nor cannot dont doesnt didnt isnt arent wasnt wont cant couldnt wouldnt \
     shouldnt havent hasnt aint",
);

#[derive(Clone)]
pub struct Word {
    /// In lower case. "Don't" is `dont`; other contractions keep only their first part.
    pub text: String,
    /// Where it is in the source.
    pub span: Range<usize>,
    pub capitalised: bool,
    pub opens_clause: bool,
    pub opens_sentence: bool,
}

impl Word {
    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.contains(&self.text.as_str())
    }

    /// In digits or in a word, but for "one".
    pub fn is_number(&self) -> bool {
        !numbers_in(Locale::default(), &self.text).is_empty()
    }

    /// Whether one of the others is this word, endings aside.
    pub fn is_among(&self, others: &[Word]) -> bool {
        others.iter().any(|other| other.stem() == self.stem())
    }

    pub fn is_filler(&self) -> bool {
        GRAMMAR.has(self) || COURTESY.has(self)
    }

    /// The word without its commonest endings, so that "finance" and "financing" meet.
    pub fn stem(&self) -> &str {
        let mut stem = self.text.as_str();
        for endings in [&["s"][..], &["ation", "ing", "ed", "ly"], &["e", "y", "i"], &["i"]] {
            let shorter = endings.iter().find_map(|ending| stem.strip_suffix(ending));
            stem = shorter.filter(|shorter| shorter.len() >= 3).unwrap_or(stem);
        }
        match stem.as_bytes() {
            [_, _, .., a, b] if a == b && b.is_ascii_alphabetic() => &stem[..stem.len() - 1],
            _ => stem,
        }
    }
}

/// Some rules compare every word with every other, so none of them reads a text past this length.
pub fn is_too_long(text: &str) -> bool {
    const MOST_CHARACTERS: usize = 1000;
    text.chars().nth(MOST_CHARACTERS).is_some()
}

/// Splits at everything but letters and digits. Currency and percent signs are words of their own,
/// and "1,200.50" and "7:15" stay whole.
pub fn words(source: &str) -> Vec<Word> {
    let mut found: Vec<Word> = Vec::new();
    let mut at = 0;
    while let Some(offset) = source[at..].find(|c: char| c.is_alphanumeric() || is_sign(c)) {
        let (gap, start) = (&source[at..at + offset], at + offset);
        at = start + word_length(&source[start..]);
        let opens_sentence =
            found.is_empty() || gap.contains('\n') || (gap.contains(['.', '!', '?']) && gap.contains(' '));
        found.push(Word {
            text: normalise(&source[start..at]),
            span: start..at,
            capitalised: source[start..].starts_with(char::is_uppercase),
            opens_clause: opens_sentence || gap.contains([',', ';', ':', '—', '…']) || gap.contains(" - "),
            opens_sentence,
        });
    }
    found
}

fn is_sign(c: char) -> bool {
    matches!(c, '$' | '€' | '£' | '%')
}

fn word_length(text: &str) -> usize {
    let mut chars = text.char_indices().peekable();
    let mut previous = ' ';
    while let Some((index, c)) = chars.next() {
        let next = chars.peek().map_or(' ', |(_, next)| *next);
        let belongs = match c {
            _ if is_sign(previous) => false,
            '\'' | '’' => previous.is_alphabetic() && next.is_alphabetic(),
            '.' | ',' | ':' | '/' => previous.is_ascii_digit() && next.is_ascii_digit(),
            _ => index == 0 || c.is_alphanumeric(),
        };
        if !belongs {
            return index;
        }
        previous = c;
    }
    text.len()
}

fn normalise(word: &str) -> String {
    let lower = word.to_lowercase();
    match lower.split_once(['\'', '’']) {
        Some((head, "s" | "ll" | "d" | "m" | "re" | "ve")) => head.to_owned(),
        Some((head, tail)) => format!("{head}{tail}"),
        None => lower,
    }
}

pub fn clauses(words: &[Word]) -> impl Iterator<Item = &[Word]> {
    words.chunk_by(|_, next| !next.opens_clause && !next.is("but"))
}

/// The source text from the first of these words to the last.
pub fn covered<'s>(source: &'s str, words: &[Word]) -> &'s str {
    match (words.first(), words.last()) {
        (Some(first), Some(last)) => &source[first.span.start..last.span.end],
        _ => "",
    }
}

pub fn starts_with_any(words: &[Word], phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| {
        let mut words = words.iter();
        phrase.split(' ').all(|wanted| words.next().is_some_and(|word| word.is(wanted)))
    })
}

pub fn contains_any(words: &[Word], phrases: &[&str]) -> bool {
    (0..words.len()).any(|at| starts_with_any(&words[at..], phrases))
}

/// The stems of the words that say what a text is about.
pub fn subject_stems(words: &[Word]) -> impl Iterator<Item = &str> {
    words.iter().filter(|word| !word.is_filler()).map(Word::stem)
}

pub fn is_about(words: &[Word], stem: &str) -> bool {
    subject_stems(words).any(|own| own == stem)
}

/// Whether the message asks for information. "How about 3?" and "can you make it 3?" do not.
pub fn asks_for_information(words: &[Word]) -> bool {
    static QUESTION: Vocabulary = Vocabulary::new("what whats which who whose why how when where");
    clauses(words).any(|clause| {
        let mut rest =
            clause.iter().skip_while(|word| COURTESY.has(word) || word.is_any(&["and", "but", "so"]));
        rest.next().is_some_and(|word| QUESTION.has(word))
            && !rest.next().is_some_and(|word| word.is_any(&["about", "if", "not"]))
    })
}
