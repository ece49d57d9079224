//! The driver.

pub mod language;
