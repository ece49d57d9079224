//! The tools that an MCP agent's model is offered: the servers' that it may see, and the engine's own.

use serde_json::{Value, json};

use super::step::AgentStep;
use crate::conversation::{ASK_TOOL, COMPLETE_TOOL, OfferedTool, ToolSpec, spoken_arguments};
use crate::engine::context::object;
use crate::engine::jobs::JobContext;
use crate::project::{Agent, Object, sha256};

const LONGEST_NAME: usize = 64;

pub enum ToolRole<'t> {
    Server(&'t ToolSpec),
    Complete,
    AskUser,
    SetSlot(String),
}

pub struct Offer<'t> {
    pub tool: OfferedTool,
    pub role: ToolRole<'t>,
}

pub fn offers<'t>(cx: &JobContext, step: AgentStep<'_>, listed: &'t [ToolSpec]) -> Vec<Offer<'t>> {
    let mut offers = vec![ask_user()];
    if step.call.exit_if.is_empty() {
        offers.push(complete(step.agent));
    }
    offers.extend(step.exit_slots().into_iter().map(|slot| set_slot(cx, slot)));
    let mut connected: Vec<_> = listed.iter().filter(|it| step.connects_to(&it.server, &it.name)).collect();
    connected.sort_by_key(|spec| &spec.server);
    // Gated tools are named too, so that no name changes when a gate opens.
    let names = aliases(&connected, &offers);
    for (spec, name) in connected.into_iter().zip(names) {
        if !step.may_use(cx, &spec.server, &spec.name) {
            continue;
        }
        let tool =
            OfferedTool { name, description: spec.description.clone(), parameters: spec.input.clone() };
        offers.push(Offer { tool, role: ToolRole::Server(spec) });
    }
    offers
}

fn set_slot(cx: &JobContext, slot: &str) -> Offer<'static> {
    let own = cx.project.slots.get(slot);
    let listed =
        own.filter(|own| own.choices.is_none() || !own.sensitive).and_then(|own| cx.wanted(own).choices);
    let accepts = match listed {
        Some(choices) => format!("One of {}.", Value::from_iter(choices.into_iter().map(|it| it.value))),
        None => format!("A {} value.", own.map_or("text", |own| own.kind.name())),
    };
    let description = format!("Record the value of `{slot}`, once the user has settled on it.");
    let tool = own_tool(&legal(&format!("set_slot_{slot}"), ""), &description, "slot_value", &accepts);
    Offer { tool, role: ToolRole::SetSlot(slot.to_owned()) }
}

/// The error says why the arguments do not fit. A schema that is itself broken fits all.
pub fn check_arguments(schema: &Object, arguments: &Value) -> Result<(), String> {
    let Ok(validator) = jsonschema::validator_for(&Value::from(schema.clone())) else { return Ok(()) };
    validator.validate(arguments).map_err(|error| format!("{error} (at \"{}\")", error.instance_path()))
}

fn ask_user() -> Offer<'static> {
    let description = "Ask the user something, and wait for the answer.";
    let mut tool = own_tool(ASK_TOOL, description, "question", "What to say to the user.");
    let about = "Short answers to offer, if there are only a few.";
    tool.parameters["properties"]["buttons"] =
        json!({"type": "array", "items": {"type": "string"}, "description": about});
    Offer { tool, role: ToolRole::AskUser }
}

fn complete(agent: &Agent) -> Offer<'static> {
    let description = "Give your final answer and hand the conversation back.";
    let mut tool = own_tool(COMPLETE_TOOL, description, "message", "Your answer to the user.");
    for (name, schema) in agent.contract.iter().flat_map(|contract| &contract.returns) {
        tool.parameters["properties"][name] = schema.clone();
    }
    Offer { tool, role: ToolRole::Complete }
}

/// A tool with one required parameter, which is text.
fn own_tool(name: &str, description: &str, parameter: &str, about: &str) -> OfferedTool {
    let properties = json!({parameter: {"type": "string", "description": about}});
    let schema = [("type", "object".into()), ("properties", properties), ("required", json!([parameter]))];
    OfferedTool { name: name.to_owned(), description: description.to_owned(), parameters: object(schema) }
}

/// Each tool's own name if nothing else has it, then that name after its server's, then a hash.
fn aliases(tools: &[&ToolSpec], own: &[Offer<'_>]) -> Vec<String> {
    let is_shared = |name: &String, names: &[String]| {
        spoken_arguments(name).is_some()
            || own.iter().any(|offer| offer.tool.name == *name)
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
