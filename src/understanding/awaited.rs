//! A reply to an agent's question, which may have buttons, and may await a kind of answer.

use super::asking::{question, topic_of_question};
use crate::conversation::{RunningJob, Situation};
use crate::project::{Awaited, Project};
use crate::values::{Choice, Kind, Reader, Reading, Topic, Wanted};

fn kind_awaited_by<'p>(project: &'p Project, running: &RunningJob) -> Option<&'p Kind> {
    let contract = project.agents.get(running.job.agent()?)?.contract.as_ref()?;
    contract.awaits.get(running.awaits?).map(|it: &Awaited| &it.kind)
}

/// What the waiting agent's contract says that its question takes.
pub fn kind(situation: Situation<'_>) -> Option<&Kind> {
    kind_awaited_by(situation.project, situation.waiting_job()?)
}

pub fn is_yes_or_no(situation: Situation<'_>) -> bool {
    matches!(kind(situation), Some(Kind::Bool))
}

/// The payload of the agent's button that the text picks.
pub fn pressed<'j>(
    project: &Project,
    reader: Reader,
    running: &'j RunningJob,
    text: &str,
) -> Option<&'j str> {
    let asked = running.question.as_ref().filter(|_| running.job.agent().is_some())?.last()?;
    let (titles, payloads): (Vec<_>, Vec<_>) = asked.pressable().unzip();
    let question = asked.text.as_deref().unwrap_or_default();
    let (options, topic) = (Choice::numbered(titles), Topic::new("", "", question));
    let index = match (reader.pick_by_title(&options, &topic, text), kind_awaited_by(project, running)) {
        (Some(option), _) => option.value.clone(),
        (None, Some(Kind::Bool)) => return yes_or_no(reader, &options, &payloads, question, text),
        (None, Some(kind)) if !kind.is_text() => reader.pick(&options, &Wanted::new(kind), text)?.sure()?,
        (None, Some(_) | None) => reader.pick_by_position(&options, text)?.value.clone(),
    };
    payloads.get(usize::try_from(index.as_u64()?).ok()?).copied()
}

/// No button is picked by position, since "the first one" is more likely one of the things spoken of. Nor is any
/// picked by a part of its title unless another is plainly the yes: "hold on" is a part of "Hold this car".
fn yes_or_no<'j>(
    reader: Reader,
    options: &[Choice],
    payloads: &[&'j str],
    question: &str,
    text: &str,
) -> Option<&'j str> {
    let opening = |option: &Choice| reader.yes_or_no("", option.title.split(',').next()?);
    let Some(yes) = options.iter().position(|it| opening(it) == Some(true)) else {
        return reader.plain_yes_or_no(question, text).map(|agrees| if agrees { "yes" } else { "no" });
    };
    // To "Yes, hold it", "hold it please" is a yes.
    let in_its_words = options[yes].title.to_lowercase().split_once(',').is_some_and(|(opening, deed)| {
        !deed.trim().is_empty()
            && reader.plain_yes_or_no(question, &text.to_lowercase().replace(deed.trim(), opening))
                == Some(true)
    });
    if in_its_words || reader.plain_yes_or_no(question, text) == Some(true) {
        return Some(payloads[yes]);
    }
    let other = usize::try_from(reader.pick_by_part(options, text)?.value.as_u64()?).ok()?;
    (other != yes).then(|| payloads[other])
}

/// How the text reads as what is awaited. A picked button is sure.
pub(super) fn answer(situation: Situation<'_>, text: &str) -> Option<Reading> {
    let (running, reader) = (situation.waiting_job()?, situation.reader());
    if let Some(payload) = pressed(situation.project, reader, running, text) {
        return Some(Reading::Sure(payload.into()));
    }
    if is_yes_or_no(situation) {
        return reader.yes_or_no(question(situation), text).map(|it| Reading::Sure(it.into()));
    }
    reader.answer(Wanted::new(kind(situation)?).about(topic_of_question(situation)), text)
}

/// Whether a yes or a no is awaited, and the text is neither but has the words of a yes, as "not sure I want it"
/// does. baton cannot take back what an agent makes of that.
pub fn could_pass_for_a_yes(situation: Situation<'_>, text: &str, by_model: bool) -> bool {
    let reader = situation.reader();
    is_yes_or_no(situation)
        && reader.has_words_of_a_yes(text)
        && answer(situation, text).is_none()
        && !(by_model && reader.may_be_a_yes(&topic_of_question(situation), text))
}
