//! The ways in which users and other agents reach a conversation.
//!
//! A channel only translates: a request into an [`Inbound`], and each reply's [`Outbound`] parts into its
//! own format. A2A shows nothing itself, so it passes a reply's fields on as data instead.
//! CONTRIBUTING.md says how to add one.

pub mod a2a;
pub mod agui;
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
