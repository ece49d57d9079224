//! What the tests share: the real binary, and stand-ins for the services that it talks to.

pub mod a2a_agent;
pub mod a2a_caller;
pub mod action_server;
pub mod adk;
pub mod adviser;
pub mod baton;
pub mod bikes;
pub mod chat;
pub mod database;
pub mod documents;
pub mod feed;
pub mod http;
pub mod installed;
pub mod mcp_server;
pub mod model;
mod model_stream;
pub mod payments;
pub mod peer;
pub mod restaurant;
pub mod shop;
pub mod tab;
pub mod terminal;
pub mod travel;

use std::time::{Duration, Instant};

pub use baton::Baton;

/// How long a test waits for anything. Generous, because CI machines are often overloaded.
pub const TIMEOUT: Duration = Duration::from_secs(60);

/// Polls until `probe` gives a value. Panics, naming `what`, if it never does.
pub async fn eventually<T>(what: &str, mut probe: impl AsyncFnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + TIMEOUT;
    loop {
        if let Some(found) = probe().await {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

/// Serves `app` on a free loopback port until the test ends, and returns its base URL.
pub async fn serve(app: axum::Router) -> String {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(async move { axum::serve(listener, app).await });
    url
}
