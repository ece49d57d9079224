//! The AG-UI channel.

mod interop;
mod runs;
