//! MCP servers, called from flows and by agents.

mod agent;
mod agent_policies;
mod agent_tools;
mod direct_calls;
mod elicitation;
mod interop;
mod sessions;
mod stdio;
mod verdicts;
