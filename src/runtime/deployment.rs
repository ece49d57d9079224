//! Swaps the project of a running server, and tells those who ask how the latest attempt went.

use std::sync::Arc;

use super::world::Servers;
use super::{Deployment, Runtime};
use crate::load::Diagnostic;

#[derive(Debug, Clone, Default)]
pub struct Reload {
    /// How many times the project has been replaced since the start.
    pub generation: u64,
    /// Of the files as they were last read. With an error among them, an earlier project still runs.
    pub diagnostics: Vec<Diagnostic>,
}

impl Runtime {
    /// `None` unless the project's files are being watched.
    pub fn reloads(&self) -> Option<Reload> {
        self.0.reload.borrow().clone()
    }

    /// Turns in flight finish with the deployment that they began with.
    pub fn replace(&self, deployment: Deployment, warnings: Vec<Diagnostic>) {
        self.0.deployment.send_replace(Arc::new(deployment));
        self.0.reload.send_modify(|reload| {
            let reload = reload.get_or_insert_default();
            *reload = Reload { generation: reload.generation + 1, diagnostics: warnings };
        });
    }

    /// Says what is wrong with the files, and leaves the running project alone.
    pub fn diagnose(&self, diagnostics: Vec<Diagnostic>) {
        self.0.reload.send_modify(|reload| reload.get_or_insert_default().diagnostics = diagnostics);
    }

    pub fn servers(&self) -> Servers {
        self.deployment().world.servers()
    }
}
