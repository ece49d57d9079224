//! Kinds of value: what each may hold, how it is read from a user's words, and how it is printed.
//!
//! One rule holds throughout: a text is an answer only if every word and symbol of it is the value,
//! known framing or courtesy. Anything less is at most [`Reading::Unsure`]. The code knows no language.
//! Its words are in `locales/`, and its formats are CLDR's.

#![cfg_attr(not(test), deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types))]
#![cfg_attr(not(test), deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants))]

mod accounting;
mod assign;
mod choosing;
mod contact;
mod correction;
mod find;
mod kind;
mod languages;
mod locale;
mod phrases;
mod pick;
mod polarity;
mod proposed;
mod prose;
mod reader;
mod reading;
mod reference;
mod remarks;
#[cfg(test)]
mod tests;
mod text;
mod tokens;
mod topic;
mod words;

pub use assign::{Candidate, Role};
pub use find::numbers_in;
pub use iso_currency::Currency;
pub use kind::{
    Kind, KindName, Limits, Prefer, Problem, are_yes_and_no, as_text, decimal, is_same, is_yes, stored_time,
    without_point,
};
pub use locale::{Locale, time_zone};
pub use prose::{Control, Expecting, Named, Prose, language_asked_for, language_named, language_written};
pub use reader::Reader;
pub use reading::{Choice, Reading, Setting, Wanted, sole};
pub use reference::Reference;
pub use topic::Topic;
pub use words::Deed;
