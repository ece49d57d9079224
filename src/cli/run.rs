//! `baton run`: serves a project.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Context;
use tokio::net::{TcpListener, TcpSocket};

use super::logging::announce;
use crate::app::flags::{RuntimeArgs, STATE_DIR};
use crate::app::reload::Watch;
use crate::clients::actions::RustActions;
use crate::server::{self, Access, AccessOptions, App};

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
