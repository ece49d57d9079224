//! Serves routes until it is time to stop.

use std::pin::{Pin, pin};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::serve::Listener;
use axum::{BoxError, Router};
use hyper::body::{Body, Bytes, Frame, Incoming, SizeHint};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{Sleep, sleep};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

/// How long the last answers get to reach their clients.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(2);

/// After `shutdown` it takes no new connection, and those that are open last until `drain` is over.
/// `close_upgraded` is for WebSockets, which have left their connections' tasks.
///
/// `patience` is for a request's head, from when its connection falls idle, and then again for its body.
pub async fn serve_until(
    mut listener: TcpListener,
    routes: Router,
    patience: Duration,
    shutdown: impl Future<Output = ()>,
    drain: impl Future<Output = ()>,
    close_upgraded: impl Future<Output = ()>,
) {
    let (closing, connections) = (CancellationToken::new(), TaskTracker::new());
    // Otherwise axum would build every route again for each request.
    let routes: Router = routes.with_state(());
    let accepting = {
        let (closing, connections) = (closing.clone(), connections.clone());
        async move {
            // axum's `accept` waits out a lack of file descriptors.
            while let Some((stream, _)) = closing.run_until_cancelled(Listener::accept(&mut listener)).await {
                connections.spawn(serve_connection(stream, routes.clone(), patience, closing.clone()));
            }
        }
    };
    connections.spawn(accepting);
    shutdown.await;
    closing.cancel();
    connections.close();
    drain.await;
    let closed = async {
        connections.wait().await;
        close_upgraded.await;
    };
    let _ = tokio::time::timeout(SHUTDOWN_GRACE, closed).await;
}

/// `axum::serve` would wait for ever on a request that is half sent.
async fn serve_connection(stream: TcpStream, routes: Router, patience: Duration, closing: CancellationToken) {
    // Small writes to a stream would otherwise wait for the client's acknowledgement.
    let _ = stream.set_nodelay(true);
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(move |request: hyper::Request<Incoming>| {
        routes.call(request.map(|body| TimedBody { body, patience, deadline: None }))
    });
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(patience);
    let mut connection = pin!(builder.serve_connection(TokioIo::new(stream), service).with_upgrades());
    tokio::select! {
        biased;
        _ = connection.as_mut() => return,
        () = closing.cancelled() => connection.as_mut().graceful_shutdown(),
    }
    let _ = connection.await;
}

#[derive(Debug, thiserror::Error)]
#[error("the request's body did not arrive in time (`request_seconds`)")]
pub struct BodyTooSlow;

/// Has one deadline for all of it, since a limit on each pause is met by a byte now and then.
struct TimedBody {
    body: Incoming,
    patience: Duration,
    /// Set when it is first waited for, which most bodies never are.
    deadline: Option<Pin<Box<Sleep>>>,
}

impl Body for TimedBody {
    type Data = Bytes;
    type Error = BoxError;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, BoxError>>> {
        if let Poll::Ready(frame) = Pin::new(&mut self.body).poll_frame(cx) {
            return Poll::Ready(frame.map(|frame| frame.map_err(Into::into)));
        }
        let patience = self.patience;
        let deadline = self.deadline.get_or_insert_with(|| Box::pin(sleep(patience)));
        ready!(deadline.as_mut().poll(cx));
        Poll::Ready(Some(Err(BodyTooSlow.into())))
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}
