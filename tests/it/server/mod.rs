//! The HTTP interface, as docs/http.md describes it.

mod access;
mod bounds;
mod browser;
mod keys;
mod limits;
mod operator;
mod page;
