//! A suggestion is a last reply with one button, when nothing is being asked. A yes presses that button.

use super::{filling, inputs, payload};
use crate::conversation::{Command, Situation, Understanding};
use crate::project::Flow;
use crate::values::sole;

/// The payload of the one button.
fn suggested(situation: Situation<'_>) -> Option<&str> {
    let buttons = situation.messages_with_buttons().flat_map(|message| message.pressable());
    let is_idle = situation.stack.is_empty() && situation.conversation.read_back.is_none();
    sole(buttons).map(|(_, payload)| payload).filter(|_| is_idle)
}

/// The flow that a button with this payload starts.
pub fn flow_of<'a>(situation: Situation<'a>, sent: &str) -> Option<&'a Flow> {
    payload::parse(situation, sent, false)?.commands.iter().find_map(|command| {
        let Command::StartFlow(id) = command else { return None };
        situation.project.flows.get(id)
    })
}

/// The suggested flow, if nothing can come of starting it by mistake.
pub(super) fn harmless_flow(situation: Situation<'_>) -> Option<&Flow> {
    flow_of(situation, suggested(situation)?)
        .filter(|flow| !situation.project.acts_before_asking(flow, situation.slots()))
}

/// "Ok, thanks" only acknowledges it.
fn agrees(situation: Situation<'_>, text: &str) -> bool {
    let reader = situation.reader();
    reader.yes_or_no("", text) == Some(true) && (reader.has_outright_yes(text) || !reader.gives_thanks(text))
}

/// The button's payload, if the message is an outright yes to it.
pub(super) fn pressed<'a>(situation: Situation<'a>, text: &str) -> Option<&'a str> {
    suggested(situation).filter(|_| agrees(situation, text) && situation.reader().has_outright_yes(text))
}

/// A yes, or a message that only gives the suggested flow its inputs: "the second one", "ok, near 10001".
pub(super) fn taken_up(situation: Situation<'_>, text: &str) -> Option<Understanding> {
    let sent = suggested(situation)?;
    let Some(flow) = flow_of(situation, sent) else {
        return payload::parse(situation, pressed(situation, text)?, false);
    };
    let (reader, (found, rest)) = (situation.reader(), inputs::referred_to(situation, flow, text));
    let others = filling::inputs_given(situation, flow, &rest);
    let gives_inputs = !others.is_empty() || (!found.is_empty() && reader.is_only_framing(&rest));
    if !gives_inputs && !agrees(situation, text) {
        return None;
    }
    // "Ok" may mean no more than "I see", which must not be enough to change anything.
    if !reader.has_outright_yes(text) && situation.project.acts_before_asking(flow, situation.slots()) {
        return Some(Understanding::local(vec![Command::Clarify(vec![flow.id.clone()])]));
    }
    let mut understanding = payload::parse(situation, sent, false)?;
    understanding.commands.extend(inputs::as_commands(found).chain(others));
    Some(understanding)
}
