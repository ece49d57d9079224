//! `baton demo`: Ace, with its back ends.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};

use super::logging::announce;
use super::run::ServeArgs;
use crate::app::{self, Config, STATE_DIR};
use crate::demo;

#[derive(clap::Args)]
pub struct DemoArgs {
    /// An edited copy of Ace to run. If it does not exist, a copy is written there first
    dir: Option<PathBuf>,
    #[command(flatten)]
    serve: ServeArgs,
}

impl DemoArgs {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let ServeArgs { host, port, watch, flags } = self.serve;
        let is_watchable = self.dir.is_some() || !watch;
        ensure!(is_watchable, "--watch needs a copy of Ace to edit; `baton demo ace --watch` writes one");
        let scratch = tempfile::tempdir().context("cannot make a temporary directory")?;
        let root = self.dir.clone().unwrap_or_else(|| scratch.path().join("ace"));
        if !root.exists() {
            demo::unpack(&root).with_context(|| format!("cannot write Ace to {}", root.display()))?;
            if self.dir.is_some() {
                announce(&format!("Wrote a copy of Ace to {}", root.display()));
            }
        }
        let state_dir = PathBuf::from(STATE_DIR);
        app::prepare_state_dir(&state_dir).with_context(|| format!("cannot write to ./{STATE_DIR}"))?;
        let variables = demo::start_back_ends(&state_dir).await.with_context(|| {
            format!("cannot start Ace's back ends, which keep their state in ./{STATE_DIR}")
        })?;
        announce("Ace is ACME bank's car assistant. Try \"What's a good electric car?\"");
        app::serve(&Config { state_dir, variables, watch, ..flags.config(root) }, &host, port, announce)
            .await?;
        Ok(ExitCode::SUCCESS)
    }
}
