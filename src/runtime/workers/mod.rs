//! The work that no request asks for: recovery, retention, and following the other replicas.

use std::collections::HashMap;
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::time::sleep;

use super::subscriptions::Announcement;
use super::telemetry::logs;
use super::{Runtime, TurnError, finish};
use crate::conversation::Millis;
use crate::store::Postgres;

/// How often the conversations being watched are checked for other replicas' commits. Polling keeps
/// `NOTIFY`, which takes a database-wide lock, out of the path of a commit.
const WATCH_POLL: Duration = Duration::from_millis(200);
const RECONNECT: Duration = Duration::from_secs(1);
const RETENTION_SWEEP: Duration = Duration::from_secs(60 * 60);
/// Even as JSON escapes, this many fit in a notice beside the conversation's id.
const ANNOUNCED_CHARS: usize = 900;

pub async fn until_drained(
    runtime: Runtime,
    retention: Option<Duration>,
    announcements: mpsc::Receiver<Announcement>,
) {
    let retention = async {
        if let Some(retention) = retention {
            expire(&runtime, retention).await;
        }
    };
    let replicas = async {
        if let Some(shared) = runtime.0.store.shared() {
            tokio::join!(
                follow_commits(&runtime, shared),
                hear(&runtime, shared),
                announce(shared, announcements)
            );
        }
    };
    runtime
        .0
        .draining
        .run_until_cancelled(async { tokio::join!(recover(&runtime), retention, replicas) })
        .await;
}

async fn recover(runtime: &Runtime) {
    loop {
        match runtime.0.store.unattended().await {
            Ok(ids) => {
                for id in ids.iter().filter(|id| !runtime.0.queues.is_busy(id)) {
                    // One that is refused now is found again by the next sweep.
                    drop(runtime.queue_stored(id, async |desk| {
                        logs::traced_turn(&desk.id, None, desk.recover()).await
                    }));
                }
            }
            Err(error) => tracing::warn!("cannot look for unfinished turns: {error}"),
        }
        sleep(runtime.0.limits.lease / 3).await;
    }
}

async fn expire(runtime: &Runtime, retention: Duration) {
    loop {
        let kept_for = Millis::try_from(retention.as_millis()).unwrap_or(Millis::MAX);
        match delete_idle(runtime, runtime.deployment().world.now().saturating_sub(kept_for)).await {
            Ok(0) => {}
            Ok(conversations) => tracing::info!(conversations, "deleted conversations past their retention"),
            Err(error) => tracing::warn!("cannot delete conversations past their retention: {error}"),
        }
        sleep(retention.min(RETENTION_SWEEP)).await;
    }
}

async fn delete_idle(runtime: &Runtime, since: Millis) -> Result<usize, TurnError> {
    let (mut deleted, mut last) = (0, String::new());
    loop {
        let page = runtime.0.store.idle(since, &last).await?;
        if page.is_empty() {
            return Ok(deleted);
        }
        for id in page {
            if !runtime.0.queues.is_busy(&id) {
                let deletion = runtime.queue_stored(&id, async move |desk| desk.delete(Some(since)).await);
                deleted += usize::from(finish(deletion).await?);
            }
            last = id;
        }
    }
}

async fn follow_commits(runtime: &Runtime, shared: &Postgres) {
    let feeds = &runtime.0.feeds;
    let mut seen = HashMap::new();
    loop {
        sleep(WATCH_POLL).await;
        let ids = feeds.watched_ids();
        if ids.is_empty() {
            continue;
        }
        let Ok(activity) = shared.activity(&ids).await else { continue };
        let latest: HashMap<_, _> = activity.into_iter().map(|(id, seq, busy)| (id, (seq, busy))).collect();
        for (id, (seq, busy)) in &latest {
            let (seen_seq, was_busy) = seen.get(id).copied().unwrap_or_default();
            if *seq != seen_seq {
                feeds.log_changed(id);
            }
            // A turn that runs here does its own typing.
            if *busy != was_busy && !runtime.0.queues.is_busy(id) {
                feeds.typing(id, *busy);
            }
        }
        seen = latest;
    }
}

async fn hear(runtime: &Runtime, shared: &Postgres) {
    while shared.hear_progress(|id, text| runtime.0.feeds.progress(id, &text)).await.is_err() {
        sleep(RECONNECT).await;
    }
}

async fn announce(shared: &Postgres, mut announcements: mpsc::Receiver<Announcement>) {
    while let Some((id, text)) = announcements.recv().await {
        let text: String = text.chars().take(ANNOUNCED_CHARS).collect();
        // Progress is a courtesy, and an outage is reported by the turns that it stops.
        let _ = shared.announce_progress(&id, &text).await;
    }
}
