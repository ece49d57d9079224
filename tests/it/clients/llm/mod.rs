//! Chat models and their providers.

mod choice;
mod failures;
mod responses;
mod streams;
mod strict;
mod tool_calls;
