//! Keeps this process's version of the project in the store, and sweeps those that nothing uses.

use std::time::Duration;

use tokio::time::sleep;

use crate::conversation::Millis;
use crate::runtime::shared::Shared;
use crate::runtime::versions::LOADED_VERSIONS;
use crate::store::StoreError;

const EVERY: Duration = Duration::from_secs(60 * 60);
/// Another replica may be serving a version that has had no turn yet, and may have missed a few rounds.
const SPARED_FOR: Millis = 24 * 60 * 60 * 1000;

pub async fn run(shared: &Shared) {
    if let Err(error) = load_those_in_use(shared).await {
        tracing::warn!("cannot load the versions in use: {error}");
    }
    loop {
        match round(shared).await {
            Ok(0) => {}
            Ok(versions) => tracing::info!(versions, "deleted versions that no conversation has used"),
            Err(error) => tracing::warn!("cannot look for unused versions: {error}"),
        }
        sleep(EVERY).await;
    }
}

/// So that the log says at once, and not at some user's message, if one can no longer run.
async fn load_those_in_use(shared: &Shared) -> Result<(), StoreError> {
    let versions = shared.versions();
    if versions.current.is_watched {
        return Ok(());
    }
    let rows = shared.store.versions().await?;
    let in_use = rows.iter().filter(|row| row.conversations > 0 && !row.retired);
    for row in in_use.take(LOADED_VERSIONS.get()) {
        versions.project(&shared.store, &row.id).await?;
    }
    Ok(())
}

async fn round(shared: &Shared) -> Result<u64, StoreError> {
    let (deployment, now) = (shared.deployment(), jiff::Timestamp::now().as_millisecond());
    let version = &deployment.project.version;
    if !shared.store.touch_version(&version.id, now).await? {
        shared.store.keep_version(version, now).await?;
    }
    shared.store.sweep_versions(now - SPARED_FOR).await
}
