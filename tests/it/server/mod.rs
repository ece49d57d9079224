//! The HTTP interface, as docs/http.md describes it.

mod access;
mod browser;
mod limits;
mod operator;
mod page;
