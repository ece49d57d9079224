//! Arguments and terminal output, with a file for each command.

mod bridge;
mod chat;
mod check;
mod demo;
mod graph;
mod init;
mod logging;
#[cfg(feature = "otlp")]
mod otlp;
mod output;
mod run;
mod test;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use output::print;

#[derive(Parser)]
#[command(version, about)]
struct Cli {
    #[command(subcommand)]
    command: CliCommand,
    #[command(flatten)]
    logs: logging::LogArgs,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Run Ace, a bank's assistant who researches, finds and finances a car.
    Demo(Box<demo::DemoArgs>),
    /// Serve a project.
    Run(Box<run::RunArgs>),
    /// Report every problem in a project.
    Check(check::CheckArgs),
    /// Run conversation tests, from their recordings where they have them.
    Test(Box<test::TestArgs>),
    /// Write a small project to start from.
    Init(init::InitArgs),
    /// Talk to a project in the terminal.
    Chat(Box<chat::ChatArgs>),
    /// Offer A2A agents and projects to an MCP client, as tools.
    Bridge(Box<bridge::BridgeArgs>),
    /// Print flows as a Mermaid flowchart.
    Graph(graph::GraphArgs),
    /// Print the JSON Schema of a flow file, for editors.
    Schema,
    /// Print a completion script for a shell.
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

/// The whole of the `baton` binary.
#[tokio::main]
pub async fn run_cli() -> ExitCode {
    Cli::parse().run().await.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

impl Cli {
    async fn run(self) -> anyhow::Result<ExitCode> {
        let _exporting = self.logs.install()?;
        // The usual 1,024 would stop at 500 conversations that each wait on a model.
        if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
            tracing::warn!("cannot raise the limit on open files: {error}");
        }
        match self.command {
            CliCommand::Demo(args) => args.run().await,
            CliCommand::Run(args) => args.run().await,
            CliCommand::Check(args) => args.run(),
            CliCommand::Test(args) => args.run().await,
            CliCommand::Init(args) => args.run(),
            CliCommand::Chat(args) => args.run().await,
            CliCommand::Bridge(args) => args.run().await,
            CliCommand::Graph(args) => args.run(),
            CliCommand::Schema => print(&crate::load::flow_schema()),
            CliCommand::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "baton", &mut script);
                print(&String::from_utf8(script)?)
            }
        }
    }
}
