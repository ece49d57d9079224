//! The inspector's routes. Each is for operators only.

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::chat::Since;
use super::layout::Layout;
use super::mask::HIDDEN;
use super::timeline;
use crate::channels::http::extract::{Path, Query};
use crate::conversation::{Millis, Situation, Speaker};
use crate::runtime::TurnError;
use crate::server::access::Operator;
use crate::server::{ApiError, App};
use crate::simulation::test::save_as_test;

const CONVERSATIONS_LISTED: i64 = 50;

pub fn routes() -> Router<App> {
    Router::new()
        .route("/page/inspector/project", get(project))
        .route("/page/inspector/flows/{id}", get(flow))
        .route("/page/inspector/conversations", get(conversations))
        .route("/page/inspector/conversations/{id}", get(conversation))
        .route("/page/inspector/conversations/{id}/test", get(test))
}

async fn project(_: Operator, State(app): State<App>) -> Json<Value> {
    let project = app.runtime.project();
    let flows = project
        .flows
        .values()
        .map(|flow| json!({"id": flow.id, "description": flow.description, "pattern": flow.is_pattern()}));
    let slots = (project.slots.values())
        .map(|slot| json!({"name": slot.name, "sensitive": slot.sensitive, "built_in": slot.built_in}));
    let reloads = app.runtime.reloads().map(|reload| {
        let problems: Vec<_> = reload.diagnostics.iter().filter(|found| found.is_error()).collect();
        json!({"count": reload.generation, "problems": problems})
    });
    Json(json!({"flows": flows.collect::<Value>(), "slots": slots.collect::<Value>(), "reloads": reloads}))
}

async fn flow(_: Operator, State(app): State<App>, Path(id): Path<String>) -> Result<Json<Layout>, ApiError> {
    let (project, missing) = (app.runtime.project(), format!("the project has no flow `{id}`"));
    let layout = aside(move || project.flows.get(&id).map(|flow| Layout::of(&project, flow))).await?;
    layout.map(Json).ok_or_else(|| ApiError::new(StatusCode::NOT_FOUND, missing))
}

#[derive(Deserialize)]
struct Search {
    /// Part of an id.
    #[serde(default)]
    search: String,
}

#[derive(Serialize)]
struct Listed {
    id: String,
    at: Millis,
    flow: Option<String>,
    /// The user's latest message.
    text: Option<String>,
}

async fn conversations(
    _: Operator,
    State(app): State<App>,
    Query(Search { search }): Query<Search>,
) -> Result<Json<Vec<Listed>>, ApiError> {
    let project = app.runtime.project();
    let mut listed = Vec::new();
    for (id, at) in app.runtime.recent(&search, CONVERSATIONS_LISTED).await? {
        // One that cannot be read must not hide the others. Opening it gives the cause.
        let (conversation, _) = app.runtime.conversation(&id).await.unwrap_or_default();
        let flow = Situation::new(&project, &conversation).active_flow().map(|flow| flow.id.clone());
        let said = conversation.transcript.iter().rfind(|line| line.speaker == Speaker::User);
        let text = said.map(|line| if line.sensitive.is_empty() { line.text.clone() } else { HIDDEN.into() });
        listed.push(Listed { id, at, flow, text });
    }
    Ok(Json(listed))
}

async fn conversation(
    _: Operator,
    State(app): State<App>,
    Path(id): Path<String>,
    Query(Since { from }): Query<Since>,
) -> Result<Json<Vec<timeline::Turn>>, ApiError> {
    let (project, log) = (app.runtime.project(), app.runtime.log_from(&id, 0).await?);
    aside(move || timeline::turns(&project, &id, &log, from)).await.map(Json)
}

async fn test(_: Operator, State(app): State<App>, Path(id): Path<String>) -> Result<Response, ApiError> {
    let (project, log) = (app.runtime.project(), app.runtime.log_from(&id, 0).await?);
    // The id is not in the name, since knowing it is enough to continue the conversation.
    let started =
        jiff::Timestamp::from_millisecond(log.first().map_or(0, |entry| entry.at)).unwrap_or_default();
    let name = started.strftime("conversation_%Y%m%d_%H%M%S").to_string();
    let download = format!("attachment; filename=\"{name}.yml\"");
    let test = aside(move || save_as_test(&project, &name, log.iter().map(|entry| &entry.event))).await?;
    let test = test.map_err(|error| ApiError::new(StatusCode::CONFLICT, format!("{error:#}")))?;
    let headers = [(header::CONTENT_TYPE, "application/yaml"), (header::CONTENT_DISPOSITION, &download)];
    Ok((headers, test).into_response())
}

/// Keeps work that grows with a conversation or a flow off the threads that run turns.
async fn aside<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T, ApiError> {
    Ok(tokio::task::spawn_blocking(work).await.map_err(|_| TurnError::Panicked)?)
}
