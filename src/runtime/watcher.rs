//! Follows one conversation. Each watcher reads the log from its own cursor, so none can miss a
//! reply, get one twice, or see one that is not durable.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use futures::stream::BoxStream;
use futures::{Stream, StreamExt, stream};

use super::drafts::{Delta, Draft, DraftReader};
use super::subscriptions::{Pulse, Signal, Subscription, TurnUpdate};
use super::{Cursor, Runtime, StoredReply, TurnError};
use crate::conversation::{Conversation, Event};
use crate::store::{Head, Seq, StoreError, Stored};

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
    ) -> Result<Watcher, TurnError> {
        self.0.limits.admit_conversation_id(id)?;
        let subscription = Subscription::new(&self.0.feeds, id);
        let (joined, in_users_turn) = if hearing == Hearing::Unprompted && after.is_none() {
            let stored = self.0.store.catch_up(id, Stored::default()).await?;
            (stored.head, is_in_users_turn(&stored.conversation))
        } else {
            (self.0.store.head(id).await?, true)
        };
        let read = Head { seq: after.unwrap_or(Seq::MAX).clamp(0, joined.seq), ..joined };
        Ok(Watcher {
            runtime: self.clone(),
            subscription,
            hearing,
            in_users_turn,
            read,
            given: read,
            draft: None,
            joined,
            behind: after.is_some(),
            ready: VecDeque::new(),
        })
    }

    /// Word of what happens from now until the server drains, for a listener that does its own reading.
    pub fn pulses(&self, id: &str) -> BoxStream<'static, Pulse> {
        let pulses = stream::unfold(Subscription::new(&self.0.feeds, id), async |mut subscription| {
            loop {
                match subscription.next().await? {
                    Signal::Pulse(pulse) => return Some((pulse, subscription)),
                    Signal::Committed(_) => return Some((Pulse::LogChanged, subscription)),
                    Signal::Typing(_) | Signal::Draft(_) => {}
                }
            }
        });
        pulses.take_until(self.0.draining.clone().cancelled_owned()).boxed()
    }
}

fn is_in_users_turn(conversation: &Conversation) -> bool {
    let latest = conversation.latest.as_ref().map(|(message, _)| message);
    conversation.pending_message().or(latest).is_some_and(|message| !message.from_operator)
}

/// It loses nothing if a call is dropped half way.
pub struct Watcher {
    runtime: Runtime,
    subscription: Subscription,
    hearing: Hearing,
    /// Of the turn that `read` lies in. One whose start was not read may be a user's.
    in_users_turn: bool,
    read: Head,
    /// Where its latest reply lies. A draft from before that has been replaced.
    given: Head,
    draft: Option<DraftReader>,
    /// Where the log stood when it began. What came before is history, and may be masked.
    joined: Head,
    behind: bool,
    ready: VecDeque<StoredReply>,
}

impl Watcher {
    /// Unlike [`Self::next`], it gives replies as they are written too.
    pub fn into_stream(mut self) -> impl Stream<Item = TurnUpdate> {
        self.subscription.read_drafts();
        stream::unfold(self, async |mut watcher| Some((watcher.next().await?, watcher)))
    }

    pub fn conversation(&self) -> &str {
        &self.subscription.id
    }

    pub async fn next(&mut self) -> Option<TurnUpdate> {
        self.runtime.0.draining.clone().run_until_cancelled(self.wait()).await?
    }

    /// Passes over a commit of its caller's own message without reading it, if it has given all that came
    /// before. Says whether it did.
    pub fn skip(&mut self, before: Head, after: Head) -> bool {
        let is_next = self.read == before && self.ready.is_empty();
        if is_next {
            (self.read, self.in_users_turn) = (after, true);
        }
        is_next
    }

    /// Passes over a reply that its caller has from the turn itself, and gives those that come before it.
    pub async fn pass(&mut self, own: &StoredReply) -> VecDeque<StoredReply> {
        self.behind = true;
        while self.behind && self.read_on(own.cursor).await {}
        self.ready.retain(|it| (it.cursor, it.at) != (own.cursor, own.at));
        std::mem::take(&mut self.ready)
    }

    async fn wait(&mut self) -> Option<TurnUpdate> {
        loop {
            if self.behind && self.ready.is_empty() && !self.read_on(Seq::MAX).await {
                return None;
            }
            if self.hearing == Hearing::UntilDeleted && self.read.incarnation != self.joined.incarnation {
                return None;
            }
            if let Some(delta) = self.next_delta() {
                return Some(TurnUpdate::Delta(delta));
            }
            if let Some(reply) = self.ready.pop_front() {
                self.given = Head { seq: reply.cursor, ..self.read };
                return Some(TurnUpdate::Reply(reply));
            }
            if self.behind {
                continue;
            }
            match self.subscription.next().await? {
                Signal::Pulse(Pulse::LogChanged) => self.behind = true,
                Signal::Committed(head) => {
                    self.behind = head.incarnation != self.read.incarnation || head.seq > self.read.seq;
                }
                Signal::Draft(draft) => self.follow(draft),
                Signal::Typing(typing) => return Some(TurnUpdate::Typing(typing)),
                Signal::Pulse(Pulse::Progress(text)) => return Some(TurnUpdate::Progress(text)),
            }
        }
    }

    fn follow(&mut self, draft: Arc<Draft>) {
        if self.draft.as_ref().is_none_or(|reader| !Arc::ptr_eq(&reader.draft, &draft)) {
            self.behind = draft.after.incarnation != self.read.incarnation || draft.after.seq > self.read.seq;
            self.draft = Some(DraftReader::new(draft));
        }
    }

    /// A draft comes after the replies that were stored before it, and never after its own.
    fn next_delta(&mut self) -> Option<Delta> {
        let reader = self.draft.as_mut()?;
        let after = reader.draft.after;
        let is_due = self.read.incarnation == after.incarnation
            && self.read.seq >= after.seq
            && self.ready.front().is_none_or(|reply| reply.cursor > after.seq);
        let is_replaced = self.given.incarnation == after.incarnation && self.given.seq > after.seq;
        if is_due && !is_replaced { reader.news() } else { None }
    }

    /// Sits out an outage, and says whether it got a page.
    async fn read_on(&mut self, through: Seq) -> bool {
        while let Err(error) = self.read_page(through).await {
            if let StoreError::Unreadable(_) = error {
                tracing::error!("{error}");
                return false;
            }
            if self.runtime.0.draining.run_until_cancelled(tokio::time::sleep(READ_RETRY)).await.is_none() {
                return false;
            }
        }
        true
    }

    async fn read_page(&mut self, through: Seq) -> Result<(), StoreError> {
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
        let page =
            self.runtime.replies_between(id, (after, head.seq.min(through.max(after))), is_heard).await?;
        self.in_users_turn = in_users_turn;
        let live_from = if head.incarnation == self.joined.incarnation { self.joined.seq } else { 0 };
        let as_said =
            |it: StoredReply| if it.cursor > live_from { self.subscription.unmasked(it) } else { it };
        self.ready.extend(page.replies.into_iter().map(as_said));
        (self.read, self.behind) = (Head { seq: page.cursor, ..head }, page.more);
        Ok(())
    }
}
