//! The page at `/`: a chat for anyone, and beside it an inspector for operators.
//!
//! The routes here serve only the page that is built in with them, so they are not in the OpenAPI
//! description and may change with it. A test writes types.d.ts from the types that they give.

mod chat;
mod checkpoints;
mod inspector;
mod layout;
mod markdown;
#[cfg(test)]
mod tests;
mod timeline;

use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use include_dir::{Dir, include_dir};
use serde::Serialize;

use super::access::Operator;
use crate::channels::Caller;
use crate::channels::http::{ApiError, HttpState, Path};
use crate::runtime::Runtime;

static ASSETS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/server/page/assets");

/// Nothing inline runs and nothing comes from another host, whatever finds its way into the page.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
                      connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub fn routes(state: &HttpState) -> Router<HttpState> {
    Router::new()
        .route("/", get(async || asset("index.html")))
        .route("/page/{file}", get(async |Path(file): Path<String>| asset(&file)))
        .route("/page/session", get(session))
        .route("/page/conversations/{id}", get(chat::conversation))
        .route("/page/conversations", post(chat::issue))
        .route("/page/messages", post(chat::send))
        .merge(inspector::routes(state))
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
    let missing = || ApiError::not_found(format!("the page has no file `{name}`"));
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
#[cfg_attr(test, derive(ts_rs::TS))]
struct PageSession {
    assistant: Option<String>,
    inspector: bool,
    /// The one conversation that the visitor's JWT is for.
    sender: Option<String>,
    /// Why the visitor may not chat.
    refusal: Option<String>,
    id_length: usize,
    tag_length: usize,
}

async fn session(
    runtime: Runtime,
    operator: Result<Operator, ApiError>,
    caller: Result<Caller, ApiError>,
) -> Json<PageSession> {
    let admitted = operator.is_ok() || caller.is_ok();
    Json(PageSession {
        assistant: runtime.project().settings.assistant_id.clone().filter(|_| admitted),
        inspector: operator.is_ok(),
        sender: caller.as_ref().ok().and_then(|caller| caller.subject.clone()),
        refusal: caller.err().map(|error| error.to_string()),
        id_length: chat::ID_LENGTH,
        tag_length: chat::TAG_LENGTH,
    })
}
