//! Tells who a request is from.

use axum::http::request::Parts;
use axum::http::{HeaderName, StatusCode};

use super::error::ApiError;
use super::jwt::JwtVerifier;
use super::route::{is_same_origin, shows_a_proxy};
use crate::channels::caller::Caller;
use crate::net::token::{BearerToken, bearer};

pub const KEY: HeaderName = HeaderName::from_static("baton-key");

pub struct Authenticator {
    pub operator_token: BearerToken,
    /// Whether a program on the same machine is an operator without the token.
    pub opens_api: bool,
    pub jwt: Option<JwtVerifier>,
    pub trusts_senders: bool,
    /// Whether the server can be reached only from its own machine.
    pub loopback: bool,
}

impl Authenticator {
    fn is_local(&self, request: &Parts) -> bool {
        self.loopback && !shows_a_proxy(request)
    }

    fn is_open_to(&self, request: &Parts) -> bool {
        self.opens_api && self.is_local(request) && is_same_origin(&request.headers)
    }

    pub fn admit_operator(&self, request: &Parts) -> Result<(), ApiError> {
        let cause = match token(request) {
            given if self.operator_token.admits(given.as_deref()) || self.is_open_to(request) => {
                return Ok(());
            }
            Some(_) => "that is not the operators' token",
            None => "this route needs the operators' token, as `Authorization: Bearer TOKEN` or `?token=`",
        };
        let cause = format!("{cause}. It is the server's BATON_TOKEN, or else it is in .baton/token");
        Err(ApiError::new(StatusCode::UNAUTHORIZED, cause))
    }

    /// The token is apart, since Socket.IO does not send it in the request.
    pub fn identify(&self, request: &Parts, token: Option<&str>) -> Result<Caller, ApiError> {
        let caller = match (&self.jwt, token) {
            _ if self.operator_token.admits(token) => Ok(Caller { authenticated: true, ..Caller::default() }),
            (None, _) => Ok(Caller {
                authenticated: self.is_open_to(request),
                is_trusted: self.trusts_senders || self.is_local(request),
                key: header_or_parameter(
                    request.headers.get(KEY).and_then(|key| key.to_str().ok()),
                    request,
                    "key",
                ),
                ..Caller::default()
            }),
            (Some(_), None) => Err("this server needs a JWT, as `Authorization: Bearer TOKEN`".into()),
            (Some(jwt), Some(token)) => jwt.verify(token),
        };
        caller.map_err(|cause| ApiError::new(StatusCode::UNAUTHORIZED, cause))
    }
}

pub fn token(request: &Parts) -> Option<String> {
    header_or_parameter(bearer(&request.headers), request, "token")
}

/// A browser's `EventSource` cannot set a header, hence the query parameter.
fn header_or_parameter(header: Option<&str>, request: &Parts, name: &str) -> Option<String> {
    let parameter = || {
        let mut pairs = url::form_urlencoded::parse(request.uri.query()?.as_bytes());
        pairs.find(|(own, _)| own == name).map(|(_, value)| value.into_owned())
    };
    header.map(str::to_owned).or_else(parameter)
}
