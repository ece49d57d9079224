//! What a custom action returned, and the changes that it or an operator asks for.

use serde_json::Value;

use super::task;
use crate::conversation::{
    ActionMessage, Change, Draft, Event, Frame, Job, Outcome, Phase, Source, Stack, Utterance,
};
use crate::engine::context::Context;
use crate::engine::flows::{StepError, fail_step, patterns, prompting, results, session, slots, undo};
use crate::engine::privacy;
use crate::engine::speech::{self, RenderError};
use crate::project::{BotMessage, rasa};

/// The action was the top step's, or else a follow-up or the start of a session.
pub fn take_outcome(cx: &mut Context, stack: &mut Stack, outcome: Outcome) {
    let job = stack.last().and_then(Frame::running_job).map(|running| &running.job);
    let in_step = matches!(job, Some(Job::Action(_)));
    let asks = matches!(job, Some(Job::Action(name)) if name.starts_with("action_ask_"));
    if let Some(top) = stack.top_mut().filter(|_| in_step) {
        top.phase = Phase::Done;
    }
    if let Outcome::ActionReturned(reply) = outcome {
        // Messages first, as in Rasa: a placeholder does not see a slot set by the same action.
        let mut unasked = None;
        let count = reply.messages.len();
        for (number, message) in (1..).zip(reply.messages) {
            match draft(cx, stack, message, asks) {
                Ok(mut draft) => {
                    if asks && number == count {
                        prompting::add_buttons(cx, stack, &mut draft);
                    }
                    speech::send(cx, draft);
                }
                Err(error) => unasked = Some(error),
            }
        }
        let caller = stack.last().map(|top| top.id).filter(|_| in_step);
        let set_slots = if in_step { results::set } else { slots::set };
        // An action that ends its own flow has succeeded first.
        let mut changes = reply.changes;
        let ends = |it: &Change| matches!(it, Change::Restart | Change::StartSession | Change::EndSession);
        let ending = changes.split_off(changes.iter().position(ends).unwrap_or(changes.len()));
        apply_changes(cx, stack, changes, set_slots);
        if caller.is_some() && caller == stack.last().map(|top| top.id) {
            undo::note(cx, stack);
        }
        apply_changes(cx, stack, ending, set_slots);
        if let Some(error) = unasked {
            fail_step(cx, stack, error.into());
        }
    } else if let Outcome::Written(written) = outcome {
        match written.text {
            Some(answer) => speech::say(cx, BotMessage::text(answer), None),
            None => patterns::push_cannot_handle(cx, stack, "cannot_handle_no_relevant_answer"),
        }
    } else if in_step {
        fail_step(cx, stack, outcome.into());
    } else {
        speech::respond(cx, stack, StepError::from(outcome).response());
    }
}

/// It fails only for a question, in whose place an apology will not do.
fn draft(cx: &mut Context, stack: &Stack, message: ActionMessage, asks: bool) -> Result<Draft, RenderError> {
    let ActionMessage { mut message, variables } = message;
    if let Some(name) = message.response.take_if(|name| !cx.project.responses.contains_key(name)) {
        cx.warn(format!("a custom action asked for the response `{name}`, which is not in the project"));
    }
    let mut draft = match &message.response {
        Some(response) if asks => speech::render(cx, stack, response, &variables)?,
        Some(response) => speech::draft(cx, stack, response, &variables),
        None => return Ok(Draft { reply: Utterance { message, ..Utterance::default() }, rephrase: None }),
    };
    let Utterance { message: rendered, masked, .. } = &mut draft.reply;
    for rendered in masked.iter_mut().map(|masked| &mut masked.message).chain([rendered]) {
        rendered.text = message.text.clone().filter(|text| !text.is_empty()).or(rendered.text.take());
        rendered.buttons.extend(message.buttons.clone());
        rendered.extras.extend(message.extras.clone());
    }
    if !message.is_empty() {
        privacy::search(cx, &mut draft.reply, Source::Outside);
    }
    Ok(draft)
}

type SetSlots = fn(&mut Context, &mut Stack, Vec<(String, Value)>);

pub fn apply_changes(cx: &mut Context, stack: &mut Stack, changes: Vec<Change>, set_slots: SetSlots) {
    // Slots are written together, so that none discards another that was derived from it.
    let mut values = Vec::new();
    for change in changes {
        if reads_or_clears_slots(&change) {
            set_slots(cx, stack, std::mem::take(&mut values));
        }
        match change {
            Change::SetSlot { name, .. } if !cx.project.slots.contains_key(&name) => {
                cx.warn(format!("the slot `{name}` is not in the project, so it was not set"));
            }
            Change::SetSlot { name, value } => values.push((name, value)),
            Change::Say(message) => speech::say(cx, message, None),
            Change::Followup(action) => cx.record(Event::FollowupRequested(action)),
            Change::NoteAction(action) => cx.record(Event::Noted(rasa::action_event(&action))),
            Change::ResetSlots => cx.record(Event::SlotsReset),
            Change::Restart => session::restart(cx, stack),
            Change::StartSession => session::clear(cx, stack, Event::SessionStarted),
            Change::EndSession => session::end(cx, stack),
            Change::Pause => cx.record(Event::Paused),
            Change::Resume => cx.record(Event::Resumed),
            Change::CancelTask(id) => task::cancel(cx, stack, id),
            Change::Other(event) => {
                let kind = event.get("event").and_then(Value::as_str);
                if let Some(kind @ ("reminder" | "rewind" | "undo")) = kind {
                    cx.warn(format!("a `{kind}` event is kept in the log, and does nothing"));
                }
                cx.record(Event::Noted(event));
            }
        }
    }
    set_slots(cx, stack, values);
}

/// Whether the slots that earlier changes set must be written before this one is made.
fn reads_or_clears_slots(change: &Change) -> bool {
    use Change::*;
    match change {
        Say(_) | ResetSlots | Restart | StartSession => true,
        SetSlot { .. } => false,
        Followup(_) | NoteAction(_) | EndSession | Pause | Resume | CancelTask(_) | Other(_) => false,
    }
}
