//! Conversations played in process, with no store and no channel.

pub mod player;
pub mod reasons;
pub mod test;
