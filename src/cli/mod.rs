//! Arguments and terminal output, with a file for each command.

mod check;
mod demo;
mod logging;
mod project;
pub mod run;
mod test;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    logs: logging::LogArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Run Ace, a bank's assistant who researches, finds and finances a car.
    Demo(Box<demo::DemoArgs>),
    /// Serve a project.
    Run(Box<run::RunArgs>),
    /// Report every problem in a project.
    Check(check::CheckArgs),
    /// Run conversation tests, from their recordings where they have them.
    Test(Box<test::TestArgs>),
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
        self.logs.install()?;
        match self.command {
            Command::Demo(args) => args.run().await,
            Command::Run(args) => args.run().await,
            Command::Check(args) => args.run(),
            Command::Test(args) => args.run().await,
        }
    }
}
