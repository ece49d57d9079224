//! The services that baton calls.

mod a2a;
mod actions;
mod embedding;
mod llm;
mod mcp;
