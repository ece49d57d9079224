//! The work that no request asks for. A worker finds its conversations by their
//! [`Summary`](crate::conversation::Summary), and joins their queues like any caller.

mod clearing;
mod recovery;
mod replicas;
mod retention;
mod versions;

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::mpsc;

use super::shared::Shared;
use super::subscriptions::Announcement;

pub async fn until_drained(
    shared: Arc<Shared>,
    retention: Option<Duration>,
    announcements: mpsc::Receiver<Announcement>,
) {
    let workers = async {
        tokio::join!(
            clearing::run(&shared),
            recovery::run(&shared),
            retention::run(&shared, retention),
            versions::run(&shared),
            replicas::run(&shared, announcements)
        )
    };
    shared.draining.run_until_cancelled(workers).await;
}
