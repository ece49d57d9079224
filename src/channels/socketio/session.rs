//! One socket's conversation. The replies to its own messages come from their turns, and any others from
//! the conversation's live stream.

use std::collections::VecDeque;
use std::future::pending;
use std::sync::Arc;

use futures::stream::BoxStream;
use futures::{FutureExt, StreamExt, stream};
use serde_json::{Value, json};
use socketioxide::extract::SocketRef;
use tokio_util::task::task_tracker::{TaskTracker, TaskTrackerToken};

use super::payloads::payloads;
use crate::channels::caller::has_a_uuid;
use crate::channels::http::{ApiError, HttpState};
use crate::channels::{Caller, Inbound};
use crate::project::SocketIoSettings;
use crate::runtime::{Cursor, Hearing, StoredReply, TurnError, TurnUpdate, Watcher};

const CHANNEL: &str = "socketio";
/// Of a socket's turns, and again of its events that have yet to become turns.
pub const MOST_WAITING: usize = 64;
pub const OUTGOING_QUEUE: usize = 1024;

#[derive(Clone, Copy)]
pub enum ClientEvent {
    SessionRequest,
    UserMessage,
}

pub struct SocketSession {
    state: HttpState,
    settings: Arc<SocketIoSettings>,
    following: TaskTracker,
    socket: SocketRef,
    token: Option<String>,
    /// It ends when the server starts to stop, which is before the turns in flight do.
    watcher: Option<Watcher>,
    turns: VecDeque<OwnTurn>,
}

struct OwnTurn {
    conversation: String,
    updates: BoxStream<'static, Result<TurnUpdate, TurnError>>,
    /// A reply that waits for the watcher to give those before it.
    held: Option<StoredReply>,
    /// The watcher has nothing to give before a reply up to here.
    clear_through: Cursor,
    /// Deltas must leave a slow socket room for the replies. After a gap there are no more.
    deltas_left: usize,
    _keeps_the_server: TaskTrackerToken,
}

impl SocketSession {
    pub fn new(
        state: HttpState,
        settings: Arc<SocketIoSettings>,
        following: TaskTracker,
        socket: SocketRef,
        token: Option<String>,
    ) -> Self {
        Self { state, settings, following, socket, token, watcher: None, turns: VecDeque::new() }
    }

    pub fn has_room(&self) -> bool {
        self.turns.len() < MOST_WAITING
    }

    pub async fn handle(&mut self, kind: ClientEvent, data: &Value) {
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
        let conversation = self.conversation(caller, Some(&id))?;
        caller.may_write(&self.state.runtime, &conversation)?;
        // Anyone could name such an id, so the socket hears nothing of it before it has written there.
        if self.hearing(caller) == Hearing::All || has_a_uuid(&conversation) {
            self.follow(self.hearing(caller), &conversation).await?;
        } else {
            self.watcher.take_if(|watcher| watcher.conversation() != conversation);
        }
        emit(&self.socket, "session_confirm", &id.into());
        Ok(())
    }

    async fn send(&mut self, caller: Caller, data: &Value) -> Result<(), ApiError> {
        let missing = || ApiError::bad_request("`message` is required, as a string");
        let text = data["message"].as_str().ok_or_else(missing)?.to_owned();
        let (conversation, hearing) = (self.conversation(&caller, session_id(data))?, self.hearing(&caller));
        let runtime = self.state.runtime.clone();
        let mut inbound = Inbound::new(&runtime, CHANNEL, &conversation, text, caller)?;
        inbound.message.metadata = data[&self.settings.metadata_key].as_object().cloned().unwrap_or_default();
        inbound.message.id = data["message_id"].as_str().map(str::to_owned);
        inbound.wants_deltas = data["deltas"] == true;
        self.follow(hearing, &conversation).await?;
        let mut turn = inbound.stream(&runtime).fuse().boxed();
        // A refusal does not wait for the turns before it.
        let first = turn.next().now_or_never().flatten().transpose()?;
        let updates = stream::iter(first).map(Ok).chain(turn).boxed();
        self.turns.push_back(OwnTurn {
            conversation,
            updates,
            held: None,
            clear_through: 0,
            deltas_left: OUTGOING_QUEUE / 2,
            _keeps_the_server: self.following.token(),
        });
        Ok(())
    }

    fn conversation(&self, caller: &Caller, session: Option<&str>) -> Result<String, ApiError> {
        if !self.settings.session_persistence {
            return Ok(caller.subject.clone().unwrap_or_else(|| self.socket.id.to_string()));
        }
        let cause = "`session_id` is required, because `session_persistence` is on";
        session.map(str::to_owned).ok_or_else(|| ApiError::bad_request(cause))
    }

    /// A session's id is only a claim, so it does not get the replies to somebody else's messages.
    fn hearing(&self, caller: &Caller) -> Hearing {
        let is_proven = caller.authenticated || !self.settings.session_persistence;
        if is_proven { Hearing::All } else { Hearing::Unprompted }
    }

    async fn follow(&mut self, hearing: Hearing, conversation: &str) -> Result<(), ApiError> {
        if self.watcher.as_ref().is_none_or(|watcher| watcher.conversation() != conversation) {
            self.watcher = Some(self.state.runtime.watch(conversation, None, hearing).await?);
        }
        Ok(())
    }

    /// Waits for one update, and passes it on. It loses nothing if it is dropped meanwhile.
    pub async fn relay(&mut self) {
        // The watcher rests during the socket's own turns, so that it never gets ahead of them.
        let Some(turn) = self.turns.front_mut() else {
            let Some(watcher) = &mut self.watcher else { return pending().await };
            match watcher.next().await {
                Some(TurnUpdate::Reply(said)) => self.show(&said),
                Some(_) => {}
                None => self.watcher = None,
            }
            return;
        };
        let watcher = self.watcher.as_mut().filter(|it| it.conversation() == turn.conversation);
        if let Some(own) = &turn.held {
            let earlier = match watcher.filter(|_| own.cursor > turn.clear_through) {
                Some(watcher) => watcher.pass(own).await,
                None => VecDeque::new(),
            };
            return earlier.into_iter().chain(turn.held.take()).for_each(|said| self.show(&said));
        }
        match turn.updates.next().await {
            Some(Ok(TurnUpdate::Reply(said))) => turn.held = Some(said),
            Some(Ok(TurnUpdate::Committed { before, after })) => {
                if watcher.is_some_and(|watcher| watcher.skip(before, after)) {
                    turn.clear_through = after.seq;
                }
            }
            Some(Ok(TurnUpdate::Delta(delta))) if delta.dropped || turn.deltas_left > 0 => {
                let is_sent = emit(&self.socket, "delta", &json!(delta));
                turn.deltas_left = if is_sent { turn.deltas_left.saturating_sub(1) } else { 0 };
            }
            Some(Ok(_)) => {}
            Some(Err(error)) => refuse(&self.socket, error),
            None => drop(self.turns.pop_front()),
        }
    }

    fn show(&self, said: &StoredReply) {
        for payload in payloads(&said.reply.message) {
            emit(&self.socket, &self.settings.bot_message_event, &payload);
        }
    }
}

fn session_id(data: &Value) -> Option<&str> {
    data["session_id"].as_str().filter(|id| !id.is_empty())
}

pub fn refuse(socket: &SocketRef, cause: impl ToString) {
    emit(socket, "message_refused", &json!({ "message": cause.to_string() }));
}

/// A reply that a closed or stalled socket misses is still stored, and can be read by cursor.
fn emit(socket: &SocketRef, event: &str, data: &Value) -> bool {
    socket
        .emit(event, data)
        .inspect_err(|error| tracing::debug!(%error, event, "a socket missed an event"))
        .is_ok()
}
