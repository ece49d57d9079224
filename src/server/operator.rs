//! The operators' routes: Rasa's for trackers, and baton's for outcomes that are not known.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::access::Operator;
use super::{ApiError, App};
use crate::channels::http::error::ErrorBody;
use crate::channels::http::extract::{Body, IdempotencyKey, Path, Query};
use crate::channels::rest;
use crate::conversation::{Cause, UserMessage};
use crate::project::Object;
use crate::wire::rasa::{self, IncludeEvents};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(get_tracker, delete_tracker))
        .routes(routes!(append_events))
        .routes(routes!(trigger_intent))
        .routes(routes!(list_unknown_outcomes))
        .routes(routes!(resolve_unknown_outcome))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct View {
    /// `AFTER_RESTART` (the default), `ALL`, `APPLIED` or `NONE`.
    #[serde(default)]
    #[param(value_type = Option<String>)]
    include_events: IncludeEvents,
}

async fn tracker(app: &App, id: &str, view: View) -> Result<Value, ApiError> {
    let (conversation, cursor) = app.runtime.conversation(id).await?;
    let through = if view.include_events == IncludeEvents::None { 0 } else { cursor };
    let log = app.runtime.log(id, through).await?;
    let events = rasa::events(log.iter().map(|entry| (entry.at, &entry.event)), view.include_events);
    Ok(rasa::tracker(id, &app.runtime.project(), &conversation, events))
}

/// Read a conversation's slots, stack and events.
#[utoipa::path(
    get, path = "/conversations/{id}/tracker", tag = "Operators", security(("operator_token" = [])),
    params(("id" = String, Path, description = "The sender id."), View),
    responses(
        (status = 200, body = Object, description = "Rasa's tracker. It is empty for an unknown id."),
        (status = "default", body = ErrorBody, description = "A refusal that names its cause."),
    ),
)]
async fn get_tracker(
    _: Operator,
    State(app): State<App>,
    Path(id): Path<String>,
    Query(view): Query<View>,
) -> Result<Json<Value>, ApiError> {
    tracker(&app, &id, view).await.map(Json)
}

/// Delete everything stored about a conversation.
#[utoipa::path(
    delete, path = "/conversations/{id}/tracker", tag = "Operators", security(("operator_token" = [])),
    params(("id" = String, Path, description = "The sender id.")),
    responses(
        (status = 204, description = "It is gone."),
        (status = "default", body = ErrorBody, description = "A refusal that names its cause."),
    ),
)]
async fn delete_tracker(
    _: Operator,
    State(app): State<App>,
    Path(id): Path<String>,
) -> Result<StatusCode, ApiError> {
    no_content_if(app.runtime.delete(&id).await?, "there is no such conversation")
}

/// Append events, starting the conversation if it is new.
#[utoipa::path(
    post, path = "/conversations/{id}/tracker/events", tag = "Operators", security(("operator_token" = [])),
    params(("id" = String, Path, description = "The sender id."), View),
    request_body(content = Value, description = "One of Rasa's events, or a list of them."),
    responses(
        (status = 200, body = Object, description = "The tracker afterwards."),
        (status = "default", body = ErrorBody, description = "A refusal that names its cause."),
    ),
)]
async fn append_events(
    _: Operator,
    State(app): State<App>,
    Path(id): Path<String>,
    Query(view): Query<View>,
    Body(events): Body<Value>,
) -> Result<Json<Value>, ApiError> {
    let changes = rasa::changes(events).map_err(|error| ApiError::bad_request(error.to_string()))?;
    app.runtime.send(&id, Cause::Changes(changes)).await?;
    tracker(&app, &id, view).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
struct Trigger {
    /// The intent.
    name: String,
    /// Values by entity name, or a list of `{entity, value}`.
    #[schema(value_type = Option<Value>)]
    entities: Option<Entities>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected an object, or a list of objects with `entity` and `value`")]
enum Entities {
    ByName(Object),
    Listed(Vec<Entity>),
}

#[derive(Deserialize)]
struct Entity {
    entity: String,
    value: Value,
}

/// Run a turn as if the user had sent an intent.
#[utoipa::path(
    post, path = "/conversations/{id}/trigger_intent", tag = "Operators", security(("operator_token" = [])),
    params(
        ("id" = String, Path, description = "The sender id."), View,
        ("Idempotency-Key" = Option<String>, Header, description = "A retry with the same key runs nothing again."),
    ),
    request_body = Trigger,
    responses(
        (status = 200, body = Object, description = "The `tracker` afterwards, and the turn's `messages`."),
        (status = "default", body = ErrorBody, description = "A refusal that names its cause."),
    ),
)]
async fn trigger_intent(
    _: Operator,
    State(app): State<App>,
    Path(id): Path<String>,
    Query(view): Query<View>,
    IdempotencyKey(key): IdempotencyKey,
    Body(Trigger { name, entities }): Body<Trigger>,
) -> Result<Json<Value>, ApiError> {
    if !app.runtime.project().intents.contains(&name) {
        return Err(ApiError::new(StatusCode::NOT_FOUND, format!("the project has no intent `{name}`")));
    }
    let entities = match entities {
        None => Object::new(),
        Some(Entities::ByName(entities)) => entities,
        Some(Entities::Listed(list)) => list.into_iter().map(|item| (item.entity, item.value)).collect(),
    };
    let text =
        if entities.is_empty() { format!("/{name}") } else { format!("/{name}{}", Value::Object(entities)) };
    let message = UserMessage {
        text,
        channel: rest::CHANNEL.into(),
        id: key,
        from_operator: true,
        ..UserMessage::default()
    };
    let answer = app.runtime.send(&id, Cause::Message(message)).await?;
    Ok(Json(json!({"tracker": tracker(&app, &id, view).await?, "messages": rest::items(&id, &answer)})))
}

#[derive(Serialize, ToSchema)]
struct UnknownOutcome {
    conversation: String,
    /// The id that went out as the idempotency key.
    effect: String,
    /// When the outcome was given up on, in seconds since 1970.
    timestamp: f64,
    #[schema(example = "tool bank/submit_application")]
    target: String,
    reason: String,
}

/// List the calls that were sent and may or may not have taken effect.
#[utoipa::path(
    get, path = "/unknown_outcomes", tag = "Operators", security(("operator_token" = [])),
    responses(
        (status = 200, body = Vec<UnknownOutcome>, description = "The oldest 1,000 that are not resolved."),
        (status = "default", body = ErrorBody, description = "A refusal that names its cause."),
    ),
)]
async fn list_unknown_outcomes(
    _: Operator,
    State(app): State<App>,
) -> Result<Json<Vec<UnknownOutcome>>, ApiError> {
    let listed = app.runtime.unknown_outcomes().await?.into_iter().map(|unknown| UnknownOutcome {
        conversation: unknown.conversation,
        effect: unknown.effect,
        timestamp: unknown.at as f64 / 1000.0,
        target: unknown.target,
        reason: unknown.reason,
    });
    Ok(Json(listed.collect()))
}

#[derive(Deserialize, ToSchema)]
struct Resolution {
    took_effect: bool,
    #[serde(default)]
    note: String,
}

/// Record what became of a call, and take it off the list.
#[utoipa::path(
    post, path = "/conversations/{id}/unknown_outcomes/{effect}/resolve", tag = "Operators",
    security(("operator_token" = [])),
    params(("id" = String, Path, description = "The sender id."), ("effect" = String, Path, description = "From the list.")),
    request_body = Resolution,
    responses(
        (status = 204, description = "It is in the conversation's log."),
        (status = "default", body = ErrorBody, description = "A refusal that names its cause."),
    ),
)]
async fn resolve_unknown_outcome(
    _: Operator,
    State(app): State<App>,
    Path((id, effect)): Path<(String, String)>,
    Body(Resolution { took_effect, note }): Body<Resolution>,
) -> Result<StatusCode, ApiError> {
    let found = app.runtime.resolve(&id, effect, took_effect, note).await?;
    no_content_if(found, "that effect is not on the list of unknown outcomes")
}

fn no_content_if(found: bool, otherwise: &str) -> Result<StatusCode, ApiError> {
    if found { Ok(StatusCode::NO_CONTENT) } else { Err(ApiError::new(StatusCode::NOT_FOUND, otherwise)) }
}
