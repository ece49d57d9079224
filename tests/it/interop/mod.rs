//! Tests against other people's implementations. Each is run by a script in .ci/suites/.

mod a2a;
mod mcp;
mod rasa_sdk;
mod socketio;
