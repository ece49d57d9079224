//! A code of a known shape, such as a postcode or an order's number.

use regex::Regex;

use super::mention::Mention;
use crate::values::kind::as_code;
use crate::values::reading::Reading;
use crate::values::tokens::Span;

/// In tokens. "SW1A 1AA" has five.
const LONGEST_CODE: usize = 16;

pub fn mention<'t>(pattern: &Regex, said: Span<'t>) -> Option<Mention<'t>> {
    let is_joined = |token: Span<'_>| {
        token.is_attached()
            && (token.starts_with_word() || token.starts_with_numeral())
            && token.follows_a_term()
    };
    if is_joined(said) {
        return None;
    }
    (1..=said.len().min(LONGEST_CODE)).rev().filter(|length| !is_joined(said.skip(*length))).find_map(
        |length| {
            let said = said.take(length);
            let code = as_code(pattern, said.source())?;
            // Figures alone may as well be an amount, and letters alone a word.
            let is_marked = code.contains(char::is_alphabetic) && code.contains(char::is_numeric);
            Some(Mention { said, reading: Reading::Sure(code.into()), is_marked })
        },
    )
}
