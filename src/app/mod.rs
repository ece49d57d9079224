//! Assembles the program from a [`Config`], for the commands and for the public Rust API.

mod assistant;
mod bridge;
mod config;
pub mod flags;
mod reload;
mod serve;
mod start;
mod state;

pub use assistant::{Assistant, Builder, Error, Reply};
pub use bridge::Bridge;
pub use config::{Config, STATE_DIR};
pub use serve::{serve, serve_bridge};
pub use start::{StartedProject, load, load_for_tests, start, start_bridge};
pub use state::prepare as prepare_state_dir;
