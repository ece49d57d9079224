//! The ways in which users and other agents reach a conversation.

pub mod a2a;
pub mod http;
pub mod messages;
pub mod rest;
pub mod socketio;
