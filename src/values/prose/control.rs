//! Messages about the conversation itself: stop, say it again, skip this, get me a person.

use super::{Prose, is_covered, skip_idle, uncovered};
use crate::values::tokens::Span;
use crate::values::words::Phrasing;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Control {
    Cancel,
    Repeat,
    Skip,
    Handoff,
}

impl Prose<'_> {
    pub fn control(&self) -> Option<Control> {
        let own = self.words;
        let meanings = [
            (&own.cancel, Control::Cancel),
            (&own.change_of_heart, Control::Cancel),
            (&own.repeat, Control::Repeat),
            (&own.skip, Control::Skip),
            (&own.handoff, Control::Handoff),
        ];
        meanings.into_iter().find(|(phrasing, _)| self.fits(phrasing, self.all())).map(|(_, it)| it)
    }

    /// Whether one clause cancels, and no other gives a value: "never mind, 48 is fine" carries on.
    pub fn has_cancel_clause(&self) -> bool {
        self.cancels_in(self.all())
    }

    pub(super) fn cancels_in(&self, said: Span<'_>) -> bool {
        self.clauses(said).into_iter().any(|clause| self.fits(&self.words.cancel, clause))
            && !self.words.agreeing.starts(skip_idle(&[], said))
            && !uncovered(&[], said).any(|word| self.is_number(word))
    }

    fn fits(&self, phrasing: &Phrasing, said: Span<'_>) -> bool {
        let Phrasing { says, beside, with, unless, alone } = phrasing;
        let said = skip_idle(&[], said);
        let is_said = || {
            says.within(said)
                && is_covered(&[says, beside, &self.words.filler, &self.words.interjection], said)
                && (with.is_empty() || with.within(said))
                && !unless.starts(said)
        };
        alone.after(said).is_some_and(|rest| is_covered(&[], rest)) || is_said()
    }
}
