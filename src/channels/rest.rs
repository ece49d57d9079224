//! Rasa's REST channel, with message ids.

use std::convert::Infallible;

use axum::Json;
use axum::http::{HeaderName, header};
use axum::response::{IntoResponse, Response};
use futures::{Stream, StreamExt, TryStreamExt, future, stream};
use serde::Deserialize;
use serde_json::{Value, json};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::http::{ApiError, ErrorBody, HttpState, IdempotencyKey, JsonBody, KEY, Query};
use super::inbound::Metadata;
use super::{Caller, Inbound, Outbound};
use crate::project::{BotMessage, Button};
use crate::runtime::{Incarnation, Runtime, TurnError, TurnReplies, TurnUpdate};

pub const CHANNEL: &str = "rest";
pub const CURSOR: HeaderName = HeaderName::from_static("baton-cursor");

pub fn routes() -> OpenApiRouter<HttpState> {
    OpenApiRouter::new().routes(routes!(webhook)).routes(routes!(channel_status))
}

#[derive(Deserialize, ToSchema)]
pub struct Incoming {
    /// The conversation's id.
    sender: Id,
    message: String,
    /// A retry with the same id gets the first answer, and runs nothing again.
    message_id: Option<Id>,
    /// The latest cursor that the user had been shown. An answer to a question that has been replaced
    /// since then answers nothing.
    #[schema(value_type = Option<i64>, minimum = 0)]
    seen: Option<Value>,
    #[schema(value_type = Option<Object>)]
    metadata: Option<Metadata>,
    /// The channel that responses are chosen for.
    input_channel: Option<String>,
}

#[derive(Deserialize, ToSchema, strum::Display)]
#[serde(untagged, expecting = "expected text or a whole number")]
enum Id {
    #[strum(transparent)]
    Text(String),
    #[strum(transparent)]
    Number(i64),
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct WebhookQuery {
    /// With `true`, each item is written on a line of its own as soon as it is stored.
    stream: Option<String>,
    /// With `true`, such a stream also has a `delta` line for each piece of a reply that is being written.
    deltas: Option<String>,
}

/// Send a user's message, and get the replies.
#[utoipa::path(
    post, path = "/webhooks/rest/webhook", tag = "Channels", security((), ("user_jwt" = [])),
    request_body = Incoming,
    params(WebhookQuery, ("Idempotency-Key" = Option<String>, Header, description = "In place of `message_id`.")),
    responses(
        (status = 200, body = Vec<Object>,
         description = "Items with `recipient_id` and any of `text`, `buttons`, `image`, `attachment` and `custom`.",
         headers(
             ("Baton-Cursor" = i64, description = "For the next message's `seen`, or `after` on the messages route."),
             ("Baton-Key" = String, description = "Only for a conversation's first message. It reads the messages route."),
         )),
        (status = 409, body = ErrorBody, description = "The id was used for another message, or the conversation is over."),
        (status = 503, body = ErrorBody, description = "Try again with the same `message_id`."),
        ApiError,
    ),
)]
async fn webhook(
    runtime: Runtime,
    caller: Caller,
    Query(query): Query<WebhookQuery>,
    IdempotencyKey(key): IdempotencyKey,
    JsonBody(body): JsonBody<Incoming>,
) -> Result<Response, ApiError> {
    let gets_key = caller.gets_a_key();
    let mut inbound = body.inbound(&runtime, caller)?;
    inbound.message.id = inbound.message.id.or(key);
    let sender = inbound.conversation.clone();
    let key_header = |opened: Option<Incarnation>| {
        opened.filter(|_| gets_key).map(|incarnation| [(KEY, runtime.keys().of_opener(&sender, incarnation))])
    };
    // Python clients write `True`.
    let is_on = |flag: Option<String>| flag.is_some_and(|flag| flag.eq_ignore_ascii_case("true"));
    if is_on(query.stream) {
        inbound.wants_deltas = is_on(query.deltas);
        let mut updates = Box::pin(inbound.stream(&runtime).peekable());
        let opened = match updates.as_mut().peek().await {
            Some(Ok(TurnUpdate::Opened(incarnation))) => Some(*incarnation),
            _ => None,
        };
        return Ok((key_header(opened), streamed(sender.clone(), updates).await).into_response());
    }
    let turn = inbound.send(&runtime).await?;
    Ok((key_header(turn.opened), [(CURSOR, turn.cursor)], Json(turn_items(&sender, &turn))).into_response())
}

impl Incoming {
    pub fn inbound(self, runtime: &Runtime, caller: Caller) -> Result<Inbound, ApiError> {
        let channel = self.input_channel.as_deref().unwrap_or(CHANNEL);
        let mut inbound = Inbound::new(runtime, channel, &self.sender.to_string(), self.message, caller)?;
        inbound.message.id = self.message_id.map(|id| id.to_string());
        inbound.add_context(runtime, self.seen, self.metadata)?;
        Ok(inbound)
    }
}

pub fn turn_items(recipient: &str, turn: &TurnReplies) -> Vec<Value> {
    turn.replies.iter().flat_map(|said| items(recipient, &said.reply.message)).collect()
}

pub fn items(recipient: &str, message: &BotMessage) -> impl Iterator<Item = Value> {
    Outbound::parts_by_paragraph(message).map(move |part| {
        let mut item = json!({ "recipient_id": recipient });
        match part {
            Outbound::Text(text, buttons) | Outbound::Card(_, text, buttons) => {
                if !text.is_empty() {
                    item["text"] = text.into();
                }
                if !buttons.is_empty() {
                    item["buttons"] = buttons.iter().map(Button::to_json).collect();
                }
            }
            Outbound::Custom(custom) => item["custom"] = custom.clone(),
            Outbound::Image(image) => item["image"] = image.clone(),
            Outbound::Attachment(attachment) => item["attachment"] = attachment.clone(),
        }
        item
    })
}

async fn streamed(
    sender: String,
    updates: impl Stream<Item = Result<TurnUpdate, TurnError>> + Send + 'static,
) -> Result<Response, ApiError> {
    let lines = updates.map_err(ApiError::from).try_filter_map(move |update| {
        future::ok(match update {
            TurnUpdate::Reply(said) => {
                Some(items(&sender, &said.reply.message).map(|item| format!("{item}\n")).collect())
            }
            TurnUpdate::Delta(delta) => {
                Some(format!("{}\n", json!({"recipient_id": sender, "delta": delta})))
            }
            _ => None,
        })
    });
    // Until something has been written, a failure can still have its own status.
    let mut lines = Box::pin(lines.fuse());
    let first: Option<String> = lines.next().await.transpose()?;
    let rest = lines.map(|line| line.unwrap_or_else(|error| format!("{}\n", json!(error.into_body()))));
    let body = axum::body::Body::from_stream(stream::iter(first).chain(rest).map(Ok::<_, Infallible>));
    // Rasa gives this type too, although the lines have no `data:` framing.
    Ok(([(header::CONTENT_TYPE, "text/event-stream")], body).into_response())
}

/// Check that the REST channel is there.
#[utoipa::path(get, path = "/webhooks/rest/", tag = "Channels", responses((status = 200, body = Object)))]
async fn channel_status() -> Json<Value> {
    Json(json!({"status": "ok"}))
}
