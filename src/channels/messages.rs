//! The assistant's stored messages, as the REST channel's items: by cursor, or as they happen.

use axum::Json;
use axum::http::{HeaderMap, header};
use axum::response::sse::Event;
use axum::response::{IntoResponse, Response};
use futures::{StreamExt, stream};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::http::{ApiError, HttpState, Path, Query, event_stream};
use super::{Caller, rest};
use crate::runtime::{Cursor, Hearing, Runtime, StoredReply, TurnUpdate};
use crate::wire::rasa::seconds;

pub fn routes() -> OpenApiRouter<HttpState> {
    OpenApiRouter::new().routes(routes!(messages))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct MessagesQuery {
    /// A cursor from an earlier answer. The default is the start of the conversation.
    #[param(value_type = Option<i64>)]
    after: Option<Cursor>,
}

#[derive(Serialize, ToSchema)]
struct Messages {
    /// The REST channel's items, each with its `cursor` and `timestamp`.
    #[schema(value_type = Vec<Object>)]
    messages: Vec<Value>,
    /// The `after` for the next request.
    #[schema(value_type = i64)]
    cursor: Cursor,
    /// Present if this is one page, and there are more messages after `cursor`.
    #[serde(skip_serializing_if = "Option::is_none")]
    more: Option<bool>,
}

/// Read or follow what the assistant has said.
#[utoipa::path(
    get, path = "/conversations/{id}/messages", tag = "Channels", 
    security(("conversation_key" = []), ("user_jwt" = []), ("operator_token" = [])),
    params(("id" = String, Path, description = "The sender id."), MessagesQuery),
    responses(
        (status = 200, content((Messages = "application/json"), (String = "text/event-stream")),
         description = "The stream has `message`, `delta`, `typing` and `progress` events, and honours `Last-Event-ID`."),
        ApiError,
    ),
)]
async fn messages(
    runtime: Runtime,
    caller: Caller,
    Path(id): Path<String>,
    Query(query): Query<MessagesQuery>,
    headers: HeaderMap,
) -> Result<Response, ApiError> {
    caller.may_read(&runtime, &id).await?;
    let text = |name: &str| headers.get(name).and_then(|value| value.to_str().ok());
    let after = query.after.unwrap_or(0);
    if text(header::ACCEPT.as_str()).is_some_and(|accept| accept.contains("text/event-stream")) {
        let after = text("last-event-id").and_then(|id| id.parse().ok()).unwrap_or(after);
        let hearing = if caller.owns_the_id(&runtime, &id) { Hearing::All } else { Hearing::UntilDeleted };
        let updates = runtime.watch(&id, Some(after), hearing).await?.into_stream();
        return Ok(event_stream(updates.flat_map(move |update| stream::iter(events(&id, update)))));
    }
    let answer = runtime.messages(&id, after).await?;
    let messages = answer.replies.iter().flat_map(|said| items(&id, said)).collect();
    let cursor = answer.cursor;
    Ok(([(rest::CURSOR, cursor)], Json(Messages { messages, cursor, more: answer.more.then_some(true) }))
        .into_response())
}

fn items(sender: &str, said: &StoredReply) -> impl Iterator<Item = Value> {
    rest::items(sender, &said.reply.message).map(|mut item| {
        item["cursor"] = said.cursor.into();
        item["timestamp"] = seconds(said.at).into();
        item
    })
}

fn events(sender: &str, update: TurnUpdate) -> Vec<Event> {
    let event = |name, data: Value| Event::default().event(name).data(data.to_string());
    match update {
        TurnUpdate::Opened(_) | TurnUpdate::Committed { .. } => Vec::new(),
        TurnUpdate::Typing(typing) => vec![event("typing", json!({"typing": typing}))],
        TurnUpdate::Progress(text) => vec![event("progress", json!({"text": text}))],
        TurnUpdate::Delta(delta) => vec![event("delta", json!(delta))],
        TurnUpdate::Reply(said) => {
            let mut events: Vec<_> = items(sender, &said).map(|item| event("message", item)).collect();
            // Only a reply's last item moves the client's cursor, so a break between items loses none.
            let last = events.pop().map(|last| last.id(said.cursor.to_string()));
            events.into_iter().chain(last).collect()
        }
    }
}
