//! What follows when a step fails or its outcome is lost: its own branch, or else an apology.

use super::{ending, patterns, transitions, undoing};
use crate::conversation::{
    Ending, Event, Failure, FailureKind, FrameId, MessageError, Origin, Outcome, Stack, frame_ids,
};
use crate::engine::context::Context;
use crate::engine::speech::{self, APOLOGY, RenderError};
use crate::project::{Pattern, Project, Step, Target};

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
    let chain = stack.top_owner().map_or(&[][..], |owner| stack.starting_at(owner.id));
    chain.iter().filter_map(|frame| frame.current_step(project)).any(|step| step.irreversible)
}

/// The top step failed. The nearest handler, on it or on a `call` that led to it, takes over.
pub fn fail_step<'a>(cx: &mut Context<'a>, stack: &mut Stack, error: StepError) {
    let (Some(top), Some(owner)) = (stack.last(), stack.top_owner().map(|owner| owner.id)) else { return };
    cx.record(Event::StepFailed { at: top.step_ref(), reason: error.to_string() });
    // `on_error` may do the same thing another way.
    let may_try_again = !is_irreversible(cx.project, stack);
    let handler = |step: &'a Step| match error {
        StepError::Unknown(_) => {
            step.on_unknown.as_ref().or(step.on_error.as_ref().filter(|_| may_try_again))
        }
        StepError::Failed(_) | StepError::Explained { .. } => step.on_error.as_ref(),
    };
    let handled = stack.starting_at(owner).iter().rev().find_map(|frame| {
        let step = frame.current_step(cx.project)?;
        Some((frame.id, step, handler(step)?))
    });
    let Some((id, step, handler)) = handled else { return give_up(cx, stack, owner, &error) };
    ending::remove(cx, stack, &frame_ids(stack.above(id)), Ending::Failed);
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
        ending::remove(cx, stack, &frames, Ending::Failed);
        // A call whose outcome is unknown is on the list already.
        let reason = (!matches!(error, StepError::Unknown(_))).then(|| error.to_string());
        return undoing::fail(cx, stack, reason);
    }
    ending::cut_short(cx, stack, &frames, Ending::Failed);
    match error {
        StepError::Failed(_) if !stack.frame(owner).is(Pattern::InternalError) => {
            let mut context = patterns::error_context(cx, MessageError::Internal);
            context.extend(patterns::sent_context([stack.frame(owner)]));
            patterns::push(cx, stack, Pattern::InternalError, context);
        }
        StepError::Failed(_) | StepError::Unknown(_) | StepError::Explained { .. } => {
            speech::respond(cx, stack, error.response());
        }
    }
}
