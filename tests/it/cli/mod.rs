//! The commands of the edit loop.

mod chat;
mod graph;
mod help;
mod init;
mod interop;
#[path = "../commands/schema.rs"]
mod schema;
mod watch;
