//! Turns a message into commands, without I/O.
