//! The commands of the edit loop.

mod chat;
mod graph;
mod help;
mod init;
mod interop;
mod schema;
mod watch;
