//! Crashes the real driver at every point of a conversation, over SQLite.
//!
//! The driver reads the clock just before each commit, and after one it next reads the clock, starts an
//! effect or answers. So a world that dies at its nth call reaches both sides of every commit and
//! every effect, and the driver needs no hooks. A dead process can commit nothing, since it has no clock.

mod ace;
mod booking;
mod process;
