//! What a request shows of the way that it came.

use std::net::IpAddr;

use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, Version, header};

pub fn host(headers: &HeaderMap) -> Option<Authority> {
    headers.get(header::HOST)?.as_bytes().try_into().ok()
}

/// Where the page that made the request came from.
pub fn page(headers: &HeaderMap) -> Option<Authority> {
    headers.get(header::ORIGIN)?.to_str().ok()?.split_once("://")?.1.parse().ok()
}

pub fn is_same_origin(headers: &HeaderMap) -> bool {
    !headers.contains_key(header::ORIGIN) || page(headers).is_some_and(|page| Some(page) == host(headers))
}

pub fn address(name: &Authority) -> Option<IpAddr> {
    name.host().trim_matches(['[', ']']).parse().ok()
}

pub fn is_loopback(name: &Authority) -> bool {
    name.host().eq_ignore_ascii_case("localhost")
        || address(name).is_some_and(|address| address.is_loopback())
}

/// nginx's bare `proxy_pass` adds no header, and shows only in that it speaks HTTP/1.0.
pub fn shows_a_proxy(request: &Parts) -> bool {
    let is_a_sign = |name: &str| {
        ["forwarded", "via", "x-real-ip"].contains(&name)
            || name.starts_with("x-forwarded-")
            || name.ends_with("client-ip")
            || name.ends_with("connecting-ip")
    };
    request.version == Version::HTTP_10
        || request.headers.keys().any(|name| is_a_sign(name.as_str()))
        || host(&request.headers).is_some_and(|host| !is_loopback(&host))
}
