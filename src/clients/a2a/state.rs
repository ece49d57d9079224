//! What is known of the task that a message went to, and how each thing that the agent says changes
//! it. Nothing here does I/O or reads a clock.

use self::ExchangeStage::{Answered, Remarked, Stopped, Unchanged, Unnamed, Working};
use super::answer::question_mark;
use crate::wire::a2a::{Event, Message, Role, Status, Task, TaskState};

pub struct ExchangeState<'a> {
    pub stage: ExchangeStage<'a>,
    pub task: Task,
    /// Whether the task was waiting for our message, so that a question on it may be the old one.
    pub continues: bool,
}

#[derive(Debug, PartialEq)]
pub enum ExchangeStage<'a> {
    /// The agent has named no task, so there is none to ask about.
    Unnamed,
    /// It has sent a message and named no task. That message is the reply.
    Answered(Message),
    /// It may not have moved on from the task's last reply, which has these marks.
    Unchanged(&'a [String]),
    Working,
    /// It has sent a message outside any status, which is the reply unless something follows it.
    Remarked(Message),
    /// The task has ended, or waits for the user.
    Stopped,
}

/// How an event reached us, which decides whether a question on its task is the one that we answered.
#[derive(Clone, Copy)]
pub enum Arrival {
    /// As the whole answer to our message, so any question on it is new.
    Answer,
    /// First on our message's stream, which may open with the task as it stood before.
    First,
    /// Later on a stream, or by a fetch. Only the task itself can tell.
    Later,
}

impl<'a> ExchangeState<'a> {
    /// `seen` has the marks of that task's last reply.
    pub fn new(task: Option<&str>, context_id: Option<String>, seen: &'a [String]) -> Self {
        let id = task.unwrap_or_default().to_owned();
        let stage = if id.is_empty() { Unnamed } else { Unchanged(seen) };
        let continues = task.is_some();
        Self { stage, task: Task { id, context_id, status: working(), ..Task::default() }, continues }
    }

    pub fn advance(&mut self, event: Event, arrival: Arrival) {
        let mut seen: &[String] = &[];
        match std::mem::replace(&mut self.stage, Working) {
            Answered(message) | Remarked(message) => self.task.history.push(message),
            Unchanged(marks) => seen = marks,
            Unnamed | Working | Stopped => {}
        }
        self.stage = match event {
            Event::Message(message) if self.task.id.is_empty() => Answered(message),
            Event::Message(message) => Remarked(message),
            Event::Task(task) if self.continues && shows_old_question(&task, arrival, seen) => {
                self.task = Task { status: working(), ..task };
                Unchanged(seen)
            }
            Event::Task(task) => {
                self.task = task;
                self.stage_of_task()
            }
            Event::Status(update) => {
                self.task.set_status(update.status);
                self.name_task(update.task_id, update.context_id)
            }
            Event::Artifact(update) => {
                self.task.add_artifact(update.artifact, update.append);
                self.name_task(update.task_id, update.context_id)
            }
        };
    }

    pub fn has_task(&self) -> bool {
        !matches!(self.stage, Unnamed | Answered(_))
    }

    fn name_task(&mut self, id: String, context_id: Option<String>) -> ExchangeStage<'a> {
        self.task.id = id;
        self.task.context_id = context_id.or(self.task.context_id.take());
        self.stage_of_task()
    }

    fn stage_of_task(&self) -> ExchangeStage<'a> {
        match (self.task.status.state.is_active(), self.task.id.is_empty()) {
            (true, true) => Unnamed,
            (true, false) => Working,
            (false, _) => Stopped,
        }
    }
}

fn working() -> Status {
    Status { state: TaskState::Working, ..Status::default() }
}

fn shows_old_question(task: &Task, arrival: Arrival, seen: &[String]) -> bool {
    task.status.state == TaskState::InputRequired
        && match arrival {
            Arrival::Answer => false,
            Arrival::First => true,
            Arrival::Later => owes_an_answer(task, seen),
        }
}

/// Whether the agent has taken the user's last message, and has not yet changed the task's state.
/// With no history to tell by, the same question may mean that it has, and must not be put again.
fn owes_an_answer(task: &Task, seen: &[String]) -> bool {
    let Some(last_from_user) = task.history.iter().rposition(|message| message.role == Role::User) else {
        return seen.contains(&question_mark(task));
    };
    let is_old = |question: &Message| task.history[..last_from_user].contains(question);
    last_from_user + 1 == task.history.len() && task.status.message.as_ref().is_none_or(is_old)
}
