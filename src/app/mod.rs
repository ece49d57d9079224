//! Assembles the program, and is its public Rust API.

mod assistant;
mod bridge;
pub mod flags;
pub mod reload;
pub mod start;

pub use assistant::{Assistant, Builder, Error, Reply};
pub use bridge::Bridge;
