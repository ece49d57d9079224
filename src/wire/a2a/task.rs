//! Tasks, their states and their artifacts.

use heck::ToShoutySnakeCase;
use std::collections::HashMap;

use serde::Deserialize;
use serde_json::{Value, json};
use strum::VariantArray;

use super::message::without_thoughts;
use super::{Message, Part, Version, adk, compact, optional_id, or_default};
use crate::conversation::AgentQuestion;

#[derive(Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    pub id: String,
    #[serde(default, deserialize_with = "optional_id")]
    pub context_id: Option<String>,
    pub status: Status,
    #[serde(default, deserialize_with = "or_default")]
    pub artifacts: Vec<Artifact>,
    #[serde(default, deserialize_with = "or_default")]
    pub history: Vec<Message>,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Status {
    pub state: TaskState,
    pub message: Option<Message>,
    /// RFC 3339.
    pub timestamp: Option<String>,
}

/// It is displayed under its name in 0.3.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize, strum::Display, VariantArray)]
#[serde(try_from = "String")]
#[strum(serialize_all = "kebab-case")]
pub enum TaskState {
    Submitted,
    Working,
    InputRequired,
    AuthRequired,
    Completed,
    Failed,
    Canceled,
    Rejected,
    #[default]
    Unknown,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Artifact {
    #[serde(rename = "artifactId")]
    pub id: String,
    pub name: Option<String>,
    #[serde(deserialize_with = "without_thoughts")]
    pub parts: Vec<Part>,
}

impl TaskState {
    fn name(self, version: Version) -> String {
        match (version, self) {
            (Version::V0_3, _) => self.to_string(),
            (Version::V1_0, Self::Unknown) => "TASK_STATE_UNSPECIFIED".into(),
            (Version::V1_0, _) => format!("TASK_STATE_{}", self.to_string().to_shouty_snake_case()),
        }
    }

    /// The agent is at work, and will go on without being asked.
    pub fn is_active(self) -> bool {
        matches!(self, Self::Submitted | Self::Working)
    }

    /// The agent waits for the user to answer, or to sign in.
    pub fn is_paused(self) -> bool {
        matches!(self, Self::InputRequired | Self::AuthRequired)
    }

    /// The task takes no more messages.
    pub fn is_terminal(self) -> bool {
        matches!(self, Self::Completed | Self::Failed | Self::Canceled | Self::Rejected)
    }
}

impl TryFrom<String> for TaskState {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let is_named = |state: &Self| name == state.name(Version::V0_3) || name == state.name(Version::V1_0);
        Self::VARIANTS.iter().copied().find(is_named).ok_or_else(|| format!("`{name}` is not a task state"))
    }
}

impl Task {
    pub fn to_json(&self, version: Version) -> Value {
        let unless_empty = |items: Vec<Value>| Some(items).filter(|items| !items.is_empty());
        compact(json!({
            "kind": version.kind("task"),
            "id": self.id,
            "contextId": self.context_id,
            "status": self.status.to_json(version),
            "artifacts": unless_empty(self.artifacts.iter().map(|artifact| artifact.to_json(version)).collect()),
            "history": unless_empty(self.history.iter().map(|message| message.to_json(version)).collect()),
        }))
    }

    /// What it waits to have answered by id, if anything.
    pub fn questions(&self) -> Vec<AgentQuestion> {
        let asking = self.status.message.iter().filter(|_| self.status.state == TaskState::InputRequired);
        asking.flat_map(Message::open_calls).filter_map(adk::question).collect()
    }

    /// Keeps the latest `length` messages of the history, or all of them.
    pub fn with_history_length(mut self, length: Option<usize>) -> Self {
        let excess = length.map_or(0, |length| self.history.len().saturating_sub(length));
        self.history.drain(..excess);
        self
    }

    /// The old status's message moves to the history.
    pub fn set_status(&mut self, status: Status) {
        self.history.extend(std::mem::replace(&mut self.status, status).message);
    }

    /// A chunk extends the artifact that has its id if `append` is set, and otherwise replaces it. `places`
    /// is where each id is, which it fills in, so it has to be cleared if the artifacts are replaced.
    pub fn add_artifact(&mut self, chunk: Artifact, append: bool, places: &mut HashMap<String, usize>) {
        if places.is_empty() {
            places.extend(self.artifacts.iter().enumerate().rev().map(|(place, it)| (it.id.clone(), place)));
        }
        let place = *places.entry(chunk.id.clone()).or_insert(self.artifacts.len());
        match self.artifacts.get_mut(place) {
            Some(artifact) if append => artifact.parts.extend(chunk.parts),
            Some(artifact) => *artifact = chunk,
            None => self.artifacts.push(chunk),
        }
    }
}

impl Status {
    pub fn to_json(&self, version: Version) -> Value {
        compact(json!({
            "state": self.state.name(version),
            "message": self.message.as_ref().map(|message| message.to_json(version)),
            "timestamp": self.timestamp,
        }))
    }
}

impl Artifact {
    pub fn to_json(&self, version: Version) -> Value {
        let parts: Vec<_> = self.parts.iter().map(|part| part.to_json(version)).collect();
        compact(json!({"artifactId": self.id, "name": self.name, "parts": parts}))
    }
}
