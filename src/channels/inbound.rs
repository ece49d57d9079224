//! A user's message on its way in, whichever channel it came by.

use futures::Stream;

use super::caller::Caller;
use super::http::ApiError;
use crate::conversation::{Cause, UserMessage};
use crate::runtime::{Cursor, Runtime, TurnError, TurnReplies, TurnUpdate};

/// A channel that has more than text, such as an id or metadata, sets it on `message`.
pub struct Inbound {
    pub conversation: String,
    pub message: UserMessage,
    /// The latest cursor that the sender had been shown.
    pub seen: Option<Cursor>,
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
        Self { conversation: conversation.to_owned(), message, seen: None }
    }

    /// Queues the turn at once, as [`Runtime::send`] does.
    pub fn send(self, runtime: &Runtime) -> impl Future<Output = Result<TurnReplies, TurnError>> + use<> {
        runtime.send(&self.conversation, Cause::Message(self.message), self.seen)
    }

    pub fn stream(self, runtime: &Runtime) -> impl Stream<Item = Result<TurnUpdate, TurnError>> + use<> {
        runtime.stream(&self.conversation, Cause::Message(self.message), self.seen)
    }
}
