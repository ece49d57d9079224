//! One client for each kind of outside service. None imports another.

pub mod a2a;
pub mod actions;
pub mod embedding;
pub mod llm;
pub mod mcp;
