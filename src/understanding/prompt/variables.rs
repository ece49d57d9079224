//! The variables of a command prompt. Projects' own prompts use them, so their names are a format.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::history::{HIDDEN, MOST_LISTED};
use crate::conversation::{Job, Origin, Situation, one_line};
use crate::project::{Flow, Object, Project, Slot, StepKind};
use crate::understanding::awaited;
use crate::values::{Choice, Kind, as_text};

/// `available_flows`.
pub fn flows<'p>(project: &'p Project, flows: impl Iterator<Item = &'p Flow>) -> Value {
    let described = flows.map(|flow| {
        let slots = fillable(project, flow).filter(|it| !it.is_always_asked);
        let steps = project.with_called(flow).into_iter().flat_map(|flow| &flow.steps);
        let agents = steps.filter_map(|step| {
            let StepKind::CallAgent(call) = &step.kind else { return None };
            Some(agent(project, &call.agent))
        });
        json!({
            "name": flow.id,
            "description": flow.description,
            "not_examples": flow.not_examples,
            "slots": slots.map(|it| slot(&it)).collect::<Vec<_>>(),
            "agent_info": agents.collect::<Vec<_>>(),
        })
    });
    described.collect()
}

/// Everything about the turn but the flows and the transcript.
pub fn state(situation: Situation<'_>, message: &str) -> Object {
    let project = situation.project;
    let question = situation.open_question();
    // With no active user flow, a question comes from the pattern under the one that collects.
    let asking =
        || question.and(situation.stack.iter().rev().nth(1)).filter(|frame| frame.origin == Origin::Pattern);
    let flow = situation.active_flow().or_else(|| situation.flow_of(asking()?));
    let redactor = situation.conversation.redactor();
    let flow_slots = flow.into_iter().flat_map(|flow| fillable(project, flow)).map(|it| {
        let (mut described, own) = (slot(&it), it.slot);
        let value = Some(situation.slots().get(&own.name)).filter(|value| !value.is_null());
        let shown =
            value.map(|value| if own.sensitive { HIDDEN.into() } else { redactor.slot(&own.name, value) });
        described["value"] = shown.unwrap_or_else(|| "undefined".into());
        with_choices(situation, own, described)
    });
    let active_agent = situation.waiting_job().map(|running| match &running.job {
        Job::Tool(tool) => {
            json!({"name": tool.call.tool, "description": "A tool that asked the user a question."})
        }
        Job::Action(_) | Job::A2aAgent(_) | Job::McpAgent(_) => {
            let mut described = agent(project, running.job.agent().unwrap_or_default());
            described["awaits"] = awaited::kind(situation).map(Kind::name).into();
            described
        }
    });
    let completed_agents = situation.completed_agents().into_iter().map(|name| agent(project, name));
    object(json!({
        "user_message": message,
        "current_flow": flow.map(|flow| &flow.id),
        "flow_slots": flow_slots.collect::<Vec<_>>(),
        "current_slot": question.map(|question| &question.slot.name),
        "current_slot_description": question.and_then(|question| question.step?.description.as_ref()),
        "current_slot_type": question.map(|question| question.slot.kind.name()),
        "current_slot_allowed_values": question.and_then(|question| {
            let listed = Vec::from_iter(choices(situation, question.slot).into_iter().map(|it| it.value));
            if listed.is_empty() { allowed_values(question.slot) } else { Some(listed.into()) }
        }),
        "current_slot_optional": question.and_then(|question| question.step).is_some_and(|step| step.optional),
        "active_agent": active_agent,
        "completed_agents": completed_agents.collect::<Vec<_>>(),
        "is_repeat_command_enabled": true,
    }))
}

pub fn object(value: Value) -> Object {
    if let Value::Object(object) = value { object } else { Object::new() }
}

/// `input_slots`: the inputs of these flows that have choices just now, but for the active flow's.
pub fn inputs_with_choices<'p>(situation: Situation<'p>, flows: impl Iterator<Item = &'p Flow>) -> Value {
    let inputs = |flow| situation.project.inputs(flow).map(|(_, slot)| slot);
    let mut seen =
        BTreeSet::from_iter(situation.active_flow().into_iter().flat_map(inputs).map(|it| &it.name));
    let slots = flows.flat_map(inputs).filter(|slot| seen.insert(&slot.name));
    let described = slots.map(|slot| with_choices(situation, slot, json!({"name": slot.name})));
    described.filter(|it| it.get("choices").is_some()).collect()
}

fn with_choices(situation: Situation<'_>, slot: &Slot, mut described: Value) -> Value {
    let listed = choices(situation, slot);
    if !listed.is_empty() {
        let choice =
            |it: &Choice| json!({"value": one_line(&as_text(&it.value)), "title": one_line(&it.title)});
        described["choices"] = listed.iter().map(choice).collect();
        described["allowed_values"] = listed.into_iter().map(|it| it.value).collect();
    }
    described
}

struct Fillable<'p> {
    slot: &'p Slot,
    description: Option<&'p str>,
    is_always_asked: bool,
}

/// The slots that a model may set in the flow and those it calls, each once.
fn fillable<'p>(project: &'p Project, flow: &'p Flow) -> impl Iterator<Item = Fillable<'p>> {
    let flows = project.with_called(flow);
    let mut seen = Vec::new();
    let collected = project.collects(flow).map(|it| (&it.slot, &it.description, it.ask_before_filling));
    let inputs = project.inputs(flow).map(|(it, _)| (&it.slot, &it.description, false));
    collected.chain(inputs).filter_map(move |(name, description, is_always_asked)| {
        let slot = project.slots.get(name).filter(|slot| !seen.contains(&&slot.name))?;
        seen.push(&slot.name);
        let fillable = Fillable { slot, description: description.as_deref(), is_always_asked };
        flows.iter().any(|flow| slot.fillable_by_understanding(Some(&flow.id))).then_some(fillable)
    })
}

fn slot(&Fillable { slot, description, .. }: &Fillable<'_>) -> Value {
    let unit = slot.kind.currency().map_or(slot.kind.name(), |it| it.code());
    let format =
        if slot.percent_of.is_some() { format!("{unit}, or a percentage with its %") } else { unit.into() };
    json!({
        "name": slot.name,
        "type": slot.kind.name(),
        "description": description,
        "allowed_values": allowed_values(slot),
        "format": (!slot.kind.is_rasas()).then_some(format),
    })
}

fn allowed_values(slot: &Slot) -> Option<Value> {
    match &slot.kind {
        Kind::Bool => Some(json!([true, false])),
        Kind::Categorical(values) => Some(values.clone().into()),
        Kind::Text | Kind::Float(_) | Kind::Integer(_) | Kind::Money(..) | Kind::Date(..) | Kind::Time(_) => {
            None
        }
        Kind::Phone | Kind::Email | Kind::Code(_) | Kind::List | Kind::Any => None,
    }
}

/// None for a sensitive slot, or where there are too many to list.
fn choices(situation: Situation<'_>, slot: &Slot) -> Vec<Choice> {
    let listed =
        slot.choices.as_ref().filter(|_| !slot.sensitive).and_then(|_| situation.wanted(slot).choices);
    listed.filter(|listed| listed.len() <= MOST_LISTED).unwrap_or_default()
}

fn agent(project: &Project, name: &str) -> Value {
    json!({"name": name, "description": project.agents.get(name).map(|agent| &agent.description)})
}
