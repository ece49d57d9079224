//! The task that an A2A caller has given the project. A conversation has at most one open.

use serde::{Deserialize, Serialize};

use crate::project::Pattern;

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
    #[serde(rename = "outlook")]
    pub end_stage: TaskStage,
}

impl TaskStage {
    pub fn is_open(self) -> bool {
        match self {
            Self::Working | Self::Waiting => true,
            Self::Completed | Self::Failed | Self::Cancelled | Self::Rejected => false,
        }
    }

    /// Where the start of this flow leaves a task, if it has a bearing on one.
    pub(super) fn after_starting(flow: &str) -> Option<Self> {
        let stages = [
            (Pattern::InternalError, Self::Failed),
            (Pattern::CodeChange, Self::Failed),
            // These end on a question, although they leave nothing on the stack.
            (Pattern::CannotHandle, Self::Waiting),
            (Pattern::Clarification, Self::Waiting),
        ];
        stages.into_iter().find(|(pattern, _)| pattern.id() == flow).map(|(_, stage)| stage)
    }

    /// A flow that fails is cancelled too, and the failure is what counts.
    pub(super) fn after_cancelling(self) -> Option<Self> {
        (self != Self::Failed).then_some(Self::Cancelled)
    }

    /// Where this response leaves a task, if it has a bearing on one.
    pub(super) fn after_saying(response: &str) -> Option<Self> {
        let refusals = ["utter_cannot_handle", "utter_no_knowledge_base", "utter_no_relevant_answer_found"];
        refusals.contains(&response).then_some(Self::Rejected)
    }
}
