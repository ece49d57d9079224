//! Plays turns on a clock that its caller sets. Effects run one at a time, in the order asked for, and
//! seeds count up, so that every run is the same.

use crate::conversation::{Cause, Conversation, Effect, Event, Millis, Outcome, Understanding};
use crate::engine::{self, Awaiting, Decision, Environment, Input, ModelUse, Refusal, TurnLimits};
use crate::project::Project;

/// Stands in for everything outside the engine.
pub trait Script {
    /// Why a turn could not be played to its end.
    type Error;

    fn now(&self) -> Millis;

    fn has_model(&self, purpose: ModelUse<'_>) -> bool;

    /// A meaning that the script dictates for the message, even if it is a payload.
    fn dictated(&self) -> Option<Understanding>;

    async fn understand(
        &mut self,
        conversation: &Conversation,
        text: &str,
    ) -> Result<Understanding, Self::Error>;

    async fn perform(&mut self, conversation: &Conversation, effect: &Effect)
    -> Result<Outcome, Self::Error>;

    /// Hears of each decision as it is taken, and so of all that came before a failure.
    fn observe(&mut self, decision: &Decision);

    fn refused(&self, refusal: Refusal) -> Self::Error;
}

#[derive(Clone, Default)]
pub struct Player {
    pub conversation: Conversation,
    pub limits: TurnLimits,
    decisions: u64,
}

impl Player {
    /// Returns the turn's events. It waits for nothing unless the script does.
    pub async fn turn<S: Script>(
        &mut self,
        project: &Project,
        cause: Cause,
        script: &mut S,
    ) -> Result<Vec<Event>, S::Error> {
        let mut input =
            engine::admit(&self.limits, &self.conversation, cause).map_err(|it| script.refused(it))?;
        let mut events = Vec::new();
        loop {
            self.decisions += 1;
            let (now, seed, limits) = (script.now(), self.decisions, &self.limits);
            let environment =
                Environment { now, seed, limits, has_model: &|purpose| script.has_model(purpose) };
            let decision = engine::decide(project, &mut self.conversation, input, environment);
            script.observe(&decision);
            events.extend(decision.events);
            input = match (decision.awaiting, script.dictated()) {
                (Awaiting::User, _) => return Ok(events),
                (Awaiting::Literal(_) | Awaiting::Understanding(_), Some(meaning))
                | (Awaiting::Literal(meaning), None) => Input::Understood(meaning),
                (Awaiting::Understanding(text), None) => {
                    Input::Understood(script.understand(&self.conversation, &text).await?)
                }
                (Awaiting::Outcomes(_), _) => {
                    let effect = self.conversation.pending().first().expect("the engine waits for an effect");
                    let outcome = script.perform(&self.conversation, effect).await?;
                    Input::Finished { id: effect.id.clone(), outcome, millis: 0 }
                }
            };
        }
    }
}
