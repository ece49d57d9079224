//! Follows a task as it goes. A listener only reads, so one that leaves stops nothing.

use std::sync::Arc;

use futures::stream::{self, BoxStream};
use futures::{FutureExt, StreamExt};
use uuid::Uuid;

use super::agent::ProjectAgent;
use super::view;
use crate::runtime::Pulse;
use crate::wire::a2a::{Event, Message, Part, Role, RpcError, Status, StatusUpdate, Task, TaskState};

/// The task, then its progress, then its artifacts and the status that it stops at.
pub type TaskUpdates = BoxStream<'static, Result<Event, RpcError>>;

impl ProjectAgent {
    /// Like [`Self::send`], but returns as soon as the task is stored.
    pub async fn stream(&self, message: Message) -> Result<TaskUpdates, RpcError> {
        let (inbound, sent) = self.inbound(message).await?;
        let mut pulses = self.runtime.pulses(&sent.conversation);
        let mut turn = inbound.send(&self.runtime).boxed();
        let row = loop {
            tokio::select! {
                biased;
                answer = &mut turn => {
                    let task = self.after_turn(&sent, &answer?).await?;
                    let events = [Event::Task(at_work(task.clone()))].into_iter().chain(Event::updates_to(task));
                    return Ok(stream::iter(events.map(Ok)).boxed());
                }
                Some(pulse) = pulses.next() => {
                    if let Pulse::LogChanged = pulse
                        && let Some(row) = self.runtime.store().task_of_message(&sent.conversation, &sent.id).await?
                        && !sent.repeats(&row)
                    {
                        break row;
                    }
                }
            }
        };
        let task = at_work(self.read(&row).await?);
        let (agent, about) = (self.clone(), task.clone());
        let turn = turn.map(|answer| answer.map_err(RpcError::from).map(Arc::new)).shared();
        let progress = pulses.take_until(turn.clone()).filter_map(move |pulse| {
            std::future::ready(match pulse {
                Pulse::Progress(text) => Some(Ok(progress(&about, text))),
                Pulse::LogChanged => None,
            })
        });
        let ending = stream::once(async move { agent.after_turn(&sent, &*turn.await?).await });
        Ok(opening_with(task).chain(progress).chain(ending.flat_map(closing_with)).boxed())
    }

    /// Follows an open task, whichever replica runs it, until it next stops.
    pub async fn subscribe(&self, task: &str) -> Result<TaskUpdates, RpcError> {
        let pulses = self.runtime.pulses(&self.find(task).await?.conversation);
        let task = self.get(task).await?;
        if task.status.state.is_terminal() {
            return Err(RpcError::new(RpcError::UNSUPPORTED_OPERATION, "The task has ended; get it instead"));
        }
        let changes = stream::unfold(Some((self.clone(), pulses, task.clone())), async |state| {
            let (agent, mut pulses, known) = state?;
            let (events, task): (TaskUpdates, _) = match pulses.next().await? {
                Pulse::Progress(text) => (stream::iter([Ok(progress(&known, text))]).boxed(), known),
                Pulse::LogChanged => match agent.get(&known.id).await {
                    Ok(task) if task.status == known.status => (stream::empty().boxed(), task),
                    Ok(task) if task.status.state.is_active() => (closing_with(Ok(task.clone())), task),
                    stopped => return Some((closing_with(stopped), None)),
                },
            };
            Some((events, Some((agent, pulses, task))))
        });
        Ok(opening_with(task).chain(changes.flatten()).boxed())
    }
}

/// A stream opens with the task at work even if its turn is already over, so that every stream has the
/// same shape.
fn at_work(task: Task) -> Task {
    let status = Status { state: TaskState::Working, message: None, ..task.status };
    Task { status, artifacts: Vec::new(), ..task }
}

fn progress(task: &Task, text: String) -> Event {
    let message = view::message_in(task, Uuid::new_v4().to_string(), Role::Agent, vec![Part::Text(text)]);
    let status = Status { state: TaskState::Working, message, timestamp: None };
    Event::Status(StatusUpdate { task_id: task.id.clone(), context_id: task.context_id.clone(), status })
}

fn opening_with(task: Task) -> TaskUpdates {
    stream::iter([Ok(Event::Task(task))]).boxed()
}

fn closing_with(task: Result<Task, RpcError>) -> TaskUpdates {
    match task {
        Ok(task) => stream::iter(Event::updates_to(task)).map(Ok).boxed(),
        Err(error) => stream::iter([Err(error)]).boxed(),
    }
}
