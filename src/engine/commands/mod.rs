//! What a user's message does, once it is understood.

mod apply;
mod drops;
mod inputs;
mod language;
mod offered;
mod plan;
mod values;

pub use apply::take_message;
pub use language::{language_to_follow, set_language};
