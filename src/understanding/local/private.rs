//! Reads values for sensitive slots that the usual rules would leave to a model or an agent.

use crate::conversation::{Command, Situation};
use crate::project::Slot;
use crate::understanding::{asking, filling, naming, sensitive};

/// A longer text is a remark, unless it has a digit.
const MOST_WORDS: usize = 4;

fn takes_any_text(situation: Situation<'_>, slot: &Slot) -> bool {
    slot.sensitive && slot.kind.is_text() && slot.choices.is_none() && asking::may_fill(situation, slot, None)
}

/// "My PIN is 7733" at another question, which must not take the number for itself.
pub fn stated(situation: Situation<'_>, text: &str) -> Option<Command> {
    let steps = situation.project.collects(situation.active_flow()?);
    let is_asked = |slot: &Slot| situation.open_question().is_some_and(|it| it.slot.name == slot.name);
    let mut slots = steps.filter_map(|step| situation.project.slots.get(&step.slot));
    slots.find_map(|slot| {
        let code = (takes_any_text(situation, slot) && !is_asked(slot))
            .then(|| naming::stated_code(situation, slot, text))??;
        let is_news = *situation.slots().get(&slot.name) != code;
        is_news.then(|| Command::ReadBack { name: slot.name.clone(), values: vec![code.into()] })
    })
}

/// A waiting agent may not be sent the message, so it cannot be left to notice the correction.
pub fn correction(situation: Situation<'_>, text: &str) -> Option<Vec<Command>> {
    let suspected = sensitive::suspected(situation, text, &[]);
    let is_suspected = |it: &Command| suspected.iter().any(|slot| Some(&slot.name) == it.slot());
    let values = (!suspected.is_empty()).then(|| filling::read(situation, text))?;
    Some(values.commands).filter(|commands| values.corrects && commands.iter().all(is_suspected))
}

/// A password may look like anything, so at its question a short text is read back as it stands, where
/// `commands` would turn it down or lose a symbol.
pub fn as_a_code(situation: Situation<'_>, text: &str, commands: &[Command]) -> Option<Command> {
    let slot = situation.open_question().map(|it| it.slot).filter(|slot| takes_any_text(situation, slot))?;
    let (reader, text, words) = (situation.reader(), text.trim(), text.split_whitespace().count());
    let is_a_remark = || {
        text.ends_with('?')
            || situation.conversation.read_back.is_some()
            || reader.yes_or_no("", text).is_some()
            || reader.signals_a_correction(text)
    };
    let is_code = match commands {
        [Command::CannotHandle] => (words <= MOST_WORDS || text.contains(char::is_numeric)) && !is_a_remark(),
        [Command::SetSlot { name, value }] => {
            *name == slot.name && words == 1 && value != text && value != text.trim_end_matches('.')
        }
        _ => false,
    };
    is_code.then(|| Command::ReadBack { name: slot.name.clone(), values: vec![text.into()] })
}
