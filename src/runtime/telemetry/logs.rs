//! What a turn leaves in logs and traces: names, kinds and causes, and never a message or a slot's value.

use serde_json::Value;
use tracing::Span;
use tracing::field::Empty;

use crate::conversation::{Conversation, Effect, Event, ListedCall, ListedKind, Outcome};
use crate::net::trace::{Trace, in_span};
use crate::project::Project;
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
///
/// `secrets` were taken before the decision, which may have ended a flow and cleared its slots.
pub fn log_failures(secrets: &[String], events: &[Event]) {
    // The far end's own words are in a cause, and may repeat what it was sent.
    let mask = |cause: &dyn ToString| {
        let forms = secrets.iter().flat_map(|secret| [secret.clone(), as_python_json(secret)]);
        forms.fold(cause.to_string(), |text, form| text.replace(&form, "[masked]"))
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

/// Python's `json.dumps` escapes everything outside ASCII too.
fn as_python_json(text: &str) -> String {
    let quoted = Value::from(text).to_string();
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(ascii @ ..128) => char::from(ascii).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    quoted[1..quoted.len() - 1].encode_utf16().map(escape).collect()
}

/// The values of the sensitive slots, as they might appear in text. The longest come first.
pub fn secrets(project: &Project, conversation: &Conversation) -> Vec<String> {
    fn collect(value: &Value, found: &mut Vec<String>) {
        match value {
            Value::String(text) if !text.is_empty() => found.push(text.clone()),
            Value::Number(number) => found.push(number.to_string().trim_end_matches(".0").to_owned()),
            Value::Array(items) => items.iter().for_each(|item| collect(item, found)),
            Value::Object(fields) => fields.values().for_each(|field| collect(field, found)),
            _ => {}
        }
    }
    let mut found = Vec::new();
    for (name, value) in &conversation.slots {
        if project.slots.get(name).is_some_and(|slot| slot.sensitive) {
            collect(value, &mut found);
        }
    }
    found.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
    found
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
