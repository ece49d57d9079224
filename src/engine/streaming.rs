//! Whether a reply may be shown while it is being written.

use crate::conversation::{Conversation, Request, Situation};
use crate::project::{Agent, Contract, Project, Protocol, StepKind};

/// Whether the words that the pending effect brings will be the next reply, with no check that could
/// keep them from the user. The call itself may still fail.
pub fn may_stream(project: &Project, conversation: &Conversation) -> bool {
    let [effect] = conversation.pending() else { return false };
    let is_next = conversation.turn.as_ref().is_some_and(|turn| turn.drafts.is_empty());
    // The redactor knows a value only when it sees all of it.
    if !is_next || !conversation.sensitive.is_empty() {
        return false;
    }
    let is_unchecked =
        |name| project.agents.get(name).is_some_and(|agent| is_unchecked(project, conversation, agent));
    match &effect.request {
        // `AnswerSoFar` holds back the part that is at risk.
        Request::Search { .. } => true,
        Request::AskModel { agent, .. } => is_unchecked(agent),
        Request::SendToAgent(message) => is_unchecked(&message.agent),
        // Its numbers are compared with those of the written text.
        Request::Rephrase { .. } => false,
        Request::RunAction { .. }
        | Request::ListTools { .. }
        | Request::CallTool(_)
        | Request::DismissTool { .. }
        | Request::CancelTask { .. } => false,
    }
}

fn is_unchecked(project: &Project, conversation: &Conversation, agent: &Agent) -> bool {
    // An expression can fail the step, and an answer that does not fit `returns` is sent back to the model.
    let has_terms = |it: &Contract| {
        !(it.outputs.is_empty() && it.returns.is_empty() && it.awaits.is_empty() && it.buttons.is_none())
    };
    if agent.contract.as_ref().is_some_and(has_terms) {
        return false;
    }
    let Protocol::Mcp(settings) = &agent.protocol else { return true };
    let situation = Situation::new(project, conversation);
    let step = situation.stack.last().and_then(|top| situation.step_of(top));
    // Once `exit_if` holds, a question in the same reply is not asked.
    let has_no_exit =
        matches!(step.map(|it| &it.kind), Some(StepKind::CallAgent(call)) if call.exit_if.is_empty());
    // Any words may turn out to stand beside a tool call, and only this setting lets those be seen.
    has_no_exit && settings.filler_messages
}
