//! Flows that hand a step to an A2A agent.

mod answers;
mod connections;
mod contracts;
mod discovery;
mod failures;
mod interop;
mod waiting;
