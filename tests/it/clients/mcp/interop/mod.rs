//! The MCP client against the MCP project's own software.

mod conformance;
mod servers;

fn over_http(name: &str, url: &str, more: &str) -> String {
    format!("mcp_servers: [{{name: {name}, url: '{url}', {more}}}]")
}
