//! The bridge over streamable HTTP. It keeps no sessions, since the ids in a call say all there is.

use std::net::SocketAddr;

use anyhow::ensure;
use axum::Router;
use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use rmcp::ServerHandler;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};

use super::tools::BridgeTools;
use crate::net::token::{BearerToken, bearer};

pub const PATH: &str = "/mcp";

/// Who may call the bridge.
pub struct BridgeAccess(Option<BearerToken>);

impl BridgeAccess {
    pub fn new(address: SocketAddr, token: Option<&str>) -> anyhow::Result<Self> {
        let token = token.map(BearerToken::new).transpose()?;
        ensure!(
            token.is_some() || address.ip().is_loopback(),
            "whoever reaches {address} could use the agents with this bridge's credentials; set BATON_TOKEN, \
             or listen on 127.0.0.1"
        );
        Ok(Self(token))
    }

    pub(super) fn routes(self, address: SocketAddr, tools: BridgeTools) -> Router {
        let own = [address.to_string(), format!("localhost:{}", address.port())];
        let config = StreamableHttpServerConfig::default()
            .with_allowed_origins(own.map(|own| format!("http://{own}")));
        // Elsewhere its names are unknown, and a page that borrows one still lacks the token.
        let config = match address.ip() {
            ip if ip.is_loopback() => config.with_allowed_hosts(["localhost".into(), ip.to_string()]),
            _ => config.disable_allowed_hosts(),
        };
        Router::new()
            .route_service(PATH, without_sessions(tools, config))
            .fallback(async || (StatusCode::NOT_FOUND, format!("the bridge is at {PATH}")))
            .layer(middleware::from_fn_with_state(self.0, require_token))
    }
}

pub fn without_sessions<S: ServerHandler + Clone>(
    server: S,
    config: StreamableHttpServerConfig,
) -> StreamableHttpService<S, NeverSessionManager> {
    let config = config.with_legacy_session_mode(false).with_json_response(true);
    StreamableHttpService::new(move || Ok(server.clone()), Default::default(), config)
}

async fn require_token(
    State(expected): State<Option<BearerToken>>,
    request: Request,
    next: Next,
) -> Response {
    if expected.is_some_and(|token| !token.admits(bearer(request.headers()))) {
        let cause = "this bridge needs its token, as `Authorization: Bearer TOKEN`";
        return (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Bearer")], cause).into_response();
    }
    next.run(request).await
}
