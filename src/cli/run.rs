//! `baton run`: serves a project.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use tokio::net::{TcpListener, TcpSocket};

use super::logging::announce;
use super::project::ProjectArgs;
use super::watch::Watch;
use crate::actions::RustActions;
use crate::project::Project;
use crate::runtime::{LimitSetting, Limits, Runtime};
use crate::server::{self, Access, AccessOptions, App};
use crate::store::{Store, StoreAddress};
use crate::{load, net};

/// Where a project keeps its store, unless told otherwise.
pub const STATE_DIR: &str = ".baton";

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
        self.serve.serve(&self.dir, &self.dir.join(STATE_DIR), Vec::new()).await
    }
}

#[derive(clap::Args)]
pub struct ServeArgs {
    /// The address to listen on
    #[arg(long, env = "BATON_HOST", default_value = "127.0.0.1")]
    host: String,
    /// The port to listen on, or 0 for any free one
    #[arg(long, env = "BATON_PORT", default_value_t = 5005)]
    port: u16,
    /// Load the project again whenever its files change
    #[arg(long, env = "BATON_WATCH", value_parser = clap::builder::FalseyValueParser::new())]
    pub watch: bool,
    #[command(flatten)]
    runtime: RuntimeArgs,
    #[command(flatten)]
    access: AccessOptions,
}

impl ServeArgs {
    /// Serves until the process is told to stop. The default store goes in `state_dir`.
    pub async fn serve(
        self,
        root: &Path,
        state_dir: &Path,
        variables: Vec<(String, String)>,
    ) -> anyhow::Result<ExitCode> {
        // Whatever can be refused quickly comes before the models are loaded.
        let options = self.runtime.options(variables);
        let (project, warnings, sources) = self.runtime.project.load_with(root, &options)?;
        let listener = self.listen().await.with_context(|| {
            format!("cannot listen on {}:{}; choose another --host or --port", self.host, self.port)
        })?;
        let address = listener.local_addr()?;
        let access = Access::new(&self.access, &project, address.ip().is_loopback())?;
        let (runtime, description) =
            self.runtime.start(project, root, state_dir, RustActions::default()).await?;
        if self.watch {
            runtime.diagnose(warnings);
        }
        let watch =
            self.watch.then(|| Watch::new(&self.runtime.project, root, options, runtime.clone(), sources));
        let watch = watch.transpose().with_context(|| format!("cannot watch {}", root.display()))?;
        let stop = stop_signal()?;

        description.iter().for_each(|line| announce(line));
        access.warnings().iter().for_each(|warning| tracing::warn!("{warning}"));
        if self.watch {
            announce(&format!("Watching {} for changes", root.display()));
        }
        announce(&format!("Listening on http://{address}"));
        let stop = async {
            match watch {
                Some(watch) => watch.until(stop).await,
                None => stop.await,
            }
        };
        server::serve(listener, App { runtime, access: Arc::new(access) }, stop).await?;
        Ok(ExitCode::SUCCESS)
    }

    async fn listen(&self) -> anyhow::Result<TcpListener> {
        let addresses = tokio::net::lookup_host((self.host.as_str(), self.port)).await?;
        let address = addresses.min_by_key(SocketAddr::is_ipv6).context("the name has no address")?;
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // On Windows this would let two servers share the port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        // The usual backlog drops connections when thousands of users arrive at once.
        Ok(socket.listen(4096)?)
    }
}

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
    fn options(&self, variables: Vec<(String, String)>) -> load::Options {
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
        let (edition, mut description) = self.project.connect(project, root, actions).await?;
        description.push(format!("Store: {address}"));
        Ok((Runtime::start(edition, store, limits, self.retention), description))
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

/// Registers at once, so that a signal that comes before the first poll is not fatal.
#[cfg(unix)]
pub fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
        // A second Ctrl-C means now. The turns in flight are recovered at the next start.
        tokio::spawn(async move {
            interrupt.recv().await;
            std::process::exit(130);
        });
    })
}

#[cfg(not(unix))]
pub fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { drop(interrupt.recv().await) })
}
