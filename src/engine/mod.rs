//! Chooses a conversation's next steps. It never awaits or reads a clock, and draws only from a seed,
//! so the same project, state and input always give the same decision.
//!
//! A decision changes two things: a `Context`, which records events and starts effects, and a copy of
//! the `Stack`. The rest is functions over those. Each folder imports only from those listed below it.
//!
//! - `turn`: the turn machine, [`admit`] and [`decide`]. A new kind of step goes in `turn/steps.rs`,
//!   and says what it does to slots in `flows/step_slots.rs`. A default action goes in `turn/actions.rs`.
//! - `commands`: a command is checked in `plan.rs`, and carried out in `apply.rs`.
//! - `agent`: an MCP agent's loop. It is a job like those below.
//! - `jobs`: steps that wait for a tool or an agent. They get a `JobContext`, which hides the stack. A
//!   new kind gets a file here and a variant of `Job`, and `turn/jobs.rs` drives it.
//! - `flows`: how flows start, are interrupted, rewind, fail, end and are undone, and how slots are set.

#![cfg_attr(not(test), deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types))]
#![cfg_attr(not(test), deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants))]

mod agent;
mod commands;
mod context;
mod decision;
mod declined;
mod flows;
mod jobs;
mod limits;
mod privacy;
mod speech;
mod streaming;
#[cfg(test)]
mod tests;
mod turn;

pub use decision::{Awaiting, Decision, Environment, Input, ModelUse};
pub use flows::is_marked_as_a_change;
pub use limits::{Refusal, TurnLimits, admit_id};
pub use streaming::may_stream;
pub use turn::{abandon, admit, decide};
