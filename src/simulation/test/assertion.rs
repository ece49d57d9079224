//! What a test may claim about a turn's events.

use fancy_regex::Regex;
use serde_json::Value;

use super::call::same;
use super::judge::Judgement;
use crate::conversation::Event;
use crate::project::{BotMessage, Button, Pattern, Project};

pub enum Assertion {
    FlowStarted(FlowIds),
    FlowEnded {
        cancelled: bool,
        flow: String,
        step: Option<String>,
    },
    ActionExecuted(String),
    /// With no value, any will do.
    SlotsSet(Vec<(String, Option<Value>)>),
    SlotsNotSet(Vec<(String, Option<Value>)>),
    /// As in Rasa, each check may be met by a different message.
    Uttered(Vec<MessageCheck>),
    NotUttered(Vec<MessageCheck>),
    /// `by` is the key, in the pattern's context, that lists the options.
    Clarified {
        by: &'static str,
        options: FlowIds,
    },
    /// Only a model can tell whether this holds.
    Judged(Judgement),
}

pub struct FlowIds {
    /// Otherwise all are needed.
    pub any: bool,
    pub ids: Vec<String>,
}

/// Something about one of the assistant's messages.
pub enum MessageCheck {
    Response(String),
    Text(String),
    Matches(Regex),
    Buttons(Vec<Button>),
}

impl Assertion {
    /// `None` if it does not hold. Otherwise, how many of the events an ordered check has used up.
    pub fn find(&self, project: &Project, events: &[Event]) -> Option<usize> {
        let after = |is_it: &dyn Fn(&Event) -> bool| events.iter().position(is_it).map(|index| index + 1);
        let said = |wanted: &MessageCheck| {
            after(&|event| event.reply().is_some_and(|reply| wanted.is_in(&reply.message)))
        };
        let fits = |name: &str, value: &Value, wanted: &Value| {
            let converted = || project.slots.get(name)?.kind.fit(wanted).ok();
            same(value, wanted) || converted().is_some_and(|wanted| same(value, &wanted))
        };
        match self {
            Self::FlowStarted(flows) => flows.find(|id| after(&|event| started(event) == Some(id))),
            Self::FlowEnded { cancelled, flow, step } => after(&|event| match (event, cancelled) {
                (Event::FlowCompleted(at), false) | (Event::FlowCancelled { at, .. }, true) => {
                    at.flow == *flow && step.as_ref().is_none_or(|step| at.step == *step)
                }
                _ => false,
            }),
            Self::ActionExecuted(name) => after(&|event| action(event) == Some(name)),
            Self::SlotsSet(slots) => all(slots.iter().map(|(name, wanted)| {
                after(&|event| {
                    value_of(name, event)
                        .is_some_and(|value| wanted.as_ref().is_none_or(|wanted| fits(name, value, wanted)))
                })
            })),
            Self::SlotsNotSet(slots) => {
                let was_set = |(name, unwanted): &(String, Option<Value>)| {
                    let last = events.iter().rev().find_map(|event| value_of(name, event));
                    last.is_some_and(|last| {
                        unwanted.as_ref().map_or(!last.is_null(), |it| fits(name, last, it))
                    })
                };
                (!slots.iter().any(was_set)).then_some(0)
            }
            Self::Uttered(checks) => all(checks.iter().map(said)),
            Self::NotUttered(checks) => checks.iter().all(|unwanted| said(unwanted).is_none()).then_some(0),
            Self::Clarified { by, options } => after(&|event| {
                let offers = |id: &str| clarified(event, by)?.iter().any(|option| option == id).then_some(0);
                clarified(event, by).is_some() && options.find(offers).is_some()
            }),
            Self::Judged(_) => None,
        }
    }

    /// What did happen, of the kind that it is about.
    pub fn actual(&self, events: &[Event]) -> Vec<String> {
        let list = |nothing: &str, show: &dyn Fn(&Event) -> Option<String>| {
            let shown: Vec<_> = events.iter().filter_map(show).collect();
            if shown.is_empty() { vec![nothing.to_owned()] } else { shown }
        };
        match self {
            Self::FlowStarted(_) => {
                list("no flow started", &|event| Some(format!("started {}", started(event)?)))
            }
            Self::FlowEnded { .. } => list("no flow ended", &|event| match event {
                Event::FlowCompleted(at) => Some(format!("completed {} at {}", at.flow, at.step)),
                Event::FlowCancelled { at, .. } => Some(format!("cancelled {} at {}", at.flow, at.step)),
                _ => None,
            }),
            Self::ActionExecuted(_) => {
                list("no action ran", &|event| Some(format!("ran {}", action(event)?)))
            }
            Self::SlotsSet(_) | Self::SlotsNotSet(_) => list("no slot was set", &|event| {
                event.slot_set().map(|(name, value)| format!("{name} = {value}"))
            }),
            Self::Uttered(_) | Self::NotUttered(_) | Self::Judged(_) => {
                list("nothing was said", &|event| Some(describe_message(&event.reply()?.message)))
            }
            Self::Clarified { by, .. } => list("no choice was offered", &|event| {
                Some(format!("offered {}", Value::from(clarified(event, by)?)))
            }),
        }
    }
}

impl FlowIds {
    fn find(&self, find: impl Fn(&str) -> Option<usize>) -> Option<usize> {
        let found = self.ids.iter().map(|id| find(id));
        if self.any { found.flatten().min() } else { all(found) }
    }
}

/// The earliest of the parts, if every one was found.
fn all(parts: impl Iterator<Item = Option<usize>>) -> Option<usize> {
    Some(parts.collect::<Option<Vec<_>>>()?.into_iter().min().unwrap_or(0))
}

impl MessageCheck {
    fn is_in(&self, message: &BotMessage) -> bool {
        let text = message.text.as_deref().unwrap_or_default();
        match self {
            Self::Response(name) => message.response.as_ref() == Some(name),
            Self::Text(wanted) => text.trim() == wanted,
            Self::Matches(pattern) => pattern.is_match(text).unwrap_or(false),
            Self::Buttons(wanted) => {
                let fits = |(shown, wanted): (&Button, &Button)| {
                    shown.title == wanted.title
                        && (wanted.payload.is_none() || shown.payload == wanted.payload)
                };
                message.buttons.len() == wanted.len() && message.buttons.iter().zip(wanted).all(fits)
            }
        }
    }
}

/// Its text, its buttons and the name of its response.
pub fn describe_message(message: &BotMessage) -> String {
    let buttons = message.buttons.iter().map(|button| match &button.payload {
        Some(payload) if *payload != button.title => format!("[{} → {payload}]", button.title),
        _ => format!("[{}]", button.title),
    });
    let extras = message.extras.keys().map(|kind| format!("<{kind}>"));
    let response = message.response.iter().map(|name| format!("({name})"));
    message.text.iter().cloned().chain(buttons).chain(extras).chain(response).collect::<Vec<_>>().join(" ")
}

fn started(event: &Event) -> Option<&str> {
    if let Event::FlowStarted { flow, .. } = event { Some(flow) } else { None }
}

fn action(event: &Event) -> Option<&str> {
    match event {
        Event::ActionRan(name) => Some(name),
        Event::AgentStarted(started) => Some(&started.agent),
        Event::Noted(noted) if noted.get("event")? == "action" => noted.get("name")?.as_str(),
        _ => None,
    }
}

fn value_of<'e>(slot: &str, event: &'e Event) -> Option<&'e Value> {
    event.slot_set().filter(|(name, _)| *name == slot).map(|(_, value)| value)
}

fn clarified<'e>(event: &'e Event, by: &str) -> Option<&'e [Value]> {
    match event {
        Event::FlowStarted { flow, context } if flow == Pattern::Clarification.id() => {
            Some(context.get(by)?.as_array()?)
        }
        _ => None,
    }
}
