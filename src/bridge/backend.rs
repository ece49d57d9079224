//! Where an agent runs: at a URL, or in this process. Either way a call about a known task returns
//! once the task stops being active or the wait is over. Errors are for the caller to read.

use std::time::Duration;

use futures::StreamExt;
use tokio::time::timeout;

use super::remote::RemoteAgent;
use crate::channels::a2a::{ProjectAgent, TaskUpdates};
use crate::clients::a2a::{Observer, TaskOrMessage};
use crate::net::{Progress, Verdict};
use crate::wire::a2a::{Card, Event, Message, RpcError, Task};

pub enum Backend {
    Remote(Box<RemoteAgent>),
    Embedded(EmbeddedProject),
}

impl Backend {
    pub async fn card(&self) -> Result<Card, String> {
        match self {
            Self::Remote(agent) => agent.remote.card().await.map_err(text),
            Self::Embedded(project) => Ok(project.agent.card()),
        }
    }

    pub async fn send(&self, message: Message, observer: Observer<'_>) -> Result<TaskOrMessage, String> {
        match self {
            Self::Remote(agent) => agent.send(&message, observer).await.map_err(|error| {
                let doubt = if error.verdict() == Verdict::Unknown { MAY_HAVE_ACTED } else { "" };
                format!("{error}{doubt}")
            }),
            Self::Embedded(project) => {
                project.send(message, observer).await.map(TaskOrMessage::Task).map_err(text)
            }
        }
    }

    pub async fn follow(&self, task: &str, progress: &Progress) -> Result<Task, String> {
        match self {
            Self::Remote(agent) => agent.follow(task, progress).await.map_err(text),
            Self::Embedded(project) => project.follow(task, progress).await.map_err(text),
        }
    }

    pub async fn cancel(&self, task: &str) -> Result<Task, String> {
        match self {
            Self::Remote(agent) => agent.remote.cancel(task).await.map_err(text),
            Self::Embedded(project) => match timeout(project.wait, project.agent.cancel(task)).await {
                Ok(task) => task.map_err(text),
                Err(_) => project.agent.get(task).await.map_err(text),
            },
        }
    }
}

const MAY_HAVE_ACTED: &str = "; the agent may have acted on the message";

fn text(error: impl ToString) -> String {
    error.to_string()
}

/// A project's own A2A tasks, with no socket in between.
pub struct EmbeddedProject {
    pub agent: ProjectAgent,
    pub wait: Duration,
}

impl EmbeddedProject {
    async fn send(&self, message: Message, observer: Observer<'_>) -> Result<Task, RpcError> {
        let mut updates = self.agent.stream(message).await?;
        let Some(Event::Task(task)) = updates.next().await.transpose()? else {
            return Err(RpcError::new(RpcError::INTERNAL, "The project opened no task"));
        };
        (observer.on_task_opened)(&task.id, task.context_id.as_deref());
        self.watch(task, updates, observer.progress).await
    }

    async fn follow(&self, id: &str, progress: &Progress) -> Result<Task, RpcError> {
        let task = self.agent.get(id).await?;
        if !task.status.state.is_active() {
            return Ok(task);
        }
        match self.agent.subscribe(id).await {
            Ok(updates) => self.watch(task, updates, progress).await,
            // It has ended since.
            Err(_) => self.agent.get(id).await,
        }
    }

    /// The stream has the last reply as it was said, whereas the stored task may have it masked.
    async fn watch(
        &self,
        mut task: Task,
        mut updates: TaskUpdates,
        progress: &Progress,
    ) -> Result<Task, RpcError> {
        let until_it_stops = async {
            while let Some(event) = updates.next().await {
                match event? {
                    Event::Task(whole) => task = whole,
                    Event::Status(update) => task.status = update.status,
                    Event::Artifact(update) => {
                        task.artifacts.push(update.artifact);
                        continue;
                    }
                    Event::Message(_) => continue,
                }
                if !task.status.state.is_active() {
                    break;
                }
                task.status.message.iter().for_each(|message| progress.report(&message.text()));
            }
            Ok::<_, RpcError>(())
        };
        timeout(self.wait, until_it_stops).await.unwrap_or(Ok(()))?;
        if task.status.state.is_active() {
            return self.agent.get(&task.id).await;
        }
        // It dates from when the stream opened, so it may end with a question that has been answered.
        task.history.clear();
        Ok(task)
    }
}
