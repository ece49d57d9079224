//! The values of sensitive slots: which ones a conversation knows, where they can lie, and the one
//! redactor that hides them.

mod fields;
mod noticing;
mod redactor;
mod search;
#[cfg(test)]
mod tests;
mod value;

pub use fields::{Field, Fields};
pub use noticing::{ClearValues, news_in, news_in_slots, slot_read_by};
pub use redactor::{Mask, Redactor, with_keys_replaced, without_keys};
pub use search::{Source, excerpt};
pub use value::{Key, SensitiveKind, SensitiveValue, SensitiveValues, is_equal};
