//! Every integration test, in one binary so that it links once.

mod ace;
mod http;
mod library;
mod embeddings;
mod language;
mod promises;
mod check;
mod conditions;
mod support;
mod wording;
