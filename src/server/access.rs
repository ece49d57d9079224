//! Who may call the server, and who may use the operator routes.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::middleware::{FromExtractorLayer, from_extractor_with_state};

use super::origin::{self, Origins};
use crate::channels::http::{ApiError, Authenticator, HttpState, JwtOptions, JwtVerifier, token};
use crate::net::token::BearerToken;
use crate::project::Project;

#[derive(Clone, Default)]
pub struct AccessOptions {
    pub token: Option<String>,
    pub jwt: JwtOptions,
    pub origins: Origins,
}

pub struct Access {
    pub(super) auth: Arc<Authenticator>,
    pub(super) origins: Origins,
}

impl Access {
    /// `loopback` is whether the server can be reached only from its own machine.
    pub fn new(options: &AccessOptions, project: &Project, loopback: bool) -> anyhow::Result<Self> {
        let operator_token = options.token.as_deref().map(BearerToken::new).transpose()?;
        let auth = Authenticator { operator_token, jwt: JwtVerifier::new(&options.jwt, project)?, loopback };
        Ok(Self { auth: Arc::new(auth), origins: options.origins.clone() })
    }

    /// Logs what whoever starts the server should know about how it is exposed.
    pub fn warn(&self) {
        let Authenticator { operator_token, jwt, loopback } = &*self.auth;
        let has_proxy = !self.origins.allowed_hosts.is_empty() || self.origins.public_url.is_some();
        let exposed = !loopback || has_proxy;
        if exposed && jwt.is_none() {
            tracing::warn!(
                "sender ids are trusted, so anyone who can reach this server and knows an id can read and \
                 continue that conversation; set BATON_JWT_KEY to require a token"
            );
        }
        match (operator_token, loopback) {
            (None, false) => tracing::warn!("the operator routes are off; set BATON_TOKEN to use them"),
            (None, true) if exposed || jwt.is_some() => tracing::warn!(
                "the operator routes are open to programs on this machine; set BATON_TOKEN to close them"
            ),
            _ => {}
        }
    }
}

/// Proof that the request may use the operator routes.
pub struct Operator;

/// For `route_layer`, so that no route in a group can leave the check out.
pub fn operators_only(state: &HttpState) -> FromExtractorLayer<Operator, HttpState> {
    from_extractor_with_state(state.clone())
}

impl FromRequestParts<HttpState> for Operator {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, state: &HttpState) -> Result<Self, ApiError> {
        match state.auth.operator_token {
            Some(expected) if expected.admits(token(parts).as_deref()) => Ok(Self),
            Some(_) => Err(ApiError::new(
                StatusCode::UNAUTHORIZED,
                "this route needs the operators' token, as `Authorization: Bearer TOKEN` or `?token=`",
            )),
            None if state.auth.loopback && origin::is_local(&parts.headers) => Ok(Self),
            None => Err(ApiError::new(
                StatusCode::FORBIDDEN,
                "the operator routes are off, except to a direct caller on loopback, until the server is given BATON_TOKEN",
            )),
        }
    }
}
