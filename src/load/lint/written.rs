//! Where a flow's parts are written, for diagnostics to point at.

use crate::load::yaml::Yaml;

pub struct WrittenFlow<'a> {
    pub flow: Yaml<'a>,
    /// In the order of [`Flow::steps`].
    pub steps: Vec<Yaml<'a>>,
    /// Whether its jumps resolved without a mistake. If not, following them would mislead.
    pub is_whole: bool,
}
