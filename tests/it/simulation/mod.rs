//! Conversations played without users.

mod test;
