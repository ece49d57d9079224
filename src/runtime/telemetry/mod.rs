//! What the runtime tells operators: logs, traces and metrics.

pub mod logs;
pub mod metrics;
