//! Custom actions.

mod interop;
mod remote;
