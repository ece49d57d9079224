//! What the bridge's tools return. Doc comments on fields go into the output schemas.

use rmcp::model::{CallToolResult, ContentBlock, ResourceContents};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use super::questions;
use crate::clients::a2a::{AgentOutput, TaskOrMessage};
use crate::project::Object;
use crate::wire::a2a::{Capabilities, Card, File, FileContent, Part, Provider, Skill, Task, TaskState};

#[derive(Default, Serialize, JsonSchema)]
pub struct AgentListing {
    agents: Vec<ListedAgent>,
    /// Agents whose cards could not be read. They are tried again on every call.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unreachable: Vec<UnreachableAgent>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename = "Listed", rename_all = "camelCase")]
struct ListedAgent {
    agent_id: String,
    name: String,
    description: String,
    version: String,
    url: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Object")]
    provider: Option<Provider>,
    #[serde(skip_serializing_if = "Option::is_none")]
    icon_url: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    documentation_url: Option<String>,
    #[schemars(with = "Vec<Object>")]
    skills: Vec<Skill>,
    #[schemars(with = "Object")]
    capabilities: Capabilities,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename = "Unreachable", rename_all = "camelCase")]
struct UnreachableAgent {
    agent_id: String,
    url: String,
    reason: String,
}

impl AgentListing {
    pub fn add(&mut self, agent_id: String, url: String, card: Result<Card, String>) {
        match card {
            Ok(card) => self.agents.push(ListedAgent {
                agent_id,
                name: card.name,
                description: card.description,
                version: card.version,
                url,
                provider: card.provider,
                icon_url: card.icon_url,
                documentation_url: card.documentation_url,
                skills: card.skills,
                capabilities: card.capabilities,
            }),
            Err(reason) => self.unreachable.push(UnreachableAgent { agent_id, url, reason }),
        }
    }
}

impl From<AgentListing> for CallToolResult {
    /// Many clients show a model only the text, so it has the whole listing too.
    fn from(listing: AgentListing) -> Self {
        let structured = json!(listing);
        let text = format!("Found {} A2A agents:\n{structured}", listing.agents.len());
        let mut call = Self::structured(structured);
        call.content = vec![ContentBlock::text(text)];
        call
    }
}

// It leaves out the task's history, which would only fill the caller's context.
#[derive(Clone, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct TaskResult {
    /// The text of the agent's artifacts, and then its latest message or question.
    response: String,
    /// Empty if the agent answered without opening a task.
    pub task_id: String,
    /// completed, input-required, working, auth-required, canceled, failed, rejected or unknown.
    status: String,
    /// The conversation that the task belongs to.
    #[serde(skip_serializing_if = "Option::is_none")]
    context_id: Option<String>,
    /// The agent's structured results, merged. One that is not an object is under `value`.
    #[serde(skip_serializing_if = "Option::is_none")]
    data: Option<Object>,
    #[serde(skip)]
    state: TaskState,
    /// Files that came as bytes.
    #[serde(skip)]
    files: Vec<ContentBlock>,
}

impl TaskResult {
    pub fn working(task_id: &str) -> Self {
        Self { task_id: task_id.to_owned(), ..Self::in_state(TaskState::Working) }
    }

    fn in_state(state: TaskState) -> Self {
        // A caller does the same about both active states.
        let state = if state.is_active() { TaskState::Working } else { state };
        Self { state, status: state.to_string(), ..Self::default() }
    }

    fn saying<'p>(self, output: AgentOutput, parts: impl IntoIterator<Item = &'p Part>) -> Self {
        let data = output.data.map(|data| match data {
            Value::Object(members) => members,
            other => Object::from_iter([("value".to_owned(), other)]),
        });
        let files = parts.into_iter().filter_map(attachment).collect();
        Self { response: output.texts.join("\n"), data, files, ..self }
    }
}

impl From<Task> for TaskResult {
    fn from(mut task: Task) -> Self {
        if task.status.state.is_active() {
            // It may end with the question whose answer is being worked on.
            task.history.clear();
        }
        let said = task.status.message.iter().flat_map(|message| &message.parts);
        let parts = task.artifacts.iter().flat_map(|artifact| &artifact.parts).chain(said);
        let mut output = AgentOutput::of_task(&task, &[]);
        output.texts.extend(questions::put(&task.questions()));
        if output.texts.is_empty() && task.status.state.is_paused() {
            output.texts.push(questions::WORDLESS.into());
        }
        let result = Self::in_state(task.status.state).saying(output, parts);
        Self { task_id: task.id, context_id: task.context_id, ..result }
    }
}

impl From<TaskOrMessage> for TaskResult {
    fn from(reply: TaskOrMessage) -> Self {
        match reply {
            TaskOrMessage::Task(task) => task.into(),
            TaskOrMessage::Message(message) => {
                let result = Self::in_state(TaskState::Completed);
                let result = result.saying(AgentOutput::of_message(&message), &message.parts);
                Self { context_id: message.context_id, ..result }
            }
        }
    }
}

impl From<TaskResult> for CallToolResult {
    fn from(result: TaskResult) -> Self {
        let mut call = Self::structured(json!(result));
        call.is_error = Some(matches!(result.state, TaskState::Failed | TaskState::Rejected));
        call.content.extend(result.files);
        call
    }
}

fn attachment(part: &Part) -> Option<ContentBlock> {
    let Part::File(File { content: FileContent::Base64(bytes), name, media_type }) = part else {
        return None;
    };
    let media_type = media_type.as_deref().unwrap_or("application/octet-stream");
    if media_type.starts_with("image/") {
        return Some(ContentBlock::image(bytes, media_type));
    }
    let mut uri = url::Url::parse("attachment:/").ok()?;
    uri.path_segments_mut().ok()?.pop().push(name.as_deref().unwrap_or("file"));
    Some(ContentBlock::resource(ResourceContents::blob(bytes, uri).with_mime_type(media_type)))
}
