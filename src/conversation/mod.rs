//! A conversation's events and effects, and the state that the events fold into.
//!
//! Everything here is stored, so serialised names are a format. Folding decides nothing and needs
//! no project: editing a flow or a prompt cannot alter history.

#![cfg_attr(not(test), deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types))]
#![cfg_attr(not(test), deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants))]

mod chat;
mod command;
mod effect;
mod event;
mod job;
mod situation;
mod state;
mod task;
mod transcript;

pub use self::job::*;
pub use chat::*;
pub use command::*;
pub use effect::*;
pub use event::*;
pub use situation::*;
pub use state::*;
pub use task::*;
pub use transcript::*;

/// Keeps stored JSON small.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
