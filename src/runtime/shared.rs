//! What all the work of one running project shares.

use std::sync::Arc;

use parking_lot::RwLock;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::deployment::{Deployment, Reload};
use super::keys::Keys;
use super::limits::Limits;
use super::queue::Queues;
use super::subscriptions::Feeds;
use super::telemetry::metrics::Metrics;
use super::versions::Versions;
use crate::store::Store;

pub struct Shared {
    pub versions: RwLock<Arc<Versions>>,
    pub reload: RwLock<Option<Reload>>,
    pub store: Store,
    pub keys: Keys,
    pub limits: Limits,
    pub queues: Arc<Queues>,
    pub feeds: Arc<Feeds>,
    pub metrics: Metrics,
    pub tasks: TaskTracker,
    pub draining: CancellationToken,
}

impl Shared {
    pub fn deployment(&self) -> Arc<Deployment> {
        Arc::clone(&self.versions.read().current)
    }

    pub fn versions(&self) -> Arc<Versions> {
        Arc::clone(&self.versions.read())
    }
}
