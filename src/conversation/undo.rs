//! The journal of steps that can be undone, each with the slots as they were when it succeeded.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{FrameId, StepRef, is_default};

type Slots = BTreeMap<String, Value>;

/// A step that succeeded and has an `undo`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct UndoableStep {
    pub id: String,
    /// The flow whose end or rewinding undoes it.
    pub frame: FrameId,
    pub at: StepRef,
    /// The action or flow to run.
    pub undo: String,
}

/// The fold copies the slots by itself, so the log does not hold their values a second time.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Undo {
    pub step: UndoableStep,
    pub slots: Slots,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RunningUndo {
    pub undo: Undo,
    /// The conversation's own slots, while the undo's stand in for them.
    pub live_slots: Slots,
    /// Why the first of its steps to fail did. A handler for that may do no more than apologise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub problem: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_listed: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Undos {
    /// Oldest first.
    #[serde(skip_serializing_if = "is_default")]
    pub noted: Vec<Undo>,
    /// In the order that they are to run.
    #[serde(skip_serializing_if = "is_default")]
    pub due: VecDeque<Undo>,
    #[serde(skip_serializing_if = "is_default")]
    pub running: Option<RunningUndo>,
}

impl Undos {
    pub fn is_empty(&self) -> bool {
        self.noted.is_empty() && self.due.is_empty() && self.running.is_none()
    }

    pub(super) fn take(&mut self, id: &str) -> Option<Undo> {
        let index = self.noted.iter().rposition(|undo| undo.step.id == id)?;
        Some(self.noted.remove(index))
    }

    pub(super) fn start(&mut self, slots: &mut Slots) {
        if let Some(undo) = self.due.pop_front() {
            let live_slots = std::mem::replace(slots, undo.slots.clone());
            self.running = Some(RunningUndo { undo, live_slots, problem: None, is_listed: false });
        }
    }

    pub(super) fn end(&mut self, slots: &mut Slots) {
        if let Some(running) = self.running.take() {
            *slots = running.live_slots;
        }
    }
}
