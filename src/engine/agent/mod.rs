//! An MCP agent's inner loop. It reaches the conversation only through a `JobContext`.

mod drive;
mod results;
mod round;
mod step;
mod tools;
mod without_model;

pub use drive::{drive, start, take_outcome};
pub use step::AgentStep;
