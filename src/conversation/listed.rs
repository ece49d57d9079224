//! What goes on the operators' list, for somebody to look into.

use serde::{Deserialize, Serialize};

use super::UndoableStep;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ListedCall {
    /// The effect's id, or else the undo's.
    pub effect: String,
    pub kind: ListedKind,
    /// Such as `tool bank/submit_application`.
    pub target: String,
    pub reason: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ListedKind {
    /// It was sent, and may or may not have taken effect.
    Unknown,
    /// A step should have been undone, and may not have been.
    UndoFailed,
}

impl UndoableStep {
    pub fn failed(&self, reason: String) -> ListedCall {
        let target = format!("undo {} of step {} in flow {}", self.undo, self.at.step, self.at.flow);
        ListedCall { effect: self.id.clone(), kind: ListedKind::UndoFailed, target, reason }
    }
}
