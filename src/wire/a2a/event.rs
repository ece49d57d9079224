//! What sending a message gives: one task or message, or a stream of these and of updates.

use serde::Deserialize;
use serde::de::Error as _;
use serde_json::{Value, from_value, json};

use super::{Artifact, Message, Status, Task, Version, compact, optional_id, or_default};

pub enum Event {
    Task(Task),
    Message(Message),
    Status(StatusUpdate),
    Artifact(ArtifactUpdate),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StatusUpdate {
    pub task_id: String,
    #[serde(default, deserialize_with = "optional_id")]
    pub context_id: Option<String>,
    pub status: Status,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ArtifactUpdate {
    pub task_id: String,
    #[serde(default, deserialize_with = "optional_id")]
    pub context_id: Option<String>,
    pub artifact: Artifact,
    #[serde(default, deserialize_with = "or_default")]
    pub append: bool,
    #[serde(default, deserialize_with = "or_default")]
    pub last_chunk: bool,
}

impl Event {
    pub fn from_json(mut result: Value) -> serde_json::Result<Self> {
        type Reader = fn(Value) -> serde_json::Result<Event>;
        // 0.3's `kind`, and the key that 1.0 wraps the body in.
        let readers: [(&str, &str, Reader); 4] = [
            ("task", "task", |body| from_value(body).map(Self::Task)),
            ("message", "message", |body| from_value(body).map(Self::Message)),
            ("status-update", "statusUpdate", |body| from_value(body).map(Self::Status)),
            ("artifact-update", "artifactUpdate", |body| from_value(body).map(Self::Artifact)),
        ];
        match readers.into_iter().find(|(kind, key, _)| result["kind"] == *kind || result[key].is_object()) {
            Some((kind, _, read)) if result["kind"] == kind => read(result),
            Some((_, key, read)) => read(result[key].take()),
            None => Err(serde_json::Error::custom("the result is not a task, a message or an update")),
        }
    }

    pub fn to_json(&self, version: Version) -> Value {
        let (key, body) = match self {
            Self::Task(task) => ("task", task.to_json(version)),
            Self::Message(message) => ("message", message.to_json(version)),
            Self::Status(update) => ("statusUpdate", update.to_json(version)),
            Self::Artifact(update) => ("artifactUpdate", update.to_json(version)),
        };
        if version == Version::V0_3 { body } else { json!({key: body}) }
    }

    /// The stream that takes a client from `task` at work to `task` as it stands.
    pub fn updates_to(task: Task) -> Vec<Self> {
        let Task { id: task_id, context_id, status, artifacts, .. } = task;
        let whole = |artifact| {
            let (task_id, context_id) = (task_id.clone(), context_id.clone());
            Self::Artifact(ArtifactUpdate { task_id, context_id, artifact, append: false, last_chunk: true })
        };
        let mut events: Vec<_> = artifacts.into_iter().map(whole).collect();
        events.push(Self::Status(StatusUpdate { task_id, context_id, status }));
        events
    }
}

impl StatusUpdate {
    fn to_json(&self, version: Version) -> Value {
        compact(json!({
            "kind": version.kind("status-update"),
            "taskId": self.task_id,
            "contextId": self.context_id,
            "status": self.status.to_json(version),
            "final": version.pick(Some(!self.status.state.is_active()), None),
        }))
    }
}

impl ArtifactUpdate {
    fn to_json(&self, version: Version) -> Value {
        compact(json!({
            "kind": version.kind("artifact-update"),
            "taskId": self.task_id,
            "contextId": self.context_id,
            "artifact": self.artifact.to_json(version),
            "append": self.append,
            "lastChunk": self.last_chunk,
        }))
    }
}
