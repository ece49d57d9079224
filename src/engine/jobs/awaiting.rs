//! An agent's question to the user: its buttons, what it awaits, and what the project remarks on it.

use serde_json::Value;

use super::context::{JobContext, JobResult, JobStatus};
use crate::engine::flows::StepError;
use crate::project::{Agent, BotMessage, Button, Expression, Object, is_truthy};
use crate::values::{Kind, as_text};

const MOST_BUTTONS: usize = 20;
/// In bytes, for a title and for a payload.
const LONGEST: usize = 200;

/// Puts the question. `result` is what the contract's expressions read.
pub fn ask(cx: &mut JobContext, agent: &Agent, mut messages: Vec<BotMessage>, result: &Object) -> JobResult {
    let evaluate = |key: &str, expression: &Expression| {
        let broken =
            |error| StepError::malformed(format!("the contract's `{key}` cannot be worked out: {error}"));
        expression.evaluate(result).map_err(broken)
    };
    let contract = agent.contract.as_ref();
    let mut awaited = None;
    for (index, it) in contract.iter().flat_map(|it| &it.awaits).enumerate() {
        let verdict = it.when.as_ref().map(|when| evaluate("awaits", when)).transpose()?;
        if verdict.is_none_or(|value| value.is_some_and(|value| is_truthy(&value))) {
            awaited = Some((index, it));
            break;
        }
    }
    let listed = match contract.and_then(|it| it.buttons.as_ref()) {
        Some(expression) => evaluate("buttons", expression)?,
        None => result.get("data").and_then(|data| data.get("buttons")).cloned(),
    };
    if let Some(last) = messages.last_mut().filter(|it| it.buttons.is_empty()) {
        last.buttons = listed.as_ref().map(buttons).unwrap_or_default();
        if last.buttons.is_empty() && awaited.is_some_and(|(_, it)| matches!(it.kind, Kind::Bool)) {
            last.buttons = cx.yes_and_no_buttons();
        }
    }
    if let Some(remark) = awaited.and_then(|(_, it)| it.remark.as_ref()) {
        cx.respond_if_it_applies(remark);
    }
    Ok(cx.ask(messages, Some(&agent.name)).awaiting(awaited.map(|(index, _)| index)))
}

/// From a list that an agent gave.
pub fn buttons(listed: &Value) -> Vec<Button> {
    listed.as_array().into_iter().flatten().filter_map(button).take(MOST_BUTTONS).collect()
}

/// From a text, or from a `title` and a `payload`. What a button sends goes to its agent, so it is never one of
/// baton's own payloads, which could set any slot.
fn button(written: &Value) -> Option<Button> {
    let text = |value: &Value| {
        let text = (value.is_string() || value.is_number()).then(|| as_text(value).trim().to_owned())?;
        ((1..=LONGEST).contains(&text.len()) && !text.starts_with('/')).then_some(text)
    };
    let title = text(written.get("title").unwrap_or(written))?;
    let payload = written.get("payload").and_then(text).unwrap_or_else(|| title.clone());
    Some(Button::new(title, payload))
}

impl JobStatus {
    /// The same, with the index of the contract's `awaits` that a question goes by.
    pub fn awaiting(self, awaits: Option<usize>) -> Self {
        if let Self::Asked { question, .. } = self { Self::Asked { question, awaits } } else { self }
    }
}
