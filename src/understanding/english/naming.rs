//! Whether a message speaks of a slot by its name, as "my card is …" does of `card_number`.

use super::words::{Vocabulary, Word, words};
use crate::project::Slot;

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

pub fn of(slot: &Slot, text: &str) -> Naming {
    let name = words(&slot.name);
    let Some(head) = name.iter().rfind(|word| !KINDS.has(word)).or(name.last()) else {
        return Naming::Harmless;
    };
    let said = words(text);
    let Some(at) = said.iter().position(|word| word.stem() == head.stem()) else { return Naming::Harmless };
    let is_of_name = |word: &&Word| word.is_among(&name) || KINDS.has(word);
    let mut others = said.iter().filter(|word| !word.is_filler() && !is_of_name(word));
    let is_stated = said[at..].iter().find(|word| !is_of_name(word)).is_some_and(|next| {
        next.is_any(&["is", "was"]) || text[said[at].span.end..next.span.start].contains([':', '='])
    });
    let holds_words = slot.kind.number_limits().is_none();
    if text.contains(char::is_numeric) || text.contains('@') || said.iter().any(Word::is_number) {
        Naming::WithAValue
    } else if !holds_words || others.next().is_none() {
        Naming::Harmless
    } else if is_stated {
        Naming::WithAValue
    } else {
        Naming::WithMore
    }
}
