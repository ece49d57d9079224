//! The project's agent card, and A2A's JSON-RPC endpoint for both 0.3 and 1.0.

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response, sse};
use axum::routing::post;
use futures::{StreamExt, stream};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::agent::ProjectAgent;
use super::updates::TaskUpdates;
use crate::channels::Caller;
use crate::channels::http::{ApiError, HttpState, Query, RawBody, event_stream};
use crate::wire::a2a::{
    Call, Event, Responder, RpcError, Submission, TaskState, VERSION_HEADER, Version, read_request,
};

pub fn routes() -> OpenApiRouter<HttpState> {
    // Clients that take the card's address for a base URL add the slash.
    OpenApiRouter::new().routes(routes!(card)).routes(routes!(endpoint)).route("/a2a/", post(endpoint))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct VersionQuery {
    /// In place of the header of that name: `1.0`, or by default `0.3`.
    #[serde(rename = "A2A-Version")]
    version: Option<String>,
}

impl VersionQuery {
    fn asked<'a>(&'a self, headers: &'a HeaderMap) -> Option<&'a str> {
        headers.get(VERSION_HEADER).and_then(|value| value.to_str().ok()).or(self.version.as_deref())
    }
}

/// Read the project's agent card.
#[utoipa::path(
    get, path = "/.well-known/agent-card.json", tag = "A2A", params(VersionQuery),
    responses((status = 200, body = Object, description = "A card that clients of 0.3 and 1.0 can both read.")),
)]
async fn card(
    State(state): State<HttpState>,
    Query(query): Query<VersionQuery>,
    headers: HeaderMap,
) -> Response {
    let url = format!("{}/a2a", state.base_url(&headers));
    let reader = query.asked(&headers).and_then(Version::parse).unwrap_or(Version::V0_3);
    let card = super::card::of(&state.runtime.project()).to_json(&url, state.auth.jwt.is_some(), reader);
    let caching = [(header::CACHE_CONTROL, "max-age=300"), (header::VARY, VERSION_HEADER)];
    (caching, Json(card)).into_response()
}

/// Send a message to the project as an A2A agent, or get, list, follow or cancel a task.
#[utoipa::path(
    post, path = "/a2a", tag = "A2A", security((), ("user_jwt" = [])), params(VersionQuery),
    request_body(content = Object, description = "A JSON-RPC request."),
    responses(
        (status = 200, content((Object = "application/json"), (String = "text/event-stream")),
         description = "A JSON-RPC result or error, or a stream of them."),
        ApiError,
    ),
)]
async fn endpoint(
    State(state): State<HttpState>,
    caller: Caller,
    Query(query): Query<VersionQuery>,
    headers: HeaderMap,
    RawBody(body): RawBody,
) -> Result<Response, ApiError> {
    caller.may_choose_ids()?;
    let agent = ProjectAgent::new(state.runtime, caller);
    let (responder, call) = read_request(&body, query.asked(&headers));
    let answer = async { answer(&agent, call?, &responder).await };
    Ok(answer.await.unwrap_or_else(|error| Json(responder.error(&error)).into_response()))
}

async fn answer(agent: &ProjectAgent, call: Call, responder: &Responder) -> Result<Response, RpcError> {
    let result = match call {
        Call::Send(Submission { message, blocking: true, history_length }) => {
            responder.event(&Event::Task(agent.send(message).await?.with_history_length(history_length)))
        }
        Call::Send(submission) => {
            let opening = stream_of(agent, submission).await?.next().await;
            responder.event(&opening.expect("every stream opens with its task")?)
        }
        Call::Stream(submission) => return Ok(events(stream_of(agent, submission).await?, responder)),
        Call::Subscribe(task) => {
            return Ok(events(subscription(agent, &task.id, responder).await?, responder));
        }
        Call::Get(task) => {
            responder.task(&agent.get(&task.id).await?.with_history_length(task.history_length))
        }
        Call::Cancel(task) => responder.task(&agent.cancel(&task.id).await?),
        Call::List(query) => responder.page(&agent.list(query).await?),
    };
    Ok(Json(result).into_response())
}

async fn stream_of(agent: &ProjectAgent, submission: Submission) -> Result<TaskUpdates, RpcError> {
    let Submission { message, history_length, .. } = submission;
    let trimmed = move |update| match update {
        Ok(Event::Task(task)) => Ok(Event::Task(task.with_history_length(history_length))),
        other => other,
    };
    Ok(agent.stream(message).await?.map(trimmed).boxed())
}

async fn subscription(
    agent: &ProjectAgent,
    task: &str,
    responder: &Responder,
) -> Result<TaskUpdates, RpcError> {
    let (opening, rest) = agent.subscribe(task).await?.into_future().await;
    let rest = match &opening {
        // In 0.3 a question is final, and a client that comes back to one waits for the stream to say so.
        Some(Ok(Event::Task(task)))
            if task.status.state == TaskState::InputRequired && responder.version == Version::V0_3 =>
        {
            stream::iter(Event::updates_to(task.clone())).map(Ok).boxed()
        }
        _ => rest,
    };
    Ok(stream::iter(opening).chain(rest).boxed())
}

fn events(updates: TaskUpdates, responder: &Responder) -> Response {
    let responder = responder.clone();
    event_stream(updates.map(move |update| {
        let envelope = update.map_or_else(|error| responder.error(&error), |event| responder.event(&event));
        sse::Event::default().data(envelope.to_string())
    }))
}
