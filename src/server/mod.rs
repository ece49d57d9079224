//! The HTTP server: it mounts the channels, and adds what operators use.

mod access;
mod health;
mod operator;
mod origin;
mod page;
mod router;
mod versions;

pub use access::{Access, AccessOptions};
pub use origin::Origins;
pub use router::serve;
