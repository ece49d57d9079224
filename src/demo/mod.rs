//! Ace's back ends.
