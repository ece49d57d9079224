//! A typed message that picks one of the buttons on show, by its title or by its position.

use serde_json::Value;

use super::{asking, payload, suggestion};
use crate::conversation::{Command, Question, Situation, Understanding};
use crate::project::Slot;
use crate::values::{Choice, Kind, Reading, is_yes};

pub enum Pressed<'a> {
    Payload(&'a str),
    /// It may mean these values of the slot that is asked for.
    Perhaps(Command),
}

/// What pressing the button would have sent, if the message picks one, and otherwise the message.
pub fn as_pressed<'a>(situation: Situation<'a>, text: &'a str) -> &'a str {
    match pressed(situation, text) {
        Some(Pressed::Payload(payload)) => payload,
        Some(Pressed::Perhaps(_)) | None => suggestion::pressed(situation, text).unwrap_or(text),
    }
}

/// What the message means, if it picks a button whose payload needs no interpreting.
pub fn understand(situation: Situation<'_>, text: &str) -> Option<Understanding> {
    match pressed(situation, text)? {
        Pressed::Perhaps(command) => Some(Understanding::local(vec![command])),
        Pressed::Payload(sent) => {
            let is_late =
                |command: &Command| command.slot().is_some_and(|slot| situation.is_late_answer(slot, sent));
            payload::parse(situation, sent, false).filter(|meaning| !meaning.commands.iter().any(is_late))
        }
    }
}

fn pressed<'a>(situation: Situation<'a>, text: &str) -> Option<Pressed<'a>> {
    // A read-back's buttons and a job's are read by whatever put them.
    if situation.conversation.read_back.is_some() || situation.waiting_job().is_some() {
        return None;
    }
    let latest = Vec::from_iter(situation.messages_with_buttons().flat_map(|message| message.pressable()));
    if let Some(question) = situation.open_question().filter(|_| !latest.is_empty()) {
        return at_question(situation, question, &latest, text);
    }
    // A suggestion is picked only by its title, and a yes is for the open question.
    let mut earlier =
        situation.conversation.replies.iter().rev().map(|it| Vec::from_iter(it.message.pressable()));
    let (shown, reader) = (
        Some(latest).filter(|it| !it.is_empty()).or_else(|| earlier.find(|it| !it.is_empty()))?,
        situation.reader(),
    );
    let is_for_question = situation.open_question().is_some() && reader.yes_or_no("", text).is_some();
    let (options, topic) = (options(&shown), asking::topic_of_question(situation));
    payload_of(&shown, &reader.pick_by_title(&options, &topic, text)?.value)
        .filter(|_| !is_for_question)
        .map(Pressed::Payload)
}

fn options(shown: &[(&str, &str)]) -> Vec<Choice> {
    Choice::numbered(shown.iter().map(|(title, _)| *title))
}

fn payload_of<'a>(shown: &[(&str, &'a str)], index: &Value) -> Option<&'a str> {
    shown.get(usize::try_from(index.as_u64()?).ok()?).map(|(_, payload)| *payload)
}

fn at_question<'a>(
    situation: Situation<'a>,
    question: Question<'a>,
    shown: &[(&str, &'a str)],
    text: &str,
) -> Option<Pressed<'a>> {
    let (slot, reader, options) = (question.slot, situation.reader(), options(shown));
    let mut wanted = asking::wanted(situation, slot, None);
    if let Some(option) = reader.pick_by_title(&options, &wanted.topic, text) {
        return payload_of(shown, &option.value).map(Pressed::Payload);
    }
    // Such a slot takes nothing but what its buttons give.
    if matches!(slot.kind, Kind::Bool) || !asking::may_fill(situation, slot, None) {
        wanted.choices.get_or_insert_default();
    }
    let (indexes, is_sure) = match reader.pick(&options, &wanted, text)? {
        Reading::Sure(index) => (vec![index], true),
        Reading::Unsure(indexes) => (indexes, false),
        Reading::Unfit(..) => return None,
    };
    let sent: Vec<_> = indexes.iter().map(|index| payload_of(shown, index)).collect::<Option<_>>()?;
    let values: Option<Vec<_>> = sent.iter().map(|sent| value_for(situation, slot, sent)).collect();
    let declines = values.iter().flatten().any(|value| !is_yes(value));
    if is_sure && (declines || !question.step.is_some_and(|step| step.is_consent)) {
        return Some(Pressed::Payload(sent[0]));
    }
    let mut values = values?;
    // Where any text will do, the message itself may be the value.
    match wanted.choices.is_none().then(|| reader.answer(wanted, text)?.sure()).flatten() {
        Some(own) if values == [own.clone()] => return Some(Pressed::Payload(sent[0])),
        Some(own) if !values.contains(&own) => values.push(own),
        Some(_) | None => {}
    }
    Some(Pressed::Perhaps(Command::ReadBack { name: slot.name.clone(), values }))
}

/// What the button gives the slot, if that is all that it does.
fn value_for(situation: Situation<'_>, slot: &Slot, sent: &str) -> Option<Value> {
    let (reader, wanted) = (situation.reader(), situation.wanted(slot));
    let value = match payload::set_slots(situation.project, sent).as_deref() {
        Some([Command::SetSlot { name, value }]) if *name == slot.name => reader.stored(&wanted, value).ok(),
        None if !sent.starts_with('/') => reader.accept(wanted, &sent.into()).sure(),
        Some(_) | None => None,
    };
    value.filter(|value| !value.is_null())
}
