//! An agent at a URL, and the questions of its tasks that have been answered.

use std::num::NonZeroUsize;

use lru::LruCache;
use parking_lot::Mutex;

use super::questions;
use crate::clients::a2a::{AgentError, Observer, Remote, TaskOrMessage, question_marks};
use crate::conversation::FailureKind;
use crate::net::{CallError, Progress, Verdict};
use crate::wire::a2a::{Message, Task, TaskState};

const MAX_ANSWERED: NonZeroUsize = NonZeroUsize::new(4096).unwrap();

pub struct RemoteAgent {
    pub remote: Remote,
    /// By task, the marks of a question that it may go on showing until the agent takes up the answer.
    answered: Mutex<LruCache<String, Vec<String>>>,
}

impl RemoteAgent {
    pub fn new(remote: Remote) -> Self {
        Self { remote, answered: Mutex::new(LruCache::new(MAX_ANSWERED)) }
    }

    pub async fn send(&self, message: &Message, observer: Observer<'_>) -> Result<TaskOrMessage, AgentError> {
        let Some(id) = &message.task_id else { return self.remote.send(message, &[], observer).await };
        // The agent is asked, because the question may have gone out through another bridge.
        let waiting = self.remote.peek(id).await.filter(|task| task.status.state.is_paused());
        let mut marks = waiting.as_ref().map(question_marks).unwrap_or_default();
        let questions = waiting.as_ref().map(Task::questions).unwrap_or_default();
        let message = &questions::answering(questions, message)
            .map_err(|problem| CallError::Refused(FailureKind::Rejected, problem))?;
        marks.extend(self.marks(id).into_iter().filter(|mark| !marks.contains(mark)).collect::<Vec<_>>());
        let mut reply = if waiting.is_some_and(|task| task.status.state == TaskState::AuthRequired) {
            self.remote.send_after_sign_in(message, &marks, observer).await
        } else {
            self.remote.send(message, &marks, observer).await
        };
        match &mut reply {
            Ok(TaskOrMessage::Task(task)) if task.status.state.is_active() => self.remember(id, marks),
            Err(error) if error.verdict() == Verdict::Unknown => self.remember(id, marks),
            Err(_) => {}
            Ok(reply) => {
                self.answered.lock().pop(id);
                // Unlike a flow, it keeps no record of earlier artifacts, so it cannot tell if one is missing.
                if let TaskOrMessage::Task(task) = reply
                    && task.status.state == TaskState::Completed
                {
                    self.remote.add_earlier_artifacts(task).await;
                }
            }
        }
        reply
    }

    pub async fn follow(&self, id: &str, progress: &Progress) -> Result<Task, AgentError> {
        let marks = self.marks(id);
        let task = self.remote.recover(id, &marks, progress).await?;
        // Marks that have changed meanwhile are those of a later answer.
        if !task.status.state.is_active() && self.marks(id) == marks {
            self.answered.lock().pop(id);
        }
        Ok(task)
    }

    fn marks(&self, task: &str) -> Vec<String> {
        self.answered.lock().get(task).cloned().unwrap_or_default()
    }

    fn remember(&self, task: &str, marks: Vec<String>) {
        self.answered.lock().put(task.to_owned(), marks);
    }
}
