//! Every integration test, in one binary so that it links once.

mod ace;
mod http;
mod library;
mod check;
mod conditions;
mod embeddings;
mod language;
mod promises;
mod support;
mod wording;
