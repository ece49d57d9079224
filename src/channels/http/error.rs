//! A refusal, in the shape that Rasa's clients expect.

use std::collections::BTreeMap;

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::openapi::{self, Content, Ref, RefOr, ResponseBuilder};
use utoipa::{IntoResponses, ToSchema};

use crate::project::Object;
use crate::runtime::TurnError;
use crate::store::StoreError;

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct ApiError {
    status: StatusCode,
    message: String,
}

#[derive(Serialize, ToSchema)]
pub struct ErrorBody {
    /// baton's version.
    version: &'static str,
    #[schema(example = "failure")]
    status: &'static str,
    #[schema(example = "BadRequest")]
    reason: String,
    /// The cause, for a person to read.
    message: String,
    #[schema(value_type = Object)]
    details: Object,
    help: Option<String>,
    /// The HTTP status.
    code: u16,
}

impl ApiError {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, message: message.into() }
    }

    pub fn bad_request(cause: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, cause.to_string())
    }

    pub fn not_found(message: impl Into<String>) -> Self {
        Self::new(StatusCode::NOT_FOUND, message)
    }

    pub fn status(&self) -> StatusCode {
        self.status
    }

    pub fn into_body(self) -> ErrorBody {
        ErrorBody {
            version: env!("CARGO_PKG_VERSION"),
            status: "failure",
            reason: self.status.canonical_reason().unwrap_or_default().replace(' ', ""),
            message: self.message,
            details: Object::new(),
            help: None,
            code: self.status.as_u16(),
        }
    }
}

impl From<TurnError> for ApiError {
    fn from(error: TurnError) -> Self {
        let status = match error {
            TurnError::Invalid(_) => StatusCode::BAD_REQUEST,
            TurnError::TooLarge(_) => StatusCode::PAYLOAD_TOO_LARGE,
            TurnError::IdReused | TurnError::TaskEnded | TurnError::Unresolved(_) | TurnError::Deleted => {
                StatusCode::CONFLICT
            }
            TurnError::QueueFull(_) => StatusCode::TOO_MANY_REQUESTS,
            TurnError::Store(StoreError::Unreadable(_)) | TurnError::Panicked => {
                StatusCode::INTERNAL_SERVER_ERROR
            }
            TurnError::Overloaded(_) | TurnError::Draining | TurnError::Store(_) => {
                StatusCode::SERVICE_UNAVAILABLE
            }
        };
        Self::new(status, error.to_string())
    }
}

/// Named among a route's `responses`, it describes every status that the route does not list.
impl IntoResponses for ApiError {
    fn responses() -> BTreeMap<String, RefOr<openapi::Response>> {
        let body = Content::new(Some(Ref::from_schema_name(ErrorBody::name())));
        let refusal = ResponseBuilder::new().description("A refusal that names its cause.");
        [("default".to_owned(), refusal.content("application/json", body).into())].into()
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let advice = match self.status {
            StatusCode::UNAUTHORIZED => Some([(header::WWW_AUTHENTICATE, "Bearer")]),
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => {
                Some([(header::RETRY_AFTER, "1")])
            }
            _ => None,
        };
        (self.status, advice, Json(self.into_body())).into_response()
    }
}
