//! A2A's JSON, in both generations.
