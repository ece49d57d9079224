//! A step that calls one MCP tool, with no model.

use super::contract::Handover;
use super::tool_use::result_of;
use crate::conversation::{Job, ToolStage, ToolUse, Work};
use crate::engine::context::{Run, object};
use crate::engine::turn::jobs::Progress;
use crate::project::{StepKind, ToolStep};

impl Run<'_> {
    pub fn call_tool(&mut self, step: &ToolStep) {
        let inputs = step.inputs.iter().map(|input| (input.param.clone(), self.slot(&input.slot).clone()));
        // An empty slot leaves an optional parameter out, which is what most schemas want.
        let arguments = inputs.filter(|(_, value)| !value.is_null()).collect();
        let tool_use = self.new_tool_use(&step.server, &step.tool, arguments);
        self.put_work(Work::new(Job::Tool(tool_use)));
    }

    pub fn drive_tool_step(&mut self, tool_use: &mut ToolUse, hears: bool) -> Progress {
        if hears {
            self.tool_heard(tool_use, None);
        }
        let ToolStage::Ended(end) = &tool_use.stage else { return self.drive_tool(tool_use, None) };
        let Some(StepKind::CallTool(step)) = self.top_step().map(|step| &step.kind) else {
            return Progress::Done;
        };
        let applied = result_of(end).and_then(|result| {
            let mut shown = object([("content", result.content.clone().into()), ("isError", false.into())]);
            shown.extend(result.structured.clone().map(|data| ("structuredContent".to_owned(), data)));
            self.apply_outputs(&step.outputs, &object([("result", shown.into())]), Handover::Untyped)
        });
        applied.map_or_else(Progress::Failed, |()| Progress::Done)
    }
}
