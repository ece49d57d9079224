//! One agent: its credential, its cached card, and what can be asked of it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::answer::drop_answered_question;
use super::discovery::discover;
use super::exchange::AgentExchange;
use super::rpc::RpcClient;
use super::state::ExchangeState;
use super::{AgentError, Observer, TaskOrMessage};
use crate::net::{Authorizer, Progress, Verdict};
use crate::project::A2aAgent;
use crate::wire::a2a::{Card, Message, Outgoing, Task, TaskState};

const CARD_LIFETIME: Duration = Duration::from_secs(5 * 60);
/// The user waits for a cancellation, and is free to go whatever the answer.
const CANCEL_TIMEOUT: Duration = Duration::from_secs(5);
/// For the fetch that an answer waits behind.
const QUESTION_TIMEOUT: Duration = Duration::from_secs(5);

pub struct Remote {
    settings: A2aAgent,
    authorizer: Arc<Authorizer>,
    /// Only a success is kept, so an agent that was down is tried again.
    discovered: Mutex<Option<(Instant, Arc<RpcClient>)>>,
}

impl Remote {
    pub fn new(settings: A2aAgent) -> Self {
        let authorizer = Arc::new(Authorizer::new(settings.auth.clone()));
        Self { authorizer, settings, discovered: Mutex::default() }
    }

    pub async fn card(&self) -> Result<Card, AgentError> {
        Ok(self.discover().await?.card.clone())
    }

    /// Sends the message once, and waits until its task stops being active or `max_wait` is over.
    /// `seen` has the marks of the task's last reply, if the caller keeps them.
    pub async fn send(
        &self,
        message: &Message,
        seen: &[String],
        observer: Observer<'_>,
    ) -> Result<TaskOrMessage, AgentError> {
        let agent = self.discover().await?;
        let state = ExchangeState::new(message.task_id.as_deref(), message.context_id.clone(), seen);
        let mut reply = AgentExchange::new(&agent, &self.settings, state, observer).send(message).await;
        if let Ok(TaskOrMessage::Task(task)) = &mut reply {
            drop_answered_question(task, seen);
        }
        self.forget_if_moved(reply)
    }

    /// Waits in the same way for a task that may or may not have had our last message.
    pub async fn recover(
        &self,
        task: &str,
        seen: &[String],
        progress: &Progress,
    ) -> Result<Task, AgentError> {
        let agent = self.discover().await.map_err(|error| AgentError::lost(error.to_string()))?;
        let observer = Observer { progress, on_task_opened: &|_, _| {} };
        let state = ExchangeState::new(Some(task), None, seen);
        let exchange = AgentExchange::new(&agent, &self.settings, state, observer);
        let mut task = self.forget_if_moved(exchange.follow(Duration::ZERO).await)?;
        drop_answered_question(&mut task, seen);
        Ok(task)
    }

    /// An agent may go on by itself once the user has signed in. The message is then not sent, since the
    /// task would refuse it, or take it for the answer to a question that the user has not seen.
    pub async fn send_after_sign_in(
        &self,
        message: &Message,
        seen: &[String],
        observer: Observer<'_>,
    ) -> Result<TaskOrMessage, AgentError> {
        let (id, progress) = (message.task_id.as_deref().unwrap_or_default(), observer.progress);
        let wants_sign_in = |task: &Task| task.status.state == TaskState::AuthRequired;
        let has_gone_on = async || self.peek(id).await.is_some_and(|task| !wants_sign_in(&task));
        if !has_gone_on().await {
            match self.send(message, seen, observer).await {
                Err(error) if error.verdict() == Verdict::Refused && has_gone_on().await => {}
                // An agent that is still waiting need not say so again.
                Ok(TaskOrMessage::Task(task)) if task.status.state.is_active() => {
                    return Ok(TaskOrMessage::Task(
                        self.peek(id).await.filter(wants_sign_in).unwrap_or(task),
                    ));
                }
                reply => return reply,
            }
        }
        self.recover(id, seen, progress).await.map(TaskOrMessage::Task).map_err(AgentError::after_sending)
    }

    /// The task as it stands, if the agent says so promptly.
    pub async fn peek(&self, task: &str) -> Option<Task> {
        self.ask(Outgoing::Get(task), self.settings.timeout.min(QUESTION_TIMEOUT)).await.ok()
    }

    /// A stream brings only what is new. If the task cannot be fetched, it stays as it is.
    pub async fn add_earlier_artifacts(&self, task: &mut Task) {
        if let Ok(whole) = self.ask(Outgoing::Get(&task.id), self.settings.timeout).await
            && whole.status.state == task.status.state
        {
            task.artifacts = whole.artifacts;
        }
    }

    pub async fn cancel(&self, task: &str) -> Result<Task, AgentError> {
        self.ask(Outgoing::Cancel(task), self.settings.timeout.min(CANCEL_TIMEOUT)).await
    }

    pub async fn has_completed(&self, task: &str) -> bool {
        let task = self.ask(Outgoing::Get(task), self.settings.timeout.min(CANCEL_TIMEOUT)).await;
        task.is_ok_and(|task| task.status.state == TaskState::Completed)
    }

    async fn ask(&self, call: Outgoing<'_>, timeout: Duration) -> Result<Task, AgentError> {
        self.forget_if_moved(self.discover().await?.task(call, timeout).await)
    }

    async fn discover(&self) -> Result<Arc<RpcClient>, AgentError> {
        let cached = self.discovered.lock().clone();
        if let Some((_, agent)) = cached.filter(|(fetched, _)| fetched.elapsed() < CARD_LIFETIME) {
            return Ok(agent);
        }
        let agent = Arc::new(discover(&self.settings, &self.authorizer).await?);
        *self.discovered.lock() = Some((Instant::now(), agent.clone()));
        Ok(agent)
    }

    fn forget_if_moved<T>(&self, result: Result<T, AgentError>) -> Result<T, AgentError> {
        result.inspect_err(|error| {
            if error.suggests_a_new_card() {
                *self.discovered.lock() = None;
            }
        })
    }
}
