//! Ace, the demo: its project files, and the three back ends that it reaches over loopback sockets.
//!
//! This is the only code in baton that knows about cars.

mod bank;
mod catalogue;
mod dealer;
mod research;

use std::io;
use std::path::Path;

use axum::Router;
use include_dir::{Dir, include_dir};
use rmcp::ServerHandler;
use tokio::net::TcpListener;

use crate::bridge::without_sessions;

static PROJECT: [(&str, Dir<'_>); 4] = [
    ("agent_cards", include_dir!("$CARGO_MANIFEST_DIR/agent_cards")),
    ("config", include_dir!("$CARGO_MANIFEST_DIR/config")),
    ("flows", include_dir!("$CARGO_MANIFEST_DIR/flows")),
    ("prompts", include_dir!("$CARGO_MANIFEST_DIR/prompts")),
];

/// Writes Ace's project into `root`.
pub fn unpack(root: &Path) -> io::Result<()> {
    for (name, files) in &PROJECT {
        std::fs::create_dir_all(root.join(name))?;
        files.extract(root.join(name))?;
    }
    Ok(())
}

/// Starts the back ends on free ports, and returns the variables that Ace's files find them by.
pub async fn start_back_ends(state: &Path) -> io::Result<Vec<(String, String)>> {
    let servers = [
        ("ACE_RESEARCH_URL", mcp_routes(research::Research)),
        ("ACE_BANK_URL", mcp_routes(bank::Bank::open(&state.join("bank"))?)),
        ("ACE_DEALER_URL", dealer::routes(&state.join("dealer"))?),
    ];
    let mut variables = Vec::new();
    for (variable, routes) in servers {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        variables.push((variable.to_owned(), format!("http://{}/", listener.local_addr()?)));
        tokio::spawn(async move { axum::serve(listener, routes).await });
    }
    Ok(variables)
}

fn mcp_routes(server: impl ServerHandler + Clone) -> Router {
    Router::new().fallback_service(without_sessions(server, Default::default()))
}
