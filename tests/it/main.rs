//! Every integration test, in one binary so that it links once. The modules mirror those of `src/`.
//!
//! Tests in a module named `browser`, `embedding`, `interop` or `postgres` may need more than cargo. Those
//! are ignored, and a script in `.ci/suites/` runs them by that name.

mod app;
mod bridge;
mod channels;
mod cli;
mod clients;
mod demo;
mod layers;
mod load;
mod project;
mod runtime;
mod server;
mod simulation;
mod store;
mod support;
mod understanding;
