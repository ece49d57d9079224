//! Reads a project's files and checks them.
