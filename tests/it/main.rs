//! Every integration test, in one binary so that it links once.

mod a2a;
mod a2a_server;
mod ace;
mod actions;
mod bridge;
mod browser;
mod check;
mod commands;
mod conditions;
mod embeddings;
mod http;
mod interop;
mod language;
mod layers;
mod library;
mod mcp;
mod operations;
mod page;
mod postgres;
mod promises;
mod stored;
mod support;
mod testing;
