//! baton inside another program.

mod library;
