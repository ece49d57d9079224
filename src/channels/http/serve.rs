//! Serves routes until it is time to stop.

use std::time::Duration;

use axum::Router;
use axum::serve::ListenerExt;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

/// How long the last answers get to reach their clients.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(2);

/// After `shutdown` it takes no new connection, and those that are open last until `drain` is over.
/// `close_upgraded` is for WebSockets, which axum does not wait for.
pub async fn serve_until(
    listener: TcpListener,
    routes: Router,
    shutdown: impl Future<Output = ()>,
    drain: impl Future<Output = ()>,
    close_upgraded: impl Future<Output = ()>,
) -> std::io::Result<()> {
    let closing = CancellationToken::new();
    // Small writes to a stream would otherwise wait for the client's acknowledgement.
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    // Given the router itself, axum would build every route again for each connection.
    let server = axum::serve(listener, routes.into_make_service());
    let server = tokio::spawn(server.with_graceful_shutdown(closing.clone().cancelled_owned()).into_future());
    shutdown.await;
    closing.cancel();
    drain.await;
    let closed = async {
        let served = server.await;
        close_upgraded.await;
        served
    };
    tokio::time::timeout(SHUTDOWN_GRACE, closed).await.map_or(Ok(()), |served| served?)
}
