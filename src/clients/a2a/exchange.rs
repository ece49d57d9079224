//! One message to an agent, followed by stream and by polling until its task stops being active.

use std::time::{Duration, Instant};

use futures::StreamExt;
use tokio::time::{sleep, timeout};

use super::AgentError;
use super::answer::question_mark;
use super::rpc::{Events, Rpc};
use crate::conversation::FailureKind;
use crate::net::{CallError, Progress};
use crate::project::A2aAgent;
use crate::wire::a2a::{Event, Message, Outgoing, Role, RpcError, Status, Task, TaskState};

const LONGEST_POLL_DELAY: Duration = Duration::from_secs(5);
/// The least that a fetch or a subscription is given, however little time is left.
const SHORTEST_WAIT: Duration = Duration::from_secs(2);
const MAX_FAILED_FETCHES: u32 = 5;

pub enum Reply {
    /// Still active if time ran out.
    Task(Task),
    Message(Message),
}

#[derive(Clone, Copy)]
pub struct Observer<'a> {
    pub progress: &'a Progress,
    /// Gets the ids of a new task and its context, if they are named while the task is active.
    pub on_task_opened: &'a (dyn Fn(&str, Option<&str>) + Sync),
}

pub struct Exchange<'a> {
    rpc: Rpc<'a>,
    settings: &'a A2aAgent,
    streaming: bool,
    observer: Observer<'a>,
    started: Instant,
    /// As far as we know. Its id is empty until the agent gives one.
    task: Task,
    /// Whether the task was waiting for our message, so that a question on it may be the old one.
    continuing: bool,
    /// The marks of the task's last reply, for as long as the agent may not have moved on from it.
    seen: &'a [String],
    /// A message outside any status. It is the reply unless something follows it.
    aside: Option<Message>,
    last_progress: String,
}

impl<'a> Exchange<'a> {
    pub fn new(rpc: Rpc<'a>, settings: &'a A2aAgent, streaming: bool, observer: Observer<'a>) -> Self {
        Self {
            rpc,
            settings,
            streaming,
            observer,
            started: Instant::now(),
            task: Task { status: working(), ..Task::default() },
            continuing: false,
            seen: &[],
            aside: None,
            last_progress: String::new(),
        }
    }

    pub fn after(self, seen: &'a [String]) -> Self {
        Self { seen, ..self }
    }

    pub async fn send(mut self, message: &Message) -> Result<Reply, AgentError> {
        self.task.id = message.task_id.clone().unwrap_or_default();
        self.task.context_id.clone_from(&message.context_id);
        self.continuing = message.task_id.is_some();
        let first_poll = match self.deliver(message).await {
            Ok(()) => self.settings.first_poll,
            Err(AgentError::Unanswered(_) | AgentError::Failed { kind: FailureKind::Malformed, .. })
                if self.knows_task() =>
            {
                Duration::ZERO
            }
            Err(error) => return Err(self.explain(error).await),
        };
        if let Some(message) = self.aside.take() {
            return Ok(Reply::Message(message));
        }
        if !self.knows_task() && self.is_active() {
            return Err(AgentError::Unanswered("the answer ended before it named a task".into()));
        }
        self.follow(first_poll).await.map(Reply::Task)
    }

    pub async fn recover(mut self, task: &str) -> Result<Task, AgentError> {
        self.task.id = task.to_owned();
        self.continuing = true;
        self.follow(Duration::ZERO).await
    }

    async fn deliver(&mut self, message: &Message) -> Result<(), AgentError> {
        if self.streaming {
            match self.stream(message).await {
                // The card promised too much. A refusal means that nothing ran.
                Err(error) if error.has_code(&[RpcError::METHOD_NOT_FOUND]) => self.streaming = false,
                result => return result,
            }
        }
        // A new task is not waited for, so that we learn its id before anything can go wrong. An open
        // one is, because an immediate answer could still show the question that we are answering.
        let call = Outgoing::Send { message, blocking: self.continuing };
        let event = self.rpc.event(call, self.patience()).await?;
        self.absorb(event);
        Ok(())
    }

    async fn stream(&mut self, message: &Message) -> Result<(), AgentError> {
        let mut events = self.rpc.events(Outgoing::Stream(message), self.patience()).await?;
        match self.next(&mut events, self.settings.timeout).await? {
            // The stream may open with the task as it stood before our message.
            Some(Event::Task(task)) if self.continuing && task.status.state == TaskState::InputRequired => {
                self.keep_waiting(task);
            }
            Some(event) => self.absorb(event),
            None => {}
        }
        self.listen(events, self.settings.timeout).await?;
        if self.is_active() && self.aside.is_none() {
            return Err(AgentError::Unanswered("the stream ended before the task did".into()));
        }
        Ok(())
    }

    async fn listen(&mut self, mut events: Events, silence: Duration) -> Result<(), AgentError> {
        while self.is_active() && (self.knows_task() || self.aside.is_none()) {
            match self.next(&mut events, silence).await? {
                Some(Event::Task(task)) => self.absorb_snapshot(task),
                Some(event) => self.absorb(event),
                None => break,
            }
        }
        Ok(())
    }

    async fn next(&self, events: &mut Events, silence: Duration) -> Result<Option<Event>, AgentError> {
        let wait = if self.knows_task() { silence.min(self.time_left()) } else { silence };
        timeout(wait, events.next()).await.map_err(|_| CallError::TimedOut(wait))?.transpose()
    }

    /// Fetches the task until it stops being active, listening in between if the agent streams.
    async fn follow(mut self, mut delay: Duration) -> Result<Task, AgentError> {
        let mut failures = 0;
        while self.is_active() {
            sleep(delay.min(self.time_left())).await;
            delay = (delay * 2).max(self.settings.first_poll).min(LONGEST_POLL_DELAY);
            let last_try = self.time_left().is_zero();
            match self.fetch().await {
                Ok(()) if last_try => break,
                Ok(()) => failures = 0,
                Err(error) if error.failure_kind() == Some(FailureKind::Gone) => return Err(error),
                Err(error) if error.may_pass() && !last_try && failures + 1 < MAX_FAILED_FETCHES => {
                    failures += 1
                }
                Err(error) => {
                    return Err(AgentError::Unanswered(format!(
                        "lost track of task {}: {error}",
                        self.task.id
                    )));
                }
            }
            if self.streaming && self.is_active() && failures == 0 {
                self.resubscribe(delay.max(SHORTEST_WAIT)).await;
            }
        }
        Ok(self.task)
    }

    /// Fetching stays the authority: a subscription misses what happened before it opened, and may
    /// hang on a task that stopped just then.
    async fn resubscribe(&mut self, silence: Duration) {
        let opened = self.rpc.events(Outgoing::Subscribe(&self.task.id), silence).await;
        let heard = match opened {
            Ok(events) => self.listen(events, silence).await,
            Err(error) => Err(error),
        };
        if heard.is_err_and(|error| !error.may_pass()) {
            self.streaming = false;
        }
        if !self.is_active()
            && let Ok(task) = self.get().await
            && task.status.state == self.task.status.state
        {
            self.task = task;
        }
    }

    async fn fetch(&mut self) -> Result<(), AgentError> {
        let task = self.get().await?;
        self.absorb_snapshot(task);
        Ok(())
    }

    /// Takes in a whole task that is no reply to our message, and so may still show the old question.
    fn absorb_snapshot(&mut self, task: Task) {
        if self.continuing && owes_an_answer(&task, self.seen) {
            self.keep_waiting(task);
        } else {
            self.absorb(Event::Task(task));
        }
    }

    /// The task still shows the question that our message answers, which is no news of that message.
    fn keep_waiting(&mut self, task: Task) {
        self.aside = None;
        self.task = Task { status: working(), ..task };
    }

    async fn get(&self) -> Result<Task, AgentError> {
        self.rpc.task(Outgoing::Get(&self.task.id), self.patience()).await
    }

    /// SDKs disagree on the code for a message to a finished task, so the task is asked.
    async fn explain(&self, error: AgentError) -> AgentError {
        let ambiguous = error.has_code(&[RpcError::UNSUPPORTED_OPERATION, RpcError::INVALID_PARAMS]);
        if self.continuing && ambiguous && self.get().await.is_ok_and(|task| task.status.state.is_terminal())
        {
            return AgentError::failed(FailureKind::Gone, format!("the task has already ended: {error}"));
        }
        error
    }

    fn absorb(&mut self, event: Event) {
        let known_id = self.task.id.clone();
        self.seen = &[];
        self.task.history.extend(self.aside.take());
        match event {
            Event::Message(message) => self.aside = Some(message),
            Event::Task(task) => self.task = task,
            Event::Status(update) => {
                self.name_task(update.task_id, update.context_id);
                self.task.set_status(update.status);
            }
            Event::Artifact(update) => {
                self.name_task(update.task_id, update.context_id);
                self.task.add_artifact(update.artifact, update.append);
            }
        }
        if self.is_active() {
            if !self.continuing && self.task.id != known_id {
                (self.observer.on_task_opened)(&self.task.id, self.task.context_id.as_deref());
            }
            self.report_progress();
        }
    }

    fn name_task(&mut self, id: String, context_id: Option<String>) {
        self.task.id = id;
        self.task.context_id = context_id.or(self.task.context_id.take());
    }

    fn report_progress(&mut self) {
        let message = self.task.status.message.as_ref().filter(|message| message.role == Role::Agent);
        let text = message.map(Message::text).unwrap_or_default();
        if !text.trim().is_empty() && text != self.last_progress {
            self.observer.progress.report(&text);
            self.last_progress = text;
        }
    }

    fn is_active(&self) -> bool {
        self.task.status.state.is_active()
    }

    fn knows_task(&self) -> bool {
        !self.task.id.is_empty()
    }

    fn time_left(&self) -> Duration {
        self.settings.max_wait.saturating_sub(self.started.elapsed())
    }

    /// How long one request may take. Giving up early is harmless only once the task is known.
    fn patience(&self) -> Duration {
        let limit = if self.knows_task() { self.time_left().max(SHORTEST_WAIT) } else { Duration::MAX };
        self.settings.timeout.min(limit)
    }
}

fn working() -> Status {
    Status { state: TaskState::Working, ..Status::default() }
}

/// Whether the agent has taken the user's last message, and has not yet changed the task's state.
/// With no history to tell by, the same question may mean that it has, and must not be put again.
fn owes_an_answer(task: &Task, seen: &[String]) -> bool {
    if task.status.state != TaskState::InputRequired {
        return false;
    }
    let Some(last_from_user) = task.history.iter().rposition(|message| message.role == Role::User) else {
        return seen.contains(&question_mark(task));
    };
    let is_old = |question: &Message| task.history[..last_from_user].contains(question);
    last_from_user + 1 == task.history.len() && task.status.message.as_ref().is_none_or(is_old)
}
