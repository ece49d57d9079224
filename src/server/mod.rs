//! The HTTP server: the channels that users talk through, and the routes that operators use.

mod access;
mod health;
mod operator;
mod origin;
mod page;

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::{Method, StatusCode, Uri};
use axum::middleware::Next;
use axum::response::Response;
use axum::serve::ListenerExt;
use axum::{Json, Router, middleware, routing};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;
use utoipa::OpenApi;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa_axum::router::OpenApiRouter;

pub use crate::channels::http::error::ApiError;
pub use access::{Access, AccessOptions, Caller};

use crate::channels::{a2a, messages, rest, socketio};
use crate::net::trace::{TRACEPARENT, Trace};
use crate::runtime::Runtime;

/// How long the last answers get to reach their clients once every turn has finished.
const FAREWELL: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct App {
    pub runtime: Runtime,
    pub access: Arc<Access>,
}

/// Serves until `shutdown`, and then drains.
pub async fn serve(
    listener: TcpListener,
    app: App,
    shutdown: impl Future<Output = ()>,
) -> std::io::Result<()> {
    let closing = CancellationToken::new();
    // Small writes to a stream would otherwise wait for the client's acknowledgement.
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    // Given the router itself, axum would build every route again for each connection.
    let routes = router(app.clone()).into_make_service();
    let server = axum::serve(listener, routes).with_graceful_shutdown(closing.clone().cancelled_owned());
    let server = tokio::spawn(server.into_future());
    shutdown.await;
    tracing::info!("stopping once the turns in flight have finished");
    closing.cancel();
    app.runtime.drain().await;
    tokio::time::timeout(FAREWELL, server).await.map_or(Ok(()), |served| served?)
}

#[derive(OpenApi)]
#[openapi(info(title = "baton"))]
struct Description;

fn router(app: App) -> Router {
    let (routes, mut description) = OpenApiRouter::with_openapi(Description::openapi())
        .merge(rest::routes())
        .merge(messages::routes())
        .merge(a2a::http::routes())
        .merge(operator::routes())
        .merge(health::routes())
        .split_for_parts();
    let bearer = || SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    let components = description.components.get_or_insert_default();
    components.add_security_schemes_from_iter([("operator_token", bearer()), ("user_jwt", bearer())]);
    let description = Arc::new(description);

    let router = routes
        .merge(page::routes())
        .route("/openapi.json", routing::get(async move || Json(description)))
        .fallback(async |uri: Uri| {
            ApiError::new(StatusCode::NOT_FOUND, format!("there is no route {}", uri.path()))
        })
        .method_not_allowed_fallback(async |method: Method, uri: Uri| {
            ApiError::new(StatusCode::METHOD_NOT_ALLOWED, format!("{} does not take {method}", uri.path()))
        })
        .with_state(app.clone());
    let router = match &app.runtime.project().settings.socketio {
        Some(settings) => router.layer(socketio::layer(app.clone(), settings)),
        None => router,
    };
    let router = match app.access.origins.cors() {
        Some(cors) => router.layer(cors),
        None => router,
    };
    router.layer(middleware::from_fn_with_state(app, receive))
}

/// Checks where a request comes from, and runs it within its caller's trace.
async fn receive(State(app): State<App>, request: Request, next: Next) -> Result<Response, ApiError> {
    app.access.origins.admit(request.headers())?;
    let trace = request.headers().get(TRACEPARENT).and_then(|header| Trace::parse(header.to_str().ok()?));
    Ok(match trace {
        Some(trace) => trace.continued(next.run(request)).await,
        None => next.run(request).await,
    })
}
