//! `without_model`: one declared call stands in for an MCP agent's loop, when there is no model or
//! it is down.

use super::drive::{Brief, failed};
use crate::conversation::{AgentLoop, FailureKind, ToolStage, ToolUse};
use crate::engine::context::{Run, object};
use crate::engine::jobs::contract::Handover;
use crate::engine::jobs::tool_use::result_of;
use crate::engine::turn::jobs::Progress;
use crate::project::Object;

impl Run<'_> {
    /// Makes the call, and takes its result as the answer.
    pub fn drive_declared_call(&mut self, state: &mut AgentLoop, brief: Brief<'_>) -> Progress {
        let Some(declared) = &brief.settings.without_model else {
            return failed(
                FailureKind::Unreachable,
                "there is no model, and the agent has no `without_model`",
            );
        };
        if let Some(ToolUse { stage: ToolStage::Ended(end), .. }) = state.uses.pop() {
            return match result_of(&end) {
                Err(trouble) => Progress::Failed(trouble),
                Ok(result) => {
                    state.results.extend(result.data().map(|data| (declared.tool.clone(), data)));
                    self.hand_back(state, brief, &result.text(), result.data(), Handover::Final)
                }
            };
        }
        let server = match (brief.settings.connections.as_slice(), &state.tools) {
            ([only], _) => Some(&only.server),
            (_, Some(listed)) => {
                listed.iter().find(|spec| spec.name == declared.tool).map(|spec| &spec.server)
            }
            (_, None) => return self.list_tools(brief),
        };
        let Some(server) = server.filter(|server| self.may_use(brief.settings, server, &declared.tool))
        else {
            return failed(FailureKind::Rejected, format!("the tool `{}` is not available", declared.tool));
        };
        let slots = self.shared_slots(brief.agent);
        let known =
            object([("user_message", self.shared_message(brief.agent).into()), ("slots", slots.into())]);
        let mut arguments = Object::new();
        for (name, expression) in &declared.arguments {
            match expression.evaluate(&known) {
                Ok(value) => arguments.extend(value.filter(|it| !it.is_null()).map(|it| (name.clone(), it))),
                Err(error) => {
                    return failed(FailureKind::Malformed, format!("the argument `{name}`: {error}"));
                }
            }
        }
        state.uses = vec![self.agent_tool_use(brief, server, &declared.tool, arguments)];
        Progress::Working
    }

    /// After the first round the model may have made that very call, so it must be safe to repeat.
    pub fn declared_call_can_stand_in(&self, state: &AgentLoop, brief: Brief<'_>) -> bool {
        brief.settings.without_model.as_ref().is_some_and(|declared| {
            let mut policies = brief
                .settings
                .connections
                .iter()
                .filter_map(|it| self.tool_policy(&it.server, &declared.tool));
            state.rounds <= 1 || policies.any(|policy| policy.repeatable)
        })
    }
}
