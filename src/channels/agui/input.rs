//! What a client sends. baton keeps its own history, so of the client's it reads only the end.

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::channels::http::ApiError;
use crate::channels::inbound::Metadata;
use crate::channels::{Caller, Inbound};
use crate::runtime::Runtime;

const CHANNEL: &str = "ag-ui";

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct RunAgentInput {
    /// The conversation's id.
    pub thread_id: String,
    pub run_id: String,
    /// The latest one with the role `user` is taken. Its `id` makes the run safe to repeat.
    #[schema(value_type = Vec<Object>)]
    pub messages: Vec<Box<RawValue>>,
    /// It may have the REST webhook's `metadata` and `seen`.
    #[schema(value_type = Option<Object>)]
    forwarded_props: Option<Box<RawValue>>,
}

#[derive(Deserialize)]
struct AnyMessage {
    role: String,
}

#[derive(Deserialize)]
struct UserMessage {
    id: String,
    content: Content,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "`content` must be text, or a list of parts")]
enum Content {
    Text(String),
    Parts(Vec<ContentPart>),
}

#[derive(Deserialize)]
struct ContentPart {
    r#type: String,
    text: Option<String>,
}

#[derive(Default, Deserialize)]
struct ForwardedProps {
    seen: Option<Value>,
    metadata: Option<Metadata>,
}

impl RunAgentInput {
    /// The latest user message, and whether the client has part of an answer to it, which is cut off.
    pub fn take_message(&mut self, runtime: &Runtime, caller: Caller) -> Result<(Inbound, bool), ApiError> {
        let (index, UserMessage { id, content }) = self.latest_from_user()?;
        let mut inbound = Inbound::new(runtime, CHANNEL, &self.thread_id, content.text()?, caller)?;
        // The protocol lets it be any JSON at all.
        let props = self.forwarded_props.take().filter(|props| props.get().starts_with('{'));
        let props = props.map(|props| read("forwardedProps", &props)).transpose()?;
        let ForwardedProps { seen, metadata } = props.unwrap_or_default();
        inbound.add_context(runtime, seen, metadata)?;
        (inbound.message.id, inbound.wants_deltas) = (Some(id), true);
        let mut later = self.messages.split_off(index + 1);
        let is_answer = |it: &RawValue| read::<AnyMessage>("", it).is_ok_and(|it| it.role == "assistant");
        let count = later.len();
        later.retain(|message| !is_answer(message));
        let was_answered = later.len() < count;
        self.messages.extend(later);
        Ok((inbound, was_answered))
    }

    fn latest_from_user(&self) -> Result<(usize, UserMessage), ApiError> {
        for (index, message) in self.messages.iter().enumerate().rev() {
            let place = format!("messages[{index}]");
            if read::<AnyMessage>(&place, message)?.role == "user" {
                return Ok((index, read(&place, message)?));
            }
        }
        Err(ApiError::bad_request("`messages` must have one whose `role` is `user`"))
    }
}

impl Content {
    /// To pass over a picture would be to answer something that the user did not ask.
    fn text(self) -> Result<String, ApiError> {
        let text_of = |ContentPart { r#type, text }| {
            let cause =
                "baton reads only text, so each part of `content` must have the type `text` and a `text`";
            text.filter(|_| r#type == "text").ok_or_else(|| ApiError::bad_request(cause))
        };
        match self {
            Self::Text(text) => Ok(text),
            Self::Parts(parts) => {
                Ok(parts.into_iter().map(text_of).collect::<Result<Vec<_>, _>>()?.join("\n"))
            }
        }
    }
}

fn read<'j, T: Deserialize<'j>>(place: &str, json: &'j RawValue) -> Result<T, ApiError> {
    serde_json::from_str(json.get()).map_err(|error| ApiError::bad_request(format!("`{place}`: {error}")))
}
