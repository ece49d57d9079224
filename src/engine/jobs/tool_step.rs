//! A step that calls one MCP tool, with no model.

use super::context::{JobContext, JobResult, JobStatus};
use super::contract::{Strictness, set_outputs};
use super::tool_use;
use crate::conversation::{Job, ToolStage, ToolUse};
use crate::engine::context::object;
use crate::project::{StepKind, ToolStep};

pub fn start(cx: &JobContext, step: &ToolStep) -> Job {
    let inputs = step.inputs.iter().map(|input| (input.param.clone(), cx.slots().get(&input.slot).clone()));
    // An empty slot leaves an optional parameter out, which is what most schemas want.
    let arguments = inputs.filter(|(_, value)| !value.is_null()).collect();
    Job::Tool(tool_use::new(cx, &step.server, &step.tool, arguments))
}

pub fn drive(cx: &mut JobContext, tool: &mut ToolUse, addressed: bool) -> JobResult {
    if addressed {
        tool_use::take_answer(cx, tool, None);
    }
    let ToolStage::Ended(end) = &tool.stage else { return tool_use::drive(cx, tool, None) };
    if let Some(StepKind::CallTool(step)) = cx.step().map(|step| &step.kind) {
        let result = tool_use::result_of(end)?;
        let mut shown = object([("content", result.content.clone().into()), ("isError", false.into())]);
        shown.extend(result.structured.clone().map(|data| ("structuredContent".to_owned(), data)));
        set_outputs(cx, &step.outputs, &object([("result", shown.into())]), Strictness::Untyped)?;
    }
    Ok(JobStatus::Done)
}
