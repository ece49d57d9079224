//! How flows start, are interrupted, rewind, fail and end, and how slots are set.

pub mod correction;
pub mod ending;
mod failure;
pub mod interruption;
pub mod patterns;
pub mod prompting;
pub mod question;
pub mod rejection;
pub mod rewind;
pub mod session;
pub mod slots;
mod step_slots;
pub mod stop;
pub mod transitions;

pub use failure::{StepError, fail_step};
