//! What is known of the task that a message went to, and how each thing that the agent says changes
//! it. Nothing here does I/O or reads a clock.

use std::collections::HashMap;

use self::ExchangeStage::{Answered, Remarked, Stopped, Unchanged, Unnamed, Working};
use super::answer::question_marks;
use crate::wire::a2a::{Event, Message, Role, Status, Task, TaskState};

pub struct ExchangeState<'a> {
    pub stage: ExchangeStage<'a>,
    pub task: Task,
    /// Whether the task was waiting for our message, so that a question on it may be the old one.
    pub continues: bool,
    artifact_places: HashMap<String, usize>,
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
    /// As the whole answer to our message, so a question on it is new unless the history says not.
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
        Self {
            stage,
            task: Task { id, context_id, status: working(), ..Task::default() },
            continues,
            artifact_places: HashMap::new(),
        }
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
                self.replace_task(Task { status: working(), ..task });
                Unchanged(seen)
            }
            Event::Task(task) => {
                self.replace_task(task);
                self.stage_of_task()
            }
            Event::Status(update) => {
                self.task.set_status(update.status);
                self.name_task(update.task_id, update.context_id)
            }
            Event::Artifact(update) => {
                self.task.add_artifact(update.artifact, update.append, &mut self.artifact_places);
                match self.name_task(update.task_id, update.context_id) {
                    // An artifact leaves the status as it was, question and all.
                    Working if !seen.is_empty() => Unchanged(seen),
                    stage => stage,
                }
            }
        };
    }

    pub fn replace_task(&mut self, task: Task) {
        (self.task, self.artifact_places) = (task, HashMap::new());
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
    if !task.status.state.is_paused() {
        return false;
    }
    let question = task.status.message.as_ref();
    let last_from_user = task.history.iter().rposition(|message| message.role == Role::User);
    let (before, since) = task.history.split_at(last_from_user.unwrap_or(0));
    let is_in = |messages: &[Message]| question.is_some_and(|question| messages.contains(question));
    let user_spoke_last = last_from_user.is_some() && since.len() == 1;
    match arrival {
        Arrival::Answer => user_spoke_last && is_in(before) && question.is_some_and(|it| !it.id.is_empty()),
        Arrival::First => true,
        // The agent has put it again.
        Arrival::Later if is_in(before) && is_in(since) => false,
        // An agent may hold our message for long before its history shows it, so the marks count too.
        Arrival::Later => {
            (user_spoke_last && (question.is_none() || is_in(before)))
                || question_marks(task).iter().any(|mark| seen.contains(mark))
        }
    }
}
