//! Notes the steps that can be undone, and says which of them are to be.

use std::collections::BTreeSet;

use super::trail;
use crate::conversation::{Event, Frame, Stack, UndoMark, UndoableStep};
use crate::engine::context::Context;

/// The step in hand has succeeded. If it has no mark of its own, the nearest `call` with an `undo` speaks
/// for it from now on, since that flow may never finish.
pub fn note(cx: &mut Context, stack: &mut Stack) {
    let steps = trail::steps_in_hand(cx.project, stack);
    let Some(step) = steps.first().filter(|_| stack.last().is_some_and(|top| !top.is_over())) else { return };
    let reach = if step.irreversible || cx.project.may_resend(step) { 1 } else { steps.len() };
    let marked = steps[..reach].iter().enumerate().find_map(|(up, step)| Some((up, step.undo.clone()?)));
    let Some(((up, undo), owner)) = marked.zip(stack.top_owner().map(|owner| owner.id)) else { return };
    let at = stack[stack.len() - 1 - up].step_ref();
    let mut path = trail::current_path(cx.project, stack, owner);
    path.truncate(path.len().saturating_sub(up));

    let frame = stack.frame_mut(owner);
    let mut visits_since = BTreeSet::new();
    let visit = frame.visit_of(&path);
    let of_this_run =
        |mark: &mut UndoMark| mark.path == path && visit.is_some_and(|visit| mark.is_since(visit));
    if let Some(earlier) = frame.undoable.extract_if(.., of_this_run).next() {
        cx.record(Event::UndoWaived(earlier.id));
        // The flow has only finished, and has done nothing new.
        if up == 0 {
            visits_since = earlier.visits_since;
        }
    }
    let id = cx.new_id();
    cx.record(Event::UndoNoted(UndoableStep { id: id.clone(), frame: owner, at, undo }));
    frame.undoable.push(UndoMark { id, path, visits_since });
}

/// The flow that the step in hand called has failed, and its caller goes on.
pub fn schedule_called(cx: &mut Context, stack: &mut Stack) {
    let Some((root, path)) = trail::top_path(cx.project, stack) else { return };
    let visit = root.visit_of(&path);
    schedule(cx, root, |mark| {
        mark.path.starts_with(&path) && visit.is_some_and(|visit| mark.is_since(visit))
    });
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
