//! Whether a message speaks of a slot by its name, as "my card is …" does of `card_number`.

use regex::regex;
use serde_json::Value;

use super::words::{Vocabulary, Word, words};
use crate::project::Slot;
use crate::values::{Kind, as_text};

/// At the end of a name, these only say what kind of thing the slot holds.
static KINDS: Vocabulary = Vocabulary::new("number num no nr code id value text amount digits details");

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Naming {
    /// It does not, or it has nothing else that the slot could hold.
    Harmless,
    /// It has other words, any of which could be the value.
    WithMore,
    WithAValue,
}

/// A message that has the slot's name in it.
struct Named<'t> {
    /// Its words, apart from those of the name.
    others: Vec<Word>,
    /// What follows the name and an "is", a "to" or a colon.
    stated: Option<&'t str>,
}

fn named<'t>(slot: &Slot, text: &'t str) -> Option<Named<'t>> {
    let name = words(&slot.name);
    let head = name.iter().rfind(|word| !KINDS.has(word)).or(name.last())?;
    let mut said = words(text);
    let at = said.iter().position(|word| word.stem() == head.stem())?;
    let is_of_name = |word: &Word| word.is_among(&name) || KINDS.has(word);
    let end = said[at..].iter().take_while(|word| is_of_name(word)).last()?.span.end;
    let link = regex!(r"(?i)^\s*([:=]|(is|to|should be)\b:?)\s*").find(&text[end..]);
    said.retain(|word| !is_of_name(word));
    Some(Named { others: said, stated: link.map(|link| &text[end + link.end()..]) })
}

/// `held` is the slot's value, which shows what its values look like.
pub fn of(slot: &Slot, held: &Value, text: &str) -> Naming {
    let Some(Named { others, stated }) = named(slot, text) else { return Naming::Harmless };
    if text.contains(char::is_numeric) || text.contains('@') || others.iter().any(Word::is_number) {
        return Naming::WithAValue;
    }
    if let Kind::Categorical(options) = &slot.kind {
        let is_said = |option: &Value| words(&as_text(option)).iter().all(|word| word.is_among(&others));
        return if options.iter().any(is_said) { Naming::WithAValue } else { Naming::Harmless };
    }
    let has_words = regex!(r"\p{L}{3}").is_match(held.as_str().unwrap_or_default());
    let may_be_words =
        has_words || (held.is_null() && (slot.kind.is_text() || matches!(slot.kind, Kind::Bool)));
    match stated {
        _ if !may_be_words || others.iter().all(Word::is_filler) => Naming::Harmless,
        Some(_) => Naming::WithAValue,
        None if has_words => Naming::WithMore,
        None => Naming::Harmless,
    }
}

/// The code that the message says the slot is: words that each have a digit.
pub fn stated_code<'t>(slot: &Slot, text: &'t str) -> Option<&'t str> {
    let code = regex!(r"^\S*\d\S*( \S*\d\S*)*").find(named(slot, text)?.stated?)?;
    Some(code.as_str().trim_end_matches(['.', ',']))
}
