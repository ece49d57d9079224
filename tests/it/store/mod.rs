//! What is kept in a database.

mod outages;
mod postgres;
mod stored;
