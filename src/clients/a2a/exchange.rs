//! One message to an agent, followed by stream and by polling until its task stops being active.

use std::time::{Duration, Instant};

use futures::{StreamExt, TryStreamExt};
use tokio::time::{sleep, timeout};

use super::AgentError;
use super::chunks::ArtifactChunks;
use super::rpc::{Events, RpcClient};
use super::state::ExchangeStage::{Answered, Remarked, Stopped, Unchanged, Unnamed, Working};
use super::state::{Arrival, ExchangeState};
use crate::conversation::FailureKind;
use crate::net::{Progress, Verdict, within};
use crate::project::A2aAgent;
use crate::wire::a2a::{Event, Message, Outgoing, Role, RpcError, Task};

/// With no `polling_initial_delay`, a quick agent is not kept waiting, and one that fails is given time.
const FIRST_POLL: Duration = Duration::from_millis(10);
const FIRST_RETRY: Duration = Duration::from_millis(500);
const STREAM_END_WAIT: Duration = Duration::from_secs(5);
const LONGEST_POLL_DELAY: Duration = Duration::from_secs(5);
/// The least that a fetch or a subscription is given, however little time is left.
const SHORTEST_WAIT: Duration = Duration::from_secs(2);
const MAX_FAILED_FETCHES: u32 = 5;

pub enum TaskOrMessage {
    /// Still active if time ran out.
    Task(Task),
    Message(Message),
}

pub struct Observer<'a> {
    pub progress: &'a Progress,
    /// Gets the ids of a new task and its context, if they are named while the task is active.
    pub on_task_opened: &'a (dyn Fn(&str, Option<&str>) + Sync),
}

pub struct AgentExchange<'a> {
    rpc: &'a RpcClient,
    settings: &'a A2aAgent,
    state: ExchangeState<'a>,
    observer: Observer<'a>,
    /// Whether the agent is still believed to stream.
    streaming: bool,
    /// Whether the agent has answered with anything but an error.
    is_accepted: bool,
    started: Instant,
    last_progress: String,
    chunks: Option<ArtifactChunks<'a>>,
}

impl<'a> AgentExchange<'a> {
    pub fn new(
        rpc: &'a RpcClient,
        settings: &'a A2aAgent,
        state: ExchangeState<'a>,
        observer: Observer<'a>,
    ) -> Self {
        let (streaming, started) = (rpc.card.capabilities.streaming, Instant::now());
        Self {
            rpc,
            settings,
            state,
            observer,
            streaming,
            is_accepted: false,
            started,
            last_progress: String::new(),
            chunks: None,
        }
    }

    pub async fn send(mut self, message: &Message) -> Result<TaskOrMessage, AgentError> {
        let first_poll = match self.deliver(message).await {
            Ok(()) => self.first_poll(),
            Err(error) if error.verdict() == Verdict::Unknown && self.state.has_task() => Duration::ZERO,
            Err(error) if self.is_accepted => return self.after_late_error(error).await,
            Err(error) => return Err(self.explain(error).await),
        };
        match self.state.stage {
            Answered(message) | Remarked(message) => Ok(TaskOrMessage::Message(message)),
            Unnamed => Err(AgentError::lost("the answer ended before it named a task")),
            Unchanged(_) | Working | Stopped => {
                self.follow(first_poll).await.map(TaskOrMessage::Task).map_err(AgentError::after_sending)
            }
        }
    }

    /// An error in the middle of a stream is no refusal, since the work had begun. Only the task can
    /// say how it ended. It is asked just once, as SDKs leave it working for ever after an exception.
    async fn after_late_error(mut self, error: AgentError) -> Result<TaskOrMessage, AgentError> {
        if self.state.has_task()
            && let Ok(task) = self.get().await
        {
            self.receive(Event::Task(task), Arrival::Later);
        }
        if self.state.stage == Stopped {
            return Ok(TaskOrMessage::Task(self.state.task));
        }
        Err(AgentError::lost(format!("task {} broke off: {error}", self.state.task.id)))
    }

    async fn deliver(&mut self, message: &Message) -> Result<(), AgentError> {
        if self.streaming {
            match self.stream(message).await {
                // The card promised too much. A refusal means that nothing ran.
                Err(error) if !self.is_accepted && error.has_code(&[RpcError::METHOD_NOT_FOUND]) => {
                    self.streaming = false
                }
                result => return result,
            }
        }
        // A new task is not waited for, so that we learn its id before anything can go wrong. An open
        // one is, because an immediate answer could still show the question that we are answering.
        let call = Outgoing::Send { message, blocking: self.state.continues };
        let event = self.rpc.event(call, self.request_timeout()).await?;
        self.receive(event, Arrival::Answer);
        Ok(())
    }

    async fn stream(&mut self, message: &Message) -> Result<(), AgentError> {
        let events = self.rpc.events(Outgoing::Stream(message), self.request_timeout()).await?;
        let seen = if let Unchanged(seen) = self.state.stage { seen } else { &[] };
        self.chunks = self.observer.progress.pen().map(|pen| ArtifactChunks::new(pen, seen));
        let listened = self.listen(events, Arrival::First, self.settings.timeout).await;
        self.chunks = None;
        listened?;
        if matches!(self.state.stage, Unnamed | Unchanged(_) | Working) {
            return Err(AgentError::lost("the stream ended before the task did"));
        }
        Ok(())
    }

    /// `arrival` is that of the first event.
    async fn listen(
        &mut self,
        mut events: Events,
        mut arrival: Arrival,
        silence: Duration,
    ) -> Result<(), AgentError> {
        while !matches!(self.state.stage, Answered(_) | Stopped) {
            let wait = if self.state.has_task() { silence.min(self.time_left()) } else { silence };
            let Some(event) = within(wait, events.try_next()).await? else { return Ok(()) };
            self.receive(event, arrival);
            arrival = Arrival::Later;
        }
        // A connection is used again only if its stream is read to the end.
        tokio::spawn(timeout(STREAM_END_WAIT, events.into_future()));
        Ok(())
    }

    /// Fetches the task until it stops being active, listening in between if the agent streams.
    pub async fn follow(mut self, mut delay: Duration) -> Result<Task, AgentError> {
        let mut failures = 0;
        while self.state.stage != Stopped {
            sleep(delay.min(self.time_left())).await;
            delay = (delay * 2).max(self.first_poll()).min(LONGEST_POLL_DELAY);
            let last_try = self.time_left().is_zero();
            match self.get().await.map(|task| self.receive(Event::Task(task), Arrival::Later)) {
                Ok(()) if last_try => break,
                Ok(()) => failures = 0,
                Err(error) if error.has_code(&[RpcError::TASK_NOT_FOUND]) => return Err(error),
                Err(error) if error.is_transient() && !last_try && failures + 1 < MAX_FAILED_FETCHES => {
                    failures += 1;
                    delay = delay.max(self.settings.first_poll.map_or(FIRST_RETRY, |_| Duration::ZERO));
                }
                Err(error) => {
                    let id = &self.state.task.id;
                    return Err(AgentError::lost(format!("lost track of task {id}: {error}")));
                }
            }
            if self.streaming && self.state.stage != Stopped && failures == 0 {
                self.resubscribe(delay.max(SHORTEST_WAIT)).await;
            }
        }
        Ok(self.state.task)
    }

    /// Fetching stays the authority: a subscription misses what happened before it opened, and may
    /// hang on a task that stopped just then.
    async fn resubscribe(&mut self, silence: Duration) {
        let listened = match self.rpc.events(Outgoing::Subscribe(&self.state.task.id), silence).await {
            Ok(events) => self.listen(events, Arrival::Later, silence).await,
            Err(error) => Err(error),
        };
        if listened.is_err_and(|error| !error.is_transient()) {
            self.streaming = false;
        }
        if self.state.stage == Stopped
            && let Ok(task) = self.get().await
            && task.status.state == self.state.task.status.state
        {
            self.state.replace_task(task);
        }
    }

    async fn get(&self) -> Result<Task, AgentError> {
        self.rpc.task(Outgoing::Get(&self.state.task.id), self.request_timeout()).await
    }

    /// SDKs disagree on the code for a message to a finished task, so the task is asked.
    async fn explain(&self, error: AgentError) -> AgentError {
        let ambiguous = self.state.continues
            && error.has_code(&[RpcError::UNSUPPORTED_OPERATION, RpcError::INVALID_PARAMS]);
        if ambiguous && self.get().await.is_ok_and(|task| task.status.state.is_terminal()) {
            return AgentError::failed(FailureKind::Gone, format!("the task has already ended: {error}"));
        }
        error
    }

    /// Advances the state, and tells the observer what is new about a task that is still active.
    fn receive(&mut self, event: Event, arrival: Arrival) {
        let known_id = self.state.task.id.clone();
        self.is_accepted = true;
        self.chunks.iter_mut().for_each(|chunks| chunks.take(&event));
        self.state.advance(event, arrival);
        let ExchangeState { stage, task, continues, .. } = &self.state;
        if *stage == Stopped {
            return;
        }
        if !continues && task.id != known_id {
            (self.observer.on_task_opened)(&task.id, task.context_id.as_deref());
        }
        let message = task.status.message.as_ref().filter(|message| message.role == Role::Agent);
        let text = message.map(Message::text).unwrap_or_default();
        if !text.trim().is_empty() && text != self.last_progress {
            self.observer.progress.report(&text);
            self.last_progress = text;
        }
    }

    fn first_poll(&self) -> Duration {
        self.settings.first_poll.unwrap_or(FIRST_POLL)
    }

    fn time_left(&self) -> Duration {
        self.settings.max_wait.saturating_sub(self.started.elapsed())
    }

    /// Giving up early is harmless only once the task is known.
    fn request_timeout(&self) -> Duration {
        let limit = if self.state.has_task() { self.time_left().max(SHORTEST_WAIT) } else { Duration::MAX };
        self.settings.timeout.min(limit)
    }
}
