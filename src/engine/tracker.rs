//! Records `action_listen` where no step ran it. Readers of Rasa's tracker take it as the sign that it
//! is the user's turn.

use super::context::Context;
use crate::conversation::Event;
use crate::project::{DefaultAction, rasa};

/// Like the step, this also stops flows from running until the next message.
pub fn listen(cx: &mut Context) {
    cx.record(Event::ActionRan(DefaultAction::Listen.name().into()));
}

/// Follows the start of a session, and leaves the turn running.
pub fn note_listen(cx: &mut Context) {
    cx.record(Event::Noted(rasa::action_event(DefaultAction::Listen.name())));
}
