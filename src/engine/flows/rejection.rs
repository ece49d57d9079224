//! Turns down a value that does not fit its slot or its step, and says why.

use serde_json::Value;

use super::step_slots::{first_rejection, misfit};
use super::{StepError, fail_step, prompting, slots};
use crate::conversation::{Draft, Event, FiredRejection, Stack};
use crate::engine::context::{Context, object};
use crate::engine::speech;
use crate::project::{Object, Rejection, Scope, Slot};
use crate::values::{Kind, Problem};

const VALUE_REJECTION: &str = "utter_value_rejection";

/// `action_run_slot_rejections`. What the user gives has been fitted already, but not what a step set.
pub fn run(cx: &mut Context, stack: &mut Stack) {
    let situation = cx.situation(stack);
    let Some(question) = situation.open_question() else { return };
    let (slot, value) = (&cx.project.slots[&question.slot.name], cx.slot(&question.slot.name).clone());
    if value.is_null() {
        return;
    }
    let problem = misfit(situation, slot, &value);
    let scope = Scope { slots: cx.slots(), context: &speech::frame_context(cx.project, stack) };
    let response = first_rejection(slot, question.step.map_or(&[], |step| &step.rejections), scope)
        .map(|rule| rule.map(|rule| (rule.utter.clone(), rule_text(cx, slot, rule))));
    let response = response.map_err(|rule| rule_text(cx, slot, rule));
    if problem.is_some() || response != Ok(None) {
        slots::set_in_step(cx, stack, vec![(slot.name.clone(), Value::Null)]);
    }
    match (problem, response) {
        (Some(problem), _) => refuse(cx, stack, &slot.name, &value, problem),
        (None, Ok(Some((response, condition)))) => {
            let mut draft = refusal(cx, stack, slot, &response, value, Object::new());
            draft.reply.rejection = Some(Box::new(FiredRejection { slot: slot.name.clone(), condition }));
            speech::send(cx, draft);
        }
        (None, Ok(None)) => {}
        (None, Err(condition)) => {
            let rule = condition.map_or("a rejection".into(), |it| format!("the rejection `{it}`"));
            let detail = format!(
                "{rule} of `{}` cannot be evaluated: a value in it is missing or of the wrong type",
                slot.name
            );
            fail_step(cx, stack, StepError::malformed(detail));
        }
    }
}

/// `None` if it is about a sensitive value. It may spell that out, and a mask's place in it would tell as much.
fn rule_text(cx: &Context, slot: &Slot, rule: &Rejection) -> Option<String> {
    let is_private =
        slot.sensitive || rule.when.slots().iter().any(|name| cx.project.sensitive_slot(name).is_some());
    (!is_private).then(|| rule.when.source().trim().to_owned())
}

/// Rasa stores an unfit value and then clears it, and its projects' tests look for both. Nothing runs between.
pub fn note_passing_value(cx: &mut Context, name: &str, given: &Value) {
    let is_rasas =
        cx.project.slots.get(name).is_some_and(|slot| slot.kind.is_rasas() && slot.choices.is_none());
    if is_rasas && cx.slot(name).is_null() {
        for value in [given.clone(), Value::Null] {
            cx.record(Event::SlotSet { name: name.to_owned(), value });
        }
    }
}

pub fn refuse(cx: &mut Context, stack: &Stack, slot: &str, given: &Value, problem: Problem) {
    let Some(slot) = cx.project.slots.get(slot) else { return };
    let response = match slot.kind {
        _ if slot.choices.is_some() => "utter_categorical_slot_rejection",
        Kind::Categorical(_) => "utter_categorical_slot_rejection",
        Kind::Bool => "utter_boolean_slot_rejection",
        Kind::Float(_) => "utter_float_slot_rejection",
        Kind::Integer(_) | Kind::Money(..) | Kind::Date(..) | Kind::Time(_) | Kind::Phone | Kind::Email => {
            VALUE_REJECTION
        }
        Kind::Text | Kind::Code(_) | Kind::List | Kind::Any => VALUE_REJECTION,
    };
    let expected = prompting::expected_for(cx, stack, slot);
    let variables = object([
        ("type", slot.kind.name().into()),
        ("problem", <&str>::from(problem).into()),
        ("expected", expected.into()),
    ]);
    let draft = refusal(cx, stack, slot, response, given.clone(), variables);
    speech::send(cx, draft);
}

fn refusal(
    cx: &mut Context,
    stack: &Stack,
    slot: &Slot,
    response: &str,
    value: Value,
    mut variables: Object,
) -> Draft {
    let printed = slot.kind.print(&value, cx.situation(stack).locale());
    variables.insert("value".into(), printed.map_or(value, Value::from));
    let mut draft = speech::draft(cx, stack, response, &variables);
    // The slot does not hold the value that the refusal may show.
    draft.reply.sensitive.extend(slot.sensitive.then(|| slot.name.clone()));
    draft
}
