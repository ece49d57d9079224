//! A step that calls one MCP tool, with no model.

use super::context::{JobContext, JobResult, JobStatus};
use super::contract::{Strictness, clearings, set_outputs};
use super::tool_use;
use crate::conversation::{FailureKind, Job, ToolEnd, ToolStage, ToolUse};
use crate::engine::context::object;
use crate::engine::flows::StepError;
use crate::project::{StepKind, ToolStep};

pub fn start(cx: &JobContext, step: &ToolStep) -> Job {
    let inputs = step.inputs.iter().map(|input| (input.param.clone(), cx.slots().get(&input.slot).clone()));
    // An empty slot leaves an optional parameter out, which is what most schemas want.
    let arguments = inputs.filter(|(_, value)| !value.is_null()).collect();
    let mut tool = tool_use::new(cx, &step.server, &step.tool, arguments);
    tool.call.repeatable |= cx.step().is_some_and(|step| step.repeatable);
    Job::Tool(tool)
}

pub fn drive(cx: &mut JobContext, tool: &mut ToolUse, addressed: bool) -> JobResult {
    if addressed {
        tool_use::take_answer(cx, tool, None);
    }
    let ToolUse { call, stage, .. } = &*tool;
    // Checked again after a confirmation, since a slot may have changed meanwhile.
    let is_unsent = matches!(stage, ToolStage::Unconfirmed | ToolStage::Ready) && call.resume.is_none();
    let result = if let ToolStage::Ended(end) = stage {
        take_result(cx, end)
    } else if is_unsent && !tool_use::is_gate_open(cx, &call.server, &call.tool) {
        Err(StepError::new(
            FailureKind::Rejected,
            format!("the `if` of the tool `{}` does not hold", call.tool),
        ))
    } else if cx.is_undoing() && matches!(stage, ToolStage::Asking(_)) {
        Err(StepError::new(FailureKind::Rejected, format!("the tool `{}` asked a question", call.tool)))
    } else {
        return tool_use::drive(cx, tool, None);
    };
    // `on_error` may go on to show these. One that is an input too is the flow's own.
    if let (Err(_), Some(StepKind::CallTool(step))) = (&result, cx.step().map(|step| &step.kind)) {
        let outputs = step.outputs.iter().filter(|output| output.when.is_none()).map(|output| &output.slot);
        cx.set_slots(clearings(
            cx,
            outputs.filter(|slot| step.inputs.iter().all(|input| input.slot != **slot)),
        ));
    }
    result
}

fn take_result(cx: &mut JobContext, end: &ToolEnd) -> JobResult {
    if let Some(StepKind::CallTool(step)) = cx.step().map(|step| &step.kind) {
        let result = tool_use::result_of(end)?;
        let mut shown = object([("content", result.content.clone().into()), ("isError", false.into())]);
        shown.extend(result.structured.clone().map(|data| ("structuredContent".to_owned(), data)));
        let result = object([("result", shown.into())]);
        set_outputs(cx, &step.outputs, &result, Strictness::Untyped, &mut Vec::new())?;
    }
    Ok(JobStatus::Done)
}
