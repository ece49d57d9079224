//! One call of an MCP tool, for a flow or an agent alike: confirm it, send it, and put the server's
//! questions to the user.

use super::context::{JobContext, JobResult, JobStatus};
use super::form;
use crate::conversation::{
    Elicitation, Failure, FailureKind, Outcome, Request, ToolCall, ToolEnd, ToolResult, ToolResume,
    ToolStage, ToolUse, excerpt,
};
use crate::engine::flows::StepError;
use crate::project::Object;
use crate::values::without_point;

pub const EXPIRED: &str = "utter_question_expired";
/// The most of a tool's error that goes into a step's failure.
const DETAIL_BYTES: usize = 2048;

pub fn is_gate_open(cx: &JobContext, server: &str, tool: &str) -> bool {
    cx.project
        .tool_policy(server, tool)
        .and_then(|policy| policy.gate.as_ref())
        .is_none_or(|gate| cx.holds(gate))
}

pub fn new(cx: &JobContext, server: &str, tool: &str, mut arguments: Object) -> ToolUse {
    arguments.values_mut().for_each(without_point);
    let policy = cx.project.tool_policy(server, tool);
    let slot_meta = cx.project.mcp_servers.get(server).into_iter().flat_map(|server| &server.slot_meta);
    let meta = slot_meta.map(|it| (it.param.clone(), cx.slots().get(&it.slot).clone())).collect();
    let repeatable = policy.is_some_and(|policy| policy.repeatable);
    let (server, tool) = (server.to_owned(), tool.to_owned());
    let call = ToolCall { server, tool, arguments, meta, repeatable, ..ToolCall::default() };
    let confirms = policy.is_some_and(|policy| policy.confirm.is_some());
    let stage = if confirms { ToolStage::Unconfirmed } else { ToolStage::Ready };
    ToolUse { requested_as: String::new(), call, stage }
}

/// Sends the call or asks the user, whichever is due.
pub fn drive(cx: &mut JobContext, tool_use: &mut ToolUse, agent: Option<&str>) -> JobResult {
    let ToolUse { call, stage, .. } = tool_use;
    match stage {
        ToolStage::Ready => *stage = ToolStage::Sent(cx.request(Request::CallTool(call.clone()))),
        ToolStage::Unconfirmed => {
            let response =
                cx.project.tool_policy(&call.server, &call.tool).and_then(|it| it.confirm.as_deref());
            // An apology in its place would be answered with a yes to nothing.
            let mut question = cx.render(response.unwrap_or_default(), &call.arguments)?;
            if question.buttons.is_empty() {
                question.buttons = cx.yes_and_no_buttons();
            }
            return Ok(cx.ask(vec![question], agent));
        }
        ToolStage::Asking(elicitation) => {
            if let Some(open) = elicitation.forms.first() {
                return form::ask(cx, open, elicitation, &call.server, agent);
            }
            let replies = std::mem::take(&mut elicitation.replies);
            call.resume = Some(ToolResume { pause: elicitation.pause.clone(), replies });
            *stage = ToolStage::Ready;
        }
        ToolStage::Sent(_) | ToolStage::Ended(_) => {}
    }
    Ok(JobStatus::Working)
}

/// Takes the latest user message as the answer to what [`drive`] asked.
pub fn take_answer(cx: &mut JobContext, tool_use: &mut ToolUse, agent: Option<&str>) {
    match &mut tool_use.stage {
        ToolStage::Unconfirmed => match cx.agreement() {
            Some(true) => tool_use.stage = ToolStage::Ready,
            Some(false) => tool_use.stage = ToolStage::Ended(ToolEnd::Declined),
            None => cx.respond("utter_boolean_slot_rejection"),
        },
        ToolStage::Asking(elicitation) => form::take_answer(cx, elicitation, agent),
        ToolStage::Ready | ToolStage::Sent(_) | ToolStage::Ended(_) => {}
    }
}

pub fn take_outcome(cx: &mut JobContext, tool_use: &mut ToolUse, outcome: Outcome) -> JobStatus {
    let resumed = tool_use.call.resume.take().is_some();
    tool_use.stage = match outcome {
        Outcome::ToolReturned(result) => ToolStage::Ended(ToolEnd::Returned(result)),
        Outcome::ToolAsked { forms, pause } => {
            let (values, read_back, replies) = Default::default();
            ToolStage::Asking(Elicitation { forms, field: 0, values, read_back, replies, pause })
        }
        Outcome::Failed(failure) if !resumed || failure.kind != FailureKind::Gone => {
            ToolStage::Ended(ToolEnd::Failed(failure))
        }
        Outcome::Failed(_) if tool_use.call.repeatable => {
            cx.respond(EXPIRED);
            ToolStage::Ready
        }
        Outcome::Failed(_) => ToolStage::Ended(ToolEnd::Expired),
        Outcome::Unknown(reason) => ToolStage::Ended(ToolEnd::Unknown(reason)),
        Outcome::ActionReturned(_)
        | Outcome::ToolsListed(_)
        | Outcome::ModelReplied(_)
        | Outcome::AgentReplied(_)
        | Outcome::Written(_)
        | Outcome::Dismissed { .. } => {
            ToolStage::Ended(ToolEnd::Failed(Failure::new(FailureKind::Malformed, "not a tool's outcome")))
        }
    };
    JobStatus::Working
}

/// The result of a call that succeeded. One flagged as an error never counts as that.
pub fn result_of(end: &ToolEnd) -> Result<&ToolResult, StepError> {
    match end {
        ToolEnd::Returned(result) if result.is_error => {
            Err(StepError::new(FailureKind::Failed, excerpt(&result.text(), DETAIL_BYTES)))
        }
        ToolEnd::Returned(result) => Ok(result),
        ToolEnd::Declined => Err(StepError::Explained { kind: "declined", response: "utter_tool_declined" }),
        ToolEnd::Expired => Err(StepError::Explained { kind: "gone", response: EXPIRED }),
        ToolEnd::Failed(failure) => Err(StepError::Failed(failure.clone())),
        ToolEnd::Unknown(reason) => Err(StepError::Unknown(reason.clone())),
    }
}
