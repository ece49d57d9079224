//! baton is a conversation orchestrator: it runs YAML flows, hands steps to MCP and A2A agents, and
//! keeps it all one durable chat.

mod a2a;
mod actions;
mod cli;
mod conversation;
mod demo;
mod embedding;
mod engine;
#[cfg(test)]
mod engine_properties;
mod llm;
mod load;
mod mcp;
mod net;
mod project;
mod runtime;
mod server;
mod store;
mod understanding;
mod wire;

#[doc(hidden)]
pub use cli::run_cli;
