//! Rasa's REST channel, with message ids.

use std::convert::Infallible;

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderName, HeaderValue, header};
use axum::response::{IntoResponse, Response};
use futures::{Stream, StreamExt, stream};
use serde::Deserialize;
use serde_json::{Value, json};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::http::error::ErrorBody;
use super::http::extract::{Body, IdempotencyKey, Query};
use crate::conversation::{Cause, UserMessage};
use crate::project::Object;
use crate::runtime::{TurnError, TurnReplies, TurnUpdate};
use crate::server::{ApiError, App, Caller};
use crate::wire::rasa::rest_items;

pub const CHANNEL: &str = "rest";
pub const CURSOR: HeaderName = HeaderName::from_static("baton-cursor");

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(webhook)).routes(routes!(channel_status))
}

#[derive(Deserialize, ToSchema)]
struct Incoming {
    /// The conversation's id.
    sender: Id,
    message: String,
    /// A retry with the same id gets the first answer, and runs nothing again.
    message_id: Option<Id>,
    #[schema(value_type = Option<Object>)]
    metadata: Option<Object>,
    /// The channel that responses are chosen for.
    input_channel: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(untagged, expecting = "expected text or a whole number")]
enum Id {
    Text(String),
    Number(i64),
}

impl From<Id> for String {
    fn from(id: Id) -> Self {
        match id {
            Id::Text(text) => text,
            Id::Number(number) => number.to_string(),
        }
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Delivery {
    /// With `true`, each item is written on a line of its own as soon as it is stored.
    stream: Option<String>,
}

/// Send a user's message, and get the replies.
#[utoipa::path(
    post, path = "/webhooks/rest/webhook", tag = "Channels", security((), ("user_jwt" = [])),
    request_body = Incoming,
    params(Delivery, ("Idempotency-Key" = Option<String>, Header, description = "In place of `message_id`.")),
    responses(
        (status = 200, body = Vec<Object>,
         description = "Items with `recipient_id` and any of `text`, `buttons`, `image`, `attachment` and `custom`.",
         headers(("Baton-Cursor" = i64, description = "For `after` on the messages route."))),
        (status = 409, body = ErrorBody, description = "The id was used for another message, or the conversation is over."),
        (status = 503, body = ErrorBody, description = "Try again with the same `message_id`."),
        (status = "default", body = ErrorBody, description = "A refusal that names its cause."),
    ),
)]
async fn webhook(
    State(app): State<App>,
    caller: Caller,
    Query(delivery): Query<Delivery>,
    IdempotencyKey(key): IdempotencyKey,
    Body(incoming): Body<Incoming>,
) -> Result<Response, ApiError> {
    let sender = String::from(incoming.sender);
    caller.may_use(&sender)?;
    let cause = Cause::Message(UserMessage {
        text: incoming.message,
        channel: incoming.input_channel.unwrap_or_else(|| CHANNEL.into()),
        id: incoming.message_id.map(String::from).or(key),
        metadata: incoming.metadata.unwrap_or_default(),
        claims: caller.claims(),
        ..UserMessage::default()
    });
    // Python clients write `True`.
    if delivery.stream.is_some_and(|flag| flag.eq_ignore_ascii_case("true")) {
        let updates = app.runtime.stream(&sender, cause);
        return streamed(sender, updates).await;
    }
    let answer = app.runtime.send(&sender, cause).await?;
    Ok(([(CURSOR, HeaderValue::from(answer.cursor))], Json(items(&sender, &answer))).into_response())
}

pub fn items(sender: &str, answer: &TurnReplies) -> Vec<Value> {
    answer.replies.iter().flat_map(|said| rest_items(sender, &said.reply.message)).collect()
}

async fn streamed(
    sender: String,
    updates: impl Stream<Item = Result<TurnUpdate, TurnError>> + Send + 'static,
) -> Result<Response, ApiError> {
    let lines = updates.filter_map(move |update| {
        std::future::ready(match update {
            Ok(TurnUpdate::Reply(said)) => Some(Ok(rest_items(&sender, &said.reply.message)
                .iter()
                .map(|item| format!("{item}\n"))
                .collect())),
            Ok(TurnUpdate::Typing(_) | TurnUpdate::Progress(_)) => None,
            Err(error) => Some(Err(ApiError::from(error))),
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
