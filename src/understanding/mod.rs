//! Turns a user's message into proposed commands: from a payload, from a model's reply, or by local
//! rules. It builds prompts and ranks flows, and never calls a model itself.

pub mod answer;
mod words;
