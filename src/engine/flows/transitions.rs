//! What follows a step or a flow: a branch, a linked flow, or a pattern.

use super::{aside, ending, interruption, patterns, rewind, undo};
use crate::conversation::{Frame, Origin, Phase, Stack};
use crate::engine::context::{Context, object};
use crate::engine::declined;
use crate::engine::speech::{self, frame_context};
use crate::project::{Flow, Next, Pattern, Scope, Target};

/// Marks a pattern that a user flow linked to, whose end counts as the end of that flow.
const LINKED_FROM: &str = "linked_from";

/// Where `next` leads, and the index of the branch taken, which for `else` is the number of branches.
pub fn follow(cx: &Context, stack: &Stack, next: &Next) -> (Target, Option<usize>) {
    if next.branches.is_empty() {
        return (next.otherwise, None);
    }
    let scope = Scope { slots: cx.slots(), context: &frame_context(cx.project, stack) };
    let taken = next.branches.iter().take_while(|branch| !branch.when.holds(scope)).count();
    (next.branches.get(taken).map_or(next.otherwise, |branch| branch.then), Some(taken))
}

/// Sends the top frame to a step, or to its end.
pub fn jump(cx: &Context, stack: &mut Stack, target: Target) {
    let Some(top) = stack.top_mut() else { return };
    match (target, top.current_flow(cx.project)) {
        (Target::Step(next), Some(flow)) => {
            (top.step, top.phase) = (Some(flow.steps[next].id.clone()), Phase::Due)
        }
        (Target::Step(_), None) | (Target::End, _) => top.phase = Phase::Ending,
    }
}

/// Ends the top flow, and stacks up whatever pattern follows it.
pub fn end_flow(cx: &mut Context, stack: &mut Stack) {
    let Some(ended) = ending::pop(cx, stack) else { return };
    let ends_a_flow = ended.is_root() || ended.context.contains_key(LINKED_FROM);
    if ends_a_flow || aside::is_pattern_for_one(&ended) {
        aside::note(stack);
    }
    if ended.origin == Origin::Call && ended.phase != Phase::Cancelled {
        rewind::note_step_done(cx, stack);
        undo::note(cx, stack);
    } else if ended.is(Pattern::ContinueInterrupted) {
        interruption::note_resumption(cx, stack);
    } else if ends_a_flow {
        match stack.iter().rfind(|below| below.is_root()) {
            Some(below) if below.interrupted && !below.is_over() => {
                patterns::push(cx, stack, Pattern::ContinueInterrupted, patterns::resume_context(cx, stack));
            }
            None if ended.is_root() && wants_pattern_completed(cx, stack, &ended) => {
                let mut context =
                    object([("previous_flow_name", patterns::flow_name(cx, &ended.flow).into())]);
                context.extend(declined::context(cx, &ended));
                patterns::push(cx, stack, Pattern::Completed, context);
            }
            Some(_) | None => {}
        }
    }
}

fn wants_pattern_completed(cx: &Context, stack: &Stack, ended: &Frame) -> bool {
    cx.project.flows.get(&ended.flow).is_some_and(|flow| flow.run_pattern_completed)
        && !stack.iter().any(|frame| frame.is(Pattern::Completed) && !frame.is_over())
        // Its "anything else?" would keep a caller's task open.
        && cx.conversation().task.is_none()
}

/// Ends the top flow and starts another in its place.
pub fn link_to(cx: &mut Context, stack: &mut Stack, target: &Flow) {
    let Some(mut ended) = ending::pop(cx, stack) else { return };
    let sent = speech::sent_context([&ended]);
    if target.is_pattern() {
        if aside::is_pattern_for_one(&ended) {
            aside::note(stack);
        }
        ended.context.extend(sent);
        if ended.is_root() {
            ended.context.insert(LINKED_FROM.into(), ended.flow.into());
        }
        stack.push(Frame { context: ended.context, ..Frame::new(target, Origin::Pattern) });
    } else {
        interruption::interrupt_active_flow(cx, stack);
        let (context, follows_aside) = (sent.into_iter().collect(), ended.follows_aside);
        stack.push(Frame { context, follows_aside, ..Frame::new(target, Origin::Link) });
    }
}
