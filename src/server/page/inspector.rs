//! The inspector's routes. Each is for operators only.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Json, Router};
use serde::{Deserialize, Serialize};

use super::chat::TurnsQuery;
use super::checkpoints::Checkpoints;
use super::layout::FlowLayout;
use super::timeline::InspectedTurn;
use crate::channels::http::{ApiError, HttpState, Path, Query};
use crate::conversation::{Millis, Redactor, Situation, Speaker, news_in_slots};
use crate::load::Diagnostic;
use crate::project::{MASK, Project};
use crate::runtime::{Runtime, TurnError};
use crate::server::access::operators_only;
use crate::simulation::test::save_as_test;
use crate::store::{Listed, Masks};

/// Marks a saved test that ends before its conversation does. The comment at its top says why.
const SHORTENED: [(&str, &str); 1] = [("baton-shortened", "true")];

pub fn routes(state: &HttpState) -> Router<HttpState> {
    Router::new()
        .route("/page/inspector/project", get(project))
        .route("/page/inspector/flows/{id}", get(flow))
        .route("/page/inspector/conversations", get(conversations))
        .route("/page/inspector/conversations/{id}", get(conversation).layer(Extension(Checkpoints::new())))
        .route("/page/inspector/conversations/{id}/test", get(test))
        .route_layer(operators_only(state))
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct InspectedProject {
    flows: Vec<ListedFlow>,
    slots: Vec<ListedSlot>,
    /// Present under `--watch`.
    reloads: Option<ReloadStatus>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ListedFlow {
    id: String,
    description: String,
    pattern: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ListedSlot {
    name: String,
    sensitive: bool,
    built_in: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ReloadStatus {
    count: u64,
    /// What `baton check` says of the files. If any is an error, they are not what is running.
    problems: Vec<Diagnostic>,
}

async fn project(runtime: Runtime) -> Json<InspectedProject> {
    let project = runtime.project();
    let flows = project.flows.values().map(|flow| ListedFlow {
        id: flow.id.clone(),
        description: flow.description.clone(),
        pattern: flow.is_pattern(),
    });
    let slots = project.slots.values();
    let slots =
        slots.map(|it| ListedSlot { name: it.name.clone(), sensitive: it.sensitive, built_in: it.built_in });
    let reloads = runtime
        .reloads()
        .map(|reload| ReloadStatus { count: reload.generation, problems: reload.diagnostics });
    Json(InspectedProject { flows: flows.collect(), slots: slots.collect(), reloads })
}

#[derive(Deserialize)]
struct FlowQuery {
    /// Defaults to the current one.
    version: Option<String>,
}

async fn flow(
    runtime: Runtime,
    Path(id): Path<String>,
    Query(FlowQuery { version }): Query<FlowQuery>,
) -> Result<Json<FlowLayout>, ApiError> {
    let (project, missing) = match version {
        Some(version) => {
            let project = runtime.version(&version).await?;
            let project = project
                .ok_or_else(|| ApiError::not_found("the version that ran this turn cannot be loaded"))?;
            (project, format!("the version that ran this turn has no flow `{id}`"))
        }
        None => (runtime.project(), format!("the project has no flow `{id}`")),
    };
    let layout = blocking(move || project.flows.get(&id).map(|flow| FlowLayout::of(&project, flow))).await?;
    layout.map(Json).ok_or_else(|| ApiError::not_found(missing))
}

#[derive(Deserialize)]
struct SearchQuery {
    /// Part of an id.
    #[serde(default)]
    search: String,
    /// The time and the id that the page before ended with.
    after_at: Option<Millis>,
    #[serde(default)]
    after_id: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListedConversation {
    id: String,
    at: Millis,
    flow: Option<String>,
    /// The user's latest message.
    text: Option<String>,
    /// It ends a page, and more follow.
    more: bool,
}

impl ListedConversation {
    fn new(project: &Project, listed: Listed) -> Self {
        let (id, at) = (listed.id.clone(), listed.active_at);
        // One that cannot be read must not hide the others. Opening it gives the cause.
        let conversation = listed.state().unwrap_or_default();
        let flow = conversation.stack.open_roots().next().map(|root| root.flow.clone());
        let said = conversation.transcript.iter().rfind(|line| line.speaker == Speaker::User);
        // A slot may have been marked since the conversation's last turn.
        let unnoted = news_in_slots(Situation::new(project, &conversation));
        let redactor = Redactor::new(conversation.sensitive.iter().chain(&unnoted));
        let text = said.map(|line| line.shown(&redactor).map_or(MASK.into(), String::from));
        Self { id, at, flow, text, more: false }
    }
}

async fn conversations(
    runtime: Runtime,
    Query(SearchQuery { search, after_at, after_id }): Query<SearchQuery>,
) -> Result<Json<Vec<ListedConversation>>, ApiError> {
    let (page, more) = runtime.recent(&search, after_at.map(|at| (at, after_id.as_str()))).await?;
    let project = runtime.project();
    let describe = move || Vec::from_iter(page.into_iter().map(|it| ListedConversation::new(&project, it)));
    let mut listed = blocking(describe).await?;
    listed.last_mut().into_iter().for_each(|last| last.more = more);
    Ok(Json(listed))
}

async fn conversation(
    runtime: Runtime,
    Extension(checkpoints): Extension<Checkpoints>,
    Path(id): Path<String>,
    Query(TurnsQuery { from }): Query<TurnsQuery>,
) -> Result<Json<Vec<InspectedTurn>>, ApiError> {
    let (project, page) = (runtime.project(), runtime.turns_from(&id, from, Masks::Plain).await?);
    let Some(first) = page.entries.first() else { return Ok(Json(Vec::new())) };
    let past = checkpoints.past(&runtime, &project, &id, first.seq).await?;
    let versions = runtime.versions_in(&page.entries).await?;
    let own_id = id.clone();
    let mut turns = blocking(move || past.followed_by(&project, &versions, &own_id, page.entries)).await?;
    if let Some(last) = turns.last_mut() {
        last.chat.end_page(&runtime, &id, page.more).await?;
    }
    Ok(Json(turns))
}

async fn test(runtime: Runtime, Path(id): Path<String>) -> Result<Response, ApiError> {
    let (project, page) = (runtime.project(), runtime.turns_from(&id, 0, Masks::Keyed).await?);
    let (log, remark) = (
        page.entries,
        if page.more { "# The conversation is too long, so this is only its start.\n" } else { "" },
    );
    let first = log.first().ok_or_else(|| ApiError::not_found("there is no such conversation"))?;
    // The id is not in the name, since knowing it is enough to continue the conversation.
    let started = jiff::Timestamp::from_millisecond(first.at).unwrap_or_default();
    let name = started.strftime("conversation_%Y%m%d_%H%M%S").to_string();
    let download = format!("attachment; filename=\"{name}.yml\"");
    let test =
        blocking(move || save_as_test(&project, &name, log.into_iter().map(|entry| entry.event).collect()))
            .await?;
    let test = test.map_err(|error| ApiError::new(StatusCode::CONFLICT, format!("{error:#}")))?;
    let headers = [(header::CONTENT_TYPE, "application/yaml"), (header::CONTENT_DISPOSITION, &download)];
    let shortened = (page.more || test.is_shortened).then_some(SHORTENED);
    Ok((headers, shortened, format!("{remark}{}", test.text)).into_response())
}

/// Keeps work that grows with a conversation or a flow off the threads that run turns.
async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T, ApiError> {
    Ok(tokio::task::spawn_blocking(work).await.map_err(|_| TurnError::Panicked)?)
}
