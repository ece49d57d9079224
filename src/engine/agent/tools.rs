//! The tools that an MCP agent's model is offered: the servers' that it may see, and the engine's own.

use serde_json::{Value, json};

use crate::conversation::{OfferedTool, ToolSpec};
use crate::engine::context::{Run, object};
use crate::project::{Agent, AgentCall, McpAgent, Object, SlotKind, sha256};

const TASK_COMPLETED: &str = "task_completed";
const USER_INPUT: &str = "user_input";
const LONGEST_NAME: usize = 64;

pub enum Purpose<'t> {
    Server(&'t ToolSpec),
    Complete,
    AskUser,
    SetSlot(String),
}

pub struct Offer<'t> {
    pub tool: OfferedTool,
    pub purpose: Purpose<'t>,
}

impl Run<'_> {
    /// Whether the agent's connections and the tool's gate let it be used now.
    pub fn may_use(&self, settings: &McpAgent, server: &str, tool: &str) -> bool {
        let gate = self.tool_policy(server, tool).and_then(|policy| policy.gate.as_ref());
        connects(settings, server, tool) && gate.is_none_or(|gate| gate.holds(self.situation().scope()))
    }

    pub fn offers<'t>(
        &self,
        agent: &Agent,
        settings: &McpAgent,
        call: &AgentCall,
        listed: &'t [ToolSpec],
    ) -> Vec<Offer<'t>> {
        let mut offers = vec![ask_user()];
        if call.exit_if.is_empty() {
            offers.push(complete(agent));
        }
        offers.extend(exit_slots(call).into_iter().map(|slot| self.set_slot(slot)));
        let mut connected: Vec<_> =
            listed.iter().filter(|it| connects(settings, &it.server, &it.name)).collect();
        connected.sort_by_key(|spec| &spec.server);
        // Gated tools are named too, so that no name changes when a gate opens.
        let names = aliases(&connected, &offers);
        for (spec, name) in connected.into_iter().zip(names) {
            if !self.may_use(settings, &spec.server, &spec.name) {
                continue;
            }
            let mut parameters = spec.input.clone();
            parameters.entry("type").or_insert("object".into());
            parameters.entry("properties").or_insert(json!({}));
            let tool = OfferedTool { name, description: spec.description.clone(), parameters };
            offers.push(Offer { tool, purpose: Purpose::Server(spec) });
        }
        offers
    }

    fn set_slot(&self, slot: &str) -> Offer<'static> {
        let kind = self.project.slots.get(slot).map(|slot| &slot.kind);
        let accepts = match kind {
            Some(SlotKind::Categorical(values)) => format!("One of {}.", json!(values)),
            _ => format!("A {} value.", kind.map_or("text", SlotKind::name)),
        };
        let properties = object([("slot_value", json!({"type": "string", "description": accepts}))]);
        let description = format!("Record the value of `{slot}`, once the user has settled on it.");
        let name = legal(&format!("set_slot_{slot}"), "");
        own_tool(&name, &description, properties, "slot_value", Purpose::SetSlot(slot.to_owned()))
    }
}

/// The slots that a task agent is there to fill.
pub fn exit_slots(call: &AgentCall) -> Vec<&str> {
    let mut slots: Vec<_> =
        call.exit_if.iter().flat_map(|condition| condition.slots()).map(String::as_str).collect();
    slots.sort_unstable();
    slots.dedup();
    slots
}

/// Why the arguments do not fit the schema, if they do not. A schema that is itself broken fits all.
pub fn misfit(schema: &Object, arguments: &Value) -> Option<String> {
    let validator = jsonschema::validator_for(&Value::from(schema.clone())).ok()?;
    validator.validate(arguments).err().map(|error| format!("{error} (at \"{}\")", error.instance_path()))
}

fn ask_user() -> Offer<'static> {
    let properties =
        object([("question", json!({"type": "string", "description": "What to say to the user."}))]);
    own_tool(
        USER_INPUT,
        "Ask the user something, and wait for the answer.",
        properties,
        "question",
        Purpose::AskUser,
    )
}

fn complete(agent: &Agent) -> Offer<'static> {
    let mut properties =
        object([("message", json!({"type": "string", "description": "Your answer to the user."}))]);
    properties.extend(agent.contract.iter().flat_map(|contract| contract.returns.clone()));
    own_tool(
        TASK_COMPLETED,
        "Give your final answer and hand the conversation back.",
        properties,
        "message",
        Purpose::Complete,
    )
}

fn own_tool(
    name: &str,
    description: &str,
    properties: Object,
    required: &str,
    purpose: Purpose<'static>,
) -> Offer<'static> {
    let parameters = object([
        ("type", "object".into()),
        ("properties", properties.into()),
        ("required", json!([required])),
    ]);
    Offer {
        tool: OfferedTool { name: name.to_owned(), description: description.to_owned(), parameters },
        purpose,
    }
}

fn connects(settings: &McpAgent, server: &str, tool: &str) -> bool {
    settings.connections.iter().any(|connection| connection.server == server && connection.tools.allows(tool))
}

/// Each tool's own name if nothing else has it, then that name after its server's, then a hash.
fn aliases(tools: &[&ToolSpec], own: &[Offer<'_>]) -> Vec<String> {
    let is_shared = |name: &String, names: &[String]| {
        own.iter().any(|offer| offer.tool.name == *name)
            || names.iter().filter(|other| *other == name).count() > 1
    };
    let plain: Vec<_> = tools.iter().map(|tool| tool.name.clone()).collect();
    let qualify = |tool: &&ToolSpec| {
        if is_shared(&tool.name, &plain) {
            format!("{}_{}", tool.server, tool.name)
        } else {
            tool.name.clone()
        }
    };
    let qualified: Vec<_> = tools.iter().map(qualify).collect();
    let settle = |(tool, name): (&&ToolSpec, &String)| {
        if *name != tool.name && is_shared(name, &qualified) {
            hashed(name, &tool.server)
        } else {
            legal(name, &tool.server)
        }
    };
    tools.iter().zip(&qualified).map(settle).collect()
}

/// The name if providers accept it, or else a stand-in that no other name shares.
fn legal(name: &str, server: &str) -> String {
    let accepted = (1..=LONGEST_NAME).contains(&name.len()) && name.chars().all(is_legal);
    if accepted { name.to_owned() } else { hashed(name, server) }
}

fn hashed(name: &str, server: &str) -> String {
    let digest = sha256(format!("{server}\n{name}"));
    let suffix = &digest[..8];
    let stem = name.chars().map(|c| if is_legal(c) { c } else { '_' }).take(LONGEST_NAME - suffix.len() - 1);
    format!("{}_{suffix}", stem.collect::<String>())
}

fn is_legal(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '-'
}
