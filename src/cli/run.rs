//! `baton run`: serves a project.

use std::path::PathBuf;
use std::process::ExitCode;

use super::logging::announce;
use crate::app::flags::ServerFlags;
use crate::app::{self, Config};

#[derive(clap::Args)]
pub struct RunArgs {
    /// The project's directory
    #[arg(default_value = ".")]
    dir: PathBuf,
    #[command(flatten)]
    serve: ServeArgs,
}

impl RunArgs {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let ServeArgs { host, port, watch, flags } = self.serve;
        app::serve(&Config { watch, ..flags.config(self.dir) }, &host, port, announce).await?;
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(clap::Args)]
pub struct ServeArgs {
    /// The address to listen on
    #[arg(long, env = "BATON_HOST", default_value = "127.0.0.1")]
    pub host: String,
    /// The port to listen on, or 0 for any free one
    #[arg(long, env = "BATON_PORT", default_value_t = 5005)]
    pub port: u16,
    /// Load the project again whenever its files change
    #[arg(long, env = "BATON_WATCH", value_parser = clap::builder::FalseyValueParser::new())]
    pub watch: bool,
    #[command(flatten)]
    pub flags: ServerFlags,
}
