//! Every integration test, in one binary so that it links once.

mod ace;
mod http;
mod library;
mod check;
mod conditions;
mod embeddings;
mod language;
mod interop;
mod mcp;
mod promises;
mod support;
mod wording;
