//! The ways in which users and other agents reach a conversation.
//!
//! A channel only translates. To add one, write a file like rest.rs that does the following, and
//! mount its `routes()` in server/router.rs. Its settings, if any, go in `project::Settings`.
//!
//! 1. Read the request with the extractors in [`http`], and refuse with [`http::ApiError`].
//! 2. Make an [`Inbound`] of it. If the request names its own conversation, call [`Inbound::sent_by`].
//! 3. Call [`Inbound::send`] or [`Inbound::stream`]. `Runtime::watch` gives what is said between turns too.
//! 4. Write each [`Outbound`] part of each reply in the channel's format.

pub mod a2a;
mod caller;
pub mod http;
mod inbound;
pub mod messages;
mod outbound;
pub mod rest;
pub mod socketio;

pub use caller::Caller;
pub use inbound::Inbound;
pub use outbound::Outbound;
