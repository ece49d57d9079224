//! Notes the steps that can be undone, and says which of them are to be.

use std::collections::BTreeSet;

use crate::conversation::{Event, Frame, Stack, UndoMark, UndoableStep};
use crate::engine::context::Context;

/// The step in hand has succeeded.
pub fn note(cx: &mut Context, stack: &mut Stack) {
    let Some(top) = stack.last().filter(|top| !top.is_over()) else { return };
    let Some(undo) = top.current_step(cx.project).and_then(|step| step.undo.clone()) else { return };
    let Some(frame) = stack.top_owner().map(|owner| owner.id) else { return };
    let id = cx.new_id();
    cx.record(Event::UndoNoted(UndoableStep { id: id.clone(), frame, at: top.step_ref(), undo }));
    stack.frame_mut(frame).undoable.push(UndoMark { id, visits_since: BTreeSet::new() });
}

/// Has the chosen steps undone, the latest first.
pub fn schedule(cx: &mut Context, frame: &mut Frame, is_chosen: impl Fn(&UndoMark) -> bool) {
    let chosen = Vec::from_iter(frame.undoable.extract_if(.., |mark| is_chosen(mark)));
    chosen.into_iter().rev().for_each(|mark| cx.record(Event::UndoDue(mark.id)));
}

/// What the flow has done so far stands for good.
pub fn waive(cx: &mut Context, frame: &mut Frame) {
    frame.undoable.drain(..).for_each(|mark| cx.record(Event::UndoWaived(mark.id)));
}
