//! What a server runs, which can be replaced while it does.

use std::sync::Arc;

use super::World;
use crate::load::{self, Diagnostic};
use crate::project::Project;

/// A project and the world that its effects reach.
pub struct Deployment {
    pub project: Arc<Project>,
    pub world: Box<dyn World>,
    /// What the project was loaded with, and so what its stored versions are.
    pub load_options: load::Options,
    /// Edits apply at once, even to open flows.
    pub is_watched: bool,
}

/// How the latest attempt to replace the deployment went.
#[derive(Debug, Clone, Default)]
pub struct Reload {
    /// How many times the project has been replaced since the start.
    pub generation: u64,
    /// Of the files as they were last read. With an error among them, an earlier project still runs.
    pub diagnostics: Vec<Diagnostic>,
}
