//! Serves a project or a bridge over HTTP, until the process is told to stop.

use std::net::SocketAddr;

use anyhow::Context;
use futures::future::OptionFuture;
use tokio::net::{TcpListener, TcpSocket};

use super::config::{BridgeConfig, Config};
use super::reload::{Announce, Reloader};
use super::start::{LoadedProject, load, start, start_bridge};
use super::state::Token;
use crate::bridge::{self, BridgeAccess};
use crate::server::{self, Access};

pub async fn serve(config: &Config, host: &str, port: u16, announce: Announce) -> anyhow::Result<()> {
    // Whatever can be refused quickly comes before the models are loaded.
    let LoadedProject { project, warnings, sources } = load(config)?;
    let refusal = || format!("cannot listen on {host}:{port}; choose another --host or --port");
    let listener = listen(host, port).await.with_context(refusal)?;
    let address = listener.local_addr()?;
    let token = Token::of(config);
    let access = Access::new(&config.access, &token.text, &project, address.ip().is_loopback())?;
    let started = start(config, project).await?;
    let reloader = config.watch.then(|| Reloader::new(config, &started.runtime, sources, warnings, announce));
    let reloader = reloader.transpose().with_context(|| format!("cannot watch {}", config.root.display()))?;
    let stop = stop_signal()?;

    started.describe().for_each(|line| announce(&line));
    token.place.iter().for_each(|line| announce(line));
    if config.watch {
        announce(&format!("Watching {} for changes", config.root.display()));
    }
    announce(&format!("Listening on http://{address}"));
    // One that was given is known to whoever gave it, and stays out of the output.
    if token.place.is_some() {
        let host = if address.ip().is_unspecified() {
            format!("localhost:{}", address.port())
        } else {
            address.to_string()
        };
        let token: String = url::form_urlencoded::byte_serialize(token.text.as_bytes()).collect();
        announce(&format!("Open the chat and its inspector at http://{host}/?token={token}"));
    }
    let stop = async {
        tokio::select! {
            () = stop => {}
            Some(()) = OptionFuture::from(reloader.map(Reloader::run)) => {}
        }
    };
    server::serve(listener, started.runtime, access, stop).await;
    Ok(())
}

pub async fn serve_bridge(
    config: BridgeConfig,
    address: SocketAddr,
    token: Option<&str>,
    announce: Announce,
) -> anyhow::Result<()> {
    // Refused before the port is open.
    let access = BridgeAccess::new(address, token)?;
    let listener = TcpListener::bind(address).await.with_context(|| format!("cannot listen on {address}"))?;
    let patience = config.projects.limits.request;
    let (bridge, stop) = (start_bridge(config).await?, stop_signal()?);
    announce(&format!("Listening on http://{}{}", listener.local_addr()?, bridge::PATH));
    Ok(bridge.serve_http(listener, access, patience, stop).await?)
}

async fn listen(host: &str, port: u16) -> anyhow::Result<TcpListener> {
    let addresses = tokio::net::lookup_host((host, port)).await?;
    let address = addresses.min_by_key(SocketAddr::is_ipv6).context("the name has no address")?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this would let two servers share the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    // The usual backlog drops connections when thousands of users arrive at once.
    Ok(socket.listen(4096)?)
}

/// Registers at once, so that a signal that comes before the first poll is not fatal.
#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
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
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { drop(interrupt.recv().await) })
}
