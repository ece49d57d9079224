//! The project as an A2A agent.
//!
//! A context is a conversation, and a task is a run of its turns. The engine records each change of a
//! task with the turn that makes it, so nothing about a task is kept in memory.

mod agent;
mod card;
mod http;
mod ids;
mod list;
mod updates;
mod view;

pub use agent::ProjectAgent;
pub use http::routes;
pub use updates::TaskUpdates;
