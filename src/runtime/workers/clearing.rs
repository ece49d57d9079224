//! Clears the store's files of what has been deleted or forgotten.

use std::time::Duration;

use tokio::time::sleep;

use crate::runtime::shared::Shared;

const INTERVAL: Duration = Duration::from_secs(1);

pub async fn run(shared: &Shared) {
    while shared.store.replicated().is_none() {
        // An outage is reported by the turns that it stops.
        let _ = shared.store.clear_files().await;
        sleep(INTERVAL).await;
    }
}
