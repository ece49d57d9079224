//! The event log and snapshots.
