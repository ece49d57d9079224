//! Steps that wait for a tool or an agent. A job holds its place on its flow's frame: it is driven when
//! that frame is on top, gets the answer to its question, and asks again after a digression.

pub mod a2a_agent;
mod agent_question;
mod awaiting;
mod context;
pub mod contract;
mod form;
mod form_field;
pub mod tool_step;
pub mod tool_use;

pub use context::{JobContext, JobResult, JobStatus};
