//! The HTTP client that every outside call shares: credentials, deadlines and size caps.
//!
//! It says of every call that gives no result whether it was not sent, was refused, or is unknown.

mod auth;
mod client;
mod error;
mod progress;
mod response;
pub mod token;
pub mod trace;

pub use auth::Authorizer;
pub use client::{client, is_loopback, post, redacted, web_url};
pub use error::{CallError, Verdict};
pub use progress::{Pen, Piece, Progress};
pub use response::{HttpResponse, cap_replies, events, is_event_stream, read, reply_limit, within};
