//! `baton demo`.

mod ace;
