//! What happened in a step, as the JSON that expectations look into. It is read off Rasa's tracker.

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::outside::SENDER;
use crate::channels::rest;
use crate::conversation::{Event, Millis, Situation};
use crate::project::Object;
use crate::simulation::reasons;
use crate::wire::rasa::{self, IncludeEvents};

/// The step's own events start at `first_event`.
pub fn report(
    situation: Situation<'_>,
    log: &[(Millis, Event)],
    first_event: usize,
    sent: Value,
) -> Result<Value> {
    let tracker = rasa::tracker(SENDER, situation.project, situation.conversation, Some(rasa_events(log)));
    let events = &items(&tracker["events"])[rasa_events(&log[..first_event]).len()..];
    let of = |kind: &'static str| events.iter().filter(move |event| event["event"] == kind);
    let flows = |kind| {
        let ids = of(kind).filter_map(|event| event["flow_id"].as_str());
        ids.filter(|id| !id.starts_with("pattern_")).collect::<Value>()
    };
    let values = |slot: &String| {
        let events = of("slot").filter(|event| event["name"] == *slot);
        (slot.clone(), events.map(|event| event["value"].clone()).collect::<Value>())
    };
    let mut contexts = Object::new();
    for event in of("flow_started") {
        contexts.entry(text(&event["flow_id"])).or_insert_with(|| event["metadata"].clone());
    }
    let rest = log[first_event..].iter().flat_map(|(_, event)| match event {
        Event::BotUttered(reply) => rest::items(SENDER, &reply.message).collect(),
        _ => Vec::new(),
    });
    let commands = of("user").flat_map(|user| items(&user["parse_data"]["commands"]));
    let (mut dropped, mut rejected) = (Vec::new(), Vec::new());
    for (_, event) in &log[first_event..] {
        if let Event::UserUttered { understanding, .. } = event {
            let ignored = reasons::ignored(situation.project, understanding, |it| text(&json!(it)));
            dropped.extend(ignored.into_iter().map(|(subject, why)| format!("{subject}: {why}")));
        }
        let fired = event.reply().and_then(|reply| reply.rejection.as_ref());
        rejected
            .extend(fired.map(|it| format!("{}: {}", it.slot, it.condition.as_deref().unwrap_or("private"))));
    }
    Ok(json!({
        "dropped": dropped,
        "rejected": rejected,
        "replies": of("bot").filter_map(reply_name).collect::<Value>(),
        "texts": of("bot").filter_map(|bot| bot["text"].as_str()).collect::<Value>(),
        "rest": rest.collect::<Value>(),
        "commands": commands.map(text).collect::<Value>(),
        "slots": tracker["slots"],
        "set": tracker["slots"].as_object().into_iter().flat_map(Object::keys).map(values).collect::<Value>(),
        "stack": items(&tracker["stack"]).iter().map(|frame| frame["flow_id"].clone()).collect::<Value>(),
        "started": flows("flow_started"),
        "interrupted": flows("flow_interrupted"),
        "resumed": flows("flow_resumed"),
        "completed": flows("flow_completed"),
        "cancelled": flows("flow_cancelled"),
        "endings": of("flow_cancelled").map(|it| (text(&it["flow_id"]), it["reason"].clone())).collect::<Value>(),
        "listed": of("call_listed").map(|it| text(&json!([it["kind"], it["target"]]))).collect::<Value>(),
        "called": of("effect_started").filter_map(callee).collect::<Value>(),
        "context": contexts,
        "ran": of("action").map(|action| action["name"].clone()).collect::<Value>(),
        "events": events,
        "tracker": tracker,
        "patched_stack": patched_stack(items(&tracker["events"]))?,
        "sent": sent,
    }))
}

pub fn transcript(log: &[(Millis, Event)]) -> String {
    let line = |event: &Value| match event["event"].as_str()? {
        "user" => {
            let commands: Vec<_> = items(&event["parse_data"]["commands"]).iter().map(text).collect();
            Some(format!("    user: {}  [{}]", text(&event["text"]), commands.join("; ")))
        }
        "bot" if reply_name(event) == event["text"].as_str() => {
            Some(format!("    bot:  {}", text(&event["text"])))
        }
        "bot" => Some(format!("    bot:  {}  [{}]", text(&event["text"]), reply_name(event)?)),
        "slot" => Some(format!("          {} = {}", text(&event["name"]), event["value"])),
        "step_failed" => Some(format!("          failed: {}", text(&event["reason"]))),
        _ => None,
    };
    format!("  transcript:\n{}", rasa_events(log).iter().filter_map(line).collect::<Vec<_>>().join("\n"))
}

fn rasa_events(log: &[(Millis, Event)]) -> Vec<Value> {
    let mut shown = Vec::new();
    log.iter().for_each(|(at, event)| rasa::add_event(&mut shown, IncludeEvents::All, *at, event));
    shown
}

/// The stack as a client would build it, from the JSON Patch in each `stack` event.
fn patched_stack(events: &[Value]) -> Result<Vec<Value>> {
    let mut stack = Vec::new();
    for event in events.iter().filter(|event| event["event"] == "stack") {
        for mut change in serde_json::from_str::<Vec<Value>>(&text(&event["update"]))? {
            let index = text(&change["path"]).strip_prefix('/').context("a patch has no path")?.parse()?;
            match change["op"].as_str() {
                Some("add") => stack.insert(index, change["value"].take()),
                Some("replace") => stack[index] = change["value"].take(),
                _ => drop(stack.remove(index)),
            }
        }
    }
    Ok(stack)
}

fn callee(effect: &Value) -> Option<&str> {
    effect["request"]["run_action"]["name"].as_str().or(effect["request"]["call_tool"]["tool"].as_str())
}

fn reply_name(bot: &Value) -> Option<&str> {
    bot["metadata"]["utter_action"].as_str().or(bot["text"].as_str())
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// A value as bare words, so that a command reads `set slot deposit 250`.
fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
        Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join(" "),
        Value::Object(fields) => fields.values().map(text).collect::<Vec<_>>().join(" "),
        Value::Null | Value::Bool(_) => value.to_string(),
    }
}
