//! Turns on a running server.

mod operations;
mod promises;
