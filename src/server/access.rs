//! Who may call the server, and who may use the operator routes.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::middleware::{FromExtractorLayer, from_extractor_with_state};

use super::origin::Origins;
use crate::channels::http::{ApiError, Authenticator, HttpState, JwtOptions, JwtVerifier};
use crate::net::token::BearerToken;
use crate::project::Project;

#[derive(Clone, Default)]
pub struct AccessOptions {
    pub token: Option<String>,
    pub enable_api: bool,
    pub trust_senders: bool,
    pub jwt: JwtOptions,
    pub origins: Origins,
}

pub struct Access {
    pub(super) auth: Arc<Authenticator>,
    pub(super) origins: Origins,
}

impl Access {
    /// `token` is the one in the options, or else one that was made. `loopback` is whether the server can
    /// be reached only from its own machine.
    pub fn new(
        options: &AccessOptions,
        token: &str,
        project: &Project,
        loopback: bool,
    ) -> anyhow::Result<Self> {
        let auth = Authenticator {
            operator_token: BearerToken::new(token)?,
            // As in Rasa, a token that was given is always asked for.
            opens_api: options.enable_api && options.token.is_none() && loopback,
            jwt: JwtVerifier::new(&options.jwt, project)?,
            trusts_senders: options.trust_senders,
            loopback,
        };
        if options.enable_api && !auth.opens_api {
            tracing::warn!(
                "--enable-api does nothing beyond loopback or beside BATON_TOKEN, so operators need the token"
            );
        }
        let has_proxy = !options.origins.allowed_hosts.is_empty() || options.origins.public_url.is_some();
        if (!loopback || has_proxy) && auth.jwt.is_none() && !auth.trusts_senders {
            tracing::warn!(
                "from other machines, only the chat page can be used; for the other channels set BATON_JWT_KEY, or \
                 --trust-senders if only your own back end can reach this server"
            );
        }
        Ok(Self { auth: Arc::new(auth), origins: options.origins.clone() })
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
        state.auth.admit_operator(parts).map(|()| Self)
    }
}
