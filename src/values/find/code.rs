//! A code of a known shape, such as a postcode or an order's number.

use regex::Regex;

use super::mention::Mention;
use crate::values::kind::as_code;
use crate::values::phrases::skip_any;
use crate::values::reading::Reading;
use crate::values::tokens::Span;
use crate::values::words::Words;

/// In tokens. "SW1A 1AA" has five.
const LONGEST_CODE: usize = 16;

pub fn mention<'t>(words: &Words, pattern: &Regex, said: Span<'t>) -> Option<Mention<'t>> {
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
            let (is_all, said) = (said.range().start == 0 && length == said.len(), said.take(length));
            let code = as_code(pattern, said.source())?;
            // Figures alone may as well be an amount, and letters alone a word.
            let (has_letters, has_figures) =
                (code.contains(char::is_alphabetic), code.contains(char::is_numeric));
            let reading = match said.source().contains(char::is_lowercase) {
                _ if has_figures => Reading::Sure(code.into()),
                _ if is_a_known_word(words, said) => return None,
                false => Reading::Sure(code.into()),
                true => is_all.then(|| Reading::Unsure(vec![code.into()]))?,
            };
            Some(Mention { said, reading, is_marked: has_letters && has_figures })
        },
    )
}

fn is_a_known_word(words: &Words, said: Span<'_>) -> bool {
    let (text, request) = (&words.text, &words.request);
    let known = [
        &words.grammar,
        &words.courtesy,
        &words.opening,
        &words.skipping,
        &words.correction.clear,
        &words.polarity.no,
        &text.request,
        &text.no_answer,
        &request.cancel.says,
        &request.handoff.says,
    ];
    skip_any(&known, said).is_empty()
}
