//! Puts each conversation's work in order, and keeps recent conversations at hand.
//!
//! A queue is a chain in which each place waits for the one before it to be dropped. There is no
//! lock to jam: however a piece of work ends, the next one starts.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::Arc;

use lru::LruCache;
use parking_lot::Mutex;
use tokio::sync::oneshot;

use super::{Limits, TurnError};
use crate::store::Stored;

const CACHED_CONVERSATIONS: NonZeroUsize = NonZeroUsize::new(512).unwrap();

pub struct Queues(Mutex<QueueState>);

struct QueueState {
    queues: HashMap<Arc<str>, Queue>,
    in_flight: usize,
    cache: LruCache<Arc<str>, Stored>,
}

#[derive(Default)]
struct Queue {
    length: usize,
    last: Option<oneshot::Receiver<()>>,
}

pub struct QueuePlace {
    queues: Arc<Queues>,
    pub id: Arc<str>,
    ahead: Option<oneshot::Receiver<()>>,
    _wakes_the_next_when_dropped: oneshot::Sender<()>,
}

impl Queues {
    pub fn new() -> Self {
        let cache = LruCache::new(CACHED_CONVERSATIONS);
        Self(Mutex::new(QueueState { queues: HashMap::new(), in_flight: 0, cache }))
    }

    pub fn join(self: &Arc<Self>, id: &str, limits: &Limits) -> Result<QueuePlace, TurnError> {
        let id: Arc<str> = id.into();
        let (wake, woken) = oneshot::channel();
        let mut state = self.0.lock();
        if state.in_flight >= limits.turns_in_flight {
            return Err(TurnError::Overloaded(limits.turns_in_flight));
        }
        let queue = state.queues.entry(Arc::clone(&id)).or_default();
        if queue.length >= limits.queued_turns {
            return Err(TurnError::QueueFull(limits.queued_turns));
        }
        queue.length += 1;
        let ahead = queue.last.replace(woken);
        state.in_flight += 1;
        Ok(QueuePlace { queues: Arc::clone(self), id, ahead, _wakes_the_next_when_dropped: wake })
    }

    pub fn is_busy(&self, id: &str) -> bool {
        self.0.lock().queues.contains_key(id)
    }

    pub fn in_flight(&self) -> usize {
        self.0.lock().in_flight
    }

    /// Takes the conversation out of the cache. The engine changes it in place, so it goes back only
    /// after a commit, and a failure or a panic leaves nothing stale behind.
    pub fn take(&self, id: &str) -> Option<Stored> {
        self.0.lock().cache.pop(id)
    }

    pub fn keep(&self, id: &Arc<str>, stored: Stored) {
        let evicted = self.0.lock().cache.push(Arc::clone(id), stored);
        // Freed here, outside the lock.
        drop(evicted);
    }
}

impl QueuePlace {
    pub async fn reach_front(&mut self) {
        if let Some(ahead) = self.ahead.take() {
            let _ = ahead.await;
        }
    }
}

impl Drop for QueuePlace {
    fn drop(&mut self) {
        let mut state = self.queues.0.lock();
        state.in_flight -= 1;
        match state.queues.get_mut(&self.id) {
            Some(queue) if queue.length > 1 => queue.length -= 1,
            _ => drop(state.queues.remove(&self.id)),
        }
    }
}
