//! An MCP server whose tools delegate to A2A agents, each at a URL or a project in this process.
//!
//! Tasks stay with their agents: a caller names one by its ids, and can do so through any bridge.

mod agent;
mod backend;
mod http;
mod questions;
mod remote;
mod results;
mod server;
mod settings;
mod tools;

pub use http::{BridgeAccess, PATH, without_sessions};
pub use server::BridgeServer;
pub use settings::variable_prefix;
