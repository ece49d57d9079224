//! The HTTP client that every outside call shares.
