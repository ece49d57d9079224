//! What a recording keeps of one exchange with the outside world.
//!
//! A call is described by its meaning alone: no prompt, id, time, address or header. A reply is
//! written as it is in the event log, less what differs from run to run. Both are a stored format.

use serde_json::{Value, json};

use crate::conversation::{
    ChatMessage, Conversation, Field, Fields, Job, Outcome, Request, Situation, ToolPause,
};
use crate::project::{Object, Project};

/// The keys that say what kind of call an entry is, in order of precedence.
const KINDS: [&str; 11] =
    ["action", "tools", "tool", "dismiss", "model", "agent", "cancel", "search", "rephrase", "judge", "user"];

#[derive(Debug, Clone)]
pub struct Exchange {
    pub call: Object,
    pub reply: Value,
}

/// The name of what a call goes to is the project's own.
impl Fields for Exchange {
    fn visit(&mut self, visit: &mut dyn FnMut(Field<'_>)) {
        let is_a_name = |key: &str| KINDS.contains(&key) && !["user", "search"].contains(&key);
        self.call.iter_mut().filter(|(key, _)| !is_a_name(key)).for_each(|(_, value)| value.visit(visit));
        self.reply.visit(visit);
    }
}

/// The call's kind, and what it goes to.
pub fn recorded_target(call: &Object) -> Option<(&'static str, &Value)> {
    KINDS.into_iter().find_map(|kind| Some((kind, call.get(kind)?)))
}

/// Leaves out the fields that are null or empty maps.
pub fn call(fields: Value) -> Object {
    let mut fields = if let Value::Object(fields) = fields { fields } else { Object::new() };
    fields.retain(|_, value| !value.is_null() && value.as_object().is_none_or(|map| !map.is_empty()));
    fields
}

/// A message to be understood, and the slot, tool or agent whose question is open.
pub fn of_message(situation: Situation<'_>, text: &str) -> Object {
    let waiting = || match &situation.waiting_job()?.job {
        Job::Tool(tool_use) => Some(tool_use.call.tool.as_str()),
        job => job.agent(),
    };
    let asked = situation.open_question().map(|question| question.slot.name.as_str()).or_else(waiting);
    call(json!({"user": text, "asked": asked}))
}

pub fn of_request(project: &Project, conversation: &Conversation, request: &Request) -> Object {
    // A slot that nothing has set is left out, so that declaring another voids no recording.
    let set = |slots: &mut dyn Iterator<Item = (&String, &Value)>| -> Object {
        let is_set = |(name, value): &(&String, &Value)| {
            project.slots.get(*name).is_some_and(|slot| !slot.built_in && !same(value, &slot.initial_value))
        };
        slots.filter(is_set).map(|(name, value)| (name.clone(), value.clone())).collect()
    };
    call(match request {
        Request::RunAction { name, .. } => {
            json!({"action": name, "slots": set(&mut conversation.slots.iter())})
        }
        Request::ListTools { servers } => json!({"tools": servers}),
        Request::CallTool(sent) => json!({
            "tool": format!("{}/{}", sent.server, sent.tool),
            "arguments": sent.arguments,
            "answers": sent.resume.as_ref().map(|resume| &resume.replies),
        }),
        Request::DismissTool { server, .. } => json!({"dismiss": server}),
        Request::AskModel { agent, request, .. } => {
            let said = request.messages.iter().rev().find_map(|message| match message {
                ChatMessage::User(text) => Some(text),
                _ => None,
            });
            json!({"model": agent, "user": said})
        }
        Request::SendToAgent(sent) => json!({
            "agent": sent.agent,
            "text": sent.text,
            "data": set(&mut sent.data.iter()),
            "answers": (!sent.answers.is_empty()).then(|| Vec::from_iter(sent.answers.iter().map(|it| &it.answer))),
            "continues": sent.task.is_some().then_some(true),
        }),
        Request::CancelTask { agent, .. } => json!({"cancel": agent}),
        Request::Search { question } => json!({"search": question}),
        Request::Rephrase { response, text, .. } => json!({"rephrase": response, "text": text}),
    })
}

pub fn reply(outcome: &Outcome) -> Value {
    let mut outcome = outcome.clone();
    match &mut outcome {
        Outcome::ToolsListed(tools) => tools.iter_mut().for_each(|tool| tool.description.clear()),
        Outcome::ToolAsked { pause: ToolPause::State(state), .. } => *state = None,
        Outcome::ToolAsked { pause: ToolPause::Live(token), .. } => token.clear(),
        Outcome::ModelReplied(reply) => {
            reply.message.extras.clear();
            for (call, number) in reply.message.calls.iter_mut().zip(1..) {
                call.id = format!("call_{number}");
                call.extras.clear();
            }
            return json!({"model_replied": {"message": reply.message}});
        }
        Outcome::AgentReplied(reply) => {
            let task = reply.task.as_ref().filter(|_| !reply.completed).map(|_| "open");
            reply.questions.iter_mut().for_each(|question| question.id.clear());
            let fields = json!({
                "completed": reply.completed,
                "texts": reply.texts,
                "data": reply.data,
                "task": task,
                "questions": Some(&reply.questions).filter(|it| !it.is_empty()),
                "wants_sign_in": reply.wants_sign_in.then_some(true),
            });
            let mut fields = if let Value::Object(fields) = fields { fields } else { Object::new() };
            fields.retain(|_, value| !value.is_null());
            return json!({"agent_replied": fields});
        }
        Outcome::Written(written) => written.model_call = None,
        _ => {}
    }
    json!(outcome)
}

/// Equality that takes 42 and 42.0 for the same.
pub fn same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Number(one), Value::Number(other)) if one.is_f64() || other.is_f64() => {
            one.as_f64() == other.as_f64()
        }
        (Value::Array(one), Value::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(one, other)| same(one, other))
        }
        (Value::Object(one), Value::Object(other)) => same_fields(one, other),
        _ => one == other,
    }
}

pub fn same_fields(one: &Object, other: &Object) -> bool {
    one.len() == other.len()
        && one.iter().all(|(key, value)| other.get(key).is_some_and(|other| same(value, other)))
}
