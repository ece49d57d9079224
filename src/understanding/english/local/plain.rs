//! Messages that are nothing but an answer to the open question, and so need no model.

use serde_json::Value;

use super::target::TargetSlot;
use crate::conversation::{Command, Situation, Understanding};
use crate::project::{Button, SlotKind, python_text};
use crate::understanding::english::answer::polarity;
use crate::understanding::english::answer::quantity::{Quantity, quantities};
use crate::understanding::english::words::{COURTESY, Word, is_too_long, sole, words};
use crate::understanding::payload;

/// A bare yes or no, number, category or button title, unless the slot's description could change
/// what it means.
pub fn plain_answer(situation: Situation<'_>, text: &str) -> Option<Understanding> {
    if is_too_long(text) {
        return None;
    }
    if situation.waiting_job().is_some() {
        let said = words(text);
        let is_code = matches!(bare(&said), [word] if word.has_digit());
        let is_plain =
            is_code || bare_quantity(text, &said).is_some() || polarity::read_plain(text, &said).is_some();
        return is_plain.then(|| understood(vec![Command::ContinueAgent]));
    }
    let question = situation.open_question()?;
    let pressed = pressed(situation, text).and_then(|button| button.payload.as_deref());
    if let Some(understanding) = pressed.and_then(|pressed| payload::parse(situation, pressed, false)) {
        return Some(understanding);
    }
    let target = TargetSlot::asked(situation, question).filter(|target| !target.has_instructions())?;
    let value =
        pressed.and_then(|payload| plain_value(&target, payload)).or_else(|| plain_value(&target, text))?;
    Some(understood(vec![target.set(value)]))
}

/// Whether the message is only a number, or only a value of the slot that is being asked for. No flow
/// may take such a message from the question, whatever values its examples hold.
pub fn is_only_a_value(situation: Situation<'_>, text: &str) -> bool {
    situation.open_question().is_some_and(|question| {
        bare_quantity(text, &words(text)).is_some()
            || TargetSlot::asked(situation, question)
                .is_some_and(|target| plain_value(&target, text).is_some())
    })
}

/// A typed button title does what the button does, unless that is to answer a question that has lapsed.
pub fn button(situation: Situation<'_>, text: &str) -> Option<Understanding> {
    let payload = pressed(situation, text)?.payload.as_deref()?;
    let is_late = |command: &Command| matches!(command, Command::SetSlot { name, .. } if situation.is_late_answer(name, payload));
    payload::parse(situation, payload, false)
        .filter(|understanding| !understanding.commands.iter().any(is_late))
}

pub fn understood(commands: Vec<Command>) -> Understanding {
    Understanding { commands, ..Understanding::default() }
}

fn pressed<'a>(situation: Situation<'a>, text: &str) -> Option<&'a Button> {
    let mut buttons = situation.conversation.replies.iter().rev().map(|reply| &reply.message.buttons);
    let buttons = buttons.find(|buttons| !buttons.is_empty())?;
    let said = words(text);
    let same = buttons.iter().filter(|button| is_same(&said, &words(&button.title)));
    let exact = buttons.iter().find(|button| button.title.trim() == text);
    exact.or_else(|| sole(same).filter(|_| !text.contains('?')))
}

fn plain_value(target: &TargetSlot<'_>, text: &str) -> Option<Value> {
    let said = words(text);
    // With a unit on one side only, the number may need converting.
    let amount =
        || bare_quantity(text, &said).filter(|own| target.takes_as_written(own)).map(|own| own.value);
    match &target.slot.kind {
        SlotKind::Bool => polarity::read_plain(text, &said).map(Value::from),
        SlotKind::Float { .. } => amount().map(Value::from),
        SlotKind::Categorical(values) if !text.contains('?') => {
            let written = |value: &&Value| python_text(value).eq_ignore_ascii_case(text);
            let named = values
                .iter()
                .filter(|value| !text.starts_with('-') && is_same(bare(&said), &words(&python_text(value))));
            values
                .iter()
                .find(written)
                .or_else(|| sole(named))
                .cloned()
                .or_else(|| target.slot.kind.convert(&amount()?.into()))
        }
        SlotKind::Categorical(_) | SlotKind::Text | SlotKind::List | SlotKind::Any => None,
    }
}

fn bare_quantity(text: &str, said: &[Word]) -> Option<Quantity> {
    let quantity = sole(quantities(text, said))?;
    (quantity.words.len() == bare(said).len() && !text.contains(['?', '<', '>', '+', '~']))
        .then_some(quantity)
}

/// Without "please" and the like at either end.
fn bare(said: &[Word]) -> &[Word] {
    let is_extra = |word: &&Word| COURTESY.has(word) && !word.is_any(&["very", "now"]);
    let said = &said[said.iter().take_while(is_extra).count()..];
    &said[..said.len() - said.iter().rev().take_while(is_extra).count()]
}

fn is_same(a: &[Word], b: &[Word]) -> bool {
    !a.is_empty() && a.iter().map(|word| &word.text).eq(b.iter().map(|word| &word.text))
}
