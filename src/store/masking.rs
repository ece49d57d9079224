//! Keeps sensitive values out of the log.
//!
//! A commit that masks anything also writes the snapshot, so state is never folded from a masked event.
//! That row is the only place where such a value is stored, and it is written anew when the value goes.

use super::commit::{Masked, RewrittenRow};
use super::log::Originals;
use super::{Seq, Store, StoreError, Stored, codec};
use crate::conversation::{
    Cause, Event, Fields, Key, Mask, Redactor, SensitiveKind, SensitiveValue, Source, weight,
};
use crate::project::MASK;

/// How many events back a value is looked for, when it first turns out to be sensitive.
pub const EVENTS_SEARCHED: Seq = 1000;
const MOST_ORIGINALS: usize = 64;
const ORIGINALS_BYTES: usize = 1 << 20;

impl Store {
    /// `None` if the events can be stored as they are. They have already been applied to `stored`.
    pub(super) async fn mask(
        &self,
        id: &str,
        stored: &Stored,
        events: &[Event],
        hides_unread: bool,
    ) -> Result<Option<Masked>, StoreError> {
        let mut masked = events.to_vec();
        let mut is_changed = false;
        let mut originals = stored.originals.clone();
        let redactor = stored.conversation.redactor_for(events).with_mask(Mask::Keyed);
        for ((event, original), seq) in masked.iter_mut().zip(events).zip(stored.head.seq + 1..) {
            if !redactor.hide(event).is_empty() {
                is_changed = true;
                originals.extend(worth_keeping(original).map(|original| (seq, original)));
            }
            if let (true, Event::TurnStarted { cause: Cause::Message(message), .. }) = (hides_unread, event) {
                (message.text, is_changed) = (MASK.into(), true);
            }
        }
        if !is_changed {
            return Ok(None);
        }
        let forgotten = Vec::from_iter(events.iter().flat_map(Event::forgotten).cloned());
        trim(&mut originals, &forgotten, &stored.conversation.sensitive);
        let rewritten = self.mask_earlier(id, stored.head.seq, events).await?;
        Ok(Some(Masked { events: masked, originals, rewritten }))
    }

    /// A value may have been typed, or returned by a tool, before any slot took it.
    async fn mask_earlier(
        &self,
        id: &str,
        head: Seq,
        events: &[Event],
    ) -> Result<Vec<RewrittenRow>, StoreError> {
        let noted = events.iter().filter_map(Event::noted).filter(|it| it.is_telling_in_a_message());
        // What was noted last of a key counts.
        let mut values = Vec::from_iter(noted.rev().cloned());
        let (mut rows, mut after) = (Vec::new(), (head - EVENTS_SEARCHED).max(0));
        let redactor = Redactor::new(&values);
        while !values.is_empty() && after < head {
            let (page, end) = self.rows(id, after, head).await?;
            let holding = page.iter().filter(|row| !redactor.find(&row.events, Source::Outside).is_empty());
            // A row in a later format is left as it is.
            rows.extend(holding.filter_map(|row| Some((row.seq, row.decode().ok()?))));
            after = end;
        }
        for (name, other) in rows.iter().flat_map(|(_, events)| events).filter_map(Event::slot_set) {
            values.iter_mut().for_each(|it| it.has_twin |= it.slot != *name && it.looks_like(other));
        }
        let in_messages = Redactor::new(&values).with_mask(Mask::Keyed);
        let elsewhere = Redactor::new(values.iter().filter(|it| it.is_telling())).with_mask(Mask::Keyed);
        let hide = |event: &mut Event| match event {
            Event::TurnStarted { .. } | Event::UserUttered { .. } => in_messages.hide(event).len(),
            _ => elsewhere.hide(event).len(),
        };
        let rewritten = rows.into_iter().filter_map(|(seq, mut events)| {
            (events.iter_mut().map(hide).sum::<usize>() > 0)
                .then(|| RewrittenRow { seq, events: codec::encode(&events) })
        });
        Ok(rewritten.collect())
    }
}

/// What users read back, and what actions are sent.
fn worth_keeping(event: &Event) -> Option<Event> {
    match event {
        Event::BotUttered(_) | Event::SlotSet { .. } => Some(event.clone()),
        Event::UserUttered { message, understanding, sensitive } => Some(Event::UserUttered {
            message: message.clone(),
            understanding: understanding.meaning(),
            sensitive: sensitive.clone(),
        }),
        _ => None,
    }
}

/// Masks what has been forgotten, and drops the events that then say no more than the log does.
fn trim(originals: &mut Originals, forgotten: &[SensitiveValue], kept: &[SensitiveValue]) {
    let (forgetting, keeping) = (Redactor::forgetting(forgotten, kept), Redactor::new(kept));
    let is_words = |key: &Key| forgotten.iter().any(|it| it.key == *key && it.kind == SensitiveKind::Words);
    originals.retain_mut(|(_, event)| {
        // A message stays whole for as long as all its values do, so that a retry can be compared with it.
        if let Event::UserUttered { .. } = event {
            if !forgetting.hide(&mut event.clone()).iter().all(is_words) {
                return false;
            }
        } else {
            forgetting.hide(event);
        }
        !keeping.hide(&mut event.clone()).is_empty()
    });
    let mut room = ORIGINALS_BYTES;
    let fitting = originals.iter_mut().rev().take(MOST_ORIGINALS).map_while(|(_, event)| {
        room = room.checked_sub(weight(|visit| event.visit(visit)))?;
        Some(())
    });
    let fitting = fitting.count();
    originals.drain(..originals.len() - fitting);
}
