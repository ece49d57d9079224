//! Who is calling, and what they may do.

use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;

use super::origin::{self, OriginOptions, Origins};
use super::{ApiError, App};
use crate::channels::http::jwt::{JwtOptions, Verifier};
use crate::net::token::{Token, bearer};
use crate::project::{Object, Project};

#[derive(clap::Args)]
#[command(next_help_heading = "Access")]
pub struct AccessOptions {
    /// The operators' token. Without one, their routes are open on loopback and off elsewhere
    #[arg(long, env = "BATON_TOKEN", hide_env_values = true)]
    token: Option<String>,
    #[command(flatten)]
    jwt: JwtOptions,
    #[command(flatten)]
    origins: OriginOptions,
}

pub struct Access {
    token: Option<Token>,
    jwt: Option<Verifier>,
    loopback: bool,
    pub origins: Origins,
}

/// Someone who may use the channels.
#[derive(Clone)]
pub enum Caller {
    /// No JWT key is configured, so the sender id is trusted.
    Anyone,
    User {
        subject: String,
        slots: Object,
    },
    Operator,
}

/// Proof that the request may use the operator routes.
pub struct Operator;

impl Access {
    /// `loopback` is whether the server can be reached only from its own machine.
    pub fn new(options: &AccessOptions, project: &Project, loopback: bool) -> anyhow::Result<Self> {
        Ok(Self {
            token: options.token.as_deref().map(Token::new).transpose()?,
            jwt: Verifier::new(&options.jwt, project)?,
            loopback,
            origins: Origins::new(&options.origins, loopback),
        })
    }

    /// What whoever starts the server should know about how it is exposed.
    pub fn warnings(&self) -> Vec<&'static str> {
        let exposed = !self.loopback || self.origins.has_proxy();
        let mut warnings = Vec::new();
        if exposed && self.jwt.is_none() {
            warnings.push(
                "sender ids are trusted, so anyone who can reach this server and knows an id can read and \
                 continue that conversation; set BATON_JWT_KEY to require a token",
            );
        }
        match (self.token, self.loopback) {
            (None, false) => warnings.push("the operator routes are off; set BATON_TOKEN to use them"),
            (None, true) if exposed || self.jwt.is_some() => {
                warnings.push(
                    "the operator routes are open to programs on this machine; set BATON_TOKEN to close them",
                );
            }
            _ => {}
        }
        warnings
    }

    pub fn needs_jwt(&self) -> bool {
        self.jwt.is_some()
    }

    pub fn identify(&self, token: Option<&str>) -> Result<Caller, ApiError> {
        let unauthorized = |cause| ApiError::new(StatusCode::UNAUTHORIZED, cause);
        match (&self.jwt, token) {
            _ if self.is_operator_token(token) => Ok(Caller::Operator),
            (None, _) => Ok(Caller::Anyone),
            (Some(_), None) => {
                Err(unauthorized("this server needs a JWT, as `Authorization: Bearer TOKEN`".into()))
            }
            (Some(jwt), Some(token)) => jwt.verify(token).map_err(unauthorized),
        }
    }

    fn is_operator_token(&self, token: Option<&str>) -> bool {
        self.token.is_some_and(|expected| expected.admits(token))
    }
}

impl Caller {
    pub fn may_use(&self, conversation: &str) -> Result<(), ApiError> {
        if self.subject().is_some_and(|subject| subject != conversation) {
            let cause = "this token is for another conversation: the sender id must be the token's `sub`";
            return Err(ApiError::new(StatusCode::FORBIDDEN, cause));
        }
        Ok(())
    }

    pub fn subject(&self) -> Option<&str> {
        match self {
            Self::User { subject, .. } => Some(subject),
            Self::Anyone | Self::Operator => None,
        }
    }

    /// The slot values that the caller's token vouches for.
    pub fn claims(&self) -> Object {
        match self {
            Self::User { slots, .. } => slots.clone(),
            Self::Anyone | Self::Operator => Object::new(),
        }
    }
}

impl FromRequestParts<App> for Caller {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, ApiError> {
        app.access.identify(token(parts).as_deref())
    }
}

impl FromRequestParts<App> for Operator {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, ApiError> {
        let access = &app.access;
        match access.token {
            Some(_) if access.is_operator_token(token(parts).as_deref()) => Ok(Self),
            Some(_) => Err(ApiError::new(
                StatusCode::UNAUTHORIZED,
                "this route needs the operators' token, as `Authorization: Bearer TOKEN` or `?token=`",
            )),
            None if access.loopback && origin::is_local(&parts.headers) => Ok(Self),
            None => Err(ApiError::new(
                StatusCode::FORBIDDEN,
                "the operator routes are off, except to a direct caller on loopback, until the server is given BATON_TOKEN",
            )),
        }
    }
}

/// A browser's `EventSource` cannot set a header, hence the query parameter.
fn token(parts: &Parts) -> Option<String> {
    let parameter = || {
        let mut pairs = url::form_urlencoded::parse(parts.uri.query()?.as_bytes());
        pairs.find(|(name, _)| name == "token").map(|(_, token)| token.into_owned())
    };
    bearer(&parts.headers).map(str::to_owned).or_else(parameter)
}
