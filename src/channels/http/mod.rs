//! What every HTTP channel needs: the caller's identity, extractors, refusals, event streams and serving.

mod auth;
mod error;
mod extract;
mod jwt;
pub mod route;
mod serve;
mod sse;
mod state;

pub use auth::{Authenticator, KEY, token};
pub use error::{ApiError, ErrorBody};
pub use extract::{IdempotencyKey, JsonBody, Path, Query, RawBody};
pub use jwt::{JwtOptions, JwtVerifier};
pub use serve::serve_until;
pub use sse::event_stream;
pub use state::HttpState;
