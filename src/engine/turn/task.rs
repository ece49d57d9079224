//! Keeps an A2A caller's task in step with the flows that carry it out.

use crate::conversation::{Ending, Event, ForTask, Frame, Stack, TaskStage, frame_ids};
use crate::engine::context::Context;
use crate::engine::flows::ending;

/// Puts the task that the turn's message is for to work.
pub fn take_up(cx: &mut Context) {
    let Some(task) = cx.conversation().pending_message().and_then(|it| it.task.as_ref()) else { return };
    let (ForTask::OpenOrNew(named) | ForTask::Only(named)) = task;
    let task = cx.conversation().task.as_ref().map_or(named, |open| &open.id).clone();
    cx.record(Event::TaskChanged { task, stage: TaskStage::Working, asks: None });
}

/// Says where the open task stands at the end of a turn.
pub fn report_stage(cx: &mut Context, stack: &Stack) {
    let Some(open) = &cx.conversation().task else { return };
    let stage = if stack.iter().all(Frame::is_over) { open.end_stage } else { TaskStage::Waiting };
    let asks = cx.situation(stack).open_question().map(|question| question.slot.name.clone());
    cx.record(Event::TaskChanged { task: open.id.clone(), stage, asks });
}

/// Ends every flow without a word. No pattern runs, because a pattern could refuse or ask first.
pub fn cancel(cx: &mut Context, stack: &mut Stack, task: String) {
    ending::remove(cx, stack, &frame_ids(stack), Ending::Cancelled);
    cx.record(Event::TaskChanged { task, stage: TaskStage::Cancelled, asks: None });
}
