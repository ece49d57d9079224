//! The local embedding model.
