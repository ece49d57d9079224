//! The HTTP client that every outside call shares: credentials, deadlines and size caps.
//!
//! It tells a request that was never sent from one that may have been, and repeats neither.

mod auth;
mod client;
mod error;
mod progress;
mod response;
pub mod token;
pub mod trace;

pub use auth::Authorizer;
pub use client::{client, is_loopback, post, redacted, web_url};
pub use error::CallError;
pub use progress::Progress;
pub use response::{HttpResponse, cap_replies, read, reply_limit, within};
