//! A flow's trail of the steps that it has entered. A *visit* is an index into it.

use crate::conversation::{Frame, FrameId, Origin, Stack, StepPath};
use crate::project::{Project, Step};

/// The top frame's root, and the path from it to the step in hand. `None` within a pattern.
pub fn top_path<'s>(project: &Project, stack: &'s mut Stack) -> Option<(&'s mut Frame, StepPath)> {
    let root = stack.iter().rfind(|frame| frame.origin != Origin::Call).filter(|root| root.is_root())?.id;
    let path =
        stack.starting_at(root).iter().map(|frame| frame.step_index(project)).collect::<Option<_>>()?;
    Some((stack.frame_mut(root), path))
}

/// Says whether the step was new to the trail. `is_answered` is for a question that is passed over, whose
/// answer may be the one that a sealed step was sent with.
pub fn note_step_entered(project: &Project, stack: &mut Stack, is_answered: bool) -> bool {
    let Some((root, path)) = top_path(project, stack) else { return false };
    let known = root.visit_of(&path);
    if root.last_irreversible.starts_with(&path) {
        root.last_irreversible.clear();
    }
    let visit = known.unwrap_or(root.trail.len());
    for mark in &mut root.undoable {
        mark.visits_since.insert(visit);
    }
    if !root.sealed.is_empty() && !is_answered {
        root.since_sealed.retain(|earlier| *earlier != visit);
        root.since_sealed.push(visit);
    }
    root.trail.extend(known.is_none().then_some(path));
    known.is_none()
}

/// The step in hand, then each `call` that led to it. A question's own actions have none.
pub fn steps_in_hand<'p>(project: &'p Project, stack: &Stack) -> Vec<&'p Step> {
    let called = stack.iter().rev().take_while(|frame| frame.origin == Origin::Call).count();
    stack.iter().rev().take(called + 1).filter_map(|frame| frame.current_step(project)).collect()
}

/// Whether a step has been sealed since the flow last came to that visit.
pub fn is_too_late(root: &Frame, visit: usize) -> bool {
    !root.since_sealed.contains(&visit) && root.trail[visit..].iter().any(|path| root.sealed.contains(path))
}

/// The steps that the flow has entered since it last came to that visit. In a loop, it may give more.
pub fn entered_since(root: &Frame, visit: usize) -> Vec<&StepPath> {
    match root.since_sealed.iter().position(|own| *own == visit) {
        Some(from) => root.since_sealed[from..].iter().filter_map(|visit| root.trail.get(*visit)).collect(),
        None => root.trail[visit..].iter().collect(),
    }
}

/// The trail up to the step that the flow stands at.
pub fn passed<'s>(project: &Project, stack: &'s Stack, root: FrameId) -> &'s [StepPath] {
    let frame = stack.frame(root);
    &frame.trail[..frame.visit_of(&current_path(project, stack, root)).unwrap_or(frame.trail.len())]
}

/// Whether the flow has looped back to before that visit, so that it will come to it anyway.
pub fn stands_before(project: &Project, stack: &Stack, root: FrameId, visit: usize) -> bool {
    stack.frame(root).trail[..visit].contains(&current_path(project, stack, root))
}

pub fn current_path(project: &Project, stack: &Stack, root: FrameId) -> StepPath {
    let flows = stack.chain(root).iter().filter(|frame| frame.origin != Origin::Pattern);
    flows.filter_map(|frame| frame.step_index(project)).collect()
}
