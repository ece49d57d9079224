//! Follows one conversation. Each watcher reads the log from its own cursor, so none can miss a
//! reply, get one twice, or see one that is not durable.

use std::collections::VecDeque;
use std::time::Duration;

use futures::stream::BoxStream;
use futures::{Stream, StreamExt, stream};

use super::subscriptions::{Pulse, Signal, Subscription, TurnUpdate};
use super::{Cursor, Runtime, StoredReply, TurnError};
use crate::conversation::Event;
use crate::store::{Head, Seq, StoreError};

const READ_RETRY: Duration = Duration::from_secs(1);

/// What a watcher is given.
#[derive(Clone, Copy, PartialEq)]
pub enum Hearing {
    All,
    /// It does not go on to a later conversation with the same id.
    UntilDeleted,
    /// No reply to a user's message.
    Unprompted,
}

impl Runtime {
    /// The stored replies after a cursor, or after now, and then whatever happens until the server drains.
    pub async fn watch(
        &self,
        id: &str,
        after: Option<Cursor>,
        hearing: Hearing,
    ) -> Result<impl Stream<Item = TurnUpdate> + use<>, TurnError> {
        self.0.limits.admit_conversation_id(id)?;
        let mut watcher = Watcher {
            runtime: self.clone(),
            subscription: Subscription::new(&self.0.feeds, id),
            read: Head::default(),
            hearing,
            in_users_turn: true,
            joined: Head::default(),
            behind: after.is_some(),
            ready: VecDeque::new(),
        };
        watcher.read = self.0.store.head(id).await?;
        watcher.joined = watcher.read;
        watcher.read.seq = after.unwrap_or(Seq::MAX).clamp(0, watcher.read.seq);
        let updates = stream::unfold(watcher, async |mut watcher| Some((watcher.next().await?, watcher)));
        Ok(updates.take_until(self.0.draining.clone().cancelled_owned()))
    }

    /// Word of what happens from now until the server drains, for a listener that does its own reading.
    pub fn pulses(&self, id: &str) -> BoxStream<'static, Pulse> {
        let pulses = stream::unfold(Subscription::new(&self.0.feeds, id), async |mut subscription| {
            loop {
                if let Signal::Pulse(pulse) = subscription.next().await? {
                    return Some((pulse, subscription));
                }
            }
        });
        pulses.take_until(self.0.draining.clone().cancelled_owned()).boxed()
    }
}

struct Watcher {
    runtime: Runtime,
    subscription: Subscription,
    hearing: Hearing,
    /// Of the turn that `read` lies in. One whose start was not read may be a user's.
    in_users_turn: bool,
    read: Head,
    /// Where the log stood when it began. What came before is history, and may be masked.
    joined: Head,
    behind: bool,
    ready: VecDeque<StoredReply>,
}

impl Watcher {
    async fn next(&mut self) -> Option<TurnUpdate> {
        loop {
            while self.behind
                && self.ready.is_empty()
                && let Err(error) = self.catch_up().await
            {
                if let StoreError::Unreadable(_) = error {
                    tracing::error!("{error}");
                    return None;
                }
                tokio::time::sleep(READ_RETRY).await;
            }
            if self.hearing == Hearing::UntilDeleted && self.read.incarnation != self.joined.incarnation {
                return None;
            }
            if let Some(reply) = self.ready.pop_front() {
                return Some(TurnUpdate::Reply(reply));
            }
            if self.behind {
                continue;
            }
            match self.subscription.next().await? {
                Signal::Pulse(Pulse::LogChanged) => self.behind = true,
                Signal::Typing(typing) => return Some(TurnUpdate::Typing(typing)),
                Signal::Pulse(Pulse::Progress(text)) => return Some(TurnUpdate::Progress(text)),
            }
        }
    }

    async fn catch_up(&mut self) -> Result<(), StoreError> {
        let id = &self.subscription.id;
        let head = self.runtime.0.store.head(id).await?;
        let after = if head.incarnation == self.read.incarnation { self.read.seq } else { 0 };
        let mut in_users_turn = self.in_users_turn;
        let is_heard = |event: &Event| {
            if let Event::TurnStarted { cause, .. } = event {
                in_users_turn = cause.message().is_some_and(|message| !message.from_operator);
            }
            !(in_users_turn && self.hearing == Hearing::Unprompted)
        };
        let page = self.runtime.replies_between(id, (after, head.seq), is_heard).await?;
        self.in_users_turn = in_users_turn;
        let live_from = if head.incarnation == self.joined.incarnation { self.joined.seq } else { 0 };
        let as_said =
            |it: StoredReply| if it.cursor > live_from { self.subscription.unmasked(it) } else { it };
        self.ready.extend(page.replies.into_iter().map(as_said));
        (self.read, self.behind) = (Head { seq: page.cursor, ..head }, page.more);
        Ok(())
    }
}
