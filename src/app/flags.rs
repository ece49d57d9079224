//! The flags that say how a project runs, shared by the commands and the Rust API.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;

use super::start::ProjectArgs;
use crate::clients::actions::RustActions;
use crate::project::Project;
use crate::runtime::{LimitSetting, Limits, Runtime};
use crate::store::{Store, StoreAddress};
use crate::{load, net};

/// Where a project keeps its store, unless told otherwise.
pub const STATE_DIR: &str = ".baton";

#[derive(clap::Args)]
pub struct RuntimeArgs {
    /// Where conversations are kept: sqlite:PATH or postgres://... [default: SQLite under .baton/]
    #[arg(long, env = "BATON_STORE", value_name = "URL", hide_env_values = true)]
    store: Option<String>,
    /// Delete each conversation that has been idle this long, such as 90d or 12h [default: never]
    #[arg(long, env = "BATON_RETENTION", value_name = "TIME", value_parser = duration)]
    retention: Option<Duration>,
    /// Change limits, such as body_bytes=65536,steps=500
    #[arg(long, env = "BATON_LIMITS", value_name = "NAME=N,...", value_delimiter = ',')]
    limits: Vec<LimitSetting>,
    #[command(flatten)]
    pub project: ProjectArgs,
}

impl RuntimeArgs {
    pub fn options(&self, variables: Vec<(String, String)>) -> load::Options {
        let template_fuel = Limits::with(&self.limits).template_fuel;
        load::Options { template_fuel, ..self.project.options(variables) }
    }

    /// The error lists every mistake.
    pub fn load(&self, root: &Path) -> anyhow::Result<Arc<Project>> {
        Ok(self.project.load_with(root, &self.options(Vec::new()))?.0)
    }

    pub fn names_a_store(&self) -> bool {
        self.store.is_some()
    }

    /// The lines say where conversations are kept and how messages are understood.
    pub async fn start(
        &self,
        project: Arc<Project>,
        root: &Path,
        state_dir: &Path,
        actions: RustActions,
    ) -> anyhow::Result<(Runtime, Vec<String>)> {
        let limits = Limits::with(&self.limits);
        limits.reply_bytes.into_iter().for_each(net::cap_replies);
        // Parsed here, because clap would print a faulty URL with its password.
        let address = match &self.store {
            Some(address) => address.parse()?,
            None => StoreAddress::Sqlite(state_dir.join("baton.db")),
        };
        let store =
            Store::open(&address, limits.lease).await.with_context(|| format!("cannot open {address}"))?;
        let (deployment, mut description) = self.project.connect(project, root, actions).await?;
        description.push(format!("Store: {address}"));
        Ok((Runtime::start(deployment, store, limits, self.retention), description))
    }
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let days_are_24_hours = jiff::SpanRelativeTo::days_are_24_hours();
    let duration = text.parse::<jiff::Span>().and_then(|span| span.to_duration(days_are_24_hours));
    let duration = duration.ok().and_then(|duration| Duration::try_from(duration).ok());
    duration
        .filter(|duration| duration.as_secs() > 0)
        .ok_or("expected a length of time such as 90d, 12h or 30m")
}
