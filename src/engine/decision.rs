//! What goes into one decision, and what comes out.

use super::TurnLimits;
use crate::conversation::{Cause, Effect, Event, Millis, Outcome, Understanding};

#[derive(Debug)]
pub enum Input {
    /// Starts a turn, as `admit` allows. The conversation must have none in progress.
    Begin(Cause),
    /// The answer to [`Awaiting::Understanding`] or [`Awaiting::Literal`].
    Understood(Understanding),
    /// One pending effect has an outcome.
    Finished { id: String, outcome: Outcome, millis: u32 },
    /// Carries on a turn that has no pending effect, after a crash or on another version of the project.
    Resume,
}

/// What the engine may know of the world beyond the project and the conversation.
#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub now: Millis,
    /// Different for each decision. Effect ids and the choice of variations come from it.
    pub seed: u64,
    pub limits: &'a TurnLimits,
    /// Whether a chat model is configured for that use.
    pub has_model: &'a dyn Fn(ModelUse<'_>) -> bool,
}

#[derive(Debug, Clone, Copy)]
pub enum ModelUse<'a> {
    Agent(&'a str),
    Rephrasing,
}

#[derive(Debug)]
pub struct Decision {
    /// Already applied to the conversation.
    pub events: Vec<Event>,
    pub awaiting: Awaiting,
    /// For the project's author. The caller logs them, or not.
    pub warnings: Vec<String>,
    /// To show while the effects run. It is never stored.
    pub progress: Option<String>,
}

impl Decision {
    /// Whether the conversation has started afresh, so that whatever was held open for it can go.
    pub fn restarted(&self) -> bool {
        self.events.iter().any(|event| matches!(event, Event::SessionStarted | Event::Restarted))
    }
}

#[derive(Debug)]
pub enum Awaiting {
    /// The meaning of this text, from the user's message.
    Understanding(String),
    /// The message can only mean this. The caller hands it back, and may store the turn so far first.
    Literal(Understanding),
    /// The outcomes of the pending effects. These ones are new, and may run side by side.
    Outcomes(Vec<Effect>),
    /// The turn is over.
    User,
}
