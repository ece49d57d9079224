//! The routes for load balancers and monitoring. They tell nothing about any conversation.

use axum::Json;
use axum::http::header;
use axum::response::IntoResponse;
use serde_json::{Value, json};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::channels::http::{ApiError, ErrorBody, HttpState};
use crate::runtime::Runtime;

pub fn routes() -> OpenApiRouter<HttpState> {
    OpenApiRouter::new().routes(routes!(healthz)).routes(routes!(readyz)).routes(routes!(metrics))
}

/// Check that the process is alive.
#[utoipa::path(get, path = "/healthz", tag = "Health", responses((status = 200, body = Object)))]
async fn healthz() -> Json<Value> {
    Json(json!({"status": "ok"}))
}

/// Check that the server can take turns.
#[utoipa::path(
    get, path = "/readyz", tag = "Health",
    responses(
        (status = 200, body = Object),
        (status = 503, body = ErrorBody, description = "The store cannot be written, or the server is draining."),
    ),
)]
async fn readyz(runtime: Runtime) -> Result<Json<Value>, ApiError> {
    runtime.ready().await?;
    Ok(healthz().await)
}

/// Read the metrics, for Prometheus.
#[utoipa::path(
    get, path = "/metrics", tag = "Health",
    responses((status = 200, body = String, content_type = "application/openmetrics-text")),
)]
async fn metrics(runtime: Runtime) -> impl IntoResponse {
    let format = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(header::CONTENT_TYPE, format)], runtime.metrics().await)
}
