//! Turns a user's message into proposed commands: from a payload, from a model's reply, or by local
//! rules. It builds prompts and ranks flows, and never calls a model itself.

pub mod answer;
pub mod commands;
mod flows;
mod index;
pub mod local;
mod passages;
pub mod payload;
pub mod prompt;
mod ridge;
#[cfg(test)]
mod tests;
mod words;

pub use flows::{FlowChooser, FlowRetriever, Ranking};
pub use index::{Index, Vector};
pub use passages::{Findings, Library, Passage};
