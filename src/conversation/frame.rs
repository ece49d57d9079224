//! One run of a flow or a pattern, and where it stands.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{RunningJob, is_default};
use crate::project::{Flow, Object, Pattern, Project, Step};

/// In the `context` of a flow that has `waits_for`, the id of the flow that it waited for.
pub const WAITED_FOR: &str = "waited_for";

pub type FrameId = u32;

/// Step indexes: those of the `call` steps that lead from a flow to a step, then the step's own.
pub type StepPath = Vec<usize>;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Frame {
    /// Given by the stack that the frame is put on.
    pub id: FrameId,
    pub flow: String,
    /// The flow's fingerprint when it started.
    #[serde(rename = "version")]
    pub fingerprint: u32,
    pub origin: Origin,
    /// The step entered last, or `None` before the first.
    #[serde(skip_serializing_if = "is_default")]
    pub step: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub phase: Phase,
    #[serde(skip_serializing_if = "is_default")]
    pub context: Object,
    /// The steps that this flow and those it called have entered, in order of first visit. Only a
    /// user flow that was not called keeps one.
    #[serde(skip_serializing_if = "is_default")]
    pub trail: Vec<StepPath>,
    /// The steps on the trail that nothing rewinds past: irreversible ones that were sent, and calls in doubt.
    #[serde(skip_serializing_if = "is_default")]
    pub sealed: Vec<StepPath>,
    /// The indexes on the trail that have been entered since the latest seal, the most recent last.
    #[serde(skip_serializing_if = "is_default")]
    pub since_sealed: Vec<usize>,
    /// The latest irreversible step that was sent, until a `call` that led to it is entered again.
    #[serde(skip_serializing_if = "is_default")]
    pub last_irreversible: StepPath,
    /// The optional questions on the trail that went unanswered. A rewind passes over them.
    #[serde(skip_serializing_if = "is_default")]
    pub skipped: Vec<StepPath>,
    /// On a question with `max_attempts`, how many messages have tried to answer it.
    #[serde(skip_serializing_if = "is_default")]
    pub attempts: usize,
    /// An agent that a correction rewound away from, to carry on if its step is reached again.
    #[serde(rename = "parked", skip_serializing_if = "is_default")]
    pub suspended_agent: Option<Box<(StepPath, RunningJob)>>,
    /// Whether another flow has been started over this one.
    #[serde(skip_serializing_if = "is_default")]
    pub interrupted: bool,
    /// Whether there has been a reply about something else since the user's latest message.
    #[serde(skip_serializing_if = "is_default")]
    pub follows_aside: bool,
    /// Its own values of the slots that a flow above it is using.
    #[serde(skip_serializing_if = "is_default")]
    pub set_aside: Object,
    /// The slots that its actions, tools and agents have set, and the latest step to set each.
    #[serde(skip_serializing_if = "is_default")]
    pub results: BTreeMap<String, StepPath>,
    /// When it resumes, the questions on the trail whose answers are checked, and the calls that are made afresh.
    #[serde(skip_serializing_if = "is_default")]
    pub to_recheck: Vec<StepPath>,
    /// Its steps that are undone unless it finishes, oldest first.
    #[serde(skip_serializing_if = "is_default")]
    pub undoable: Vec<UndoMark>,
}

/// Where an undoable step lies on its flow's trail.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct UndoMark {
    pub id: String,
    /// Of the step that has the `undo`.
    pub path: StepPath,
    /// The indexes on the trail that have been entered since. Going back to one of these does not pass
    /// the step, so a correction in a loop undoes only the latest round.
    pub visits_since: BTreeSet<usize>,
}

impl UndoMark {
    /// Whether it was made after the latest time that the flow came to the visit.
    pub fn is_since(&self, visit: usize) -> bool {
        !self.visits_since.contains(&visit)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    #[default]
    Regular,
    Interrupt,
    Call,
    Link,
    Pattern,
    /// It runs a step's `undo`.
    Undo,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// The step is done, and its `next` decides what follows.
    #[default]
    Done,
    /// The step is to be entered, because of a jump or a rewind.
    Due,
    Busy(Box<RunningJob>),
    /// The flow ends when it next comes to the top.
    Ending,
    /// The same, after a cancel.
    Cancelled,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StepRef {
    pub flow: String,
    /// A step's id, or `START`.
    pub step: String,
}

impl Frame {
    pub fn new(flow: &Flow, origin: Origin) -> Self {
        Self { flow: flow.id.clone(), fingerprint: flow.fingerprint, origin, ..Self::default() }
    }

    pub fn is(&self, pattern: Pattern) -> bool {
        self.flow == pattern.id()
    }

    /// Whether it is one of the patterns that put a slot's question.
    pub fn asks_for_a_slot(&self) -> bool {
        self.is(Pattern::CollectInformation) || self.is(Pattern::ValidateSlot)
    }

    /// Whether this is a user flow that stands by itself, not a pattern or a called flow.
    pub fn is_root(&self) -> bool {
        match self.origin {
            Origin::Regular | Origin::Interrupt | Origin::Link => true,
            Origin::Call | Origin::Pattern | Origin::Undo => false,
        }
    }

    pub fn is_over(&self) -> bool {
        match self.phase {
            Phase::Done | Phase::Due | Phase::Busy(_) => false,
            Phase::Ending | Phase::Cancelled => true,
        }
    }

    pub fn step_ref(&self) -> StepRef {
        StepRef { flow: self.flow.clone(), step: self.step.clone().unwrap_or_else(|| "START".into()) }
    }

    pub fn running_job(&self) -> Option<&RunningJob> {
        if let Phase::Busy(running) = &self.phase { Some(running) } else { None }
    }

    /// Leaves the step done, if it was busy.
    pub fn take_job(&mut self) -> Option<Box<RunningJob>> {
        self.running_job()?;
        if let Phase::Busy(running) = std::mem::take(&mut self.phase) { Some(running) } else { None }
    }

    /// Its flow, unless that has been edited or removed since the frame started.
    pub fn current_flow<'p>(&self, project: &'p Project) -> Option<&'p Flow> {
        project.flows.get(&self.flow).filter(|flow| flow.fingerprint == self.fingerprint)
    }

    pub fn step_index(&self, project: &Project) -> Option<usize> {
        self.current_flow(project)?.step_index(self.step.as_deref()?)
    }

    pub fn current_step<'p>(&self, project: &'p Project) -> Option<&'p Step> {
        let flow = self.current_flow(project)?;
        flow.steps.get(flow.step_index(self.step.as_deref()?)?)
    }

    /// The step that a path on the trail leads to.
    pub fn step_at<'p>(&self, project: &'p Project, path: &[usize]) -> Option<&'p Step> {
        let (last, calls) = path.split_last()?;
        let mut flow = project.flows.get(&self.flow)?;
        for index in calls {
            flow = project.flows.get(flow.steps.get(*index)?.called_flow()?)?;
        }
        flow.steps.get(*last)
    }

    /// Where a step stands on the trail.
    pub fn visit_of(&self, path: &[usize]) -> Option<usize> {
        self.trail.iter().position(|own| own == path)
    }

    pub fn visited_steps<'p>(&self, project: &'p Project) -> impl Iterator<Item = &'p Step> {
        self.trail.iter().filter_map(|path| self.step_at(project, path))
    }
}

pub fn frame_ids(frames: &[Frame]) -> Vec<FrameId> {
    frames.iter().map(|frame| frame.id).collect()
}
