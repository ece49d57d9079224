//! Understanding and knowledge answers, on a running server.

mod knowledge;
mod local;
mod model_commands;
mod payloads;
mod retrieval;
