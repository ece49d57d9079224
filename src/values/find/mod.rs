//! Finds the stretches of a message that could be a value of some kind. What stands around them is not
//! judged here.

mod code;
mod date;
mod mention;
mod numeral;
mod quantity;
mod scan;
mod time;

pub use mention::Mention;
pub use numeral::{numbers_in, ordinal, whole};
pub use scan::{has_value_within, likeness, mentions};
