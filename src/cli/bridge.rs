//! `baton bridge`: an MCP server over A2A agents.

use std::net::{AddrParseError, Ipv4Addr, SocketAddr};
use std::process::ExitCode;

use super::logging::announce;
use crate::app;
use crate::app::flags::BridgeFlags;

#[derive(clap::Args)]
pub struct BridgeArgs {
    /// Serve streamable HTTP in place of stdio, on a port of loopback or on IP:PORT
    #[arg(long, value_name = "ADDR", value_parser = address)]
    http: Option<SocketAddr>,
    /// The bearer token that HTTP clients must send. It is required anywhere but on loopback
    #[arg(long, env = "BATON_TOKEN", hide_env_values = true)]
    token: Option<String>,
    #[command(flatten)]
    flags: BridgeFlags,
}

impl BridgeArgs {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let config = self.flags.config();
        match self.http {
            Some(address) => app::serve_bridge(config, address, self.token.as_deref(), announce).await?,
            None => app::start_bridge(config).await?.serve(tokio::io::stdin(), tokio::io::stdout()).await?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn address(text: &str) -> Result<SocketAddr, AddrParseError> {
    match text.strip_prefix("localhost:").or(text.strip_prefix(':')).unwrap_or(text).parse::<u16>() {
        Ok(port) => Ok((Ipv4Addr::LOCALHOST, port).into()),
        Err(_) => text.parse(),
    }
}
