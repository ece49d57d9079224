//! Deletes the conversations that have been idle for too long.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;

use crate::conversation::Millis;
use crate::runtime::TurnError;
use crate::runtime::locked::{self, finish};
use crate::runtime::shared::Shared;
use crate::store::Deletion;

const RETENTION_SWEEP: Duration = Duration::from_secs(60 * 60);

pub async fn run(shared: &Arc<Shared>, retention: Option<Duration>) {
    let Some(retention) = retention else { return };
    loop {
        let kept_for = Millis::try_from(retention.as_millis()).unwrap_or(Millis::MAX);
        match delete_idle(shared, shared.deployment().world.now().saturating_sub(kept_for)).await {
            Ok(0) => {}
            Ok(conversations) => tracing::info!(conversations, "deleted conversations past their retention"),
            Err(error) => tracing::warn!("cannot delete conversations past their retention: {error}"),
        }
        sleep(retention.min(RETENTION_SWEEP)).await;
    }
}

async fn delete_idle(shared: &Arc<Shared>, since: Millis) -> Result<usize, TurnError> {
    let (mut deleted, mut last) = (0, String::new());
    loop {
        let page = shared.store.idle(since, &last).await?;
        if page.is_empty() {
            return Ok(deleted);
        }
        for id in page {
            if !shared.queues.is_busy(&id) {
                let deletion = locked::queue(shared, &id, async move |locked| {
                    locked.delete(Deletion::IdleSince(since)).await
                });
                deleted += usize::from(finish(deletion).await?);
            }
            last = id;
        }
    }
}
