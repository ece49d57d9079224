pub mod action_results;
pub mod actions;
pub mod jobs;
pub mod steps;
pub mod task;
