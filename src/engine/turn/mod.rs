//! The loop that runs a turn, and where it sends each step, action and outcome.

mod action_results;
mod actions;
mod decide;
mod jobs;
mod steps;
mod task;

pub use decide::decide;
