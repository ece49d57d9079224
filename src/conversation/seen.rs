//! Whether a question was replaced in the part of the log that a sender has not seen.

use super::{Event, Frame, Request};
use crate::project::Pattern;

/// `unseen` is every event after the sender's cursor. Asking the same question again replaces nothing.
pub fn is_question_replaced<'e>(unseen: impl IntoIterator<Item = &'e Event>) -> bool {
    let mut unseen = unseen.into_iter();
    // A cursor may lie within a turn. Whoever has that turn's last reply has all of it.
    let mut rest_of_turn = unseen.by_ref().take_while(|event| !matches!(event, Event::TurnStarted { .. }));
    if rest_of_turn.any(|event| event.reply().is_some()) {
        return true;
    }
    let mut changed = false;
    unseen.any(|event| {
        changed |= can_change_the_question(event);
        changed && event.reply().is_some() || leaves_a_job_asking(event)
    })
}

fn can_change_the_question(event: &Event) -> bool {
    let is_pattern = |flow: &str| flow.starts_with(Pattern::PREFIX);
    match event {
        Event::SlotSet { .. }
        | Event::SlotsReset
        | Event::ValuesReadBack(_)
        | Event::ReadBackClosed
        | Event::QuestionGivenUp(_)
        | Event::FlowCancelled { .. }
        | Event::SessionStarted
        | Event::Restarted => true,
        Event::FlowStarted { flow, .. } => !is_pattern(flow) || flow == Pattern::CollectInformation.id(),
        Event::StepEntered(at) | Event::FlowResumed(at) | Event::FlowCompleted(at) => !is_pattern(&at.flow),
        Event::EffectStarted(effect) => can_bring_a_question(&effect.request),
        Event::TurnStarted { .. }
        | Event::VersionChanged { .. }
        | Event::SensitiveNoted(_)
        | Event::SensitiveForgotten(_)
        | Event::UndoNoted(_)
        | Event::UndoWaived(_)
        | Event::UndoDue(_)
        | Event::UndoStarted
        | Event::UndoEnded { .. }
        | Event::CallListed(_)
        | Event::ChangesAccepted
        | Event::UserUttered { .. }
        | Event::ReplyDrafted(_)
        | Event::BotUttered(_)
        | Event::TurnEnded
        | Event::ActionRan(_)
        | Event::FollowupRequested(_)
        | Event::FollowupDropped(_)
        | Event::StackChanged { .. }
        | Event::BranchTaken { .. }
        | Event::FlowInterrupted(_)
        | Event::FlowRestarted(_)
        | Event::StepFailed { .. }
        | Event::AgentStarted(_)
        | Event::AgentAddressed(_)
        | Event::AgentContextOpened { .. }
        | Event::AgentInterrupted(_)
        | Event::AgentResumed(_)
        | Event::AgentCompleted(_)
        | Event::AgentCancelled { .. }
        | Event::TaskOpened { .. }
        | Event::EffectFinished { .. }
        | Event::EffectResolved { .. }
        | Event::TaskChanged { .. }
        | Event::TaskYielded(_)
        | Event::SessionEnded
        | Event::LocaleSet(_)
        | Event::TimeZoneSet(_)
        | Event::Paused
        | Event::Resumed
        | Event::Noted(_) => false,
    }
}

fn can_bring_a_question(request: &Request) -> bool {
    match request {
        Request::RunAction { .. }
        | Request::ListTools { .. }
        | Request::CallTool(_)
        | Request::AskModel { .. }
        | Request::SendToAgent(_) => true,
        Request::Rephrase { .. }
        | Request::Search { .. }
        | Request::DismissTool { .. }
        | Request::CancelTask { .. } => false,
    }
}

/// A form's next field and an agent's next confirmation call nothing and set no slot. Only the stack
/// shows them, and its change is recorded after the question has been said.
fn leaves_a_job_asking(event: &Event) -> bool {
    let Event::StackChanged { frames, .. } = event else { return false };
    frames.last().and_then(Frame::running_job).is_some_and(|running| running.question.is_some())
}
