//! Chat models and their providers.

mod choice;
mod failures;
mod tool_calls;
