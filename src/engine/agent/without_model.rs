//! `without_model`: one declared call stands in for an MCP agent's loop, when there is no model or
//! it is down.

use super::step::{AgentStep, HandBack};
use crate::conversation::{AgentLoop, FailureKind, ToolStage, ToolUse};
use crate::engine::context::object;
use crate::engine::flows::StepError;
use crate::engine::jobs::{JobContext, JobResult, JobStatus, contract, tool_use};
use crate::project::Object;

/// Makes the call, and takes its result as the answer.
pub fn drive(cx: &mut JobContext, step: AgentStep<'_>, state: &mut AgentLoop) -> JobResult {
    let Some(declared) = &step.settings.without_model else {
        let detail = "there is no model, and the agent has no `without_model`";
        return Err(StepError::new(FailureKind::Unreachable, detail));
    };
    let tool = &declared.tool;
    if let Some(ToolUse { stage: ToolStage::Ended(end), .. }) = state.uses.pop() {
        let result = tool_use::result_of(&end)?;
        state.results.extend(result.data().map(|data| (tool.clone(), data)));
        return step.hand_back(cx, state, HandBack::Answer(result.text(), result.data()));
    }
    let server = match (step.settings.connections.as_slice(), &state.tools) {
        ([only], _) => Some(&only.server),
        (_, Some(listed)) => listed.iter().find(|spec| spec.name == *tool).map(|spec| &spec.server),
        (_, None) => return Ok(step.list_tools(cx)),
    };
    let Some(server) = server.filter(|server| step.may_use(cx, server, tool)) else {
        return Err(StepError::new(FailureKind::Rejected, format!("the tool `{tool}` is not available")));
    };
    let known = object([
        ("user_message", contract::shared_message(cx, step.agent).into()),
        ("slots", contract::shared_slots(cx, step.agent).into()),
    ]);
    let mut arguments = Object::new();
    for (name, expression) in &declared.arguments {
        let value = expression.evaluate(&known);
        let value = value.map_err(|error| StepError::malformed(format!("the argument `{name}`: {error}")))?;
        arguments.extend(value.filter(|it| !it.is_null()).map(|it| (name.clone(), it)));
    }
    state.uses = vec![step.new_tool_use(cx, server, tool, arguments)];
    Ok(JobStatus::Working)
}

/// After the first round the model may have made that very call, so it must be safe to repeat.
pub fn can_stand_in(cx: &JobContext, step: AgentStep<'_>, state: &AgentLoop) -> bool {
    let Some(declared) = &step.settings.without_model else { return false };
    let servers = step.settings.connections.iter().map(|connection| &connection.server);
    let mut policies = servers.filter_map(|server| cx.project.tool_policy(server, &declared.tool));
    state.rounds <= 1 || policies.any(|policy| policy.repeatable)
}
