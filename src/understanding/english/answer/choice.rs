//! Picking one of a few options, by name or by position.

use crate::understanding::english::words::{
    NEGATION, Word, asks_for_information, clauses, contains_any, is_too_long, sole, starts_with_any,
    unanimous, words,
};

/// The index of the one option that the text names, wholly or by a word that only it has, or points
/// to, as in "the second one".
pub fn choice(text: &str, options: &[&str]) -> Option<usize> {
    if let Some(exact) = options.iter().position(|option| option.trim().eq_ignore_ascii_case(text.trim())) {
        return Some(exact);
    }
    if is_too_long(text) {
        return None;
    }
    let said = words(text);
    let options: Vec<_> = options.iter().map(|option| words(option)).collect();
    let is_undecided = contains_any(&said, &["or"]) && named(&said, &options).is_none();
    if asks_for_information(&said) || is_undecided {
        return None;
    }
    named(&said, &options)
        .or_else(|| partly_named(&said, &options))
        .or_else(|| position(&said, options.len()))
}

/// The one option whose words all come, in order, and are not turned down.
pub fn named(said: &[Word], options: &[Vec<Word>]) -> Option<usize> {
    let mut mentions = Vec::new();
    for (index, option) in options.iter().enumerate().filter(|(_, option)| !option.is_empty()) {
        for (at, window) in said.windows(option.len()).enumerate() {
            if window.iter().zip(option).all(|(a, b)| a.stem() == b.stem()) && !is_turned_down(said, at) {
                mentions.push((index, at..at + option.len()));
            }
        }
    }
    // "Extra large" is not also a mention of "large".
    let outermost = mentions.iter().filter(|(_, inner)| {
        !mentions
            .iter()
            .any(|(_, outer)| outer != inner && outer.start <= inner.start && inner.end <= outer.end)
    });
    unanimous(outermost.map(|(index, _)| *index))
}

fn partly_named(said: &[Word], options: &[Vec<Word>]) -> Option<usize> {
    let wanted = said.iter().enumerate().filter(|(at, word)| !word.is_filler() && !is_turned_down(said, *at));
    unanimous(
        wanted
            .filter_map(|(_, word)| sole((0..options.len()).filter(|index| word.is_among(&options[*index])))),
    )
}

fn position(said: &[Word], count: usize) -> Option<usize> {
    const ORDINALS: [[&str; 2]; 5] =
        [["first", "1st"], ["second", "2nd"], ["third", "3rd"], ["fourth", "4th"], ["fifth", "5th"]];
    let rest =
        said.iter().filter(|word| !word.is_filler() && !word.is_any(&["option", "take", "choice", "pick"]));
    let word = sole(rest).filter(|_| !said[0].is("a"))?;
    let index = match word.text.as_str() {
        "last" | "latter" => count.checked_sub(1),
        "former" => Some(0),
        _ => ORDINALS.iter().position(|names| word.is_any(names)),
    };
    index.filter(|index| *index < count)
}

fn is_turned_down(said: &[Word], at: usize) -> bool {
    let clause = clauses(&said[..=at]).last().unwrap_or_default();
    let before = &clause[..clause.len() - 1];
    NEGATION.any_in(before)
        || contains_any(before, &["except", "without", "than", "instead of"])
        || (starts_with_any(before, &["but"]) && said[0].is("anything"))
}
