//! The inspector's routes. Each is for operators only.

use axum::extract::State;
use axum::routing::get;
use axum::{Json, Router};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::chat::Since;
use super::mask::HIDDEN;
use super::timeline;
use crate::conversation::{Millis, Situation, Speaker};
use crate::runtime::TurnError;
use crate::server::access::Operator;
use crate::server::extract::{Path, Query};
use crate::server::{ApiError, App};

const CONVERSATIONS_LISTED: i64 = 50;

pub fn routes() -> Router<App> {
    Router::new()
        .route("/page/inspector/project", get(project))
        .route("/page/inspector/conversations", get(conversations))
        .route("/page/inspector/conversations/{id}", get(conversation))
}

async fn project(_: Operator, State(app): State<App>) -> Json<Value> {
    let project = app.runtime.project();
    let flows = project
        .flows
        .values()
        .map(|flow| json!({"id": flow.id, "description": flow.description, "pattern": flow.is_pattern()}));
    let slots = (project.slots.values())
        .map(|slot| json!({"name": slot.name, "sensitive": slot.sensitive, "built_in": slot.built_in}));
    Json(json!({"flows": flows.collect::<Value>(), "slots": slots.collect::<Value>()}))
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

/// Keeps work that grows with a conversation or a flow off the threads that run turns.
async fn aside<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T, ApiError> {
    Ok(tokio::task::spawn_blocking(work).await.map_err(|_| TurnError::Panicked)?)
}
