//! Tells those who are listening what a conversation is doing.
//!
//! A feed gives word that the log has changed. The only replies that it has are those which the log may
//! have masked for good before anyone could read them.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::{broadcast, mpsc};

use super::drafts::{Delta, Draft, Drafting};
use crate::conversation::{Event, Millis, Utterance};
use crate::net::Progress;
use crate::store::{Head, Seq};

/// A watcher further behind than this loses typing and progress, and no reply or word of one.
const BACKLOG: usize = 32;

/// A point in a conversation. Later messages have higher cursors, with gaps between them.
pub type Cursor = Seq;

/// A stored reply.
#[derive(Debug, Clone)]
pub struct StoredReply {
    pub cursor: Cursor,
    pub at: Millis,
    pub reply: Utterance,
}

#[derive(Debug, Default)]
pub struct TurnReplies {
    pub replies: Vec<StoredReply>,
    /// Whatever is said later comes after this.
    pub cursor: Cursor,
    /// Present if the turn opened the conversation.
    pub opened: Option<Incarnation>,
    /// The A2A caller's task that the turn worked on.
    pub task: Option<String>,
}

/// Tells a conversation from a deleted one that had the same id.
pub type Incarnation = i64;

#[derive(Debug, Clone)]
pub enum TurnUpdate {
    /// Only for the turn's caller, ahead of any reply.
    Opened(Incarnation),
    /// Only for the turn's caller, ahead of that commit's replies. The heads are the log's.
    Committed {
        before: Head,
        after: Head,
    },
    Reply(StoredReply),
    Typing(bool),
    Progress(String),
    Delta(Delta),
}

/// Word that there is something to read, or of what a turn is doing meanwhile.
#[derive(Clone)]
pub enum Pulse {
    LogChanged,
    Progress(String),
}

#[derive(Clone)]
pub enum Signal {
    Pulse(Pulse),
    /// The log has changed, and ends here.
    Committed(Head),
    Typing(bool),
    /// This draft has changed.
    Draft(Arc<Draft>),
}

/// A conversation and its progress text, on the way to the other replicas.
pub type Announcement = (Arc<str>, String);

struct Feed {
    signals: broadcast::Sender<Signal>,
    /// The replies of the latest commit that forgot a sensitive value.
    unmasked: Vec<StoredReply>,
    /// How many of its subscribers pass drafts on.
    draft_readers: usize,
}

pub struct Feeds {
    /// Only the conversations that someone is watching.
    watched: Mutex<HashMap<String, Feed>>,
    replicas: Option<mpsc::Sender<Announcement>>,
}

impl Feeds {
    pub fn new(has_replicas: bool) -> (Self, mpsc::Receiver<Announcement>) {
        let (replicas, announcements) = mpsc::channel(256);
        (Self { watched: Mutex::default(), replicas: has_replicas.then_some(replicas) }, announcements)
    }

    pub fn watched_ids(&self) -> Vec<String> {
        self.watched.lock().keys().cloned().collect()
    }

    fn signal(&self, id: &str, signal: Signal) {
        if let Some(feed) = self.watched.lock().get(id) {
            let _ = feed.signals.send(signal);
        }
    }

    /// Comes first, since a watcher may read the events as soon as they are stored.
    pub fn about_to_commit(&self, id: &str, first: Cursor, at: Millis, events: &[Event]) {
        if events.iter().any(|event| !event.forgotten().is_empty())
            && let Some(feed) = self.watched.lock().get_mut(id)
        {
            let reply = |(event, cursor): (&Event, _)| {
                Some(StoredReply { cursor, at, reply: event.reply()?.clone() })
            };
            feed.unmasked = events.iter().zip(first..).filter_map(reply).collect();
        }
    }

    pub fn committed(&self, id: &str, head: Head) {
        self.signal(id, Signal::Committed(head));
    }

    pub fn log_changed(&self, id: &str) {
        self.signal(id, Signal::Pulse(Pulse::LogChanged));
    }

    pub fn typing(&self, id: &str, typing: bool) {
        self.signal(id, Signal::Typing(typing));
    }

    pub fn progress(&self, id: &str, text: &str) {
        self.signal(id, Signal::Pulse(Pulse::Progress(text.into())));
    }
}

/// A turn's caller that wants a stream.
pub struct Streamed {
    pub updates: mpsc::UnboundedSender<TurnUpdate>,
    pub wants_deltas: bool,
}

/// Those who hear of one turn: its caller, and the conversation's watchers.
pub struct Listeners {
    feeds: Arc<Feeds>,
    id: Arc<str>,
    /// Present if the caller wants a stream.
    caller: Option<mpsc::UnboundedSender<TurnUpdate>>,
    caller_wants_deltas: bool,
    answer: TurnReplies,
}

/// Shows the assistant as typing until it is dropped.
pub struct Typing(Arc<Feeds>, Arc<str>);

impl Drop for Typing {
    fn drop(&mut self) {
        self.0.typing(&self.1, false);
    }
}

impl Listeners {
    pub fn new(feeds: &Arc<Feeds>, id: &Arc<str>, caller: Option<Streamed>) -> Self {
        Self {
            feeds: Arc::clone(feeds),
            id: Arc::clone(id),
            caller_wants_deltas: caller.as_ref().is_some_and(|caller| caller.wants_deltas),
            caller: caller.map(|caller| caller.updates),
            answer: TurnReplies::default(),
        }
    }

    pub fn streams_to_caller(&self) -> bool {
        self.caller.is_some()
    }

    /// Whether anyone on this replica would read a reply as it is written.
    pub fn want_drafts(&self) -> bool {
        self.draft_caller().is_some()
            || self.feeds.watched.lock().get(&*self.id).is_some_and(|feed| feed.draft_readers > 0)
    }

    fn draft_caller(&self) -> Option<&mpsc::UnboundedSender<TurnUpdate>> {
        self.caller.as_ref().filter(|caller| self.caller_wants_deltas && !caller.is_closed())
    }

    /// `after` is the log's head.
    pub fn drafting(&self, after: Head) -> Drafting {
        let (feeds, id, caller) =
            (Arc::clone(&self.feeds), Arc::clone(&self.id), self.draft_caller().cloned());
        Drafting::new(after, move |draft, delta| {
            feeds.signal(&id, Signal::Draft(Arc::clone(draft)));
            if let Some(caller) = &caller {
                let _ = caller.send(TurnUpdate::Delta(delta));
            }
        })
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
                let _ = caller.send(TurnUpdate::Progress(text.to_owned()));
            }
            if let Some(replicas) = &feeds.replicas {
                let _ = replicas.try_send((Arc::clone(&id), text.to_owned()));
            }
        })
    }

    pub fn opened(&mut self, incarnation: Incarnation) {
        self.answer.opened = Some(incarnation);
        self.caller.iter().for_each(|caller| drop(caller.send(TurnUpdate::Opened(incarnation))));
    }

    pub fn committed(&self, before: Head, after: Head) {
        self.caller.iter().for_each(|caller| drop(caller.send(TurnUpdate::Committed { before, after })));
    }

    /// Gives the caller a committed event, if it is a reply that the caller has not had.
    pub fn release(&mut self, cursor: Cursor, at: Millis, event: &Event) {
        if let Event::TaskChanged { task, .. } = event {
            self.answer.task.get_or_insert_with(|| task.clone());
        }
        if let Event::BotUttered(reply) = event
            && self.answer.replies.last().is_none_or(|last| last.cursor < cursor)
        {
            let stored = StoredReply { cursor, at, reply: reply.clone() };
            if let Some(caller) = &self.caller {
                let _ = caller.send(TurnUpdate::Reply(stored.clone()));
            }
            self.answer.replies.push(stored);
        }
    }

    pub fn into_replies(self, cursor: Cursor) -> TurnReplies {
        TurnReplies { cursor, ..self.answer }
    }
}

pub struct Subscription {
    feeds: Arc<Feeds>,
    pub id: String,
    /// `None` only while it is being dropped.
    signals: Option<broadcast::Receiver<Signal>>,
    reads_drafts: bool,
}

impl Subscription {
    pub fn new(feeds: &Arc<Feeds>, id: &str) -> Self {
        let mut watched = feeds.watched.lock();
        let feed =
            || Feed { signals: broadcast::Sender::new(BACKLOG), unmasked: Vec::new(), draft_readers: 0 };
        let signals = watched.entry(id.to_owned()).or_insert_with(feed).signals.subscribe();
        Self { feeds: Arc::clone(feeds), id: id.to_owned(), signals: Some(signals), reads_drafts: false }
    }

    /// From now on, replies are streamed for its sake.
    pub fn read_drafts(&mut self) {
        if !std::mem::replace(&mut self.reads_drafts, true)
            && let Some(feed) = self.feeds.watched.lock().get_mut(&self.id)
        {
            feed.draft_readers += 1;
        }
    }

    /// The reply as it was said, if it was said just now.
    pub fn unmasked(&self, logged: StoredReply) -> StoredReply {
        let watched = self.feeds.watched.lock();
        let mut said = watched.get(&self.id).into_iter().flat_map(|feed| &feed.unmasked);
        said.find(|it| (it.cursor, it.at) == (logged.cursor, logged.at)).cloned().unwrap_or(logged)
    }

    pub async fn next(&mut self) -> Option<Signal> {
        loop {
            return match self.signals.as_mut()?.recv().await {
                Ok(Signal::Draft(_)) if !self.reads_drafts => continue,
                Ok(signal) => Some(signal),
                Err(broadcast::error::RecvError::Lagged(_)) => Some(Signal::Pulse(Pulse::LogChanged)),
                Err(broadcast::error::RecvError::Closed) => None,
            };
        }
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let mut watched = self.feeds.watched.lock();
        // Under the lock, so that of two watchers leaving together one finds the feed empty.
        self.signals = None;
        let Some(feed) = watched.get_mut(&self.id) else { return };
        feed.draft_readers -= usize::from(self.reads_drafts);
        if feed.signals.receiver_count() == 0 {
            watched.remove(&self.id);
        }
    }
}
