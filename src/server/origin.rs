//! Keeps web pages from driving a server on loopback, and lets in those that are named.
//!
//! A page can reach loopback in two ways: directly, which shows in `Origin`, or by pointing its own
//! name at 127.0.0.1, which shows in `Host`.

use std::net::IpAddr;

use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, Uri, header};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::ApiError;
use crate::channels::rest;

#[derive(clap::Args)]
pub struct OriginOptions {
    /// Web origins whose pages may call the server, such as https://shop.example.com, or *
    #[arg(long, env = "BATON_CORS", value_name = "ORIGIN,...", value_delimiter = ',', value_parser = origin)]
    cors: Vec<HeaderValue>,
    /// The names by which a proxy in front of the server is reached
    #[arg(long, env = "BATON_ALLOWED_HOSTS", value_name = "NAME,...", value_delimiter = ',')]
    allowed_hosts: Vec<Authority>,
    /// The server's address as its callers know it, for the agent card [default: from each request]
    #[arg(long, env = "BATON_PUBLIC_URL", value_name = "URL", value_parser = public_url)]
    public_url: Option<Uri>,
}

fn public_url(text: &str) -> Result<Uri, &'static str> {
    let is_plain = |url: &Uri| matches!(url.scheme_str(), Some("http" | "https")) && url.query().is_none();
    text.parse().ok().filter(is_plain).ok_or("expected an address such as https://assistant.example.com")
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
    public_url: Option<String>,
    /// A server that is public anyway gains nothing from the checks, unless it was given its names.
    checked: bool,
}

impl Origins {
    pub fn new(options: &OriginOptions, loopback: bool) -> Self {
        let public = options.public_url.as_ref();
        Self {
            cors: options.cors.clone(),
            hosts: options.allowed_hosts.iter().chain(public.and_then(Uri::authority)).cloned().collect(),
            public_url: public.map(|url| url.to_string().trim_end_matches('/').to_owned()),
            checked: loopback || !options.allowed_hosts.is_empty(),
        }
    }

    /// With no slash at its end.
    pub fn public_url(&self, headers: &HeaderMap) -> String {
        let from_request =
            || format!("http://{}", host(headers).as_ref().map_or("localhost", Authority::as_str));
        self.public_url.clone().unwrap_or_else(from_request)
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

    pub fn admit(&self, headers: &HeaderMap) -> Result<(), ApiError> {
        let checked = if self.checked { self.check(headers) } else { Ok(()) };
        checked.map_err(|cause| ApiError::new(StatusCode::FORBIDDEN, cause))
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
