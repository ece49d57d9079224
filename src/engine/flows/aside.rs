//! A question that comes beneath a reply about something else. An "ok thanks" may be meant for that reply.

use crate::conversation::{Command, Frame, Situation, Stack};
use crate::project::Pattern;
use crate::understanding::awaited;

/// The patterns whose replies are not about the open question.
const ASIDES: [Pattern; 7] = [
    Pattern::Search,
    Pattern::Chitchat,
    Pattern::HumanHandoff,
    Pattern::CancelFlow,
    Pattern::Clarification,
    Pattern::InternalError,
    Pattern::TooLate,
];

pub fn is_pattern_for_one(frame: &Frame) -> bool {
    let has_a_reason = || frame.context.get("reason").is_some_and(|it| it != "cannot_handle_default");
    ASIDES.into_iter().any(|pattern| frame.is(pattern)) || (frame.is(Pattern::CannotHandle) && has_a_reason())
}

/// Tells the open flows that something else has just had its say.
pub fn note(stack: &mut Stack) {
    mark(stack, true);
}

/// The next message leaves it behind, unless that has all of it said again.
pub fn leave_behind(stack: &mut Stack, commands: &[Command]) {
    if !commands.iter().any(|it| matches!(it, Command::RepeatMessages | Command::Silence)) {
        mark(stack, false);
    }
}

fn mark(stack: &mut Stack, follows_aside: bool) {
    let changing = stack.open_roots().filter(|root| root.follows_aside != follows_aside);
    for root in Vec::from_iter(changing.map(|root| root.id)) {
        stack.frame_mut(root).follows_aside = follows_aside;
    }
}

/// Whether a yes in these words may be meant for such a reply: it is no button, title or outright yes.
pub fn may_be_acknowledged_by(situation: Situation<'_>, text: &str) -> bool {
    let is_outright = || {
        let said = text.trim().to_lowercase();
        let is_said = |own: &str| own.trim().to_lowercase() == said;
        let mut buttons = situation.messages_with_buttons().flat_map(|message| message.pressable());
        said.starts_with('/')
            || buttons.any(|(title, payload)| is_said(title) || is_said(payload))
            || situation.reader().has_outright_yes(text)
    };
    situation.active_root().is_some_and(|root| situation.stack[root].follows_aside) && !is_outright()
}

/// Whether a tool that waits for the user, or an agent that awaits a yes or a no, would take such words for a yes.
pub fn would_mislead_a_tool(situation: Situation<'_>, text: &str) -> bool {
    let is_for_tool = situation.waiting_job().is_some_and(|running| running.job.awaits_confirmation());
    let question = situation.conversation.replies.last().and_then(|reply| reply.message.text.as_deref());
    (is_for_tool || awaited::is_yes_or_no(situation))
        && may_be_acknowledged_by(situation, text)
        && situation.reader().yes_or_no(question.unwrap_or_default(), text) == Some(true)
}
