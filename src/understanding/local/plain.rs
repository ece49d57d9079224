//! Messages that are nothing but an answer to the open question, and so need no model.

use serde_json::Value;

use super::target::Target;
use crate::conversation::{Command, Situation, Understanding};
use crate::project::{Button, SlotKind, python_text};
use crate::understanding::answer::polarity;
use crate::understanding::answer::quantity::quantities;
use crate::understanding::payload;
use crate::understanding::words::{COURTESY, Word, words};

/// A bare yes or no, number, category or button title, unless the slot's description could change
/// what it means.
pub fn plain_answer(situation: Situation<'_>, text: &str) -> Option<Understanding> {
    if situation.floor().is_some() {
        let said = words(text);
        let is_plain =
            polarity::read_plain(text, &said).is_some() || matches!(bare(&said), [word] if word.has_digit());
        return is_plain.then(|| local(Command::ContinueAgent));
    }
    let question = situation.open_question()?;
    let pressed = pressed(situation, text).and_then(|button| button.payload.as_deref());
    if let Some(understanding) = pressed.and_then(|pressed| payload::parse(situation, pressed, false)) {
        return Some(understanding);
    }
    let target = Target::asked(situation, question).filter(|target| !target.has_instructions())?;
    let value =
        pressed.and_then(|payload| plain_value(&target, payload)).or_else(|| plain_value(&target, text))?;
    Some(local(target.set(value)))
}

/// A typed button title does what the button does, question or no question.
pub fn button(situation: Situation<'_>, text: &str) -> Option<Understanding> {
    payload::parse(situation, pressed(situation, text)?.payload.as_deref()?, false)
}

fn pressed<'a>(situation: Situation<'a>, text: &str) -> Option<&'a Button> {
    let mut buttons = situation.conversation.replies.iter().rev().map(|reply| &reply.message.buttons);
    let buttons = buttons.find(|buttons| !buttons.is_empty())?;
    let said = words(text);
    let mut same = buttons.iter().filter(|button| is_same(&said, &words(&button.title)));
    let exact = buttons.iter().find(|button| button.title.trim() == text);
    exact.or_else(|| same.next().filter(|_| same.next().is_none() && !text.contains('?')))
}

fn plain_value(target: &Target<'_>, text: &str) -> Option<Value> {
    let said = words(text);
    let amount = || {
        let found = quantities(text, &said);
        let [quantity] = found.as_slice() else { return None };
        let is_all = quantity.words.len() == bare(&said).len() && !text.contains(['?', '<', '>', '+', '~']);
        // With a unit on one side only, the number may need converting.
        (is_all && target.takes_as_written(quantity)).then_some(quantity.value)
    };
    match &target.slot.kind {
        SlotKind::Bool => polarity::read_plain(text, &said).map(Value::from),
        SlotKind::Float { .. } => amount().map(Value::from),
        SlotKind::Categorical(values) if !text.contains('?') => {
            let written = |value: &&Value| python_text(value).eq_ignore_ascii_case(text);
            let mut named = values
                .iter()
                .filter(|value| !text.starts_with('-') && is_same(bare(&said), &words(&python_text(value))));
            let named =
                values.iter().find(written).or_else(|| named.next().filter(|_| named.next().is_none()));
            named.cloned().or_else(|| target.slot.kind.convert(&amount()?.into()))
        }
        _ => None,
    }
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

fn local(command: Command) -> Understanding {
    Understanding { commands: vec![command], ..Understanding::default() }
}
