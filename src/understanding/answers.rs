//! Reads a message as the answer to the open question, in any language that the reader has words for.

use regex::regex;
use serde_json::Value;

use super::asking::{asked, may_fill, question, wanted};
use super::{awaited, buttons, filling, inputs, suggestion};
use crate::conversation::{Command, CommandSource, Situation, Understanding};
use crate::project::{Collect, Slot};
use crate::values::{Choice, Control, Kind, Prose, Reading, Wanted, sole};

/// A message that only picks a button, skips an optional question, or is a bare value for the open one.
/// Before a model, a slot whose description says how to work out its value is left to that.
pub fn plain(situation: Situation<'_>, text: &str, has_model: bool) -> Option<Understanding> {
    let reader = situation.reader();
    if let Some(running) = situation.waiting_job() {
        let is_code = text.contains(|c: char| c.is_ascii_digit()) && text.chars().all(char::is_alphanumeric);
        let is_plain = |kind: &Kind| reader.is_only_a_value(&Wanted::new(kind), text);
        let for_job = is_code || [Kind::Bool, Kind::Float(Default::default())].iter().any(is_plain);
        // "Überspringen" is the title of a form's button, and no wish to leave the form.
        let is_title = || {
            let mut titles = running.question.iter().flatten().flat_map(|it| it.pressable());
            titles.any(|(title, _)| title.to_lowercase() == text.to_lowercase())
                && Prose::new(reader.0.locale, text).control() == Some(Control::Skip)
        };
        // Any few words pass for a text, so those are left to whatever can tell them from a request.
        let is_awaited = || {
            matches!(awaited::answer(situation, text), Some(Reading::Sure(_)))
                && !awaited::kind(situation).is_some_and(Kind::is_text)
                && !(awaited::is_yes_or_no(situation) && reader.may_correct(text))
        };
        let for_agent = (for_job || is_title() || is_awaited()).then(|| vec![Command::ContinueAgent]);
        return for_agent.or_else(|| inputs::changed(situation, text)).map(Understanding::local);
    }
    if let Some(understanding) = suggestion::taken_up(situation, text) {
        return Some(understanding);
    }
    // A model can judge a suggestion's title, and what only may be a button, better than the rules.
    let is_sure =
        |it: &Understanding| situation.open_question().is_some() && it.source == CommandSource::Payload;
    if let Some(understanding) = buttons::understand(situation, text).filter(|it| !has_model || is_sure(it)) {
        return Some(understanding);
    }
    let (slot, text) = (asked(situation)?, buttons::as_pressed(situation, text));
    let wanted = wanted(situation, slot, None);
    let is_value = may_fill(situation, slot, None) && reader.is_only_a_value(&wanted, text);
    let is_optional = situation
        .open_question()
        .and_then(|it| it.step)
        .is_some_and(|it| it.optional && it.slot == slot.name);
    // Where a number may be left out, "none" leaves it out.
    if is_optional
        && (!is_value || slot.kind.number_limits().is_some())
        && reader.is_skipping(&wanted.topic, text)
    {
        return Some(Understanding::local(vec![Command::SkipQuestion]));
    }
    if !is_value || (has_model && reader.has_instructions(&wanted.topic)) {
        return None;
    }
    let reading = reader.answer(wanted, text)?;
    // A model may make more of what is doubted, and so may another slot: "4 nights" is no number of guests.
    if matches!(&reading, Reading::Unsure(values) if values.len() == 1) {
        let commands = (!has_model).then(|| filling::read(situation, text).commands);
        return commands.filter(|it| !it.is_empty()).map(Understanding::local);
    }
    Some(Understanding::local(vec![Command::of_reading(&slot.name, reading)]))
}

/// The reply to "Did you mean…?", if it is a yes, a no, or one of the values.
pub(super) fn to_read_back(situation: Situation<'_>, text: &str) -> Option<Understanding> {
    let read_back = situation.conversation.read_back.as_ref()?;
    let (slot, reader) = (situation.project.slots.get(&read_back.slot)?, situation.reader());
    let titles = situation
        .conversation
        .replies
        .iter()
        .rev()
        .find(|it| !it.message.buttons.is_empty())?
        .message
        .pressable();
    let choice = |(value, (title, _)): (&Value, (&str, &str))| Choice {
        value: value.clone(),
        title: title.to_owned(),
    };
    let options = Vec::from_iter(read_back.values.iter().zip(titles).map(choice));
    // "In the evening" finishes the "6" that came before it.
    let earlier = situation.conversation.latest.as_ref().map_or("", |(message, _)| &message.text);
    let finished = || {
        let reading = reader.answer(situation.wanted(slot), &format!("{earlier} {text}"))?;
        let only = match reading {
            Reading::Unsure(values) => sole(values),
            Reading::Sure(_) | Reading::Unfit(..) => reading.sure(),
        };
        only.filter(|value| {
            !slot.kind.is_text() && read_back.values.len() > 1 && read_back.values.contains(value)
        })
    };
    // "No, 50" gives the value that was meant.
    let replaced = || {
        let (_, rest) =
            text.split_once(',').filter(|(opening, _)| reader.yes_or_no("", opening) == Some(false))?;
        reader
            .answer(wanted(situation, slot, None), rest)?
            .sure()
            .filter(|_| !matches!(slot.kind, Kind::Bool))
    };
    let reading = reader
        .confirm(&options, text)
        .or_else(|| Some(Some(Reading::Sure(finished().or_else(replaced)?))))?;
    Some(Understanding::local(Vec::from_iter(
        reading.map(|reading| Command::of_reading(&slot.name, reading)),
    )))
}

fn asked_yes_or_no(situation: Situation<'_>) -> Option<&Slot> {
    asked(situation).filter(|slot| matches!(slot.kind, Kind::Bool) && may_fill(situation, slot, None))
}

/// A no that goes on to say more, or a wish for something else, at a yes-or-no question. Where it may be
/// meant to change an earlier answer, it ends nothing.
pub fn objection(situation: Situation<'_>, text: &str) -> Option<Command> {
    let slot = asked_yes_or_no(situation)?;
    let reader = situation.reader();
    let is_answered = |step: &Collect| step.slot != slot.name && !situation.slots().get(&step.slot).is_null();
    let has_answers =
        situation.active_flow().is_some_and(|flow| situation.project.collects(flow).any(is_answered));
    let objects = match (reader.yes_or_no(question(situation), text), has_answers) {
        (Some(false), _) => !(has_answers && reader.may_correct(text)),
        (Some(true), _) | (None, true) => false,
        (None, false) => reader.asks_for_change(text),
    };
    objects.then(|| Command::SetSlot { name: slot.name.clone(), value: false.into() })
}

/// A yes or a no among other remarks, which is read back.
pub fn leaning(situation: Situation<'_>, text: &str) -> Option<Command> {
    let slot = asked_yes_or_no(situation)?;
    let agrees = situation.reader().leaning(&wanted(situation, slot, None).topic, text)?;
    Some(Command::ReadBack { name: slot.name.clone(), values: vec![agrees.into()] })
}

/// "That's a lot. Make it 48 months" may give a value in one of its sentences, which is read back.
pub fn in_one_sentence(situation: Situation<'_>, text: &str) -> Option<Command> {
    /// Each is read by itself, and nobody answers in more.
    const MOST_SENTENCES: usize = 4;
    let sentences = Vec::from_iter(regex!(r"[.!]\s+").split(text.trim()));
    let sentences = Some(sentences).filter(|it| (2..=MOST_SENTENCES).contains(&it.len()))?;
    let command = sole(sentences.iter().flat_map(|it| filling::read(situation, it).commands))?;
    let slot =
        situation.project.slots.get(command.slot()?).filter(|it| !it.kind.is_text() && !it.is_yes_or_no())?;
    let Command::SetSlot { name, value } = command else { return Some(command) };
    let value = situation.reader().stored(&situation.wanted(slot), &value).ok().filter(|it| !it.is_null())?;
    Some(Command::ReadBack { name, values: vec![value] })
}

/// A text that was not taken for an answer and is sent again, so that any text at all can be given.
pub fn insisted(situation: Situation<'_>, text: &str) -> Option<Command> {
    let slot = asked(situation)
        .filter(|slot| slot.kind.is_text() && slot.choices.is_none() && may_fill(situation, slot, None))?;
    let is_repeated = situation
        .conversation
        .latest
        .as_ref()
        .is_some_and(|(message, _)| message.text.trim().eq_ignore_ascii_case(text));
    is_repeated.then(|| Command::ReadBack { name: slot.name.clone(), values: vec![text.into()] })
}
