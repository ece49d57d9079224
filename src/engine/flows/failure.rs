//! What follows when a step fails or its outcome is lost: its own branch, or else an apology.

use super::{ending, patterns, trail, transitions, undo};
use crate::conversation::{
    Ending, Event, Failure, FailureKind, FrameId, MessageError, Origin, Outcome, Stack, frame_ids,
};
use crate::engine::context::Context;
use crate::engine::speech::{self, APOLOGY, RenderError};
use crate::project::{Pattern, Project, Target};

/// Prints as the reason that the log gives.
#[derive(Debug, thiserror::Error)]
pub enum StepError {
    #[error("{}: {}", self.kind(), .0)]
    Failed(Failure),
    /// It was sent, and may have taken effect.
    #[error("unknown: {0}")]
    Unknown(String),
    /// It did not happen, and this response tells the user why.
    #[error("{kind}")]
    Explained { kind: &'static str, response: &'static str },
}

impl StepError {
    pub fn new(kind: FailureKind, detail: impl Into<String>) -> Self {
        Self::Failed(Failure::new(kind, detail))
    }

    pub fn malformed(detail: impl Into<String>) -> Self {
        Self::new(FailureKind::Malformed, detail)
    }

    pub fn response(&self) -> &'static str {
        match self {
            Self::Failed(_) => APOLOGY,
            Self::Unknown(_) => "utter_outcome_unknown",
            Self::Explained { response, .. } => response,
        }
    }

    /// What an `on_error` branch reads as `context.error_kind`.
    fn kind(&self) -> &'static str {
        match self {
            Self::Failed(failure) => failure.kind.into(),
            Self::Unknown(_) => "unknown",
            Self::Explained { kind, .. } => kind,
        }
    }
}

impl From<RenderError> for StepError {
    fn from(error: RenderError) -> Self {
        Self::malformed(error.to_string())
    }
}

/// For every outcome but the one that a request was made for.
impl From<Outcome> for StepError {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Failed(failure) => Self::Failed(failure),
            Outcome::Unknown(reason) => Self::Unknown(reason),
            Outcome::ActionReturned(_)
            | Outcome::ToolsListed(_)
            | Outcome::ToolReturned(_)
            | Outcome::ToolAsked { .. }
            | Outcome::ModelReplied(_)
            | Outcome::AgentReplied(_)
            | Outcome::Written(_)
            | Outcome::Dismissed { .. } => Self::malformed("the outcome does not fit the request"),
        }
    }
}

/// Whether the step in hand is irreversible, or a `call` that led to it is.
pub fn is_irreversible(project: &Project, stack: &Stack) -> bool {
    trail::steps_in_hand(project, stack).iter().any(|step| step.irreversible)
}

/// The same for either of the marks by which an author says that a step changes something.
pub fn is_marked_as_a_change(project: &Project, stack: &Stack) -> bool {
    trail::steps_in_hand(project, stack).iter().any(|step| step.irreversible || step.undo.is_some())
}

/// The top step failed. The nearest handler, on it or on a `call` that led to it, takes over.
pub fn fail_step(cx: &mut Context, stack: &mut Stack, error: StepError) {
    let (Some(top), Some(owner)) = (stack.last(), stack.top_owner()) else { return };
    cx.record(Event::StepFailed { at: top.step_ref(), reason: error.to_string() });
    let (path, sent) = (trail::current_path(cx.project, stack, owner.id), &owner.last_irreversible);
    let (owner, is_unknown) = (owner.id, matches!(error, StepError::Unknown(_)));
    // `on_error` may say that nothing happened, or do the same thing another way.
    let may_have_happened = |depth: usize| {
        (is_unknown && is_marked_as_a_change(cx.project, stack))
            || (sent.len() > depth + 1 && sent.get(..=depth) == path.get(..=depth))
    };
    let handled = stack.starting_at(owner).iter().enumerate().rev().find_map(|(depth, frame)| {
        let step = frame.current_step(cx.project)?;
        let on_error = step.on_error.as_ref().filter(|_| !may_have_happened(depth));
        Some((frame.id, step, step.on_unknown.as_ref().filter(|_| is_unknown).or(on_error)?))
    });
    let Some((id, step, handler)) = handled else { return give_up(cx, stack, owner, &error) };
    ending::remove(cx, stack, &frame_ids(stack.above(id)), Ending::Failed);
    undo::schedule_called(cx, stack);
    stack.frame_mut(id).context.insert("error_kind".into(), error.kind().into());
    let (target, _) = transitions::follow(cx, stack, handler);
    // A branch written for a plain failure would tell the user that nothing happened.
    let branch_explains = match error {
        StepError::Failed(_) => true,
        StepError::Unknown(_) => step.on_unknown.is_some() && target != Target::End,
        StepError::Explained { .. } => false,
    };
    if !branch_explains {
        speech::respond(cx, stack, error.response());
    }
    transitions::jump(cx, stack, target);
}

fn give_up(cx: &mut Context, stack: &mut Stack, owner: FrameId, error: &StepError) {
    let frames = frame_ids(stack.starting_at(owner));
    if stack.frame(owner).origin == Origin::Undo {
        return ending::remove(cx, stack, &frames, Ending::Failed);
    }
    ending::cut_short(cx, stack, &frames, Ending::Failed);
    match error {
        StepError::Failed(_) if !stack.frame(owner).is(Pattern::InternalError) => {
            let mut context = patterns::error_context(cx, MessageError::Internal);
            context.extend(speech::sent_context([stack.frame(owner)]));
            patterns::push(cx, stack, Pattern::InternalError, context);
        }
        StepError::Failed(_) | StepError::Unknown(_) | StepError::Explained { .. } => {
            speech::respond(cx, stack, error.response());
        }
    }
}
