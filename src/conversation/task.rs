//! The task that an A2A caller has given the project. A conversation has at most one open.

use serde::{Deserialize, Serialize};

use super::{Cause, Change, Conversation, Event};

/// The task that a message is for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ForTask {
    /// Whichever is open, or else a new one with this id.
    OpenOrNew(String),
    /// This one, which must be open.
    Only(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TaskStage {
    Working,
    Waiting,
    Completed,
    Failed,
    Cancelled,
    Rejected,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct OpenTask {
    pub id: String,
    /// Where the task will stand if the turn ends with no flow waiting.
    pub outlook: TaskStage,
}

impl TaskStage {
    pub fn is_open(self) -> bool {
        matches!(self, Self::Working | Self::Waiting)
    }

    /// The outlook once this has happened.
    fn after(self, event: &Event) -> Self {
        match event {
            Event::FlowCompleted(place) if !place.flow.starts_with("pattern_") => Self::Completed,
            Event::StepFailed { .. } => Self::Failed,
            Event::BotUttered(reply) if reply.message.response.as_deref().is_some_and(is_refusal) => {
                Self::Rejected
            }
            Event::FlowCancelled(_) | Event::Restarted if self != Self::Failed => Self::Cancelled,
            Event::FlowStarted { flow, .. } => match flow.as_str() {
                "pattern_internal_error" | "pattern_code_change" => Self::Failed,
                // These end on a question, although they leave nothing on the stack.
                "pattern_cannot_handle" | "pattern_clarification" => Self::Waiting,
                _ => self,
            },
            _ => self,
        }
    }
}

fn is_refusal(response: &str) -> bool {
    matches!(response, "utter_cannot_handle" | "utter_no_knowledge_base" | "utter_no_relevant_answer_found")
}

impl Conversation {
    /// Whether `cause` is only for a task that is not open.
    pub fn is_for_closed_task(&self, cause: &Cause) -> bool {
        let named = match cause {
            Cause::Message(message) => match &message.task {
                Some(ForTask::Only(task)) => task,
                _ => return false,
            },
            Cause::Changes(changes) => match changes.as_slice() {
                [Change::CancelTask(task)] => task,
                _ => return false,
            },
        };
        self.task.as_ref().is_none_or(|open| open.id != *named)
    }

    pub(super) fn follow_task(&mut self, event: &Event) {
        match (event, &mut self.task) {
            (Event::TaskChanged { task, stage: TaskStage::Working, .. }, _) => {
                self.task = Some(OpenTask { id: task.clone(), outlook: TaskStage::Completed });
            }
            (Event::TaskChanged { stage, .. }, _) if !stage.is_open() => self.task = None,
            (_, Some(open)) => open.outlook = open.outlook.after(event),
            (_, None) => {}
        }
    }
}
