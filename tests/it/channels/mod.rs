//! The ways in which users reach a project.

mod a2a;
mod rest;
mod socketio;
