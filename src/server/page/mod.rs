//! The page at `/`: a chat for anyone, and beside it an inspector for operators.
//!
//! The routes here serve only the page that is built in with them, so they are not in the OpenAPI
//! description and may change with it.

mod chat;
mod inspector;
mod layout;
mod markdown;
mod mask;
mod timeline;

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router, middleware};
use include_dir::{Dir, include_dir};
use serde::Serialize;

use super::access::Operator;
use super::{ApiError, App, Caller};
use crate::channels::http::extract::Path;

static ASSETS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/server/page/assets");

/// Nothing inline runs and nothing comes from another host, whatever finds its way into the page.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
                      connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub fn routes() -> Router<App> {
    Router::new()
        .route("/", get(async || asset("index.html")))
        .route("/page/{file}", get(async |Path(file): Path<String>| asset(&file)))
        .route("/page/session", get(session))
        .route("/page/conversations/{id}", get(chat::conversation))
        .merge(inspector::routes())
        .layer(middleware::map_response(async |response: Response| {
            let headers = [
                (header::CONTENT_SECURITY_POLICY, POLICY),
                (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
                (header::REFERRER_POLICY, "no-referrer"),
                (header::CACHE_CONTROL, "no-store"),
            ];
            (headers, response)
        }))
}

fn asset(name: &str) -> Result<Response, ApiError> {
    let missing = || ApiError::new(StatusCode::NOT_FOUND, format!("the page has no file `{name}`"));
    let media_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => return Err(missing()),
    };
    let file = ASSETS.get_file(name).ok_or_else(missing)?;
    Ok(([(header::CONTENT_TYPE, media_type)], file.contents()).into_response())
}

/// What the visitor may do.
#[derive(Serialize)]
struct Session {
    assistant: Option<String>,
    inspector: bool,
    /// The one conversation that the visitor's JWT is for.
    sender: Option<String>,
    /// Why the visitor may not chat.
    refusal: Option<String>,
}

async fn session(
    State(app): State<App>,
    operator: Result<Operator, ApiError>,
    caller: Result<Caller, ApiError>,
) -> Json<Session> {
    let admitted = operator.is_ok() || caller.is_ok();
    Json(Session {
        assistant: app.runtime.project().settings.assistant_id.clone().filter(|_| admitted),
        inspector: operator.is_ok(),
        sender: caller.as_ref().ok().and_then(Caller::subject).map(str::to_owned),
        refusal: caller.err().map(|error| error.to_string()),
    })
}
