//! What the reader of values needs to know of a conversation: its locale, its clock, and what is asked.

use jiff::ZonedDateTime;
use jiff::tz::TimeZone;

use super::{Millis, Situation};
use crate::project::{BotMessage, Slot, language};
use crate::values::{Choice, Locale, Reader, Setting, Wanted, decimal, time_zone};

/// The slot that holds the code of the conversation's language.
pub const LANGUAGE_SLOT: &str = "language";

impl<'a> Situation<'a> {
    /// The conversation's language, whatever formats it uses.
    pub fn spoken(self) -> Locale {
        self.language().and_then(language::locale).unwrap_or_else(|| self.project.own_language())
    }

    /// The `language` slot says which words are read. Formats follow the conversation's own locale, or the
    /// project's while the user speaks its language, or else that language.
    pub fn locale(self) -> Locale {
        let spoken = self.spoken();
        let own = self.conversation.locale.as_deref().and_then(Locale::parse);
        let is_kept =
            |it: &Locale| it.has_language_of(spoken) || self.project.own_language().has_language_of(spoken);
        own.or(self.project.settings.locale.filter(is_kept)).unwrap_or(spoken).speaking(spoken)
    }

    pub fn zone(self) -> TimeZone {
        let own = self.conversation.timezone.as_deref().and_then(time_zone);
        own.or_else(|| self.project.settings.timezone.clone()).unwrap_or(TimeZone::UTC)
    }

    /// `mocked_datetime` if that slot holds one, or else `now`.
    pub fn time_in(self, zone: TimeZone, now: Millis) -> ZonedDateTime {
        let mocked = self.slots().get("mocked_datetime").as_str().and_then(|text| {
            let local = || text.parse::<jiff::civil::DateTime>().ok()?.to_zoned_datetime(zone.clone()).ok();
            text.parse::<jiff::Timestamp>().ok().map(|at| at.to_zoned_datetime(zone.clone())).or_else(local)
        });
        mocked.unwrap_or_else(|| {
            jiff::Timestamp::from_millisecond(now).unwrap_or_default().to_zoned_datetime(zone)
        })
    }

    /// It goes by when the turn began, so "tomorrow" means the same after a crash.
    pub fn reader(self) -> Reader {
        let now = self.time_in(self.zone(), self.conversation.last_active.unwrap_or_default());
        Reader(Setting { locale: self.locale(), now: now.datetime() })
    }

    /// `None` if it has no `choices`, for which the locale need not be worked out.
    pub fn choices(self, slot: &Slot) -> Option<Result<Vec<Choice>, String>> {
        slot.choices.as_ref().and_then(|_| slot.current_choices(self.scope(), self.locale()))
    }

    /// What the slot takes now. Choices that cannot be worked out leave nothing to choose.
    pub fn wanted(self, slot: &'a Slot) -> Wanted<'a> {
        let whole = slot.percent_of.as_ref().and_then(|name| decimal(self.slots().get(name)));
        let wanted = Wanted { whole, ..Wanted::new(&slot.kind) };
        match self.choices(slot) {
            Some(choices) => Wanted { choices: Some(choices.unwrap_or_default()), ..wanted },
            None => wanted,
        }
    }

    /// The latest replies that have buttons, if nothing has been said since the last of them.
    pub fn messages_with_buttons(self) -> impl Iterator<Item = &'a BotMessage> {
        let messages = self.conversation.replies.iter().map(|reply| &reply.message);
        let count = messages.clone().rev().take_while(|message| message.pressable().next().is_some()).count();
        messages.skip(self.conversation.replies.len() - count)
    }
}
