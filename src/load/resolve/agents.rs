//! Resolves agents.

use std::time::Duration;

use super::config::timezone;
use super::lookup::{Resolver, define_once};
use super::secrets::{AUTH_KEYS, auth};
use crate::load::yaml::reader::Yaml;
use crate::project::{
    A2aAgent, Agent, AgentLimits, CardSource, Connection, Contract, McpAgent, Protocol, ToolFilter,
};

const MCP_KEYS: &[&str] = &[
    "llm",
    "prompt_template",
    "limits",
    "without_model",
    "tool_timeout",
    "timeout",
    "include_date_time",
    "timezone",
    "enable_filler_messages",
    "max_retries",
    "module",
];
const A2A_KEYS: &[&str] = &[
    "agent_card",
    "url",
    "allowed_origins",
    "auth",
    "timeout",
    "max_polling_time",
    "polling_initial_delay",
    "max_retries",
    "module",
];
const CONTRACT_EXAMPLE: &str = "\
contract:
  slots: [SLOTS_TO_SEND]
  outputs:
    - {slot: SLOT_TO_SET, value: data.FIELD}";

impl<'a> Resolver<'a> {
    pub fn name_agents(&mut self, files: &[Yaml<'a>]) {
        for file in files {
            let agent = file
                .with_keys(&["agent", "configuration", "connections", "contract"])
                .require("agent", "{name: NAME, description: TEXT}");
            let Some(name) = agent.and_then(|agent| {
                agent.with_keys(&["name", "protocol", "description"]).require("name", "NAME")
            }) else {
                continue;
            };
            if let Some(id) = name.node.scalar().filter(|id| self.defined.flows.contains_key(id)) {
                name.error(
                    format!("`{id}` names both an agent and a flow"),
                    "rename one, so that `call` can tell them apart",
                );
            }
            define_once(&mut self.agents, "agent", name, *file);
        }
    }

    pub fn resolve_agents(&mut self) {
        for (name, file) in self.agents.clone() {
            if let Some(agent) = self.agent(name, file) {
                self.project.agents.insert(name.to_owned(), agent);
            }
        }
    }

    fn agent(&mut self, name: &str, file: Yaml<'a>) -> Option<Agent> {
        let heading = file.get("agent")?;
        let description = heading.require("description", "WHAT_IT_DOES").and_then(Yaml::string);
        let protocols = [("mcp", false), ("rasa", false), ("a2a", true)];
        let is_a2a = heading.get("protocol").map_or(Some(false), |protocol| protocol.choice(&protocols))?;
        let contract = file.entry("contract").map(|contract| self.contract(contract));
        let configuration =
            file.get("configuration").map(|own| own.with_keys(if is_a2a { A2A_KEYS } else { MCP_KEYS }));
        if let Some(module) = configuration.and_then(|configuration| configuration.get("module")) {
            let message =
                "an agent's Python class is not run, so it filters no input, adds no tool and sets no slot";
            module.warn(message, format!("serve its tools from an MCP server, and declare the rest in its place:\n{CONTRACT_EXAMPLE}"));
        } else if is_a2a && contract.is_none() {
            let message = format!(
                "`{name}` has no contract, so it is sent the transcript and every slot that is not sensitive"
            );
            heading.key().warn(message, format!("say what it may see and set:\n{CONTRACT_EXAMPLE}"));
        }
        let protocol = if is_a2a {
            Protocol::A2a(self.a2a_agent(file.require("configuration", "{agent_card: PATH_OR_URL}")?))
        } else {
            Protocol::Mcp(self.mcp_agent(file, configuration, contract.as_ref()))
        };
        Some(Agent { name: name.to_owned(), description: description?, contract, protocol })
    }

    fn mcp_agent(
        &mut self,
        file: Yaml<'a>,
        configuration: Option<Yaml<'a>>,
        contract: Option<&Contract>,
    ) -> McpAgent {
        let setting = |key| configuration?.get(key);
        let servers = file
            .get("connections")
            .into_iter()
            .flat_map(|all| all.with_keys(&["mcp_servers"]).list("mcp_servers"));
        let servers: Vec<_> = servers.collect();
        if servers.is_empty() {
            file.error("this agent has no MCP server", "add `connections: {mcp_servers: [{name: NAME}]}`");
        }
        let (limits, usual) = (
            setting("limits").map(|own| own.with_keys(&["rounds", "seconds", "result_bytes"])),
            AgentLimits::default(),
        );
        let count = |key| limits?.count_at(key);
        McpAgent {
            model: setting("llm").and_then(|llm| self.models.chat(llm)),
            prompt: setting("prompt_template").and_then(|path| self.files.prompt(path)),
            limits: AgentLimits {
                rounds: count("rounds").map_or(usual.rounds, |rounds| rounds as u32),
                time: limits
                    .and_then(|own| own.get("seconds"))
                    .or(setting("timeout"))
                    .and_then(Yaml::seconds)
                    .unwrap_or(usual.time),
                result_bytes: count("result_bytes").unwrap_or(usual.result_bytes),
            },
            without_model: setting("without_model").and_then(|call| self.without_model(call, contract)),
            connections: servers.into_iter().filter_map(|server| self.connection(server)).collect(),
            tool_timeout: setting("tool_timeout").and_then(Yaml::seconds),
            timezone: configuration.map_or(Some(jiff::tz::TimeZone::UTC), timezone),
            filler_messages: configuration
                .and_then(|own| own.flag_at("enable_filler_messages"))
                .unwrap_or(true),
        }
    }

    fn connection(&self, yaml: Yaml<'a>) -> Option<Connection> {
        let name = yaml.with_keys(&["name", "include_tools", "exclude_tools"]).require("name", "SERVER")?;
        let tools = match (yaml.get("include_tools"), yaml.get("exclude_tools")) {
            (None, None) => ToolFilter::All,
            (Some(_), None) => ToolFilter::Only(yaml.strings_at("include_tools")),
            (None, Some(_)) => ToolFilter::Except(yaml.strings_at("exclude_tools")),
            (Some(_), Some(second)) => {
                second
                    .key()
                    .error("`include_tools` and `exclude_tools` cannot both be given", "keep one of them");
                ToolFilter::All
            }
        };
        Some(Connection { server: self.server_name(name)?, tools })
    }

    fn a2a_agent(&self, yaml: Yaml<'a>) -> A2aAgent {
        let seconds =
            |key, usual| yaml.get(key).and_then(Yaml::seconds).unwrap_or(Duration::from_secs_f64(usual));
        let card =
            yaml.require("agent_card", "PATH_OR_URL").and_then(|card| match card.text()?.contains("://") {
                true => card.url().map(CardSource::Url),
                false => self.files.json(card).map(CardSource::File),
            });
        A2aAgent {
            url: yaml.get("url").and_then(Yaml::url),
            allowed_origins: yaml.list("allowed_origins").filter_map(Yaml::url).collect(),
            auth: yaml.get("auth").and_then(|own| auth(own.with_keys(AUTH_KEYS), &self.files.variables)),
            timeout: seconds("timeout", 30.0),
            max_wait: seconds("max_polling_time", 60.0),
            first_poll: seconds("polling_initial_delay", 0.5),
            // Kept even with no card, since a replayed test needs the agent's contract.
            card: card.unwrap_or(CardSource::Url(String::new())),
        }
    }
}
