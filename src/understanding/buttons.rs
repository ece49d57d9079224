//! A typed message that picks one of the buttons on show, by its title or by its position.

use serde_json::Value;

use super::{asking, payload};
use crate::conversation::{Command, Situation, Understanding};
use crate::values::{Choice, Kind, Reading, Wanted};

pub enum Pressed<'a> {
    Payload(&'a str),
    /// It may mean these values of the slot that is asked for.
    Perhaps(Command),
}

/// What pressing the button would have sent, if the message picks one, and otherwise the message.
pub fn as_pressed<'a>(situation: Situation<'a>, text: &'a str) -> &'a str {
    match pressed(situation, text) {
        Some(Pressed::Payload(payload)) => payload,
        Some(Pressed::Perhaps(_)) | None => text,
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
    let mut shown = Vec::from_iter(situation.messages_with_buttons().flat_map(|message| message.pressable()));
    let question = situation.open_question().filter(|_| !shown.is_empty());
    if shown.is_empty() {
        let mut earlier =
            situation.conversation.replies.iter().rev().map(|it| Vec::from_iter(it.message.pressable()));
        shown = earlier.find(|buttons| !buttons.is_empty())?;
    }
    let option = |(index, (title, _)): (usize, &(&str, &str))| Choice {
        value: index.into(),
        title: (*title).to_owned(),
    };
    let (options, reader) = (Vec::from_iter(shown.iter().enumerate().map(option)), situation.reader());
    let button =
        |index: &Value| shown.get(usize::try_from(index.as_u64()?).ok()?).map(|(_, payload)| *payload);
    let closed = || Wanted { choices: Some(Vec::new()), ..Wanted::new(&Kind::Any) };
    if reader.is_title(&options, text)
        && let Some(index) = reader.pick(&options, &closed(), text)?.sure()
    {
        // "Yes" answers the open question, and not some earlier suggestion.
        let is_other =
            question.is_none() && situation.open_question().is_some() && reader.yes_or_no(text).is_some();
        return button(&index).filter(|_| !is_other).map(Pressed::Payload);
    }
    // Only a question's own buttons are picked by less than their titles.
    let question = question?;
    let slot = question.slot;
    let mut wanted = asking::wanted(situation, slot, None);
    if matches!(slot.kind, Kind::Bool) || !asking::may_fill(situation, slot, None) {
        wanted.choices.get_or_insert_default();
    }
    let is_consent = question.step.is_some_and(|step| step.is_consent);
    let indexes = match reader.pick(&options, &wanted, text)? {
        Reading::Sure(index) if !is_consent => return button(&index).map(Pressed::Payload),
        Reading::Sure(index) => vec![index],
        Reading::Unsure(indexes) => indexes,
        Reading::Unfit(..) => return None,
    };
    let value = |sent: &str| match payload::set_slots(situation.project, sent).as_deref() {
        Some([Command::SetSlot { name, value }]) if *name == slot.name => {
            reader.stored(&situation.wanted(slot), value).ok()
        }
        None if !sent.starts_with('/') => reader.accept(situation.wanted(slot), &sent.into()).sure(),
        Some(_) | None => None,
    };
    let mut values: Vec<_> = indexes
        .iter()
        .map(|index| value(button(index)?).filter(|it| !it.is_null()))
        .collect::<Option<_>>()?;
    match wanted.choices.is_none().then(|| reader.answer(wanted, text)?.sure()).flatten() {
        Some(own) if values == [own.clone()] => return button(&indexes[0]).map(Pressed::Payload),
        Some(own) if !values.contains(&own) => values.push(own),
        Some(_) | None => {}
    }
    Some(Pressed::Perhaps(Command::ReadBack { name: slot.name.clone(), values }))
}
