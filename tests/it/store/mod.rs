//! What is kept in a database.

mod postgres;
mod stored;
