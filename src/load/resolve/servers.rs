//! Resolves the MCP servers in endpoints.yml.

use std::time::Duration;

use indexmap::IndexMap;

use super::contract::inputs;
use super::definitions;
use super::lookup::Lookup;
use super::secrets::{AUTH_KEYS, auth, variable};
use crate::load::yaml::{ByName, Yaml};
use crate::project::{McpEndpoint, McpServer, McpTransport, ToolPolicy};

const SERVER_KEYS: &[&str] =
    &["name", "url", "type", "command", "args", "env", "tools", "timeout", "protocol_version", "meta_map"];
const REVISIONS: [&str; 5] = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28"];

pub fn by_name(endpoints: Yaml<'_>) -> ByName<'_> {
    definitions::by_name(
        endpoints.at("mcp_servers"),
        "MCP server",
        "name",
        &[SERVER_KEYS, AUTH_KEYS].concat(),
    )
}

pub fn resolve(lookup: &Lookup<'_>) -> IndexMap<String, McpServer> {
    let server = |name: &str, yaml: Yaml<'_>| {
        let tools = yaml.map("tools").map(|tool| (tool.name().to_owned(), policy(lookup, tool))).collect();
        let meta = yaml.at("meta_map").with_keys(&["static", "from_slots"]);
        let (static_meta, slot_meta) = (meta.at("static").object(), inputs(lookup, meta.at("from_slots")));
        let revision = yaml.at("protocol_version").word(&REVISIONS).map(str::to_owned);
        let timeout = yaml.at("timeout").seconds().unwrap_or(Duration::from_secs(30));
        let endpoint = McpEndpoint { transport: transport(yaml)?, revision, timeout };
        Some((name.to_owned(), McpServer { name: name.to_owned(), endpoint, tools, static_meta, slot_meta }))
    };
    lookup.defined.servers.iter().filter_map(|(name, yaml)| server(name, *yaml)).collect()
}

fn transport(yaml: Yaml<'_>) -> Option<McpTransport> {
    let entry = |value: Yaml<'_>| Some((value.name().to_owned(), variable(value)?));
    match (yaml.get("url"), yaml.get("command")) {
        // Kept even with no address, since a replayed test needs the server's policies.
        (Some(url), None) => {
            Some(McpTransport::Http { url: url.url().unwrap_or_default(), auth: auth(yaml) })
        }
        (None, Some(command)) => Some(McpTransport::Stdio {
            args: yaml.list("args").filter_map(Yaml::string).collect(),
            env: yaml.map("env").filter_map(entry).collect(),
            command: command.string()?,
        }),
        _ => {
            let help = "give `url` for HTTP, or `command` and `args` for stdio";
            yaml.error("an MCP server has either `url` or `command`", help);
            None
        }
    }
}

fn policy(lookup: &Lookup<'_>, yaml: Yaml<'_>) -> ToolPolicy {
    ToolPolicy {
        repeatable: yaml.with_keys(&["repeatable", "if", "confirm"]).is_on("repeatable"),
        gate: lookup.condition(yaml.at("if")),
        confirm: lookup.response_name(yaml.at("confirm")),
    }
}
