//! Keeps web pages from driving a server on loopback, and lets in those that are named.
//!
//! A page can reach loopback in two ways: directly, which shows in `Origin`, or by pointing its own
//! name at 127.0.0.1, which shows in `Host`.

use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{HeaderValue, Method, Uri, header};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use crate::channels::http::KEY;
use crate::channels::http::route::{address, host, is_loopback, is_same_origin, page};
use crate::channels::rest;

/// The other sites that may call the server, and the names by which a proxy reaches it.
#[derive(Clone, Default)]
pub struct Origins {
    pub cors: Vec<HeaderValue>,
    pub allowed_hosts: Vec<Authority>,
    pub public_url: Option<Uri>,
}

impl Origins {
    fn allows_every_origin(&self) -> bool {
        self.cors.iter().any(|origin| origin == "*")
    }

    pub fn cors(&self) -> Option<CorsLayer> {
        let named = || AllowOrigin::list(self.cors.clone());
        let layer = CorsLayer::new()
            .allow_origin(if self.allows_every_origin() { AllowOrigin::any() } else { named() })
            .allow_headers(AllowHeaders::mirror_request())
            .allow_methods([Method::GET, Method::POST, Method::DELETE]);
        (!self.cors.is_empty()).then(|| layer.expose_headers([rest::CURSOR, KEY]))
    }

    fn is_ours(&self, name: &Authority) -> bool {
        let mut ours = self.allowed_hosts.iter().chain(self.public_url.as_ref().and_then(Uri::authority));
        ours.any(|allowed| allowed.host().eq_ignore_ascii_case(name.host()))
    }

    /// The error is for the caller to read.
    pub fn admit(&self, request: &Request, loopback: bool) -> Result<(), &'static str> {
        let headers = request.headers();
        // A server that is public anyway gains nothing from the checks, unless it was given its names.
        if !loopback && self.allowed_hosts.is_empty() {
            return Ok(());
        }
        // An address cannot be rebound, and it is what health probes use.
        let known = |host: &Authority| address(host).is_some() || is_loopback(host) || self.is_ours(host);
        if headers.contains_key(header::HOST) && !host(headers).is_some_and(|host| known(&host)) {
            return Err("the request's `Host` is not this server's; name it in --allowed-hosts");
        }
        let named = |origin| self.allows_every_origin() || self.cors.contains(origin);
        let behind_proxy = || page(headers).is_some_and(|page| self.is_ours(&page));
        // Only a browser sets this, and it holds where a proxy has replaced `Host`.
        let says_same = || headers.get("sec-fetch-site").is_some_and(|site| site == "same-origin");
        // The page needs its scripts in order to say what is wrong.
        let is_a_script = || {
            let file = request.uri().path().strip_prefix("/page/").filter(|name| !name.contains('/'));
            file.is_some_and(|name| name.ends_with(".js"))
        };
        if is_same_origin(headers)
            || headers.get(header::ORIGIN).is_some_and(named)
            || behind_proxy()
            || says_same()
            || is_a_script()
        {
            return Ok(());
        }
        Err(
            "pages from the request's `Origin` may not call this server; name it in --cors, or in --allowed-hosts \
             if it is a proxy in front of this server",
        )
    }
}
