//! Rasa's Socket.IO channel.

mod payloads;
mod session;

use std::future::ready;
use std::sync::Arc;

use serde_json::Value;
use socketioxide::SocketIo;
use socketioxide::extract::{AckSender, SocketRef, TryData};
use socketioxide::handler::ConnectHandler;
use socketioxide::layer::SocketIoLayer;
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::http::{self, ApiError, HttpState};
use crate::project::SocketIoSettings;
use session::{ClientEvent, MOST_WAITING, OUTGOING_QUEUE, SocketSession, refuse};

pub struct Sockets {
    io: SocketIo,
    /// Has a token for each socket that may still have a reply to show.
    following: TaskTracker,
}

impl Sockets {
    /// Waits until the last turns' replies have been queued, and then until they have been written.
    pub async fn close(self) {
        self.following.close();
        self.following.wait().await;
        self.io.close().await;
    }
}

pub fn layer(state: HttpState, settings: &SocketIoSettings) -> (SocketIoLayer, Sockets) {
    let body_limit = state.runtime.limits().body_bytes;
    let (layer, io) = SocketIo::builder()
        .req_path(format!("/{}", settings.path.trim_matches('/')))
        .max_payload(body_limit as u64)
        .ws_max_message_size(body_limit)
        .max_buffer_size(OUTGOING_QUEUE)
        .build_layer();
    let namespace = format!("/{}", settings.namespace.trim_start_matches('/'));
    let settings = Arc::new(settings.clone());
    let following = TaskTracker::new();
    let sockets = Sockets { io: io.clone(), following: following.clone() };
    let middleware = move |socket: SocketRef, TryData(auth): TryData<Value>| {
        let token = auth.ok().and_then(|auth| auth["token"].as_str().map(str::to_owned));
        let token = token.or_else(|| http::token(socket.req_parts()));
        ready(admit(state, settings, following, &socket, token))
    };
    io.ns(namespace, (async || {}).with(middleware));
    (layer, sockets)
}

/// Runs before the client is told that it is connected, so its first event always finds a handler.
fn admit(
    state: HttpState,
    settings: Arc<SocketIoSettings>,
    following: TaskTracker,
    socket: &SocketRef,
    token: Option<String>,
) -> Result<(), ApiError> {
    state.auth.identify(socket.req_parts(), token.as_deref())?.may_choose_ids()?;
    let (queue, mut incoming) = mpsc::channel(MOST_WAITING);
    for (event, kind) in [
        ("session_request", ClientEvent::SessionRequest),
        (&settings.user_message_event, ClientEvent::UserMessage),
    ] {
        let queue = queue.clone();
        // Queued outside the future, because socketioxide runs those in no particular order.
        socket.on(
            event.to_owned(),
            move |socket: SocketRef, TryData(data): TryData<Value>, ack: AckSender| {
                acknowledge(ack);
                if queue.try_send((socket.clone(), kind, data.unwrap_or_default())).is_err() {
                    refuse(&socket, "too many messages are waiting");
                }
                ready(())
            },
        );
    }
    socket.on_fallback(async |ack: AckSender| acknowledge(ack));
    let closed = CancellationToken::new();
    let close = closed.clone();
    socket.on_disconnect(async move || close.cancel());

    tokio::spawn(async move {
        // Holding the socket any sooner would keep alive one that never finishes connecting.
        let Some((socket, kind, data)) = incoming.recv().await else { return };
        let mut session = SocketSession::new(state, settings, following, socket, token);
        session.handle(kind, &data).await;
        loop {
            let has_room = session.has_room();
            tokio::select! {
                biased;
                () = session.relay() => {}
                Some((_, kind, data)) = incoming.recv(), if has_room => session.handle(kind, &data).await,
                () = closed.cancelled() => return,
            }
        }
    });
    Ok(())
}

/// On receipt, and not after the turn: a client with `retries` sends an event again if this is slow, and
/// nothing in the second says that it is the first.
fn acknowledge(ack: AckSender) {
    if let Err(error) = ack.send(&()) {
        tracing::debug!(%error, "a socket missed an acknowledgement");
    }
}
