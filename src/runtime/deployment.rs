//! What a server runs, which can be replaced while it does.

use std::sync::Arc;

use super::World;
use crate::load::Diagnostic;
use crate::project::Project;

/// A project and the world that its effects reach. A turn keeps to one from start to end.
pub struct Deployment {
    pub project: Arc<Project>,
    pub world: Box<dyn World>,
}

/// How the latest attempt to replace the deployment went.
#[derive(Debug, Clone, Default)]
pub struct Reload {
    /// How many times the project has been replaced since the start.
    pub generation: u64,
    /// Of the files as they were last read. With an error among them, an earlier project still runs.
    pub diagnostics: Vec<Diagnostic>,
}
