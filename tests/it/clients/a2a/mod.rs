//! Flows that hand a step to an A2A agent.

mod adk;
mod answers;
mod connections;
mod contracts;
mod discovery;
mod failures;
mod interop;
mod sign_in;
mod waiting;
