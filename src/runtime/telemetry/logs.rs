//! What a turn leaves in logs and traces: names, kinds and causes, and never a message or a slot's value.

use tracing::Span;
use tracing::field::Empty;

use crate::conversation::{Conversation, Effect, Event, ListedCall, ListedKind, Outcome, Source};
use crate::net::trace::{Trace, in_span};
use crate::store::StoreError;

pub fn traced_turn<T>(
    id: &str,
    caller: Option<Trace>,
    turn: impl Future<Output = T>,
) -> impl Future<Output = T> {
    in_span(caller, tracing::info_span!("turn", conversation = id, trace_id = Empty), turn)
}

pub fn effect_span(effect: &Effect) -> Span {
    tracing::info_span!("effect", id = effect.id, otel.name = effect.request.target())
}

pub fn verdict(outcome: &Outcome) -> &'static str {
    match outcome {
        _ if outcome.is_refusal() => "failed",
        Outcome::Unknown(_) => "unknown",
        _ => "completed",
    }
}

/// Logs the first failure of a decision. Any others follow from it.
pub fn log_failures(conversation: &Conversation, events: &[Event]) {
    // The far end's own words are in a cause, and may repeat what it was sent.
    let mask = |cause: &dyn ToString| {
        conversation.redactor_for(events).text(&cause.to_string(), Source::Outside).into_owned()
    };
    let failure = events.iter().find_map(|event| match event {
        Event::EffectFinished { id, outcome: Outcome::Unknown(reason), .. } => {
            Some(format!("the outcome of effect {id} is unknown: {}", mask(reason)))
        }
        Event::EffectFinished { outcome: Outcome::Failed(failure), .. } => Some(mask(failure)),
        Event::StepFailed { at, reason } => {
            Some(format!("step `{}` of flow `{}` failed: {}", at.step, at.flow, mask(reason)))
        }
        _ => None,
    });
    if let Some(failure) = failure {
        tracing::warn!("{}", failure.replace(char::is_control, " "));
    }
    for event in events {
        if let Event::CallListed(ListedCall { kind: ListedKind::UndoFailed, effect, target, .. }) = event {
            tracing::warn!("the {target} failed, and is listed as {effect}");
        }
    }
}

/// These will be recovered as unknown, and this line may be all that an operator has to go on.
pub fn log_unstored_outcomes(events: &[Event], error: &StoreError) {
    for event in events {
        if let Event::EffectFinished { id, outcome, .. } = event {
            tracing::warn!(
                effect = id,
                outcome = verdict(outcome),
                "an outcome could not be stored: {error}"
            );
        }
    }
}
