//! What is kept in a database.

mod listing;
mod outages;
mod postgres;
mod stored;
