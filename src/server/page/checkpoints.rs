//! How a conversation stood before the turns that are asked for. The inspector asks after every turn, so
//! this goes on from where an earlier request got to, and not from the start of the log.

use std::num::NonZeroUsize;
use std::sync::Arc;

use lru::LruCache;
use parking_lot::Mutex;

use super::timeline::Past;
use crate::conversation::{Event, Millis};
use crate::project::Project;
use crate::runtime::{Cursor, Runtime, TurnError};
use crate::store::{EVENTS_SEARCHED, LogEntry};

/// Operators follow few conversations at a time.
const CONVERSATIONS: NonZeroUsize = NonZeroUsize::new(32).unwrap();
/// A checkpoint is the first turn to start within this many events before what may be rewritten.
const STRETCH: Cursor = 250;

#[derive(Clone)]
pub struct Checkpoints(Arc<Mutex<LruCache<String, Checkpoint>>>);

#[derive(Clone)]
struct Checkpoint {
    past: Past,
    /// Where and when the turn after it starts. The time tells a deleted conversation from a new one.
    next: (Cursor, Millis),
    /// Of the project that said which slots are sensitive.
    version: String,
}

impl Checkpoints {
    pub fn new() -> Self {
        Self(Arc::new(Mutex::new(LruCache::new(CONVERSATIONS))))
    }

    /// Everything before `from`, which must not be past the end of the log.
    pub async fn past(
        &self,
        runtime: &Runtime,
        project: &Project,
        id: &str,
        from: Cursor,
    ) -> Result<Past, TurnError> {
        let mut known =
            self.0.lock().get(id).cloned().filter(|it| it.version == project.version.id && it.next.0 < from);
        if let Some((seq, at)) = known.as_ref().map(|it| it.next) {
            let mut is_there = false;
            runtime
                .scan_masked(id, (seq - 1, seq), |entry| is_there = turn_start(&entry) == Some(at))
                .await?;
            known = known.filter(|_| is_there);
        }
        let (mut past, start) = known.map_or((Past::default(), 1), |it| (it.past, it.next.0));
        // Later events may yet be rewritten, when a value in them turns out to be sensitive.
        let settled = from - EVENTS_SEARCHED;
        let mut fresh = None;
        let fold = |entry: LogEntry| {
            let is_due = fresh.is_none() && (settled - STRETCH..settled).contains(&entry.seq);
            if let Some(at) = turn_start(&entry).filter(|_| is_due) {
                let (past, version) = (past.clone(), project.version.id.clone());
                fresh = Some(Checkpoint { past, next: (entry.seq, at), version });
            }
            past.add(project, entry.event);
        };
        runtime.scan_masked(id, (start - 1, from - 1), fold).await?;
        if let Some(fresh) = fresh {
            self.0.lock().put(id.to_owned(), fresh);
        }
        Ok(past)
    }
}

fn turn_start(entry: &LogEntry) -> Option<Millis> {
    if let Event::TurnStarted { at, .. } = entry.event { Some(at) } else { None }
}
