//! Resolves the MCP servers in endpoints.yml.

use std::time::Duration;

use super::lookup::{Resolver, define_once};
use super::secrets::{AUTH_KEYS, auth, variable};
use crate::load::yaml::reader::Yaml;
use crate::project::{McpEndpoint, McpServer, McpTransport, ToolPolicy};

const SERVER_KEYS: &[&str] =
    &["name", "url", "type", "command", "args", "env", "tools", "timeout", "protocol_version", "meta_map"];
const REVISIONS: [&str; 5] = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28"];

impl<'a> Resolver<'a> {
    pub fn resolve_servers(&mut self, endpoints: Yaml<'a>) {
        for server in endpoints.list("mcp_servers") {
            if let Some(name) = server.with_keys(&[SERVER_KEYS, AUTH_KEYS].concat()).require("name", "NAME") {
                define_once(&mut self.servers, "MCP server", name, server);
            }
        }
        for (name, yaml) in self.servers.clone() {
            let tools =
                yaml.map("tools").map(|tool| (tool.name().to_owned(), self.tool_policy(tool))).collect();
            let meta = yaml.get("meta_map").map(|meta| meta.with_keys(&["static", "from_slots"]));
            let static_meta = meta.and_then(|meta| meta.get("static")).map(Yaml::object).unwrap_or_default();
            let from_slots = meta.into_iter().flat_map(|meta| meta.list("from_slots"));
            let slot_meta = from_slots.filter_map(|param| self.slot_param(param)).collect();
            let revision = yaml
                .get("protocol_version")
                .and_then(|revision| revision.choice(&REVISIONS.map(|date| (date, date))));
            let timeout = yaml.get("timeout").and_then(Yaml::seconds).unwrap_or(Duration::from_secs(30));
            if let Some(transport) = self.transport(yaml) {
                let endpoint = McpEndpoint { transport, revision: revision.map(str::to_owned), timeout };
                let server = McpServer { name: name.to_owned(), endpoint, tools, static_meta, slot_meta };
                self.project.mcp_servers.insert(name.to_owned(), server);
            }
        }
    }

    fn transport(&self, yaml: Yaml<'a>) -> Option<McpTransport> {
        match (yaml.get("url"), yaml.get("command")) {
            (Some(url), None) => {
                // Kept even with no address, since a replayed test needs the server's policies.
                let url = url.url().unwrap_or_default();
                Some(McpTransport::Http { auth: auth(yaml, &self.files.variables), url })
            }
            (None, Some(command)) => {
                let entry = |value: Yaml<'_>| {
                    Some((value.name().to_owned(), variable(value, &self.files.variables)?))
                };
                Some(McpTransport::Stdio {
                    args: yaml.list("args").filter_map(Yaml::string).collect(),
                    env: yaml.map("env").filter_map(entry).collect(),
                    command: command.string()?,
                })
            }
            _ => {
                yaml.error(
                    "an MCP server has either `url` or `command`",
                    "give `url` for HTTP, or `command` and `args` for stdio",
                );
                None
            }
        }
    }

    fn tool_policy(&mut self, yaml: Yaml<'a>) -> ToolPolicy {
        ToolPolicy {
            repeatable: yaml
                .with_keys(&["repeatable", "if", "confirm"])
                .flag_at("repeatable")
                .unwrap_or(false),
            gate: yaml.get("if").and_then(|gate| self.condition(gate)),
            confirm: yaml.get("confirm").and_then(|response| self.response_name(response)),
        }
    }
}
