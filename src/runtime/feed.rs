//! Tells those who are listening what a conversation is doing.
//!
//! A feed carries no replies, only word that the log has changed. Each watcher reads the log from
//! its own cursor, so none can miss a reply, get one twice, or see one that is not durable.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures::stream::BoxStream;
use futures::{Stream, StreamExt, stream};
use tokio::sync::{broadcast, mpsc};

use super::{Answer, Cursor, Runtime, Said, TurnError};
use crate::conversation::{Event, Millis};
use crate::net::Progress;
use crate::store::{Head, Seq, StoreError};

/// A watcher further behind than this loses typing and progress, and no reply.
const BACKLOG: usize = 32;
const READ_RETRY: Duration = Duration::from_secs(1);

#[derive(Debug, Clone)]
pub enum Live {
    Reply(Said),
    Typing(bool),
    Progress(String),
}

#[derive(Clone)]
enum Signal {
    LogChanged,
    Typing(bool),
    Progress(Arc<str>),
}

/// A conversation and its progress text, on the way to the other replicas.
pub type Announcement = (Arc<str>, String);

pub struct Feeds {
    /// Only the conversations that someone is watching.
    watched: Mutex<HashMap<String, broadcast::Sender<Signal>>>,
    replicas: Option<mpsc::Sender<Announcement>>,
}

impl Feeds {
    pub fn new(has_replicas: bool) -> (Self, mpsc::Receiver<Announcement>) {
        let (replicas, announcements) = mpsc::channel(256);
        (Self { watched: Mutex::default(), replicas: has_replicas.then_some(replicas) }, announcements)
    }

    fn watched(&self) -> MutexGuard<'_, HashMap<String, broadcast::Sender<Signal>>> {
        self.watched.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn watched_ids(&self) -> Vec<String> {
        self.watched().keys().cloned().collect()
    }

    fn signal(&self, id: &str, signal: Signal) {
        if let Some(feed) = self.watched().get(id) {
            let _ = feed.send(signal);
        }
    }

    pub fn log_changed(&self, id: &str) {
        self.signal(id, Signal::LogChanged);
    }

    pub fn typing(&self, id: &str, typing: bool) {
        self.signal(id, Signal::Typing(typing));
    }

    pub fn progress(&self, id: &str, text: &str) {
        self.signal(id, Signal::Progress(text.into()));
    }
}

/// Those who hear of one turn: its caller, and the conversation's watchers.
pub struct Audience {
    feeds: Arc<Feeds>,
    id: Arc<str>,
    /// Present if the caller wants a stream.
    caller: Option<mpsc::UnboundedSender<Live>>,
    replies: Vec<Said>,
}

/// Shows the assistant as typing until it is dropped.
pub struct Typing(Arc<Feeds>, Arc<str>);

impl Drop for Typing {
    fn drop(&mut self) {
        self.0.typing(&self.1, false);
    }
}

impl Audience {
    pub fn new(feeds: &Arc<Feeds>, id: &Arc<str>, caller: Option<mpsc::UnboundedSender<Live>>) -> Self {
        Self { feeds: Arc::clone(feeds), id: Arc::clone(id), caller, replies: Vec::new() }
    }

    pub fn typing(&self) -> Typing {
        self.feeds.typing(&self.id, true);
        Typing(Arc::clone(&self.feeds), Arc::clone(&self.id))
    }

    pub fn progress(&self) -> Progress {
        let (feeds, id) = (Arc::clone(&self.feeds), Arc::clone(&self.id));
        // Weak, because a client may keep this after the turn, and the caller's stream has to end.
        let caller = self.caller.as_ref().map(mpsc::UnboundedSender::downgrade);
        Progress::new(move |text| {
            feeds.progress(&id, text);
            if let Some(caller) = caller.as_ref().and_then(mpsc::WeakUnboundedSender::upgrade) {
                let _ = caller.send(Live::Progress(text.to_owned()));
            }
            if let Some(replicas) = &feeds.replicas {
                let _ = replicas.try_send((Arc::clone(&id), text.to_owned()));
            }
        })
    }

    /// Gives the caller a committed event, if it is a reply that the caller has not had.
    pub fn release(&mut self, cursor: Cursor, at: Millis, event: &Event) {
        if let Event::BotUttered(reply) = event
            && self.replies.last().is_none_or(|last| last.cursor < cursor)
        {
            let said = Said { cursor, at, reply: reply.clone() };
            if let Some(caller) = &self.caller {
                let _ = caller.send(Live::Reply(said.clone()));
            }
            self.replies.push(said);
        }
    }

    pub fn into_answer(self, cursor: Cursor) -> Answer {
        Answer { replies: self.replies, cursor }
    }
}

impl Runtime {
    /// The stored replies after a cursor, or after now, and then whatever happens until the server drains.
    pub async fn watch(
        &self,
        id: &str,
        after: Option<Cursor>,
    ) -> Result<impl Stream<Item = Live> + use<>, TurnError> {
        self.0.limits.admit_conversation_id(id)?;
        let mut watcher = Watcher {
            runtime: self.clone(),
            subscription: Subscription::new(&self.0.feeds, id),
            read: Head::default(),
            behind: after.is_some(),
            ready: VecDeque::new(),
        };
        watcher.read = self.0.store.head(id).await?;
        watcher.read.seq = after.unwrap_or(Seq::MAX).clamp(0, watcher.read.seq);
        let updates = stream::unfold(watcher, async |mut watcher| Some((watcher.next().await?, watcher)));
        Ok(updates.take_until(self.0.draining.clone().cancelled_owned()))
    }

    /// Word of what happens from now until the server drains, for a listener that does its own reading.
    pub(super) fn pulses(&self, id: &str) -> BoxStream<'static, Pulse> {
        let pulses = stream::unfold(Subscription::new(&self.0.feeds, id), async |mut subscription| {
            loop {
                match subscription.next().await? {
                    Signal::LogChanged => return Some((Pulse::LogChanged, subscription)),
                    Signal::Progress(text) => return Some((Pulse::Progress(text.to_string()), subscription)),
                    Signal::Typing(_) => {}
                }
            }
        });
        pulses.take_until(self.0.draining.clone().cancelled_owned()).boxed()
    }
}

pub enum Pulse {
    LogChanged,
    Progress(String),
}

struct Watcher {
    runtime: Runtime,
    subscription: Subscription,
    read: Head,
    behind: bool,
    ready: VecDeque<Said>,
}

impl Watcher {
    async fn next(&mut self) -> Option<Live> {
        loop {
            while self.behind && self.catch_up().await.is_err() {
                tokio::time::sleep(READ_RETRY).await;
            }
            if let Some(said) = self.ready.pop_front() {
                return Some(Live::Reply(said));
            }
            match self.subscription.next().await? {
                Signal::LogChanged => self.behind = true,
                Signal::Typing(typing) => return Some(Live::Typing(typing)),
                Signal::Progress(text) => return Some(Live::Progress(text.to_string())),
            }
        }
    }

    async fn catch_up(&mut self) -> Result<(), StoreError> {
        let id = &self.subscription.id;
        let head = self.runtime.0.store.head(id).await?;
        let after = if head.incarnation == self.read.incarnation { self.read.seq } else { 0 };
        self.ready.extend(self.runtime.replies_between(id, after, head.seq).await?);
        (self.read, self.behind) = (head, false);
        Ok(())
    }
}

struct Subscription {
    feeds: Arc<Feeds>,
    id: String,
    /// `None` only while it is being dropped.
    signals: Option<broadcast::Receiver<Signal>>,
}

impl Subscription {
    fn new(feeds: &Arc<Feeds>, id: &str) -> Self {
        let signals = feeds
            .watched()
            .entry(id.to_owned())
            .or_insert_with(|| broadcast::Sender::new(BACKLOG))
            .subscribe();
        Self { feeds: Arc::clone(feeds), id: id.to_owned(), signals: Some(signals) }
    }

    async fn next(&mut self) -> Option<Signal> {
        match self.signals.as_mut()?.recv().await {
            Ok(signal) => Some(signal),
            Err(broadcast::error::RecvError::Lagged(_)) => Some(Signal::LogChanged),
            Err(broadcast::error::RecvError::Closed) => None,
        }
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let mut watched = self.feeds.watched();
        // Under the lock, so that of two watchers leaving together one finds the feed empty.
        self.signals = None;
        if watched.get(&self.id).is_some_and(|feed| feed.receiver_count() == 0) {
            watched.remove(&self.id);
        }
    }
}
