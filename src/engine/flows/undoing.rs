//! Runs an undo that is due. It has a frame of its own, goes ahead of anything else, and sees the slots
//! as they were.

use super::{ending, patterns, slots};
use crate::conversation::{Ending, Event, Frame, Origin, RunningUndo, Stack, frame_ids};
use crate::engine::context::{Context, object};
use crate::engine::speech;
use crate::project::{Pattern, SlotValues};

/// Starts the first undo that is due.
pub fn start(cx: &mut Context, stack: &mut Stack) {
    cx.record(Event::UndoStarted);
    let Some(running) = &cx.conversation().undos.running else { return };
    let name = &running.undo.step.undo;
    let frame = match cx.project.flows.get(name) {
        Some(flow) => Some(Frame::new(flow, Origin::Undo)),
        None if cx.project.actions.contains_key(name) => {
            patterns::frame(cx, Pattern::Undo, object([("undo", name.as_str().into())]))
        }
        None => None,
    };
    match frame {
        Some(frame) => stack.push(Frame { origin: Origin::Undo, ..frame }),
        None => fail(cx, stack, "it is no longer in the project"),
    }
}

/// Ends the running undo, whose frame has left the stack.
pub fn finish(cx: &mut Context, stack: &mut Stack) {
    match cx.conversation().undos.running.as_ref().and_then(|running| running.problem.clone()) {
        Some(problem) => fail(cx, stack, &problem),
        None => give_slots_back(cx, stack, true),
    }
}

fn give_slots_back(cx: &mut Context, stack: &mut Stack, succeeded: bool) {
    let conversation = cx.conversation();
    let Some(RunningUndo { undo, live_slots, .. }) = &conversation.undos.running else { return };
    let [then, live] = [&undo.slots, live_slots].map(|set| SlotValues { declared: &cx.project.slots, set });
    // What it changed is kept, such as a booking that it cleared, unless the slot has moved on since.
    let changed = conversation
        .slots
        .iter()
        .filter(|(name, value)| then.get(name) != *value && then.get(name) == live.get(name));
    let changed = changed.map(|(name, value)| (name.clone(), value.clone())).collect();
    cx.record(Event::UndoEnded { succeeded });
    slots::set(cx, stack, changed);
}

/// The running undo did not work. It is listed for the operator, unless a lost call of its has been.
pub fn fail(cx: &mut Context, stack: &mut Stack, reason: &str) {
    const RESPONSE: &str = "utter_undo_failed";
    let Some(running) = &cx.conversation().undos.running else { return };
    let step = running.undo.step.clone();
    if !running.is_listed {
        cx.record(Event::CallListed(step.failed(reason.to_owned())));
    }
    give_slots_back(cx, stack, false);
    if !speech::has_just_said(cx, RESPONSE) {
        speech::respond(cx, stack, RESPONSE);
    }
    // A flow that was rewound would go on to take the step a second time.
    if stack.open_roots().any(|root| root.id == step.frame) {
        ending::cut_short(cx, stack, &frame_ids(stack.frames_of(step.frame)), Ending::Failed);
    }
}
