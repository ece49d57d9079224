//! The Socket.IO channel.

mod interop;
