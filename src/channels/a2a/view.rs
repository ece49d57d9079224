//! A task as its caller sees it, read from the events of its turns.

use std::mem::take;

use serde_json::{Value, json};

use super::ids;
use crate::conversation::{Event, Fields, TaskStage, UserMessage, WITHHELD, weight};
use crate::project::{BotMessage, Object};
use crate::store::LogEntry;
use crate::wire::a2a::{Artifact, Message, Part, Role, Status, Task, TaskState};

pub const STATES: [(TaskStage, TaskState); 6] = [
    (TaskStage::Working, TaskState::Working),
    (TaskStage::Waiting, TaskState::InputRequired),
    (TaskStage::Completed, TaskState::Completed),
    (TaskStage::Failed, TaskState::Failed),
    (TaskStage::Cancelled, TaskState::Canceled),
    (TaskStage::Rejected, TaskState::Rejected),
];

const HISTORY_BYTES: usize = 4 << 20;

pub struct TaskView {
    pub task: Task,
    /// Since the task's last stage.
    replies: Vec<BotMessage>,
    results: Object,
    history_bytes: usize,
}

impl TaskView {
    pub fn new(id: &str) -> Self {
        let task =
            Task { id: id.to_owned(), context_id: ids::context_of(id).map(str::to_owned), ..Task::default() };
        Self { task, replies: Vec::new(), results: Object::new(), history_bytes: 0 }
    }

    pub fn add(&mut self, LogEntry { seq, at, event }: LogEntry) {
        let Self { task, replies, results, history_bytes } = self;
        match event {
            Event::UserUttered { mut message, sensitive, .. } => {
                message.metadata.clear();
                *history_bytes += weight(|visit| message.visit(visit));
                // The protocol lets a server give less history than there is.
                if *history_bytes > HISTORY_BYTES {
                    (task.history, *history_bytes) = Default::default();
                }
                let id = message.id.clone().unwrap_or_else(|| format!("{}.{seq}", task.id));
                task.history.extend(message_in(task, id, Role::User, heard(message, &sensitive)));
            }
            Event::BotUttered(reply) => replies.push(reply.message),
            Event::TaskYielded(more) => results.extend(more),
            Event::TaskChanged { stage, asks, .. } => {
                let state = STATES.iter().find(|(own, _)| *own == stage).map(|(_, state)| *state);
                let mut parts = said(take(replies), asks);
                if stage == TaskStage::Completed {
                    task.artifacts.extend(artifact("answer", take(&mut parts)));
                    task.artifacts.extend(artifact("results", parts_of(String::new(), take(results))));
                }
                let message = message_in(task, format!("{}.{seq}", task.id), Role::Agent, parts);
                let timestamp = jiff::Timestamp::from_millisecond(at).ok().map(|at| format!("{at:.3}"));
                task.set_status(Status { state: state.unwrap_or_default(), message, timestamp });
            }
            _ => {}
        }
    }
}

/// A message that belongs to the task, if there is anything to put in it.
pub fn message_in(task: &Task, id: String, role: Role, parts: Vec<Part>) -> Option<Message> {
    let (task_id, context_id) = (Some(task.id.clone()), task.context_id.clone());
    (!parts.is_empty()).then(|| Message { task_id, context_id, ..Message::new(id, role, parts) })
}

fn artifact(name: &str, parts: Vec<Part>) -> Option<Artifact> {
    (!parts.is_empty()).then(|| Artifact { id: name.into(), name: Some(name.into()), parts })
}

fn heard(message: UserMessage, sensitive: &[String]) -> Vec<Part> {
    if sensitive.is_empty() {
        parts_of(message.text, message.data)
    } else {
        vec![Part::Text(WITHHELD.into())]
    }
}

/// A turn's replies: their text, and as data whatever text cannot carry.
fn said(replies: Vec<BotMessage>, asks: Option<String>) -> Vec<Part> {
    let texts: Vec<_> = replies.iter().filter_map(|reply| reply.text.as_deref()).collect();
    let mut data = Object::new();
    data.extend(asks.map(|slot| ("requestedSlot".to_owned(), slot.into())));
    for reply in &replies {
        let buttons = reply.buttons.iter().map(|button| ("buttons", button.to_json()));
        let extras = reply.extras.iter().map(|(key, value)| (key.as_str(), value.clone()));
        for (key, item) in buttons.chain(extras) {
            if let Value::Array(items) = data.entry(key).or_insert_with(|| json!([])) {
                items.push(item);
            }
        }
    }
    parts_of(texts.join("\n\n"), data)
}

fn parts_of(text: String, data: Object) -> Vec<Part> {
    let text = (!text.is_empty()).then_some(Part::Text(text));
    text.into_iter().chain((!data.is_empty()).then(|| Part::Data(data.into()))).collect()
}
