//! A text's words, for matching whole words and phrases whatever the case and punctuation.
//!
//! Phrases are written in lower case without apostrophes, and separated by `|`. Figures stand apart from
//! letters, so "RAV4" is `rav 4`. Small numbers are figures, and every pause is a comma.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

static WORD: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[0-9]+(?:,[0-9]{3}\b)*(?:\.[0-9]+)?|\p{L}[\p{L}'’]*|[$%,.;!?\n—]")
        .expect("the pattern is valid")
});

const UNITS: [&str; 9] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
const TENS: [&str; 9] = ["ten", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
const STARTS_A_QUESTION: &str = "is|isnt|are|does|doesnt|do you|do they|did|has it|can it|can you|can i|\
    will it|would it|would you|should i|how|hows|what|whats|which|why|when|where";
const REFERS_BACK: &str = "it|its|this one|that one|this car|that car|that model|is that|is this|does that|\
    does this|they|them|their|these|those|the car|the third row";

pub struct Words<'t> {
    text: &'t str,
    words: Vec<(String, Range<usize>)>,
}

impl<'t> Words<'t> {
    pub fn new(text: &'t str) -> Self {
        let mut words: Vec<(String, Range<usize>)> = Vec::new();
        for found in WORD.find_iter(text) {
            let word = match found.as_str() {
                "," | "." | ";" | "!" | "?" | "\n" | "—" => ",".to_owned(),
                word => word.to_lowercase().replace(['\'', '’', ','], ""),
            };
            let value = |names: [&str; 9], word: &str| Some(names.iter().position(|it| *it == word)? + 1);
            let tens = words.last().and_then(|(_, at)| value(TENS, &text[at.clone()].to_lowercase()));
            match (value(UNITS, &word), tens, words.last_mut()) {
                (Some(units), Some(tens), Some(last)) => {
                    *last = (format!("{tens}{units}"), last.1.start..found.end());
                }
                // "One" is far more often a pronoun.
                (Some(units @ 2..), ..) => words.push((units.to_string(), found.range())),
                _ => words.push((value(TENS, &word).map_or(word, |tens| format!("{tens}0")), found.range())),
            }
        }
        Self { text, words }
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// Empty beyond the last word.
    pub fn word(&self, at: usize) -> &str {
        self.words.get(at).map_or("", |(word, _)| word)
    }

    /// Where some of the words stand in the text.
    pub fn place(&self, words: Range<usize>) -> Range<usize> {
        self.words[words.start].1.start..self.words[words.end - 1].1.end
    }

    pub fn as_written(&self, words: Range<usize>) -> &'t str {
        &self.text[self.place(words)]
    }

    /// The text as a phrase that would match it.
    pub fn phrase(&self) -> String {
        Vec::from_iter(self.words.iter().map(|(word, _)| word.as_str())).join(" ")
    }

    /// Where the longest of the phrases that start at `at` ends. Words may be plural.
    pub fn after(&self, at: usize, phrases: &str) -> Option<usize> {
        self.after_alike(at, phrases, |_, _| false)
    }

    /// The same, where a word may also be one that `is_alike` the word wanted.
    pub fn after_alike(&self, at: usize, phrases: &str, is_alike: fn(&str, &str) -> bool) -> Option<usize> {
        let end = |phrase: &str| {
            phrase.split(' ').try_fold(at, |at, wanted| {
                let (word, ending) = (self.word(at), self.word(at).strip_prefix(wanted));
                (ending == Some("") || (ending == Some("s") && wanted.len() > 2) || is_alike(word, wanted))
                    .then_some(at + 1)
            })
        };
        phrases.split('|').filter_map(end).max()
    }

    /// Where the longest of the phrases that end just before `at` starts.
    pub fn before(&self, at: usize, phrases: &str) -> Option<usize> {
        let start = |phrase: &str| {
            at.checked_sub(phrase.split(' ').count()).filter(|start| self.after(*start, phrase).is_some())
        };
        phrases.split('|').filter_map(start).min()
    }

    /// Whether one of `cues` comes before `at`, with at most a few `fillers` between.
    pub fn follows(&self, at: usize, cues: &str, fillers: &str) -> bool {
        let places = std::iter::successors(Some(at), |at| self.before(*at, fillers));
        places.take(8).any(|at| self.before(at, cues).is_some())
    }

    pub fn any(&self, phrases: &str) -> bool {
        (0..self.len()).any(|at| self.after(at, phrases).is_some())
    }

    pub fn is_year(&self, at: usize) -> bool {
        self.word(at).parse().is_ok_and(|year: u16| (1980..2040).contains(&year) && year != 2000)
            && self.before(at, "$").is_none()
    }

    pub fn is_question(&self) -> bool {
        let opens = |at| at == 0 || self.before(at, ",|and|but|so|ok|okay").is_some();
        self.text.contains('?')
            || (0..self.len()).any(|at| opens(at) && self.after(at, STARTS_A_QUESTION).is_some())
    }

    /// Whether it asks about a car already spoken of: "is it electric?" is no wish for an electric car.
    pub fn asks_about_it(&self) -> bool {
        (self.is_question() || self.any("tell me|wonder|wondering"))
            && self.any(REFERS_BACK)
            && !self.any("make it|keep it|something|anything|alternative|instead|about a|about an")
    }

    pub fn asks_for_cheap(&self) -> bool {
        self.any(
            "cheap|cheapest|inexpensive|least expensive|not expensive|not too expensive|isnt expensive|\
            nothing expensive|nothing too expensive|low price|tight budget|small budget",
        )
    }

    pub fn asks_for_cheaper(&self) -> bool {
        self.any(
            "cheaper|less expensive|more affordable|lower price|cost less|too expensive|too pricey|too much|\
            too high|too steep|too dear|bit expensive|bit pricey|bit much|bit steep|cant afford|\
            cannot afford|over budget|over my budget|out of my budget|out of my price range",
        ) && !self.any("not too|nothing too|isnt too|not cost too|doesnt cost too|spend too|to run")
    }

    pub fn asks_for_others(&self) -> bool {
        self.any(
            "another|other|something else|anything else|what else|different|alternative|next one|next car|\
            more option|more choice|more car|any more|show me more|none of|neither|not that one|\
            not this one|dont like it|dont like that|dont like them|dont like those",
        ) && !self.any("other than")
    }

    pub fn asks_for_similar(&self) -> bool {
        self.any("something like|anything like|car like|one like|similar|alternative")
    }

    pub fn starts_over(&self) -> bool {
        self.any("start over|start again|from scratch")
    }

    pub fn speaks_of_used_cars(&self) -> bool {
        self.any("used|second hand|secondhand|pre owned|preowned")
            && !self.any("used to|used for|be used|i used|not used|not a used")
    }
}
