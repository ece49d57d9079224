//! Reads a reply to one question as a yes or no, a number, a choice or a short text.
//!
//! Every reader gives `None` when in doubt: asking again costs less than acting on a wrong guess.

pub mod choice;
pub mod polarity;
pub mod quantity;
pub mod text;

pub use choice::choice;

use super::words::{asks_for_information, is_too_long, unanimous, words};

/// `true` only for agreement with nothing held back, so "yes, but make it 60" is `None`.
pub fn yes_or_no(text: &str) -> Option<bool> {
    polarity::read(text, &words(text), &[])
}

/// The one number that the text gives, in digits or words: "$25k", "two and a half".
pub fn number(text: &str) -> Option<f64> {
    if is_too_long(text) {
        return None;
    }
    let words = words(text);
    let values = quantity::quantities(text, &words).into_iter().map(|quantity| quantity.value);
    unanimous(values).filter(|_| !asks_for_information(&words))
}
