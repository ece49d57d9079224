//! The ways in which users reach a project.

mod a2a;
mod agui;
mod deltas;
mod rest;
mod socketio;
