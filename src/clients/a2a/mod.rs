//! The A2A client, for 0.3 and 1.0.
//!
//! A [`Remote`] is one agent, and speaks in tasks. [`A2aClients`] holds a project's agents and turns
//! what they do into outcomes. A message that may have arrived is never sent again.

mod answer;
mod chunks;
mod discovery;
mod error;
mod exchange;
mod remote;
mod rpc;
mod state;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use serde_json::json;

pub use answer::{AgentOutput, question_marks};
pub use error::AgentError;
pub use exchange::{Observer, TaskOrMessage};
pub use remote::Remote;

use crate::conversation::{AgentMessage, AgentReply, Failure, FailureKind, Outcome};
use crate::net::{CallError, Progress, Verdict};
use crate::project::{Project, Protocol};
use crate::wire::a2a::{Message, Part, Role, Task, TaskState};

/// The most text and data that one reply may bring into a conversation.
const REPLY_LIMIT: usize = 256 * 1024;

pub struct A2aClients {
    agents: HashMap<String, Remote>,
}

impl A2aClients {
    /// Opens no connection: each agent is looked up when it is first needed.
    pub fn new(project: &Project) -> Self {
        let agents = project.agents.iter().filter_map(|(name, agent)| match &agent.protocol {
            Protocol::A2a(settings) => Some((name.clone(), Remote::new(settings.clone()))),
            Protocol::Mcp(_) => None,
        });
        Self { agents: agents.collect() }
    }

    /// `on_task_opened` gets the ids of a new task and its context, if the agent names them while
    /// it is still at work.
    pub async fn send(
        &self,
        effect_id: &str,
        request: &AgentMessage,
        progress: &Progress,
        on_task_opened: impl Fn(&str, Option<&str>) + Send + Sync,
    ) -> Outcome {
        let Some(remote) = self.agents.get(&request.agent) else {
            let cause = format!("there is no A2A agent `{}`", request.agent);
            return Outcome::Failed(Failure::new(FailureKind::Unreachable, cause));
        };
        let observer = Observer { progress, on_task_opened: &on_task_opened };
        let message = message(effect_id, request);
        let mut reply = if request.follows_sign_in {
            remote.send_after_sign_in(&message, &request.seen, observer).await
        } else {
            remote.send(&message, &request.seen, observer).await
        };
        if let Ok(TaskOrMessage::Task(task)) = &mut reply {
            let has_answer = task.status.state == TaskState::Completed || waits_for_user(request, task);
            if has_answer && answer::lacks_any_of(task, &request.seen) {
                // A contract's outputs may rest on earlier artifacts.
                remote.add_earlier_artifacts(task).await;
            } else if !has_answer && (task.context_id != request.context || task.status.state.is_paused()) {
                // A failure carries no ids. The next task belongs in this one's context, and one that
                // waits has to be cancelled.
                on_task_opened(&task.id, task.context_id.as_deref());
            }
        }
        outcome(request, reply)
    }

    /// Finds out what became of a message whose answer was lost.
    pub async fn inspect(&self, request: &AgentMessage, progress: &Progress) -> Outcome {
        match (self.agents.get(&request.agent), &request.task) {
            (Some(remote), Some(task)) => {
                let task = remote.recover(task, &request.seen, progress).await;
                outcome(request, task.map(TaskOrMessage::Task).map_err(AgentError::after_sending))
            }
            _ => Outcome::Unknown(format!("agent `{}`: there is no task to ask about", request.agent)),
        }
    }

    pub async fn cancel(&self, agent: &str, task: &str) -> Outcome {
        let Some(remote) = self.agents.get(agent) else { return Outcome::Dismissed { confirmed: false } };
        let answer = remote.cancel(task).await;
        let has_completed = match &answer {
            Ok(task) => task.status.state == TaskState::Completed,
            Err(error) => {
                // Its own words may quote the task.
                tracing::warn!(agent, task, verdict = ?error.verdict(), "an agent did not confirm a cancellation");
                // An agent refuses to cancel a task that has ended.
                error.verdict() == Verdict::Refused && remote.has_completed(task).await
            }
        };
        if has_completed {
            return Outcome::Unknown(format!("agent `{agent}`: the task `{task}` had already completed"));
        }
        Outcome::Dismissed { confirmed: answer.is_ok_and(|task| task.status.state == TaskState::Canceled) }
    }
}

fn message(id: &str, request: &AgentMessage) -> Message {
    let mut message = Message::new(id, Role::User, vec![Part::Text(request.text.clone())]);
    if !request.data.is_empty() {
        message.parts.push(Part::Data(request.data.clone().into()));
    }
    if !request.answers.is_empty() {
        message.parts = Part::answers(&request.answers);
    }
    if let Some(transcript) = &request.transcript {
        message.metadata.insert("conversation_history".into(), transcript.as_str().into());
    }
    Message { task_id: request.task.clone(), context_id: request.context.clone(), ..message }
}

fn outcome(request: &AgentMessage, reply: Result<TaskOrMessage, AgentError>) -> Outcome {
    let result = reply.and_then(|reply| match reply {
        TaskOrMessage::Task(task) => task_reply(request, task),
        TaskOrMessage::Message(message) => Ok(message_reply(request, message)),
    });
    match result.and_then(within_limit) {
        Ok(reply) => Outcome::AgentReplied(reply),
        Err(error) => error.call_error().outcome(&format!("agent `{}`", request.agent)),
    }
}

fn message_reply(request: &AgentMessage, message: Message) -> AgentReply {
    let AgentOutput { texts, data } = AgentOutput::of_message(&message);
    // SDKs put an id on a bare message for a task that they never store, so only one that is
    // already open counts.
    let task = request.task.clone().filter(|open| message.task_id.as_ref() == Some(open));
    let seen = if task.is_some() { request.seen.clone() } else { Vec::new() };
    let context = message.context_id.or_else(|| request.context.clone());
    let wants_sign_in = request.follows_sign_in && task.is_some();
    AgentReply { texts, data, task, context, seen, wants_sign_in, ..AgentReply::default() }
}

/// A request to sign in is put to the user only if the flow allows it, and it has said how.
fn waits_for_user(request: &AgentMessage, task: &Task) -> bool {
    let says_how = || request.follows_sign_in || !AgentOutput::of_task(task, &request.seen).texts.is_empty();
    match task.status.state {
        TaskState::AuthRequired => !request.refuses_sign_in && says_how(),
        state => state == TaskState::InputRequired,
    }
}

fn task_reply(request: &AgentMessage, task: Task) -> Result<AgentReply, AgentError> {
    let ended = |kind, what: &str| {
        let words = task.status.message.as_ref().map(|message| format!(": {}", message.text()));
        Err(AgentError::failed(kind, format!("task {} {what}{}", task.id, words.unwrap_or_default())))
    };
    let completed = match task.status.state {
        TaskState::Completed => true,
        TaskState::InputRequired => false,
        TaskState::AuthRequired if waits_for_user(request, &task) => false,
        TaskState::AuthRequired => return ended(FailureKind::AuthRequired, "needs the user to sign in"),
        TaskState::Failed => return ended(FailureKind::Failed, "failed"),
        TaskState::Canceled => return ended(FailureKind::Cancelled, "was cancelled"),
        TaskState::Rejected => return ended(FailureKind::Rejected, "was rejected"),
        TaskState::Submitted | TaskState::Working => {
            return Err(AgentError::lost(format!("task {} outlasted `max_polling_time`", task.id)));
        }
        TaskState::Unknown => {
            return Err(AgentError::lost(format!("the state of task {} is unknown", task.id)));
        }
    };
    let earlier = if request.task.as_ref() == Some(&task.id) { request.seen.as_slice() } else { &[] };
    let AgentOutput { texts, data } = AgentOutput::of_task(&task, earlier);
    let seen = if completed { Vec::new() } else { answer::seen_after(&task, earlier) };
    let (questions, wants_sign_in) = (task.questions(), task.status.state == TaskState::AuthRequired);
    let context = task.context_id.or_else(|| request.context.clone());
    Ok(AgentReply { completed, texts, data, task: Some(task.id), context, seen, questions, wants_sign_in })
}

fn within_limit(reply: AgentReply) -> Result<AgentReply, AgentError> {
    let data = reply.data.as_ref().map_or(0, |data| data.to_string().len());
    let questions = reply.questions.iter().map(|question| json!(question).to_string().len()).sum::<usize>();
    let size = data + questions + reply.texts.iter().chain(&reply.seen).map(String::len).sum::<usize>();
    if size > REPLY_LIMIT {
        let of_task = reply.task.map(|task| format!(" of task {task}")).unwrap_or_default();
        let cause =
            format!("the reply{of_task} has {size} bytes of text and data, and the limit is {REPLY_LIMIT}");
        return Err(CallError::Unreadable(cause).into());
    }
    Ok(reply)
}
