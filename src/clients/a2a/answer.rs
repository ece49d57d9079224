//! Picks out what an agent has to say, wherever it put it, so that it is shown once.

use std::collections::HashSet;

use indexmap::IndexMap;
use serde_json::{Value, json};

use crate::net::web_url;
use crate::project::sha256;
use crate::wire::a2a::{
    Artifact, File, FileContent, Message, Part, Role, Task, TaskState, Version, merge_data,
};

pub struct AgentOutput {
    /// Artifacts first, and the status message, which may be a question, last.
    pub texts: Vec<String>,
    pub data: Option<Value>,
}

impl AgentOutput {
    pub fn of_message(message: &Message) -> Self {
        Self { texts: once_each(vec![readable(&message.parts, "\n")]), data: message.data() }
    }

    /// `seen` is what [`seen_after`] gave for the task's last reply.
    pub fn of_task(task: &Task, seen: &[String]) -> Self {
        let marks = marks(seen);
        let (mut old_parts, mut new_parts, mut texts) = (Vec::new(), Vec::new(), Vec::new());
        for artifact in &task.artifacts {
            let (old, new) = artifact.parts.split_at(parts_shown(artifact, &marks));
            old_parts.extend(old);
            new_parts.extend(new);
            // The parts of one artifact are chunks, which may end in the middle of a word.
            texts.push(readable(new, ""));
        }
        // What the agent last said while working is its answer only if it gave no other.
        let latest = task.history.last().filter(|_| new_parts.is_empty());
        let said = task.status.message.iter().chain(latest).find(|message| message.role == Role::Agent);
        if let Some(said) = said {
            let text = Some(readable(&said.parts, "\n")).filter(|text| !text.is_empty());
            let text = text.or_else(|| why_it_waits(task)).unwrap_or_default();
            if without_whitespace(&text) == without_whitespace(&texts.concat()) {
                texts.clear();
            }
            texts.push(text);
        }
        let parts =
            old_parts.into_iter().chain(said.into_iter().flat_map(|said| &said.parts)).chain(new_parts);
        Self { texts: once_each(texts), data: merge_data(parts) }
    }
}

/// For a task whose status message has nothing to read.
fn why_it_waits(task: &Task) -> Option<String> {
    let message = task.status.message.as_ref().filter(|_| task.status.state.is_paused())?;
    if task.status.state == TaskState::AuthRequired {
        let data = message.data()?;
        let texts = data.as_object()?.values().filter_map(Value::as_str);
        return Some(Vec::from_iter(texts.filter(|text| web_url(text).is_ok())).join("\n"));
    }
    // ADK ends on the bare call, after its model has said what the call is for.
    message.open_calls().next()?;
    let this_turn = task.history.iter().rev().take_while(|said| said.role == Role::Agent);
    this_turn.map(|said| readable(&said.parts, "\n")).find(|text| !text.is_empty())
}

fn readable(parts: &[Part], separator: &str) -> String {
    let text = parts.iter().filter_map(Part::text).collect::<Vec<_>>().join(separator);
    let files = parts.iter().filter_map(|part| match part {
        Part::File(File { content: FileContent::Url(url), name: Some(name), .. }) => {
            Some(format!("{name}: {url}"))
        }
        Part::File(File { content: FileContent::Url(url), .. }) => Some(url.clone()),
        Part::File(File { name, .. }) => Some(format!("[{}]", name.as_deref().unwrap_or("file"))),
        Part::Text(_) | Part::Data(_) | Part::OpenCall(_) | Part::CallResult(_) => None,
    });
    [text].into_iter().chain(files).collect::<Vec<_>>().join("\n").trim().to_owned()
}

/// Of equal texts the last is kept, so that a question stays at the end.
fn once_each(mut texts: Vec<String>) -> Vec<String> {
    let mut known = HashSet::new();
    texts.reverse();
    texts.retain(|text| !text.is_empty() && known.insert(without_whitespace(text)));
    texts.reverse();
    texts
}

fn without_whitespace(text: &str) -> String {
    text.split_whitespace().collect()
}

/// One mark for each artifact shown so far: `ID:PARTS:CONTENT`, with digests for the id and content.
/// The [`question_marks`] come last.
pub fn seen_after(task: &Task, seen: &[String]) -> Vec<String> {
    let mut marks = marks(seen);
    for artifact in &task.artifacts {
        marks.insert(
            digest(&artifact.id),
            format!("{}:{}", artifact.parts.len(), fingerprint(&artifact.parts)),
        );
    }
    marks.into_iter().map(|(id, mark)| format!("{id}:{mark}")).chain(question_marks(task)).collect()
}

/// These tell one question from the next. One with an id of its own is known by that too, whatever
/// becomes of the artifacts.
pub fn question_marks(task: &Task) -> Vec<String> {
    let question = task.status.message.as_ref().map(|message| (&message.id, fingerprint(&message.parts)));
    let artifacts: Vec<_> = task.artifacts.iter().map(|it| (&it.id, fingerprint(&it.parts))).collect();
    let by_id = task.status.message.as_ref().and_then(mark_by_id);
    [question_mark(&json!([question, artifacts]))].into_iter().chain(by_id).collect()
}

fn mark_by_id(message: &Message) -> Option<String> {
    (!message.id.is_empty()).then(|| question_mark(&json!([message.id, fingerprint(&message.parts)])))
}

fn question_mark(identity: &Value) -> String {
    format!("?{}", digest(&identity.to_string()))
}

/// A task that has moved on may keep its old question, where it would pass for the agent's last word.
pub fn drop_answered_question(task: &mut Task, seen: &[String]) {
    if !task.status.state.is_paused() && !seen.is_empty() {
        let is_answered =
            |message: &mut Message| mark_by_id(message).is_some_and(|mark| seen.contains(&mark));
        task.status.message.take_if(is_answered);
        if task.history.last_mut().is_some_and(is_answered) {
            task.history.clear();
        }
    }
}

/// Whether an artifact that was shown earlier, or the start of one, is missing from `task`.
pub fn lacks_any_of(task: &Task, seen: &[String]) -> bool {
    let marks = marks(seen);
    task.artifacts.iter().filter(|artifact| parts_shown(artifact, &marks) > 0).count() < marks.len()
}

/// Whether an artifact with this one's id was part of an earlier reply.
pub fn was_shown(artifact: &Artifact, seen: &[String]) -> bool {
    let start = format!("{}:", digest(&artifact.id));
    seen.iter().any(|mark| mark.starts_with(&start))
}

fn marks(seen: &[String]) -> IndexMap<String, String> {
    seen.iter().filter_map(|mark| mark.split_once(':')).map(|(id, rest)| (id.into(), rest.into())).collect()
}

/// How many of the artifact's first parts were shown before. None were, if it has been replaced.
fn parts_shown(artifact: &Artifact, marks: &IndexMap<String, String>) -> usize {
    let shown = marks.get(&digest(&artifact.id)).and_then(|mark| {
        let (count, content) = mark.split_once(':')?;
        let parts = artifact.parts.get(..count.parse().ok()?)?;
        (fingerprint(parts) == content).then_some(parts.len())
    });
    shown.unwrap_or(0)
}

fn fingerprint(parts: &[Part]) -> String {
    let mut parts: Value = parts.iter().map(|part| part.to_json(Version::V1_0)).collect();
    // Protobuf does not keep the order of an object's keys.
    parts.sort_all_objects();
    digest(&parts.to_string())
}

fn digest(text: &str) -> String {
    sha256(text)[..16].to_owned()
}
