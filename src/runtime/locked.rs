//! What is done to a conversation from the front of its queue. Each piece of work first brings it
//! to rest, and starts over if another replica writes first.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use serde_json::json;

use super::driver::Driver;
use super::shared::Shared;
use super::subscriptions::{Incarnation, Listeners};
use super::{TurnError, TurnReplies};
use crate::conversation::{Cause, Event, Field, Fields, UserMessage, is_question_replaced};
use crate::engine;
use crate::project::MASK;
use crate::store::{Deletion, LogEntry, Masks, Seq, StoreError, Stored};

/// How often to look whether another replica has finished its turn.
const LEASE_POLL: Duration = Duration::from_millis(50);
/// A sender who has missed more events than this is taken not to have seen the open question.
const MAX_UNSEEN: Seq = 500;

/// A conversation that nothing else in this process is working on.
pub struct LockedConversation {
    pub shared: Arc<Shared>,
    pub id: Arc<str>,
}

pub type Queued<T> = Result<tokio::task::JoinHandle<Result<T, TurnError>>, TurnError>;

/// Runs `work` once everything queued before it for this conversation is done. The id is not checked,
/// since one that the store gave may date from when the limits were wider.
pub fn queue<T, F>(
    shared: &Arc<Shared>,
    id: &str,
    work: impl FnOnce(LockedConversation) -> F + Send + 'static,
) -> Queued<T>
where
    T: Send + 'static,
    F: Future<Output = Result<T, TurnError>> + Send,
{
    if shared.draining.is_cancelled() {
        return Err(TurnError::Draining);
    }
    let mut place = shared.queues.join(id, &shared.limits)?;
    let locked = LockedConversation { shared: Arc::clone(shared), id: Arc::clone(&place.id) };
    Ok(shared.tasks.spawn(async move {
        place.reach_front().await;
        work(locked).await
    }))
}

pub async fn finish<T>(queued: Queued<T>) -> Result<T, TurnError> {
    queued?.await.unwrap_or(Err(TurnError::Panicked))
}

impl LockedConversation {
    pub async fn take_turn(
        &self,
        cause: Cause,
        seen: Option<Seq>,
        mut listeners: Listeners,
    ) -> Result<TurnReplies, TurnError> {
        let message = cause.message();
        // Set once part of this turn is in the log: the conversation's incarnation, and the turn's start.
        let mut begun = None;
        loop {
            let mut stored = self.at_rest().await?;
            let start = match (begun, message.and_then(|message| message.id.as_deref())) {
                (Some((incarnation, _)), _) if incarnation != stored.head.incarnation => {
                    return Err(TurnError::Deleted);
                }
                (Some((_, start)), _) => Some(start),
                (None, Some(id)) if stored.head.seq > 0 => {
                    self.shared.store.find_message(&self.id, id).await?
                }
                (None, _) => None,
            };
            if let Some(start) = start {
                let head = stored.head.seq;
                // Whoever guesses a first message and its id is not given a conversation that has gone on.
                let opened = stored.conversation.is_just_opened().then_some(stored.head.incarnation);
                self.keep(stored);
                // Another replica took the same message after the head was read, and may not be done.
                if start > head {
                    continue;
                }
                return self.answer_again((start, head), opened, message, listeners).await;
            }
            let mut cause = cause.clone();
            if let (Cause::Message(message), Some(seen)) = (&mut cause, seen) {
                message.stale = self.is_stale(seen, stored.head.seq).await?;
            }
            let input = engine::admit(&self.shared.limits.turn, &stored.conversation, cause)?;

            let before = stored.head.seq;
            match Driver::new(&self.shared, &self.id, &mut stored, &mut listeners)
                .await?
                .run(Some(input))
                .await
            {
                Ok(()) => {
                    let answer = listeners.into_replies(stored.head.seq);
                    self.keep(stored);
                    return Ok(answer);
                }
                Err(StoreError::Conflict) => {
                    begun = (stored.head.seq > before).then_some((stored.head.incarnation, before + 1));
                }
                Err(error) => return Err(error.into()),
            }
        }
    }

    /// Whether a sender who has seen the log up to `seen` has missed the question that is open.
    async fn is_stale(&self, seen: Seq, head: Seq) -> Result<bool, StoreError> {
        match head.saturating_sub(seen) {
            0 => Ok(false),
            1..=MAX_UNSEEN => {
                let mut unseen = Vec::new();
                let take = |LogEntry { mut event, .. }| {
                    // Only the kinds of the events matter, and their data can be large.
                    event.visit(&mut |field| match field {
                        Field::Object(fields) => *fields = Default::default(),
                        Field::Json(value) | Field::Slot(_, value) => drop(value.take()),
                        _ => {}
                    });
                    unseen.push(event);
                    true
                };
                self.shared.store.scan(&self.id, (seen, head), Masks::Keyed, take).await?;
                Ok(is_question_replaced(&unseen))
            }
            // A cursor beyond the head is from a conversation that has been deleted.
            _ => Ok(true),
        }
    }

    /// The answer of a turn that is already in the log. `opened` is present if the conversation has had
    /// only one message.
    async fn answer_again(
        &self,
        (start, head): (Seq, Seq),
        opened: Option<Incarnation>,
        asked: Option<&UserMessage>,
        mut listeners: Listeners,
    ) -> Result<TurnReplies, TurnError> {
        let store = &self.shared.store;
        let mut turn = store.turn_from(&self.id, start, head, Masks::Lifted).await?;
        let first = turn.iter().find_map(|entry| match &entry.event {
            Event::UserUttered { message, .. } => Some(message),
            _ => None,
        });
        match first.zip(asked) {
            Some((first, asked)) if (&first.text, &first.data) == (&asked.text, &asked.data) => {
                opened.into_iter().for_each(|incarnation| listeners.opened(incarnation));
            }
            // It may be any message at all. A digest of the first would let a short value be guessed.
            Some((first, _)) if json!([first.text, first.data]).to_string().contains(MASK) => {
                turn = store.turn_from(&self.id, start, head, Masks::Plain).await?;
            }
            Some(_) => return Err(TurnError::IdReused),
            None => {}
        }
        turn.iter().for_each(|entry| listeners.release(entry.seq, entry.at, &entry.event));
        Ok(listeners.into_replies(turn.last().map_or(head, |entry| entry.seq)))
    }

    /// Finishes the turn that someone left unfinished, if it still is.
    pub async fn recover(&self) -> Result<(), TurnError> {
        self.keep(self.at_rest().await?);
        Ok(())
    }

    pub async fn resolve(&self, effect: String, took_effect: bool, note: String) -> Result<bool, TurnError> {
        let store = &self.shared.store;
        let resolved = [Event::EffectResolved { id: effect.clone(), took_effect, note }];
        loop {
            let mut stored = self.at_rest().await?;
            if !store.unknown_effects(&self.id).await?.contains(&effect) {
                return Ok(false);
            }
            stored.conversation.apply(&resolved[0]);
            let now = self.shared.deployment().world.now();
            match store.commit(&self.id, &mut stored, now, &resolved, false).await {
                Err(StoreError::Conflict) => {}
                written => return Ok(written.map(|()| true)?),
            }
        }
    }

    /// Deletes it at an operator's wish, and says whether there was such a conversation.
    pub async fn erase(&self, force: bool) -> Result<bool, TurnError> {
        let store = &self.shared.store;
        let listed = store.unknown_effects(&self.id).await?;
        let deleted = self.delete(if force { Deletion::Forced } else { Deletion::Asked }).await?;
        if !deleted && store.head(&self.id).await?.seq > 0 {
            return Err(TurnError::Unresolved(listed));
        }
        if deleted && force && !listed.is_empty() {
            tracing::warn!("a conversation was deleted with these calls unresolved: {}", listed.join(", "));
        }
        // What cannot be cleared now is left to a worker.
        let _ = store.clear_files().await;
        Ok(deleted)
    }

    pub async fn delete(&self, deletion: Deletion) -> Result<bool, TurnError> {
        self.shared.queues.take(&self.id);
        let deleted = self.shared.store.delete(&self.id, deletion).await?;
        if deleted {
            self.shared.deployment().world.forget(&self.id);
            self.shared.feeds.log_changed(&self.id);
        }
        Ok(deleted)
    }

    fn keep(&self, stored: Stored) {
        self.shared.queues.keep(&self.id, stored);
    }

    /// The conversation with no turn in progress. It waits for a turn that another replica is running,
    /// and finishes one that nobody is.
    async fn at_rest(&self) -> Result<Stored, StoreError> {
        let store = &self.shared.store;
        let mut known = self.shared.queues.take(&self.id);
        let mut recovery_panicked = false;
        loop {
            let mut stored = match known.take() {
                Some(cached) if store.replicated().is_none() => cached,
                known => store.catch_up(&self.id, known.unwrap_or_default()).await?,
            };
            if stored.conversation.turn.is_none() {
                return Ok(stored);
            }
            if let Some(replicas) = store.replicated()
                && replicas.is_leased_elsewhere(&self.id).await?
            {
                known = Some(stored);
                tokio::time::sleep(LEASE_POLL).await;
                continue;
            }

            let mut listeners = Listeners::new(&self.shared.feeds, &self.id, None);
            let mut driver = Driver::new(&self.shared, &self.id, &mut stored, &mut listeners).await?;
            // Boxed, because this is rare and would double the size of every turn's future.
            let result = if recovery_panicked {
                Ok(Box::pin(driver.abandon()).await)
            } else {
                AssertUnwindSafe(Box::pin(driver.recover())).catch_unwind().await
            };
            match result {
                Ok(Ok(())) => return Ok(stored),
                Ok(Err(StoreError::Conflict)) => {}
                Ok(Err(error)) => return Err(error),
                Err(_) => recovery_panicked = true,
            }
        }
    }
}
