//! Whether a button offered a value for a slot that users may not fill as they please.

use crate::conversation::{Command, Situation};
use crate::project::{Object, Slot};
use crate::understanding::payload;
use crate::values::Wanted;

/// `command` is one of a message's `commands`. One button must give the reserved slots just what they all
/// do, so that two buttons' values cannot be mixed. Only a payload can be an earlier button's.
pub fn by_a_button(
    situation: Situation<'_>,
    command: &Command,
    commands: &[&Command],
    is_payload: bool,
    is_reserved: &dyn Fn(&Slot) -> bool,
) -> bool {
    let Some(name) = command.slot() else { return false };
    let reader = situation.reader();
    let reserved = |command: &Command| {
        let Command::SetSlot { name, value } = command else { return None };
        let slot = situation.project.slots.get(name).filter(|slot| is_reserved(slot))?;
        Some((name.clone(), reader.stored(&Wanted::new(&slot.kind), value).unwrap_or_else(|_| value.clone())))
    };
    let of_button = |sent: &str| -> Object {
        payload::set_slots(situation.project, sent).iter().flatten().filter_map(reserved).collect()
    };
    let on_show = situation.conversation.replies.iter().flat_map(|reply| reply.message.set_slots_payloads());
    let mut buttons = Vec::from_iter(on_show.map(of_button).filter(|button| button.contains_key(name)));
    // An earlier button may correct an answer, but a question that is put again withdraws its old ones.
    if is_payload && buttons.is_empty() {
        buttons.extend(situation.conversation.offers.open().map(of_button));
    }
    if let Command::ReadBack { values, .. } = command {
        // Each value will get a button of its own.
        return values
            .iter()
            .all(|value| buttons.contains(&Object::from_iter([(name.clone(), value.clone())])));
    }
    buttons.contains(&commands.iter().copied().filter_map(reserved).collect())
}
