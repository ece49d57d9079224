//! What every route is given: the runtime, the means to identify a caller, and the server's address.

use std::sync::Arc;

use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, Uri, header};

use super::error::ApiError;
use super::jwt::JwtVerifier;
use crate::channels::caller::Caller;
use crate::net::token::BearerToken;
use crate::runtime::Runtime;

#[derive(Clone)]
pub struct HttpState {
    pub runtime: Runtime,
    pub auth: Arc<Authenticator>,
    pub public_url: Option<Uri>,
}

impl HttpState {
    /// The server's address as this request's sender knows it, with no slash at its end.
    pub fn base_url(&self, headers: &HeaderMap) -> String {
        match &self.public_url {
            Some(url) => url.to_string().trim_end_matches('/').to_owned(),
            None => format!("http://{}", host(headers).as_ref().map_or("localhost", Authority::as_str)),
        }
    }
}

pub fn host(headers: &HeaderMap) -> Option<Authority> {
    headers.get(header::HOST)?.as_bytes().try_into().ok()
}

pub struct Authenticator {
    pub operator_token: Option<BearerToken>,
    pub jwt: Option<JwtVerifier>,
    /// Whether the server can be reached only from its own machine.
    pub loopback: bool,
}

impl Authenticator {
    pub fn identify(&self, token: Option<&str>) -> Result<Caller, ApiError> {
        let is_operator = self.operator_token.is_some_and(|expected| expected.admits(token));
        let caller = match (&self.jwt, token) {
            _ if is_operator => Ok(Caller { authenticated: true, ..Caller::default() }),
            (None, _) => Ok(Caller::default()),
            (Some(_), None) => Err("this server needs a JWT, as `Authorization: Bearer TOKEN`".into()),
            (Some(jwt), Some(token)) => jwt.verify(token),
        };
        caller.map_err(|cause| ApiError::new(StatusCode::UNAUTHORIZED, cause))
    }
}
