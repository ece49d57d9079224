//! What follows when a step fails or its outcome is lost: its own branch, or else an apology.

use crate::conversation::{Event, Failure, FailureKind, MessageError, Outcome, Phase};
use crate::engine::context::Run;
use crate::engine::speech::{APOLOGY, Unsaid};
use crate::project::{Next, Step, Target};

#[derive(Debug)]
pub enum Trouble {
    Failed(Failure),
    /// It was sent, and may have taken effect.
    Unknown(String),
    /// It did not happen, and this response tells the user why.
    Explained {
        kind: &'static str,
        response: &'static str,
    },
}

impl Trouble {
    pub fn broken(detail: impl Into<String>) -> Self {
        Self::Failed(Failure::new(FailureKind::Malformed, detail))
    }

    pub fn response(&self) -> &'static str {
        match self {
            Self::Failed(_) => APOLOGY,
            Self::Unknown(_) => "utter_outcome_unknown",
            Self::Explained { response, .. } => response,
        }
    }

    /// What an `on_error` branch reads as `context.error_kind`.
    fn kind(&self) -> String {
        match self {
            Self::Failed(failure) => serde_json::json!(failure.kind).as_str().unwrap_or_default().to_owned(),
            Self::Unknown(_) => "unknown".into(),
            Self::Explained { kind, .. } => (*kind).into(),
        }
    }

    fn handler<'s>(&self, step: &'s Step) -> Option<&'s Next> {
        match self {
            Self::Unknown(_) => step.on_unknown.as_ref().or(step.on_error.as_ref()),
            Self::Failed(_) | Self::Explained { .. } => step.on_error.as_ref(),
        }
    }
}

impl From<Unsaid> for Trouble {
    fn from(unsaid: Unsaid) -> Self {
        Self::broken(unsaid.to_string())
    }
}

impl From<Outcome> for Trouble {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Failed(failure) => Self::Failed(failure),
            Outcome::Unknown(reason) => Self::Unknown(reason),
            _ => Self::broken("the outcome does not fit the request"),
        }
    }
}

impl Run<'_> {
    /// The top step failed. The nearest handler, on it or on a `call` that led to it, takes over.
    pub fn fail_step(&mut self, trouble: Trouble) {
        let (Some(top), Some(owner)) = (self.stack.last(), self.top_owner()) else { return };
        let reason = match &trouble {
            Trouble::Failed(Failure { detail, .. }) | Trouble::Unknown(detail) => {
                format!("{}: {detail}", trouble.kind())
            }
            Trouble::Explained { kind, .. } => (*kind).to_owned(),
        };
        self.record(Event::StepFailed { at: top.place(), reason });
        let handled = (owner..self.stack.len()).rev().find_map(|index| {
            let frame = &self.stack[index];
            let flow = self.current_flow(frame)?;
            let step = &flow.steps[flow.step_index(frame.step.as_deref()?)?];
            Some((index, flow, step, trouble.handler(step)?))
        });
        let Some((index, flow, step, handler)) = handled else { return self.give_up(owner, &trouble) };
        self.drop_frames(index + 1..self.stack.len(), "a step failed");
        self.stack[index].context.insert("error_kind".into(), trouble.kind().into());
        let target = self.follow(handler, false);
        // A branch written for a plain failure would tell the user that nothing happened.
        let branch_explains = match trouble {
            Trouble::Failed(_) => true,
            Trouble::Unknown(_) => step.on_unknown.is_some() && target != Target::End,
            Trouble::Explained { .. } => false,
        };
        if !branch_explains {
            self.respond(trouble.response());
        }
        let frame = &mut self.stack[index];
        match target {
            Target::Step(next) => (frame.step, frame.phase) = (Some(flow.steps[next].id.clone()), Phase::Due),
            Target::End => frame.phase = Phase::Ending,
        }
    }

    fn give_up(&mut self, owner: usize, trouble: &Trouble) {
        let was_apologising = self.stack[owner].flow == "pattern_internal_error";
        if self.stack[owner].is_root() {
            self.record(Event::FlowCancelled(self.stack[owner].place()));
        }
        self.cancel_frames(|index, _| index >= owner, "a step failed");
        match trouble {
            Trouble::Failed(_) if !was_apologising => {
                self.push_pattern("pattern_internal_error", self.error_context(MessageError::Internal));
            }
            _ => self.respond(trouble.response()),
        }
    }

    /// Ends a turn that has run past its limit. Patterns are not trusted here: they may be the loop.
    pub fn break_endless_loop(&mut self) {
        if let Some(at) = self.stack.last().map(|top| top.place()) {
            let reason = format!("the turn took more than {} steps", self.environment.max_steps);
            self.warn(format!("{reason} in the flow `{}`", at.flow));
            self.record(Event::StepFailed { at, reason });
        }
        self.cancel_frames(|_, _| true, "the turn was too long");
        while self.close_top().is_some() {}
        while let Some(skipped) = self.conversation().turn.as_ref().and_then(|turn| turn.followups.front()) {
            self.record(Event::FollowupDropped(skipped.clone()));
        }
        self.respond(APOLOGY);
    }
}
