//! What every HTTP channel needs.

pub mod error;
pub mod extract;
pub mod jwt;
