//! The operators' routes: Rasa's for trackers, and baton's for outcomes that are not known.

use axum::Json;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::access::operators_only;
use crate::channels::http::{ApiError, HttpState, IdempotencyKey, JsonBody, Path, Query};
use crate::channels::{Inbound, rest};
use crate::conversation::Cause;
use crate::project::Object;
use crate::runtime::Runtime;
use crate::wire::rasa::{self, IncludeEvents};

pub fn routes(state: &HttpState) -> OpenApiRouter<HttpState> {
    OpenApiRouter::new()
        .routes(routes!(get_tracker, delete_tracker))
        .routes(routes!(append_events))
        .routes(routes!(trigger_intent))
        .routes(routes!(list_unknown_outcomes))
        .routes(routes!(resolve_unknown_outcome))
        .route_layer(operators_only(state))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct TrackerQuery {
    /// `AFTER_RESTART` (the default), `ALL`, `APPLIED` or `NONE`.
    #[serde(default)]
    #[param(value_type = Option<String>)]
    include_events: IncludeEvents,
}

async fn tracker(runtime: &Runtime, id: &str, query: TrackerQuery) -> Result<Value, ApiError> {
    let (conversation, cursor) = runtime.conversation(id).await?;
    let mut events = (query.include_events != IncludeEvents::None).then(Vec::new);
    if let Some(shown) = &mut events {
        runtime
            .scan(id, cursor, |entry| rasa::add_event(shown, query.include_events, entry.at, &entry.event))
            .await?;
    }
    let project = runtime.project_of(&conversation).await?;
    Ok(rasa::tracker(id, &project, &conversation, events))
}

/// Read a conversation's slots, stack and events.
#[utoipa::path(
    get, path = "/conversations/{id}/tracker", tag = "Operators", security(("operator_token" = [])),
    params(("id" = String, Path, description = "The sender id."), TrackerQuery),
    responses(
        (status = 200, body = Object, description = "Rasa's tracker. It is empty for an unknown id."),
        ApiError,
    ),
)]
async fn get_tracker(
    runtime: Runtime,
    Path(id): Path<String>,
    Query(query): Query<TrackerQuery>,
) -> Result<Json<Value>, ApiError> {
    tracker(&runtime, &id, query).await.map(Json)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct DeleteQuery {
    /// Delete it even if it has calls that are not resolved, which then leave the list.
    #[serde(default)]
    force: bool,
}

/// Delete everything stored about a conversation.
#[utoipa::path(
    delete, path = "/conversations/{id}/tracker", tag = "Operators", security(("operator_token" = [])),
    params(("id" = String, Path, description = "The sender id."), DeleteQuery),
    responses((status = 204, description = "It is gone."), ApiError),
)]
async fn delete_tracker(
    runtime: Runtime,
    Path(id): Path<String>,
    Query(DeleteQuery { force }): Query<DeleteQuery>,
) -> Result<StatusCode, ApiError> {
    no_content_if(runtime.delete(&id, force).await?, "there is no such conversation")
}

/// Append events, starting the conversation if it is new.
#[utoipa::path(
    post, path = "/conversations/{id}/tracker/events", tag = "Operators", security(("operator_token" = [])),
    params(("id" = String, Path, description = "The sender id."), TrackerQuery),
    request_body(content = Value, description = "One of Rasa's events, or a list of them."),
    responses((status = 200, body = Object, description = "The tracker afterwards."), ApiError),
)]
async fn append_events(
    runtime: Runtime,
    Path(id): Path<String>,
    Query(query): Query<TrackerQuery>,
    JsonBody(events): JsonBody<Value>,
) -> Result<Json<Value>, ApiError> {
    let changes = rasa::changes(events).map_err(ApiError::bad_request)?;
    runtime.send(&id, Cause::Changes(changes), None).await?;
    tracker(&runtime, &id, query).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
#[schema(as = Trigger)]
#[serde(expecting = "struct Trigger")]
struct TriggerBody {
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
        ("id" = String, Path, description = "The sender id."), TrackerQuery,
        ("Idempotency-Key" = Option<String>, Header, description = "A retry with the same key runs nothing again."),
    ),
    request_body = TriggerBody,
    responses(
        (status = 200, body = Object, description = "The `tracker` afterwards, and the turn's `messages`."),
        ApiError,
    ),
)]
async fn trigger_intent(
    runtime: Runtime,
    Path(id): Path<String>,
    Query(query): Query<TrackerQuery>,
    IdempotencyKey(key): IdempotencyKey,
    JsonBody(TriggerBody { name, entities }): JsonBody<TriggerBody>,
) -> Result<Json<Value>, ApiError> {
    let (conversation, _) = runtime.conversation(&id).await?;
    if !runtime.project_of(&conversation).await?.intents.contains(&name) {
        return Err(match runtime.project().intents.contains(&name) {
            true => ApiError::new(
                StatusCode::CONFLICT,
                format!("the conversation is finishing a flow on a version that has no intent `{name}`"),
            ),
            false => ApiError::not_found(format!("the project has no intent `{name}`")),
        });
    }
    let entities = match entities {
        None => Object::new(),
        Some(Entities::ByName(entities)) => entities,
        Some(Entities::Listed(list)) => list.into_iter().map(|item| (item.entity, item.value)).collect(),
    };
    let text =
        if entities.is_empty() { format!("/{name}") } else { format!("/{name}{}", Value::Object(entities)) };
    let mut inbound = Inbound::trusted(rest::CHANNEL, &id, text);
    inbound.message.id = key;
    inbound.message.from_operator = true;
    let messages = rest::turn_items(&id, &inbound.send(&runtime).await?);
    Ok(Json(json!({"tracker": tracker(&runtime, &id, query).await?, "messages": messages})))
}

#[derive(Serialize, ToSchema)]
#[schema(as = UnknownOutcome)]
struct UnknownOutcomeBody {
    conversation: String,
    /// The id that went out as the idempotency key, or else the id of an undo.
    effect: String,
    /// `unknown`, or `undo_failed`.
    kind: String,
    /// When the outcome was given up on, in seconds since 1970.
    timestamp: f64,
    #[schema(example = "tool bank/submit_application")]
    target: String,
    reason: String,
}

/// List the calls that were sent and may or may not have taken effect, and the undos that failed.
#[utoipa::path(
    get, path = "/unknown_outcomes", tag = "Operators", security(("operator_token" = [])),
    responses(
        (status = 200, body = Vec<UnknownOutcomeBody>, description = "The oldest 1,000 that are not resolved."),
        ApiError,
    ),
)]
async fn list_unknown_outcomes(runtime: Runtime) -> Result<Json<Vec<UnknownOutcomeBody>>, ApiError> {
    let listed = runtime.unknown_outcomes().await?.into_iter().map(|unknown| UnknownOutcomeBody {
        conversation: unknown.conversation,
        effect: unknown.effect,
        kind: unknown.kind,
        timestamp: rasa::seconds(unknown.at),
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
    responses((status = 204, description = "It is in the conversation's log."), ApiError),
)]
async fn resolve_unknown_outcome(
    runtime: Runtime,
    Path((id, effect)): Path<(String, String)>,
    JsonBody(Resolution { took_effect, note }): JsonBody<Resolution>,
) -> Result<StatusCode, ApiError> {
    let found = runtime.resolve(&id, effect, took_effect, note).await?;
    no_content_if(found, "that effect is not on the list of unknown outcomes")
}

fn no_content_if(found: bool, otherwise: &str) -> Result<StatusCode, ApiError> {
    if found { Ok(StatusCode::NO_CONTENT) } else { Err(ApiError::not_found(otherwise)) }
}
