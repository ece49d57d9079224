//! Puts every route together, and serves them.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{Method, StatusCode, Uri};
use axum::middleware::Next;
use axum::response::Response;
use axum::{Json, Router, middleware, routing};
use tokio::net::TcpListener;
use utoipa::OpenApi;
use utoipa::openapi::security::{ApiKey, ApiKeyValue, Http, HttpAuthScheme, SecurityScheme};
use utoipa_axum::router::OpenApiRouter;

use super::access::Access;
use super::{health, operator, page, versions};
use crate::channels::http::{ApiError, HttpState, serve_until};
use crate::channels::{a2a, agui, messages, rest, socketio};
use crate::net::trace::{TRACEPARENT, Trace};
use crate::runtime::Runtime;

/// Serves until `shutdown`, and then drains.
pub async fn serve(
    listener: TcpListener,
    runtime: Runtime,
    access: Access,
    shutdown: impl Future<Output = ()>,
) {
    let drain = async {
        tracing::info!("stopping once the turns in flight have finished");
        runtime.drain().await;
    };
    let (routes, sockets) = router(runtime.clone(), access);
    let close_sockets = async {
        if let Some(sockets) = sockets {
            sockets.close().await;
        }
    };
    serve_until(listener, routes, runtime.limits().request, shutdown, drain, close_sockets).await
}

#[derive(OpenApi)]
#[openapi(info(title = "baton"))]
struct ApiDescription;

fn router(runtime: Runtime, access: Access) -> (Router, Option<socketio::Sockets>) {
    let state =
        HttpState { runtime, auth: access.auth.clone(), public_url: access.origins.public_url.clone() };
    let (routes, mut description) = OpenApiRouter::with_openapi(ApiDescription::openapi())
        .merge(rest::routes())
        .merge(messages::routes())
        .merge(a2a::routes())
        .merge(agui::routes())
        .merge(operator::routes(&state))
        .merge(versions::routes(&state))
        .merge(health::routes())
        .split_for_parts();
    let bearer = || SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    let components = description.components.get_or_insert_default();
    components.add_security_schemes_from_iter([("operator_token", bearer()), ("user_jwt", bearer())]);
    let key = SecurityScheme::ApiKey(ApiKey::Header(ApiKeyValue::new("Baton-Key")));
    components.add_security_scheme("conversation_key", key);
    let description = Arc::new(description);

    let mut router = routes
        .merge(page::routes(&state))
        .route("/openapi.json", routing::get(async move || Json(description)))
        .fallback(async |uri: Uri| ApiError::not_found(format!("there is no route {}", uri.path())))
        .method_not_allowed_fallback(async |method: Method, uri: Uri| {
            ApiError::new(StatusCode::METHOD_NOT_ALLOWED, format!("{} does not take {method}", uri.path()))
        })
        .with_state(state.clone());
    let project = state.runtime.project();
    let (layer, sockets) =
        project.settings.socketio.as_ref().map(|it| socketio::layer(state.clone(), it)).unzip();
    if let Some(layer) = layer {
        router = router.layer(layer);
    }
    if let Some(cors) = access.origins.cors() {
        router = router.layer(cors);
    }
    (router.layer(middleware::from_fn_with_state(Arc::new(access), receive)), sockets)
}

/// Checks where a request comes from, and runs it within its caller's trace.
async fn receive(access: State<Arc<Access>>, request: Request, next: Next) -> Result<Response, ApiError> {
    let admitted = access.origins.admit(&request, access.auth.loopback);
    admitted.map_err(|cause| ApiError::new(StatusCode::FORBIDDEN, cause))?;
    let trace = request.headers().get(TRACEPARENT).and_then(|header| Trace::parse(header.to_str().ok()?));
    Ok(match trace {
        Some(trace) => trace.continued(next.run(request)).await,
        None => next.run(request).await,
    })
}
