//! The loop that runs a turn, and where it sends each step, action and outcome.

mod action_results;
mod actions;
mod advance;
mod jobs;
mod machine;
mod steps;
mod task;
mod verdict;

pub use machine::{abandon, admit, decide};
