//! Keeps web pages from driving a server on loopback, and lets in those that are named.
//!
//! A page can reach loopback in two ways: directly, which shows in `Origin`, or by pointing its own
//! name at 127.0.0.1, which shows in `Host`.

use std::net::IpAddr;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::{ApiError, App, rest};

#[derive(clap::Args)]
pub struct OriginOptions {
    /// Web origins whose pages may call the server, such as https://shop.example.com, or *
    #[arg(long, env = "BATON_CORS", value_name = "ORIGIN,...", value_delimiter = ',', value_parser = origin)]
    cors: Vec<HeaderValue>,
    /// The names by which a proxy in front of the server is reached
    #[arg(long, env = "BATON_ALLOWED_HOSTS", value_name = "NAME,...", value_delimiter = ',')]
    allowed_hosts: Vec<Authority>,
}

fn origin(text: &str) -> Result<HeaderValue, &'static str> {
    let origin = match url::Url::parse(text).map(|url| url.origin()) {
        Ok(origin) if origin.is_tuple() => origin.ascii_serialization().parse().ok(),
        _ => (text == "*").then_some(HeaderValue::from_static("*")),
    };
    origin.ok_or("expected * or an origin such as https://shop.example.com")
}

pub struct Origins {
    cors: Vec<HeaderValue>,
    hosts: Vec<Authority>,
    /// A server that is public anyway gains nothing from the checks, unless it was given its names.
    checked: bool,
}

impl Origins {
    pub fn new(options: &OriginOptions, loopback: bool) -> Self {
        let hosts = options.allowed_hosts.clone();
        Self { cors: options.cors.clone(), checked: loopback || !hosts.is_empty(), hosts }
    }

    pub fn has_proxy(&self) -> bool {
        !self.hosts.is_empty()
    }

    fn allows_every_origin(&self) -> bool {
        self.cors.iter().any(|origin| origin == "*")
    }

    pub fn cors(&self) -> Option<CorsLayer> {
        if self.cors.is_empty() {
            return None;
        }
        let origins = if self.allows_every_origin() {
            AllowOrigin::any()
        } else {
            AllowOrigin::list(self.cors.clone())
        };
        let layer = CorsLayer::new().allow_origin(origins).allow_headers(AllowHeaders::mirror_request());
        Some(layer.allow_methods([Method::GET, Method::POST, Method::DELETE]).expose_headers([rest::CURSOR]))
    }

    fn is_ours(&self, name: &Authority) -> bool {
        self.hosts.iter().any(|allowed| allowed.host().eq_ignore_ascii_case(name.host()))
    }

    fn check(&self, headers: &HeaderMap) -> Result<(), &'static str> {
        // An address cannot be rebound, and it is what health probes use.
        let known = |host: &Authority| address(host).is_some() || is_loopback(host) || self.is_ours(host);
        if headers.contains_key(header::HOST) && !host(headers).is_some_and(|host| known(&host)) {
            return Err("the request's `Host` is not this server's; name it in --allowed-hosts");
        }
        let named = |origin| self.allows_every_origin() || self.cors.contains(origin);
        let behind_proxy = || page(headers).is_some_and(|page| self.is_ours(&page));
        if is_same_origin(headers) || headers.get(header::ORIGIN).is_some_and(named) || behind_proxy() {
            return Ok(());
        }
        Err("pages from the request's `Origin` may not call this server; name it in --cors")
    }
}

pub async fn guard(State(app): State<App>, request: Request, next: Next) -> Result<Response, ApiError> {
    let origins = &app.access.origins;
    if origins.checked {
        origins.check(request.headers()).map_err(|cause| ApiError::new(StatusCode::FORBIDDEN, cause))?;
    }
    Ok(next.run(request).await)
}

/// Whether the request shows no sign of coming through a proxy or from another site's page.
pub fn is_local(headers: &HeaderMap) -> bool {
    let forwarded = headers.contains_key(header::FORWARDED) || headers.contains_key("x-forwarded-for");
    !forwarded && host(headers).is_none_or(|host| is_loopback(&host)) && is_same_origin(headers)
}

fn is_same_origin(headers: &HeaderMap) -> bool {
    !headers.contains_key(header::ORIGIN) || page(headers).is_some_and(|page| Some(page) == host(headers))
}

fn host(headers: &HeaderMap) -> Option<Authority> {
    headers.get(header::HOST)?.as_bytes().try_into().ok()
}

/// Where the page that made the request came from.
fn page(headers: &HeaderMap) -> Option<Authority> {
    headers.get(header::ORIGIN)?.to_str().ok()?.split_once("://")?.1.parse().ok()
}

fn address(name: &Authority) -> Option<IpAddr> {
    name.host().trim_matches(['[', ']']).parse().ok()
}

fn is_loopback(name: &Authority) -> bool {
    name.host().eq_ignore_ascii_case("localhost")
        || address(name).is_some_and(|address| address.is_loopback())
}
