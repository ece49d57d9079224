//! Finishes the turns that a crash or a lost replica left unfinished.

use std::sync::Arc;

use tokio::time::sleep;

use crate::runtime::locked;
use crate::runtime::shared::Shared;
use crate::runtime::telemetry::logs;

pub async fn run(shared: &Arc<Shared>) {
    loop {
        match shared.store.unattended().await {
            Ok(ids) => {
                for id in ids.iter().filter(|id| !shared.queues.is_busy(id)) {
                    // One that is refused now is found again by the next sweep.
                    drop(locked::queue(shared, id, async |locked| {
                        logs::traced_turn(&locked.id, None, locked.recover()).await
                    }));
                }
            }
            Err(error) => tracing::warn!("cannot look for unfinished turns: {error}"),
        }
        sleep(shared.limits.lease / 3).await;
    }
}
