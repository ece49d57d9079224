//! Resolves agents.

use std::time::Duration;

use indexmap::IndexMap;

use super::config::{tells_time, timezone};
use super::contract;
use super::definitions::define_once;
use super::lookup::Lookup;
use super::models::ModelReader;
use super::secrets::{AUTH_KEYS, auth};
use crate::load::directory::Directory;
use crate::load::files;
use crate::load::yaml::{ByName, Yaml};
use crate::project::{A2aAgent, Agent, AgentLimits, CardSource, Connection, McpAgent, Protocol, ToolFilter};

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

/// Each agent's file, under the agent's name.
pub fn by_name<'a>(written: &[Yaml<'a>], flows: &ByName<'_>) -> ByName<'a> {
    let mut agents = ByName::new();
    for file in written {
        file.with_keys(&["agent", "configuration", "connections", "contract"]);
        let Some(heading) = file.require("agent", "{name: NAME, description: TEXT}") else { continue };
        heading.with_keys(&["name", "protocol", "description"]);
        let Some(name) = heading.require("name", "NAME") else { continue };
        if let Some(id) = name.node.scalar().filter(|id| flows.contains_key(id)) {
            let help = "rename one, so that `call` can tell them apart";
            name.error(format!("`{id}` names both an agent and a flow"), help);
        }
        define_once(&mut agents, "agent", name, *file);
    }
    agents
}

pub fn resolve(lookup: &Lookup<'_>, models: &ModelReader<'_>) -> IndexMap<String, Agent> {
    let agent = |name: &str, file: Yaml<'_>| {
        let heading = file.at("agent");
        let description = heading.require("description", "WHAT_IT_DOES").and_then(Yaml::string);
        let protocol = heading.get("protocol").map_or(Some("mcp"), |own| own.word(&["mcp", "rasa", "a2a"]));
        let is_a2a = protocol? == "a2a";
        let contract = file.entry("contract").map(|contract| contract::contract(lookup, contract));
        let own = file.at("configuration").with_keys(if is_a2a { A2A_KEYS } else { MCP_KEYS });
        if let Some(module) = own.get("module") {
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
            Protocol::A2a(a2a_agent(
                file.require("configuration", "{agent_card: PATH_OR_URL}")?,
                models.directory,
            ))
        } else {
            Protocol::Mcp(McpAgent {
                model: models.chat(own.at("llm")),
                prompt: models.prompt(own, &["prompt_template"]),
                limits: limits(own),
                without_model: contract::without_model(lookup, own.at("without_model"), contract.as_ref()),
                connections: connections(lookup, file),
                tool_timeout: own.at("tool_timeout").seconds(),
                tells_time: tells_time(own),
                timezone: timezone(own),
                filler_messages: own.flag_at("enable_filler_messages").unwrap_or(true),
            })
        };
        Some((
            name.to_owned(),
            Agent { name: name.to_owned(), description: description?, contract, protocol },
        ))
    };
    lookup.defined.agents.iter().filter_map(|(name, file)| agent(name, *file)).collect()
}

fn limits(configuration: Yaml<'_>) -> AgentLimits {
    let own = configuration.at("limits").with_keys(&["rounds", "seconds", "result_bytes"]);
    let time = own.get("seconds").unwrap_or(configuration.at("timeout")).seconds();
    AgentLimits {
        rounds: own.count_at("rounds").unwrap_or(10) as u32,
        time: time.unwrap_or(Duration::from_secs(60)),
        result_bytes: own.count_at("result_bytes").unwrap_or(32 * 1024),
    }
}

fn connections(lookup: &Lookup<'_>, file: Yaml<'_>) -> Vec<Connection> {
    let servers: Vec<_> = file.at("connections").with_keys(&["mcp_servers"]).list("mcp_servers").collect();
    if servers.is_empty() {
        file.error("this agent has no MCP server", "add `connections: {mcp_servers: [{name: NAME}]}`");
    }
    servers.into_iter().filter_map(|server| connection(lookup, server)).collect()
}

fn connection(lookup: &Lookup<'_>, yaml: Yaml<'_>) -> Option<Connection> {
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
    Some(Connection { server: lookup.server_name(name)?, tools })
}

fn a2a_agent(yaml: Yaml<'_>, directory: &Directory<'_>) -> A2aAgent {
    let seconds = |key, usual| yaml.at(key).seconds().unwrap_or(Duration::from_secs_f64(usual));
    let card =
        yaml.require("agent_card", "PATH_OR_URL").and_then(|card| match card.text()?.contains("://") {
            true => card.url().map(CardSource::Url),
            false => files::json(directory, card).map(CardSource::File),
        });
    A2aAgent {
        url: yaml.at("url").url(),
        allowed_origins: yaml.list("allowed_origins").filter_map(Yaml::url).collect(),
        auth: auth(yaml.at("auth").with_keys(AUTH_KEYS)),
        timeout: seconds("timeout", 30.0),
        max_wait: seconds("max_polling_time", 60.0),
        first_poll: yaml.at("polling_initial_delay").seconds(),
        // Kept even with no card, since a replayed test needs the agent's contract.
        card: card.unwrap_or(CardSource::Url(String::new())),
    }
}
