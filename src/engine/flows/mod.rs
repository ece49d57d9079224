//! How flows start, are interrupted, rewind, fail, end and are undone, and how slots are set.

pub mod answers;
pub mod aside;
pub mod correction;
pub mod ending;
mod failure;
pub mod interruption;
pub mod patterns;
pub mod prompting;
pub mod question;
pub mod recheck;
pub mod rejection;
pub mod results;
pub mod rewind;
pub mod session;
pub mod slots;
mod step_slots;
pub mod stop;
pub mod trail;
pub mod transitions;
pub mod undo;
pub mod undoing;
pub mod waiting;

pub use failure::{StepError, fail_step, is_irreversible, is_marked_as_a_change};
