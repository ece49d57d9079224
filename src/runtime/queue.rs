//! Puts each conversation's work in order, and keeps recent conversations at hand.
//!
//! A queue is a chain in which each place waits for the one before it to be dropped. There is no
//! lock to jam: however a piece of work ends, the next one starts.

use std::collections::HashMap;
use std::sync::Arc;

use lru::LruCache;
use parking_lot::Mutex;
use tokio::sync::oneshot;

use super::{Limits, TurnError};
use crate::store::Stored;

const CACHED_CONVERSATIONS: usize = 512;
const CACHED_BYTES: usize = 16 << 20;

pub struct Queues(Mutex<QueueState>);

struct QueueState {
    queues: HashMap<Arc<str>, Queue>,
    in_flight: usize,
    /// Each with its weight.
    cache: LruCache<Arc<str>, (Stored, usize)>,
    cached_bytes: usize,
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
        let cache = LruCache::unbounded();
        Self(Mutex::new(QueueState { queues: HashMap::new(), in_flight: 0, cache, cached_bytes: 0 }))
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
        let mut state = self.0.lock();
        let (stored, bytes) = state.cache.pop(id)?;
        state.cached_bytes -= bytes;
        Some(stored)
    }

    pub fn keep(&self, id: &Arc<str>, mut stored: Stored) {
        let bytes = stored.weight();
        if bytes > CACHED_BYTES / 4 {
            return;
        }
        // Declared first, so that they are freed outside the lock.
        let mut evicted = Vec::new();
        let mut state = self.0.lock();
        evicted.extend(state.cache.put(Arc::clone(id), (stored, bytes)));
        state.cached_bytes = state.cached_bytes + bytes - evicted.first().map_or(0, |(_, bytes)| *bytes);
        while (state.cache.len() > CACHED_CONVERSATIONS || state.cached_bytes > CACHED_BYTES)
            && let Some((_, oldest)) = state.cache.pop_lru()
        {
            state.cached_bytes -= oldest.1;
            evicted.push(oldest);
        }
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
