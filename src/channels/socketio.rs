//! Rasa's Socket.IO channel. Replies reach a socket from the conversation's live stream, so those
//! made between turns, or on another replica, arrive too.

use std::future::ready;
use std::sync::Arc;

use futures::future::{BoxFuture, OptionFuture};
use futures::stream::{BoxStream, FuturesUnordered};
use futures::{FutureExt, StreamExt};
use serde_json::{Value, json};
use socketioxide::SocketIo;
use socketioxide::extract::{SocketRef, TryData};
use socketioxide::handler::ConnectHandler;
use socketioxide::layer::SocketIoLayer;
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;
use tokio_util::task::task_tracker::{TaskTracker, TaskTrackerToken};

use super::http::{ApiError, HttpState};
use super::outbound::paragraphs;
use super::{Caller, Inbound, Outbound};
use crate::project::{BotMessage, Button, SocketIoSettings};
use crate::runtime::{Cursor, StoredReply, TurnError, TurnReplies, TurnUpdate};
use crate::wire::rasa;

const CHANNEL: &str = "socketio";
const INCOMING_QUEUE: usize = 64;
const OUTGOING_QUEUE: usize = 1024;

pub struct Sockets {
    io: SocketIo,
    /// Has a token for each socket that follows a conversation.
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
        ready(admit(state, settings, following, &socket, token))
    };
    io.ns(namespace, (async || {}).with(middleware));
    (layer, sockets)
}

#[derive(Clone, Copy)]
enum ClientEvent {
    SessionRequest,
    UserMessage,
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
    let (queue, mut incoming) = mpsc::channel(INCOMING_QUEUE);
    for (event, kind) in [
        ("session_request", ClientEvent::SessionRequest),
        (&settings.user_message_event, ClientEvent::UserMessage),
    ] {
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
        let mut session = SocketSession {
            state,
            settings,
            token,
            socket,
            following,
            followed: None,
            turns: FuturesUnordered::new(),
        };
        session.handle(kind, &data).await;
        loop {
            let live = OptionFuture::from(session.followed.as_mut().map(|followed| followed.live.next()));
            tokio::select! {
                biased;
                Some(update) = live => match update {
                    Some(TurnUpdate::Reply(said)) => session.show(&said),
                    Some(TurnUpdate::Opened(_) | TurnUpdate::Typing(_) | TurnUpdate::Progress(_)) => {}
                    None => break,
                },
                Some((_, kind, data)) = incoming.recv() => session.handle(kind, &data).await,
                Some(turn) = session.turns.next() => if let Err(error) = turn {
                    refuse(&session.socket, error);
                },
                () = closed.cancelled() => return,
            }
        }
        session.finish().await;
    });
    Ok(())
}

struct SocketSession {
    state: HttpState,
    settings: Arc<SocketIoSettings>,
    token: Option<String>,
    socket: SocketRef,
    following: TaskTracker,
    followed: Option<Followed>,
    turns: FuturesUnordered<BoxFuture<'static, Result<TurnReplies, TurnError>>>,
}

struct Followed {
    conversation: String,
    live: BoxStream<'static, TurnUpdate>,
    shown: Option<Cursor>,
    _keeps_the_server: TaskTrackerToken,
}

impl SocketSession {
    async fn handle(&mut self, kind: ClientEvent, data: &Value) {
        // A token can expire while its socket stays open.
        let result = match (self.state.auth.identify(self.socket.req_parts(), self.token.as_deref()), kind) {
            (Ok(caller), ClientEvent::SessionRequest) => self.open(&caller, data).await,
            (Ok(caller), ClientEvent::UserMessage) => self.send(caller, data).await,
            (Err(error), _) => Err(error),
        };
        if let Err(cause) = result {
            refuse(&self.socket, cause);
        }
    }

    async fn open(&mut self, caller: &Caller, data: &Value) -> Result<(), ApiError> {
        let id = session_id(data).or(caller.subject.as_deref());
        let id = id.map_or_else(|| uuid::Uuid::new_v4().simple().to_string(), str::to_owned);
        self.follow(caller, Some(&id)).await?;
        emit(&self.socket, "session_confirm", &id.into());
        Ok(())
    }

    async fn send(&mut self, caller: Caller, data: &Value) -> Result<(), ApiError> {
        let missing = || ApiError::bad_request("`message` is required, as a string");
        let text = data["message"].as_str().ok_or_else(missing)?.to_owned();
        let conversation = self.follow(&caller, session_id(data)).await?;
        let mut inbound = Inbound::new(&self.state.runtime, CHANNEL, &conversation, text, caller)?;
        inbound.message.metadata = data[&self.settings.metadata_key].as_object().cloned().unwrap_or_default();
        self.turns.push(inbound.send(&self.state.runtime).boxed());
        Ok(())
    }

    /// Finds the conversation that the client means, and listens to it from now on.
    async fn follow(&mut self, caller: &Caller, session: Option<&str>) -> Result<String, ApiError> {
        let conversation = if self.settings.session_persistence {
            let cause = "`session_id` is required, because `session_persistence` is on";
            session.ok_or_else(|| ApiError::bad_request(cause))?.to_owned()
        } else {
            caller.subject.clone().unwrap_or_else(|| self.socket.id.to_string())
        };
        caller.may_write(&self.state.runtime, &conversation)?;
        if self.followed.as_ref().is_none_or(|followed| followed.conversation != conversation) {
            let live = self.state.runtime.watch(&conversation, None, true).await?;
            self.followed = Some(Followed {
                conversation: conversation.clone(),
                live: live.boxed(),
                shown: None,
                _keeps_the_server: self.following.token(),
            });
        }
        Ok(conversation)
    }

    fn show(&mut self, said: &StoredReply) {
        if let Some(followed) = &mut self.followed {
            followed.shown = Some(said.cursor);
        }
        for payload in payloads(&said.reply.message) {
            emit(&self.socket, &self.settings.bot_message_event, &payload);
        }
    }

    /// The server is stopping, which ends the live stream before the turns in flight are over.
    async fn finish(mut self) {
        let shown = self.followed.as_ref().and_then(|followed| followed.shown);
        while let Some(turn) = self.turns.next().await {
            let replies = turn.into_iter().flat_map(|answer| answer.replies);
            replies.filter(|said| Some(said.cursor) > shown).for_each(|said| self.show(&said));
        }
    }
}

/// One for each `bot_uttered` event.
fn payloads(message: &BotMessage) -> Vec<Value> {
    let typed = |kind: &str, payload: Value| json!({ "attachment": { "type": kind, "payload": payload } });
    let payloads = Outbound::parts(message).flat_map(|part| match part {
        Outbound::Text(text, buttons) => text_payloads(&text, buttons),
        Outbound::Custom(Value::Object(custom)) if custom.keys().eq(["data"]) => vec![custom["data"].clone()],
        Outbound::Custom(custom) => vec![custom.clone()],
        Outbound::Image(image) => vec![typed("image", json!({ "src": image }))],
        Outbound::Attachment(attachment) => vec![json!({ "attachment": attachment })],
        Outbound::Card(card, ..) => {
            vec![typed("template", json!({ "template_type": "generic", "elements": card }))]
        }
    });
    payloads.collect()
}

fn text_payloads(text: &str, buttons: Vec<Button>) -> Vec<Value> {
    let quick_reply = |Button { title, payload, extras }| {
        rasa::with_fields(json!({ "content_type": "text", "title": title, "payload": payload }), extras)
    };
    let mut payloads: Vec<_> = paragraphs(text).map(|paragraph| json!({ "text": paragraph })).collect();
    if !buttons.is_empty() {
        let mut last = payloads.pop().unwrap_or_else(|| json!({ "text": "" }));
        last["quick_replies"] = buttons.into_iter().map(quick_reply).collect();
        payloads.push(last);
    }
    payloads
}

fn session_id(data: &Value) -> Option<&str> {
    data["session_id"].as_str().filter(|id| !id.is_empty())
}

fn refuse(socket: &SocketRef, cause: impl ToString) {
    emit(socket, "message_refused", &json!({ "message": cause.to_string() }));
}

/// A reply that a closed or stalled socket misses is still stored, and can be read by cursor.
fn emit(socket: &SocketRef, event: &str, data: &Value) {
    if let Err(error) = socket.emit(event, data) {
        tracing::debug!(%error, event, "a socket missed an event");
    }
}
