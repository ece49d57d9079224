//! Whether a message changes the conversation's language to another of the project's.

use serde_json::Value;

use super::{answers, asking};
use crate::conversation::{Command, LANGUAGE_SLOT, Situation, Understanding};
use crate::project::language;
use crate::values::{Expecting, Locale, language_asked_for, language_named, language_written};

/// The project's languages, if the user has a choice of them just now.
struct Offered<'a> {
    codes: Vec<&'a str>,
    locales: Vec<Locale>,
}

impl<'a> Offered<'a> {
    fn of(situation: Situation<'a>) -> Option<Self> {
        let project = situation.project;
        project.languages().nth(1)?;
        // A project that declares the slot, or asks for it, has its own way to fill it.
        let is_asked = situation.open_question().is_some_and(|it| it.slot.name == LANGUAGE_SLOT);
        project.slots.get(LANGUAGE_SLOT).filter(|slot| slot.built_in && !is_asked)?;
        let (codes, locales) = project.languages().filter_map(|it| Some((it, language::locale(it)?))).unzip();
        Some(Self { codes, locales })
    }

    /// What `find` makes of the message, unless that answers the open question as it stands.
    fn find(
        &self,
        situation: Situation<'_>,
        text: &str,
        find: fn(&[Locale], Locale, Expecting<'_>, &str) -> Option<usize>,
    ) -> Option<&'a str> {
        let wanted = asking::asked(situation).map(|slot| asking::wanted(situation, slot, None));
        let of_a_job = asking::topic_of_question(situation);
        let expecting = match &wanted {
            _ if situation.waiting_job().is_some() || situation.takes_any_message() => {
                Expecting::Text(&of_a_job)
            }
            Some(it) if it.kind.is_text() || it.choices.is_some() => Expecting::Text(&it.topic),
            Some(_) => Expecting::Value,
            None => Expecting::Nothing,
        };
        let index = find(&self.locales, situation.spoken(), expecting, text)?;
        answers::plain(situation, text, false).is_none().then(|| self.codes[index])
    }
}

/// "Auf Deutsch bitte".
pub(super) fn asked_for(situation: Situation<'_>, text: &str) -> Option<Understanding> {
    let code = Offered::of(situation)?.find(situation, text, language_asked_for)?;
    Some(Understanding::local(vec![Command::SetSlot { name: LANGUAGE_SLOT.into(), value: code.into() }]))
}

/// The language that the message is clearly written in, if that is not the conversation's. A secret may
/// look like anything.
pub fn written_in<'a>(situation: Situation<'a>, text: &str) -> Option<&'a str> {
    let offered = Offered::of(situation)?;
    if text.trim_start().starts_with('/') || asking::asked(situation).is_some_and(|slot| slot.sensitive) {
        return None;
    }
    offered.find(situation, text, language_written).filter(|_| asked_for(situation, text).is_none())
}

/// The language that the command switches to, as the project spells it. A model may write `de-DE` or `German`.
pub fn switched_to<'a>(situation: Situation<'a>, command: &Command) -> Option<&'a str> {
    let Command::SetSlot { name, value: Value::String(value) } = command else { return None };
    let Offered { codes, locales } = Offered::of(situation).filter(|_| name == LANGUAGE_SLOT)?;
    let by_language =
        || language::locale(value).and_then(|own| locales.iter().position(|it| it.has_language_of(own)));
    let exact = codes.iter().position(|code| language::is_same(code, value));
    exact.or_else(by_language).or_else(|| language_named(&locales, value)).map(|index| codes[index])
}
