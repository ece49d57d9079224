//! Whether a message that speaks of a slot by its name may give its value too.

use regex::regex;
use serde_json::Value;

use crate::conversation::Situation;
use crate::project::{Slot, language};
use crate::values::{Kind, Locale, Named, Prose, as_text};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Naming {
    /// It does not, or it has nothing else that the slot could hold.
    Harmless,
    /// It has other words, any of which could be the value.
    WithMore,
    WithAValue,
}

/// `held` is the slot's value, which shows what its values look like. This only decides what is hidden, so
/// the message is read in each language that it may be in, and the worst reading counts.
pub fn of(situation: Situation<'_>, slot: &Slot, held: &Value, text: &str) -> Naming {
    let others = situation.project.languages().chain(["en"]).filter_map(language::locale);
    let mut locales = Vec::from_iter([situation.locale()].into_iter().chain(others));
    locales.dedup_by(|a, b| a.has_words_of(*b));
    locales.into_iter().map(|locale| read_in(locale, slot, held, text)).max().unwrap_or(Naming::Harmless)
}

fn read_in(locale: Locale, slot: &Slot, held: &Value, text: &str) -> Naming {
    let said = Prose::new(locale, text);
    let Some(Named { others, says_more, has_a_number, stated }) = said.naming(&slot.name) else {
        return Naming::Harmless;
    };
    if text.contains(char::is_numeric) || text.contains('@') || has_a_number {
        return Naming::WithAValue;
    }
    if let Kind::Categorical(options) = &slot.kind {
        let is_said = |option: &Value| {
            Prose::new(locale, &as_text(option)).stems().iter().all(|stem| others.contains(stem))
        };
        return if options.iter().any(is_said) { Naming::WithAValue } else { Naming::Harmless };
    }
    let has_words = regex!(r"\p{L}{3}").is_match(held.as_str().unwrap_or_default());
    let may_be_words =
        has_words || (held.is_null() && (slot.kind.is_text() || matches!(slot.kind, Kind::Bool)));
    match stated {
        _ if !may_be_words || !says_more => Naming::Harmless,
        Some(_) => Naming::WithAValue,
        None if has_words => Naming::WithMore,
        None => Naming::Harmless,
    }
}

/// The code that the message says the slot is: words that each have a digit.
pub fn stated_code(situation: Situation<'_>, slot: &Slot, text: &str) -> Option<String> {
    let said = Prose::new(situation.locale(), text);
    let code = regex!(r"^\S*\d\S*( \S*\d\S*)*").find(said.naming(&slot.name)?.stated?)?;
    Some(code.as_str().trim_end_matches(['.', ',', '。']).to_owned())
}
