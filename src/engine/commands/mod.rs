//! What a user's message does, once it is understood.

mod apply;
mod drops;
mod offered;
mod plan;
mod values;

pub use apply::take_message;
