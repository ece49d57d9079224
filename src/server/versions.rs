//! The operators' routes for the versions of the project.

use axum::Json;
use axum::http::StatusCode;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::access::operators_only;
use crate::channels::http::{ApiError, HttpState, Path};
use crate::runtime::{Runtime, TurnError};
use crate::wire::rasa;

pub fn routes(state: &HttpState) -> OpenApiRouter<HttpState> {
    OpenApiRouter::new()
        .routes(routes!(list_versions))
        .routes(routes!(retire_version))
        .route_layer(operators_only(state))
}

#[derive(Serialize, ToSchema)]
#[schema(as = Version)]
struct VersionBody {
    id: String,
    /// When it was first served, in seconds since 1970.
    timestamp: f64,
    /// Whether the replica that answers starts new flows on it.
    current: bool,
    retired: bool,
    /// How many conversations have a flow open on it.
    conversations: i64,
    /// When the latest turn among those was, in seconds since 1970.
    last_active: Option<f64>,
}

/// List the versions of the project that the store holds.
#[utoipa::path(
    get, path = "/versions", tag = "Operators", security(("operator_token" = [])),
    responses((status = 200, body = Vec<VersionBody>, description = "Newest first."), ApiError),
)]
async fn list_versions(runtime: Runtime) -> Result<Json<Vec<VersionBody>>, ApiError> {
    let (project, rows) = (runtime.project(), runtime.store().versions().await.map_err(TurnError::from)?);
    let listed = rows.into_iter().map(|row| VersionBody {
        current: row.id == project.version.id,
        id: row.id,
        timestamp: rasa::seconds(row.deployed_at),
        retired: row.retired,
        conversations: row.conversations,
        last_active: row.active_at.map(rasa::seconds),
    });
    Ok(Json(listed.collect()))
}

/// Stop running a version. Each of its conversations moves to the current one at its next turn.
#[utoipa::path(
    post, path = "/versions/{id}/retire", tag = "Operators", security(("operator_token" = [])),
    params(("id" = String, Path, description = "From the list.")),
    responses((status = 204, description = "It is retired."), ApiError),
)]
async fn retire_version(runtime: Runtime, Path(id): Path<String>) -> Result<StatusCode, ApiError> {
    if id == runtime.project().version.id {
        return Err(ApiError::new(StatusCode::CONFLICT, "that is the current version; deploy another first"));
    }
    if !runtime.store().retire_version(&id).await.map_err(TurnError::from)? {
        return Err(ApiError::not_found("there is no such version"));
    }
    Ok(StatusCode::NO_CONTENT)
}
