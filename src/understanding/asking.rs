//! Which slot a message is expected to be about, and what that slot takes.

use crate::conversation::Situation;
use crate::project::{Flow, Slot};
use crate::values::{Topic, Wanted};

/// The slot that the last reply was about: the one read back, or else the one asked for.
///
/// There is none after an earlier answer's text was read back. Any text at all would pass for that, and
/// the message may as well be meant for the question that the read-back interrupted.
pub fn asked<'a>(situation: Situation<'a>) -> Option<&'a Slot> {
    let read_back =
        situation.conversation.read_back.as_ref().and_then(|it| situation.project.slots.get(&it.slot));
    let open = situation.open_question().map(|question| question.slot);
    let is_aside = |slot: &Slot| {
        slot.kind.is_text() && slot.choices.is_none() && open.is_none_or(|it| it.name != slot.name)
    };
    if read_back.is_some_and(is_aside) { None } else { read_back.or(open) }
}

/// The last thing that the user was told.
pub(super) fn question(situation: Situation<'_>) -> &str {
    situation.conversation.replies.last().and_then(|reply| reply.message.text.as_deref()).unwrap_or_default()
}

/// For a question that has no slot.
pub(super) fn topic_of_question(situation: Situation<'_>) -> Topic<'_> {
    Topic::new("", "", question(situation))
}

pub(super) fn may_fill(situation: Situation<'_>, slot: &Slot, starting: Option<&Flow>) -> bool {
    let flows = situation.stack.iter().map(|frame| Some(frame.flow.as_str()));
    flows.chain([starting.map(|flow| flow.id.as_str())]).any(|flow| slot.fillable_by_understanding(flow))
}

/// What the slot takes, with the words that it and its flow are described in.
pub fn wanted<'a>(situation: Situation<'a>, slot: &'a Slot, starting: Option<&'a Flow>) -> Wanted<'a> {
    let question = situation.open_question().filter(|question| question.slot.name == slot.name);
    let mut steps = starting
        .into_iter()
        .flat_map(|flow| situation.project.collects(flow))
        .chain(situation.collects_on_stack());
    let step = question.and_then(|it| it.step).or_else(|| steps.find(|step| step.slot == slot.name));
    let said = question.map(|_| self::question(situation));
    let of_input = || {
        let mut inputs = situation.project.inputs(starting.or(situation.active_flow())?);
        inputs.find(|(input, _)| input.slot == slot.name)?.0.description.as_deref()
    };
    let description = step.map_or_else(of_input, |it| it.description.as_deref());
    let topic = Topic::new(&slot.name, description.unwrap_or_default(), said.unwrap_or_default());
    let flow =
        starting.or(situation.active_flow()).into_iter().flat_map(|flow| [&flow.name, &flow.description]);
    // The request that starts a flow is worded like its examples.
    let examples = starting.into_iter().flat_map(|flow| &flow.examples);
    situation.wanted(slot).about(topic.in_flow(flow.chain(examples).map(String::as_str)))
}
