//! How a slot's question ends without an answer: skipped, or given up after its attempts.

use super::{StepError, ending, fail_step, trail, transitions};
use crate::conversation::{Event, Stack};
use crate::engine::context::Context;
use crate::project::Pattern;

/// Leaves the open question unanswered, and lets its flow go on.
pub fn skip(cx: &mut Context, stack: &mut Stack) {
    withdraw(cx, stack);
    if let Some((root, path)) = trail::top_path(cx.project, stack) {
        root.skipped.push(path);
    }
}

fn withdraw(cx: &mut Context, stack: &mut Stack) {
    if let Some(question) = stack.last().filter(|top| top.is(Pattern::CollectInformation)) {
        ending::withdraw_pattern(cx, stack, question.id);
    }
}

/// Whether the step in hand was skipped, and has come round again only because of a rewind. A loop asks afresh.
pub fn stays_skipped(cx: &Context, stack: &mut Stack, slot: &str, is_first_visit: bool) -> bool {
    let Some((root, path)) = trail::top_path(cx.project, stack) else { return false };
    let stays = is_first_visit && cx.slot(slot).is_null();
    root.skipped.retain(|own| stays || *own != path);
    root.skipped.contains(&path)
}

/// Called when the open question is about to be put. Says whether it has ended instead.
pub fn ends_unasked(cx: &mut Context, stack: &mut Stack) -> bool {
    let situation = cx.situation(stack);
    let Some(question) = situation.open_question() else { return false };
    let owner = stack.iter().nth_back(1).filter(|_| stack[stack.len() - 1].is(Pattern::CollectInformation));
    let step = owner.and_then(|frame| frame.current_step(cx.project));
    let collect = step.and_then(|step| step.collect());
    let is_used_up =
        collect.and_then(|it| it.max_attempts).is_some_and(|most| stack[stack.len() - 1].attempts >= most);
    let error = match situation.choices(question.slot) {
        Some(Err(cause)) => {
            fail_step(cx, stack, StepError::malformed(cause));
            return true;
        }
        Some(Ok(choices)) if choices.is_empty() => {
            StepError::Explained { kind: "no_choices", response: "utter_no_choices" }
        }
        Some(Ok(_)) | None if is_used_up => {
            StepError::Explained { kind: "given_up", response: "utter_question_given_up" }
        }
        Some(Ok(_)) | None => return false,
    };
    if let Some(place) = owner.map(|frame| frame.step_ref()) {
        cx.record(Event::QuestionGivenUp(place));
    }
    match step.and_then(|step| step.on_give_up.as_ref()) {
        Some(handler) => {
            withdraw(cx, stack);
            let (target, _) = transitions::follow(cx, stack, handler);
            transitions::jump(cx, stack, target);
        }
        None if collect.is_some_and(|it| it.optional) => skip(cx, stack),
        None => fail_step(cx, stack, error),
    }
    true
}
