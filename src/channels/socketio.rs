//! Rasa's Socket.IO channel. Replies reach a socket from the conversation's live stream, so those
//! made between turns, or on another replica, arrive too.

use std::future::ready;
use std::sync::Arc;

use futures::future::BoxFuture;
use futures::stream::{BoxStream, FuturesUnordered};
use futures::{FutureExt, StreamExt};
use serde_json::{Value, json};
use socketioxide::SocketIo;
use socketioxide::extract::{SocketRef, TryData};
use socketioxide::handler::ConnectHandler;
use socketioxide::layer::SocketIoLayer;
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use crate::conversation::{Cause, UserMessage};
use crate::project::SocketIoSettings;
use crate::runtime::{Cursor, StoredReply, TurnError, TurnReplies, TurnUpdate};
use crate::server::{App, Caller};
use crate::wire::rasa;

const INCOMING_QUEUE: usize = 64;
const OUTGOING_QUEUE: usize = 1024;

pub fn layer(app: App, settings: &SocketIoSettings) -> SocketIoLayer {
    let body_limit = app.runtime.limits().body_bytes;
    let (layer, io) = SocketIo::builder()
        .req_path(format!("/{}", settings.path.trim_matches('/')))
        .max_payload(body_limit as u64)
        .ws_max_message_size(body_limit)
        .max_buffer_size(OUTGOING_QUEUE)
        .build_layer();
    let namespace = format!("/{}", settings.namespace.trim_start_matches('/'));
    let settings = Arc::new(settings.clone());
    let middleware = move |socket: SocketRef, TryData(auth): TryData<Value>| {
        let token = auth.ok().and_then(|auth| auth["token"].as_str().map(str::to_owned));
        ready(admit(app, settings, &socket, token))
    };
    io.ns(namespace, (async || {}).with(middleware));
    layer
}

#[derive(Clone, Copy)]
enum Kind {
    SessionRequest,
    UserMessage,
}

/// Runs before the client is told that it is connected, so its first event always finds a handler.
fn admit(
    app: App,
    settings: Arc<SocketIoSettings>,
    socket: &SocketRef,
    token: Option<String>,
) -> Result<(), String> {
    app.access.identify(token.as_deref()).map_err(|error| error.to_string())?;
    let (queue, mut incoming) = mpsc::channel(INCOMING_QUEUE);
    for (event, kind) in
        [("session_request", Kind::SessionRequest), (&settings.user_message_event, Kind::UserMessage)]
    {
        let queue = queue.clone();
        // Queued outside the future, because socketioxide runs those in no particular order.
        socket.on(event.to_owned(), move |socket: SocketRef, TryData(data): TryData<Value>| {
            if queue.try_send((socket.clone(), kind, data.unwrap_or_default())).is_err() {
                refuse(&socket, "too many messages are waiting");
            }
            ready(())
        });
    }
    let closed = CancellationToken::new();
    let close = closed.clone();
    socket.on_disconnect(async move || close.cancel());

    tokio::spawn(async move {
        // Holding the socket any sooner would keep alive one that never finishes connecting.
        let Some((socket, kind, data)) = incoming.recv().await else { return };
        let mut session =
            Session { app, settings, token, socket, followed: None, turns: FuturesUnordered::new() };
        session.take(kind, &data).await;
        loop {
            tokio::select! {
                biased;
                live = next_live(&mut session.followed) => match live {
                    Some(TurnUpdate::Reply(said)) => session.show(&said),
                    Some(TurnUpdate::Typing(_) | TurnUpdate::Progress(_)) => {}
                    None => break,
                },
                Some((_, kind, data)) = incoming.recv() => session.take(kind, &data).await,
                Some(turn) = session.turns.next() => if let Err(error) = turn {
                    refuse(&session.socket, &error.to_string());
                },
                () = closed.cancelled() => return,
            }
        }
        session.finish().await;
    });
    Ok(())
}

struct Session {
    app: App,
    settings: Arc<SocketIoSettings>,
    token: Option<String>,
    socket: SocketRef,
    followed: Option<Followed>,
    turns: FuturesUnordered<BoxFuture<'static, Result<TurnReplies, TurnError>>>,
}

struct Followed {
    conversation: String,
    live: BoxStream<'static, TurnUpdate>,
    shown: Option<Cursor>,
}

async fn next_live(followed: &mut Option<Followed>) -> Option<TurnUpdate> {
    match followed {
        Some(followed) => followed.live.next().await,
        None => std::future::pending().await,
    }
}

impl Session {
    async fn take(&mut self, kind: Kind, data: &Value) {
        // A token can expire while its socket stays open.
        let result = match (self.app.access.identify(self.token.as_deref()), kind) {
            (Ok(caller), Kind::SessionRequest) => self.open(&caller, data).await,
            (Ok(caller), Kind::UserMessage) => self.hear(&caller, data).await,
            (Err(error), _) => Err(error.to_string()),
        };
        if let Err(cause) = result {
            refuse(&self.socket, &cause);
        }
    }

    async fn open(&mut self, caller: &Caller, data: &Value) -> Result<(), String> {
        let id = session_id(data).or(caller.subject());
        let id = id.map_or_else(|| uuid::Uuid::new_v4().simple().to_string(), str::to_owned);
        self.follow(caller, Some(&id)).await?;
        emit(&self.socket, "session_confirm", &id.into());
        Ok(())
    }

    async fn hear(&mut self, caller: &Caller, data: &Value) -> Result<(), String> {
        let message = UserMessage {
            text: data["message"].as_str().ok_or("`message` is required, as a string")?.to_owned(),
            channel: "socketio".into(),
            metadata: data[&self.settings.metadata_key].as_object().cloned().unwrap_or_default(),
            claims: caller.claims(),
            ..UserMessage::default()
        };
        let conversation = self.follow(caller, session_id(data)).await?;
        let turn = self.app.runtime.send(&conversation, Cause::Message(message));
        self.turns.push(turn.boxed());
        Ok(())
    }

    /// Finds the conversation that the client means, and listens to it from now on.
    async fn follow(&mut self, caller: &Caller, session: Option<&str>) -> Result<String, String> {
        let conversation = if self.settings.session_persistence {
            session.ok_or("`session_id` is required, because `session_persistence` is on")?.to_owned()
        } else {
            caller.subject().map_or_else(|| self.socket.id.to_string(), str::to_owned)
        };
        caller.may_use(&conversation).map_err(|error| error.to_string())?;
        if self.followed.as_ref().is_none_or(|followed| followed.conversation != conversation) {
            let live =
                self.app.runtime.watch(&conversation, None).await.map_err(|error| error.to_string())?;
            self.followed =
                Some(Followed { conversation: conversation.clone(), live: live.boxed(), shown: None });
        }
        Ok(conversation)
    }

    fn show(&mut self, said: &StoredReply) {
        if let Some(followed) = &mut self.followed {
            followed.shown = Some(said.cursor);
        }
        for item in rasa::socket_items(&said.reply.message) {
            emit(&self.socket, &self.settings.bot_message_event, &item);
        }
    }

    /// The server is stopping, which ends the live stream before the turns in flight are over.
    async fn finish(mut self) {
        let shown = self.followed.take().and_then(|followed| followed.shown);
        while let Some(turn) = self.turns.next().await {
            let replies = turn.into_iter().flat_map(|answer| answer.replies);
            replies.filter(|said| Some(said.cursor) > shown).for_each(|said| self.show(&said));
        }
    }
}

fn session_id(data: &Value) -> Option<&str> {
    data["session_id"].as_str().filter(|id| !id.is_empty())
}

fn refuse(socket: &SocketRef, cause: &str) {
    emit(socket, "message_refused", &json!({ "message": cause }));
}

/// A reply that a closed or stalled socket misses is still stored, and can be read by cursor.
fn emit(socket: &SocketRef, event: &str, data: &Value) {
    if let Err(error) = socket.emit(event, data) {
        tracing::debug!(%error, event, "a socket missed an event");
    }
}
