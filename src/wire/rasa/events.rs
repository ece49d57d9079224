//! The log as Rasa's events. What only the engine needs is left out.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::tracker::{frame, parse_data, seconds};
use super::{EXTRAS, with_fields};
use crate::conversation::{AgentInFlow, Event, Frame, Millis, StepRef, Utterance};

/// The tracker route's `include_events`.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum IncludeEvents {
    #[serde(alias = "all")]
    All,
    #[default]
    #[serde(alias = "after_restart")]
    AfterRestart,
    /// Those since the latest restart or session start.
    #[serde(alias = "applied")]
    Applied,
    #[serde(alias = "none")]
    None,
}

/// Takes the next event into what an operator sees: Rasa's events, and baton's own for effects and failures.
pub fn add_event(shown: &mut Vec<Value>, include: IncludeEvents, at: Millis, event: &Event) {
    match (include, event) {
        (IncludeEvents::AfterRestart | IncludeEvents::Applied, Event::Restarted)
        | (IncludeEvents::Applied, Event::SessionStarted) => shown.clear(),
        _ => shown.extend(rasa_event(event).or_else(|| own_event(event)).map(|json| stamped(json, at))),
    }
}

/// What an action sees: the latest of Rasa's events, and none from before a restart.
pub fn action_events(recent: &[(Millis, Event)], most: usize) -> Vec<Value> {
    let current = recent.rsplit(|(_, event)| *event == Event::Restarted).next().unwrap_or_default();
    let latest_first = current.iter().rev().filter_map(|(at, event)| Some(stamped(rasa_event(event)?, *at)));
    let mut events = Vec::from_iter(latest_first.take(most));
    events.reverse();
    events
}

fn stamped(event: Value, at: Millis) -> Value {
    plus(event, "timestamp", seconds(at))
}

fn rasa_event(event: &Event) -> Option<Value> {
    Some(match event {
        Event::UserUttered { message, understanding, .. } => json!({
            "event": "user",
            "text": message.text,
            "parse_data": parse_data(message, understanding),
            "input_channel": message.channel,
            "message_id": message.id,
            "metadata": message.metadata,
        }),
        Event::BotUttered(reply) => bot(reply),
        Event::SlotSet { name, value } => json!({ "event": "slot", "name": name, "value": value }),
        Event::ActionRan(name) => {
            json!({ "event": "action", "name": name, "policy": null, "confidence": null })
        }
        Event::FollowupRequested(name) => json!({ "event": "followup", "name": name }),
        Event::StackChanged { kept, dropped, frames } => {
            json!({ "event": "stack", "update": patch(*kept, *dropped, frames).to_string() })
        }
        Event::FlowStarted { flow, context } => {
            json!({ "event": "flow_started", "flow_id": flow, "metadata": context })
        }
        Event::FlowInterrupted(place) => at_place("flow_interrupted", place),
        Event::FlowResumed(place) => at_place("flow_resumed", place),
        Event::FlowCompleted(place) => at_place("flow_completed", place),
        Event::FlowCancelled { at, why } => plus(at_place("flow_cancelled", at), "reason", why),
        Event::AgentStarted(agent) => of_agent("agent_started", agent),
        Event::AgentInterrupted(agent) => of_agent("agent_interrupted", agent),
        Event::AgentResumed(agent) => of_agent("agent_resumed", agent),
        Event::AgentCompleted(agent) => plus(of_agent("agent_completed", agent), "status", "completed"),
        Event::AgentCancelled { agent, reason } => plus(of_agent("agent_cancelled", agent), "reason", reason),
        Event::SlotsReset => json!({ "event": "reset_slots" }),
        Event::SessionStarted => json!({ "event": "session_started" }),
        Event::SessionEnded => json!({ "event": "session_ended" }),
        Event::Restarted => json!({ "event": "restart" }),
        Event::Paused => json!({ "event": "pause" }),
        Event::Resumed => json!({ "event": "resume" }),
        Event::Noted(fields) => Value::Object(fields.clone()),
        _ => return None,
    })
}

/// Requests and outcomes appear as they are stored, which is a format already.
fn own_event(event: &Event) -> Option<Value> {
    Some(match event {
        Event::EffectStarted(effect) => {
            json!({ "event": "effect_started", "id": effect.id, "request": effect.request })
        }
        Event::EffectFinished { id, outcome, millis } => {
            json!({ "event": "effect_finished", "id": id, "outcome": outcome, "millis": millis })
        }
        Event::EffectResolved { id, took_effect, note } => {
            json!({ "event": "effect_resolved", "id": id, "took_effect": took_effect, "note": note })
        }
        Event::CallListed(call) => {
            with_fields(json!({ "event": "call_listed" }), json!(call).as_object()?.clone())
        }
        Event::VersionChanged { from, to } => json!({ "event": "version_changed", "from": from, "to": to }),
        Event::UndoStarted => json!({ "event": "undo_started" }),
        Event::UndoEnded { succeeded } => json!({ "event": "undo_ended", "succeeded": succeeded }),
        Event::StepFailed { at, reason } => plus(at_place("step_failed", at), "reason", reason),
        Event::QuestionGivenUp(place) => at_place("question_given_up", place),
        Event::FlowRestarted(place) => at_place("flow_restarted", place),
        _ => return None,
    })
}

fn bot(Utterance { message, agent, .. }: &Utterance) -> Value {
    let buttons = Vec::from_iter(message.buttons.iter().map(|button| button.to_json()));
    let mut data = json!({ "buttons": Some(buttons).filter(|buttons| !buttons.is_empty()) });
    for key in EXTRAS {
        data[key] = json!(message.extras.get(key));
    }
    let names = [("utter_action", &message.response), ("agent_id", agent)];
    let metadata: Value = names.into_iter().filter_map(|(key, name)| Some((key, name.as_deref()?))).collect();
    json!({ "event": "bot", "text": message.text, "data": data, "metadata": metadata })
}

/// A JSON Patch that turns the old stack into the new one.
fn patch(kept: usize, dropped: usize, frames: &[Frame]) -> Value {
    let path = |index: usize| format!("/{}", kept + index);
    let written = frames.iter().enumerate().map(|(index, new)| {
        let op = if index < dropped { "replace" } else { "add" };
        json!({ "op": op, "path": path(index), "value": frame(new) })
    });
    let removed = (frames.len()..dropped).rev().map(|index| json!({ "op": "remove", "path": path(index) }));
    written.chain(removed).collect()
}

fn at_place(event: &str, place: &StepRef) -> Value {
    json!({ "event": event, "flow_id": place.flow, "step_id": place.step })
}

fn of_agent(event: &str, agent: &AgentInFlow) -> Value {
    json!({ "event": event, "agent_id": agent.agent, "flow_id": agent.flow })
}

fn plus(mut object: Value, key: &str, value: impl Serialize) -> Value {
    object[key] = json!(value);
    object
}
