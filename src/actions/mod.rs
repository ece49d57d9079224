//! Custom actions.
