//! `baton bridge`: an MCP server over A2A agents.

use std::net::{AddrParseError, Ipv4Addr, SocketAddr};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, ensure};
use tokio::net::TcpListener;

use super::logging::announce;
use super::run::stop_signal;
use crate::app::flags::{RuntimeArgs, STATE_DIR};
use crate::bridge::{self, Bridge, Door, Roster, Source};
use crate::clients::actions::RustActions;

#[derive(clap::Args)]
pub struct BridgeArgs {
    /// Serve streamable HTTP in place of stdio, on a port of loopback or on IP:PORT
    #[arg(long, value_name = "ADDR", value_parser = address)]
    http: Option<SocketAddr>,
    /// The bearer token that HTTP clients must send. It is required anywhere but on loopback
    #[arg(long, env = "BATON_TOKEN", hide_env_values = true)]
    token: Option<String>,
    #[command(flatten)]
    agents: AgentArgs,
}

impl BridgeArgs {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let Some(address) = self.http else {
            self.agents.start().await?.serve(tokio::io::stdin(), tokio::io::stdout()).await?;
            return Ok(ExitCode::SUCCESS);
        };
        let token = self.token.as_deref();
        // Refused before the port is open. The door that is kept knows which port 0 became.
        Door::new(address, token)?;
        let listener =
            TcpListener::bind(address).await.with_context(|| format!("cannot listen on {address}"))?;
        let address = listener.local_addr()?;
        let (bridge, stop) = (self.agents.start().await?, stop_signal()?);
        announce(&format!("Listening on http://{address}{}", bridge::PATH));
        bridge.serve_http(listener, Door::new(address, token)?, stop).await?;
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(clap::Args)]
pub struct AgentArgs {
    /// An A2A agent's URL, or a project's directory. URLs get their ids first
    #[arg(required = true, value_name = "AGENT")]
    agents: Vec<String>,
    /// How long a call waits for a task before it returns `working`
    #[arg(long, env = "BATON_WAIT", value_name = "SECONDS", default_value_t = 25)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=3600))]
    wait: u64,
    #[command(flatten, next_help_heading = "Projects")]
    runtime: RuntimeArgs,
}

impl AgentArgs {
    pub async fn start(&self) -> anyhow::Result<Bridge> {
        let mut roster = Roster::new(Duration::from_secs(self.wait));
        let mut projects = Vec::new();
        for (index, argument) in self.agents.iter().enumerate() {
            match Source::parse(argument).with_context(|| format!("agent argument {}", index + 1))? {
                Source::Url(url) => roster.add_remote(&url)?,
                Source::Project(dir) => projects.push((self.runtime.load(&dir)?, dir)),
            }
        }
        ensure!(
            projects.len() < 2 || !self.runtime.names_a_store(),
            "projects cannot share a store; leave out --store, or give each project a bridge of its own"
        );
        for (project, dir) in projects {
            // Apart from the store of `baton run`, since a SQLite store has one process at a time.
            let state = dir.join(STATE_DIR).join("bridge");
            match self.runtime.start(project, &dir, &state, RustActions::default()).await {
                Ok((runtime, description)) => {
                    roster.add_project(&dir, runtime);
                    description.iter().for_each(|line| tracing::info!("{line}"));
                }
                Err(error) => {
                    roster.into_bridge().stop().await;
                    return Err(error);
                }
            }
        }
        Ok(roster.into_bridge())
    }
}

fn address(text: &str) -> Result<SocketAddr, AddrParseError> {
    match text.strip_prefix("localhost:").or(text.strip_prefix(':')).unwrap_or(text).parse::<u16>() {
        Ok(port) => Ok((Ipv4Addr::LOCALHOST, port).into()),
        Err(_) => text.parse(),
    }
}
