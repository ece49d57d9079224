//! A user's message on its way in, whichever channel it came by.

use futures::Stream;
use serde::{Deserialize, Deserializer, de};
use serde_json::Value;

use super::caller::Caller;
use super::http::ApiError;
use crate::conversation::{Cause, UserMessage};
use crate::project::Object;
use crate::runtime::{Cursor, Runtime, TurnError, TurnReplies, TurnUpdate};

/// A channel that has more than text, such as an id or metadata, sets it on `message`.
pub struct Inbound {
    pub conversation: String,
    pub message: UserMessage,
    /// The latest cursor that the sender had been shown.
    pub seen: Option<Cursor>,
    /// Whether [`Self::stream`] is to give replies as they are written.
    pub wants_deltas: bool,
}

impl Inbound {
    /// Refuses a caller who may not write to the conversation, and adds what their token vouches for.
    pub fn new(
        runtime: &Runtime,
        channel: &str,
        conversation: &str,
        text: String,
        caller: Caller,
    ) -> Result<Self, ApiError> {
        caller.may_write(runtime, conversation)?;
        let mut inbound = Self::trusted(channel, conversation, text);
        inbound.message.claims = caller.claims;
        Ok(inbound)
    }

    /// Only for a sender who is known to own the conversation, or who may use any.
    pub fn trusted(channel: &str, conversation: &str, text: String) -> Self {
        let message = UserMessage { text, channel: channel.to_owned(), ..UserMessage::default() };
        Self { conversation: conversation.to_owned(), message, seen: None, wants_deltas: false }
    }

    /// Takes the fields `seen` and `metadata` as a client sent them.
    pub fn add_context(
        &mut self,
        runtime: &Runtime,
        seen: Option<Value>,
        metadata: Option<Metadata>,
    ) -> Result<(), ApiError> {
        self.message.metadata = metadata.map(|it| it.read(runtime)).transpose()?.unwrap_or_default();
        self.seen = seen.as_ref().map(seen_cursor).transpose()?;
        Ok(())
    }

    /// Queues the turn at once, as [`Runtime::send`] does.
    pub fn send(self, runtime: &Runtime) -> impl Future<Output = Result<TurnReplies, TurnError>> + use<> {
        runtime.send(&self.conversation, Cause::Message(self.message), self.seen)
    }

    pub fn stream(self, runtime: &Runtime) -> impl Stream<Item = Result<TurnUpdate, TurnError>> + use<> {
        runtime.stream(&self.conversation, Cause::Message(self.message), self.seen, self.wants_deltas)
    }
}

/// Compact JSON. As values it would take many times the room, so it stays text until its size is admitted.
pub struct Metadata(Vec<u8>);

/// A `RawValue` would count spaces and escapes, and get past the parser's limit on nesting.
impl<'de> Deserialize<'de> for Metadata {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        serde_json::to_vec(&serde_transcode::Transcoder::new(deserializer))
            .map(Self)
            .map_err(de::Error::custom)
    }
}

impl Metadata {
    fn read(self, runtime: &Runtime) -> Result<Object, ApiError> {
        runtime.limits().turn.admit_metadata(self.0.len()).map_err(TurnError::from)?;
        serde_json::from_slice(&self.0).map_err(|_| ApiError::bad_request("`metadata` must be an object"))
    }
}

/// Digits in a string will do, since that is how a client reads them from the header.
fn seen_cursor(seen: &Value) -> Result<Cursor, ApiError> {
    let cursor = seen.as_i64().or_else(|| seen.as_str()?.parse().ok());
    cursor.filter(|cursor| *cursor >= 0).ok_or_else(|| {
        ApiError::bad_request(
            "`seen` must be a whole number from 0: a `Baton-Cursor`, or a message's `cursor`",
        )
    })
}
