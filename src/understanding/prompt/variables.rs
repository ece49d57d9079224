//! The variables of a command prompt. Projects' own prompts use them, so their names are a format.

use serde_json::{Value, json};

use super::history::{HIDDEN, MOST_LISTED};
use crate::conversation::{Job, Origin, Situation, one_line};
use crate::project::{Collect, Flow, Object, Project, Slot, StepKind};
use crate::values::{Choice, Kind, as_text};

/// `available_flows`.
pub fn flows<'p>(project: &'p Project, flows: impl Iterator<Item = &'p Flow>) -> Value {
    let described = flows.map(|flow| {
        let slots = fillable(project, flow).filter(|(step, _)| !step.ask_before_filling);
        let steps = project.with_called(flow).into_iter().flat_map(|flow| &flow.steps);
        let agents = steps.filter_map(|step| {
            let StepKind::CallAgent(call) = &step.kind else { return None };
            Some(agent(project, &call.agent))
        });
        json!({
            "name": flow.id,
            "description": flow.description,
            "not_examples": flow.not_examples,
            "slots": slots.map(|(step, own)| slot(step, own)).collect::<Vec<_>>(),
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
    let flow_slots = flow.into_iter().flat_map(|flow| fillable(project, flow)).map(|(step, own)| {
        let mut described = slot(step, own);
        let value = Some(situation.slots().get(&own.name)).filter(|value| !value.is_null());
        let shown =
            value.map(|value| if own.sensitive { HIDDEN.into() } else { redactor.slot(&own.name, value) });
        described["value"] = shown.unwrap_or_else(|| "undefined".into());
        let listed = choices(situation, own);
        if !listed.is_empty() {
            let choice =
                |it: &Choice| json!({"value": one_line(&as_text(&it.value)), "title": one_line(&it.title)});
            described["choices"] = listed.iter().map(choice).collect();
            described["allowed_values"] = listed.into_iter().map(|it| it.value).collect();
        }
        described
    });
    let active_agent = situation.waiting_job().map(|running| match &running.job {
        Job::Tool(tool) => {
            json!({"name": tool.call.tool, "description": "A tool that asked the user a question."})
        }
        Job::Action(_) | Job::A2aAgent(_) | Job::McpAgent(_) => {
            agent(project, running.job.agent().unwrap_or_default())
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

/// The slots that a model may set in the flow and those it calls, each once.
fn fillable<'p>(project: &'p Project, flow: &'p Flow) -> impl Iterator<Item = (&'p Collect, &'p Slot)> {
    let flows = project.with_called(flow);
    let mut seen = Vec::new();
    project.collects(flow).filter_map(move |step| {
        let slot = project.slots.get(&step.slot).filter(|slot| !seen.contains(&&slot.name))?;
        seen.push(&slot.name);
        flows.iter().any(|flow| slot.fillable_by_understanding(Some(&flow.id))).then_some((step, slot))
    })
}

fn slot(step: &Collect, slot: &Slot) -> Value {
    json!({
        "name": slot.name,
        "type": slot.kind.name(),
        "description": step.description,
        "allowed_values": allowed_values(slot),
        "format": (!slot.kind.is_rasas()).then(|| slot.kind.currency().map_or(slot.kind.name(), |it| it.code())),
    })
}

fn allowed_values(slot: &Slot) -> Option<Value> {
    match &slot.kind {
        Kind::Bool => Some(json!([true, false])),
        Kind::Categorical(values) => Some(values.clone().into()),
        Kind::Text | Kind::Float(_) | Kind::Integer(_) | Kind::Money(..) | Kind::Date(..) | Kind::Time(_) => {
            None
        }
        Kind::Phone | Kind::Email | Kind::List | Kind::Any => None,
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
