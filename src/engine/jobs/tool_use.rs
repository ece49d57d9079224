//! One call of an MCP tool, for a flow or an agent alike: confirm it, send it, and put the server's
//! questions to the user.

use super::form_field::button;
use crate::conversation::{
    Elicitation, Failure, FailureKind, Outcome, Request, ToolCall, ToolEnd, ToolPause, ToolResult,
    ToolResume, ToolStage, ToolUse,
};
use crate::engine::context::Run;
use crate::engine::flows::failure::Trouble;
use crate::engine::turn::jobs::Progress;
use crate::project::{Object, ToolPolicy};
use crate::understanding::answer;

/// The most of a tool's error that goes into a step's failure.
const DETAIL_BYTES: usize = 2048;

impl<'a> Run<'a> {
    pub fn tool_policy(&self, server: &str, tool: &str) -> Option<&'a ToolPolicy> {
        self.project.mcp_servers.get(server)?.tools.get(tool)
    }

    pub fn new_tool_use(&self, server: &str, tool: &str, arguments: Object) -> ToolUse {
        let policy = self.tool_policy(server, tool);
        let mut meta = Object::new();
        if let Some(server) = self.project.mcp_servers.get(server) {
            meta.extend(server.static_meta.clone());
            meta.extend(server.slot_meta.iter().map(|it| (it.param.clone(), self.slot(&it.slot).clone())));
        }
        let call = ToolCall {
            server: server.to_owned(),
            tool: tool.to_owned(),
            arguments,
            meta,
            repeatable: policy.is_some_and(|policy| policy.repeatable),
            ..ToolCall::default()
        };
        let confirms = policy.is_some_and(|policy| policy.confirm.is_some());
        ToolUse {
            requested_as: String::new(),
            call,
            stage: if confirms { ToolStage::Unconfirmed } else { ToolStage::Ready },
        }
    }

    /// Sends the call or asks the user, whichever is due.
    pub fn drive_tool(&mut self, tool_use: &mut ToolUse, agent: Option<&str>) -> Progress {
        let call = &mut tool_use.call;
        match &mut tool_use.stage {
            ToolStage::Ready => {
                tool_use.stage = ToolStage::Sent(self.request(Request::CallTool(call.clone())))
            }
            ToolStage::Unconfirmed => {
                let response =
                    self.tool_policy(&call.server, &call.tool).and_then(|it| it.confirm.as_deref());
                // An apology in its place would be answered with a yes to nothing.
                let mut question = match self.render(response.unwrap_or_default(), &call.arguments) {
                    Ok(draft) => draft.reply.message,
                    Err(unsaid) => return Progress::Failed(unsaid.into()),
                };
                if question.buttons.is_empty() {
                    question.buttons = vec![button("Yes", "yes"), button("No", "no")];
                }
                return self.ask(vec![question], agent);
            }
            ToolStage::Asking(interview) if interview.forms.is_empty() => {
                let replies = std::mem::take(&mut interview.replies);
                call.resume = Some(ToolResume { pause: interview.pause.clone(), replies });
                tool_use.stage = ToolStage::Ready;
            }
            ToolStage::Asking(interview) => {
                return match self.form_question(interview, &call.server) {
                    Ok(question) => self.ask(question, agent),
                    Err(unsaid) => Progress::Failed(unsaid.into()),
                };
            }
            ToolStage::Sent(_) | ToolStage::Ended(_) => {}
        }
        Progress::Working
    }

    /// Takes the latest user message as the answer to what [`Self::drive_tool`] asked.
    pub fn tool_heard(&mut self, tool_use: &mut ToolUse, agent: Option<&str>) {
        match &mut tool_use.stage {
            ToolStage::Unconfirmed => match answer::yes_or_no(self.user_text()) {
                Some(true) => tool_use.stage = ToolStage::Ready,
                Some(false) => tool_use.stage = ToolStage::Ended(ToolEnd::Declined),
                None => self.respond("utter_boolean_slot_rejection"),
            },
            ToolStage::Asking(interview) => self.fill_form(interview, agent),
            ToolStage::Ready | ToolStage::Sent(_) | ToolStage::Ended(_) => {}
        }
    }

    pub fn tool_answered(&mut self, tool_use: &mut ToolUse, outcome: Outcome) -> Progress {
        let resumed = tool_use.call.resume.take().is_some();
        tool_use.stage = match outcome {
            Outcome::ToolReturned(result) => ToolStage::Ended(ToolEnd::Returned(result)),
            Outcome::ToolAsked { forms, pause } => ToolStage::Asking(Elicitation {
                forms,
                field: 0,
                values: Object::new(),
                replies: Default::default(),
                pause,
            }),
            Outcome::Failed(Failure { kind: FailureKind::Gone, .. })
                if resumed && tool_use.call.repeatable =>
            {
                self.respond("utter_question_expired");
                ToolStage::Ready
            }
            Outcome::Failed(Failure { kind: FailureKind::Gone, .. }) if resumed => {
                ToolStage::Ended(ToolEnd::Expired)
            }
            Outcome::Failed(failure) => ToolStage::Ended(ToolEnd::Failed(failure)),
            Outcome::Unknown(reason) => ToolStage::Ended(ToolEnd::Unknown(reason)),
            _ => ToolStage::Ended(ToolEnd::Failed(Failure::new(
                FailureKind::Malformed,
                "not a tool's outcome",
            ))),
        };
        Progress::Working
    }

    /// Only a live question holds anything open on the server.
    pub fn dismiss_tool(&mut self, tool_use: &ToolUse) {
        if let ToolStage::Asking(Elicitation { pause: pause @ ToolPause::Live(_), .. }) = &tool_use.stage {
            self.request(Request::DismissTool { server: tool_use.call.server.clone(), pause: pause.clone() });
        }
    }
}

/// The result of a call that succeeded. One flagged as an error never counts as that.
pub fn result_of(end: &ToolEnd) -> Result<&ToolResult, Trouble> {
    match end {
        ToolEnd::Returned(result) if result.is_error => {
            let mut detail = result.text();
            detail.truncate(detail.floor_char_boundary(DETAIL_BYTES));
            Err(Trouble::Failed(Failure::new(FailureKind::Failed, detail)))
        }
        ToolEnd::Returned(result) => Ok(result),
        ToolEnd::Declined => Err(Trouble::Explained { kind: "declined", response: "utter_tool_declined" }),
        ToolEnd::Expired => Err(Trouble::Explained { kind: "gone", response: "utter_question_expired" }),
        ToolEnd::Failed(failure) => Err(Trouble::Failed(failure.clone())),
        ToolEnd::Unknown(reason) => Err(Trouble::Unknown(reason.clone())),
    }
}
