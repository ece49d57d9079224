//! Passes on to this replica's listeners what happens on the others, and the other way round.

use std::collections::HashMap;
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::time::sleep;

use crate::runtime::shared::Shared;
use crate::runtime::subscriptions::Announcement;
use crate::store::Postgres;

/// How often the conversations being watched are checked for other replicas' commits. Polling keeps
/// `NOTIFY`, which takes a database-wide lock, out of the path of a commit.
const WATCH_POLL: Duration = Duration::from_millis(200);
const RECONNECT: Duration = Duration::from_secs(1);
/// Even as JSON escapes, this many fit in a notice beside the conversation's id.
const ANNOUNCED_CHARS: usize = 900;

pub async fn run(shared: &Shared, announcements: mpsc::Receiver<Announcement>) {
    if let Some(postgres) = shared.store.replicated() {
        tokio::join!(
            follow_commits(shared, postgres),
            hear(shared, postgres),
            announce(postgres, announcements)
        );
    }
}

async fn follow_commits(shared: &Shared, postgres: &Postgres) {
    let feeds = &shared.feeds;
    let mut seen = HashMap::new();
    loop {
        sleep(WATCH_POLL).await;
        let ids = feeds.watched_ids();
        if ids.is_empty() {
            continue;
        }
        let Ok(activity) = postgres.activity(&ids).await else { continue };
        let latest: HashMap<_, _> = activity.into_iter().map(|(id, seq, busy)| (id, (seq, busy))).collect();
        for (id, (seq, busy)) in &latest {
            let (seen_seq, was_busy) = seen.get(id).copied().unwrap_or_default();
            if *seq != seen_seq {
                feeds.log_changed(id);
            }
            // A turn that runs here does its own typing.
            if *busy != was_busy && !shared.queues.is_busy(id) {
                feeds.typing(id, *busy);
            }
        }
        seen = latest;
    }
}

async fn hear(shared: &Shared, postgres: &Postgres) {
    while postgres.hear_progress(|id, text| shared.feeds.progress(id, &text)).await.is_err() {
        sleep(RECONNECT).await;
    }
}

async fn announce(postgres: &Postgres, mut announcements: mpsc::Receiver<Announcement>) {
    while let Some((id, text)) = announcements.recv().await {
        let text: String = text.chars().take(ANNOUNCED_CHARS).collect();
        // Progress is a courtesy, and an outage is reported by the turns that it stops.
        let _ = postgres.announce_progress(&id, &text).await;
    }
}
