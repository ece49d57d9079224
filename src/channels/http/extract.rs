//! axum's extractors, with refusals that are JSON and name the cause.

use axum::body::Bytes;
use axum::extract::{self, DefaultBodyLimit, FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{HeaderName, StatusCode};
use serde::de::DeserializeOwned;

use crate::server::{ApiError, App};

pub const IDEMPOTENCY_KEY: HeaderName = HeaderName::from_static("idempotency-key");

/// Without any byte-order mark.
pub struct RawBody(pub Bytes);

impl FromRequest<App> for RawBody {
    type Rejection = ApiError;

    async fn from_request(mut request: Request, app: &App) -> Result<Self, ApiError> {
        let limit = app.runtime.limits().body_bytes;
        DefaultBodyLimit::max(limit).apply(&mut request);
        let bytes =
            Bytes::from_request(request, app).await.map_err(|rejection| match rejection.status() {
                status @ StatusCode::PAYLOAD_TOO_LARGE => ApiError::new(
                    status,
                    format!("the body is larger than the limit of {limit} bytes (`body_bytes`)"),
                ),
                status => ApiError::new(status, rejection.body_text()),
            })?;
        Ok(Self(bytes.slice_ref(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes))))
    }
}

/// JSON, whatever the content type says: `curl -d` calls it a form.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned> FromRequest<App> for Body<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, app: &App) -> Result<Self, ApiError> {
        let RawBody(json) = RawBody::from_request(request, app).await?;
        let body = axum::Json::from_bytes(&json)
            .map_err(|rejection| ApiError::bad_request(rejection.body_text()))?;
        Ok(Self(body.0))
    }
}

pub struct Query<T>(pub T);

impl<T: DeserializeOwned> FromRequestParts<App> for Query<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, ApiError> {
        let query = extract::Query::try_from_uri(&parts.uri);
        Ok(Self(query.map_err(|rejection| ApiError::bad_request(rejection.body_text()))?.0))
    }
}

pub struct Path<T>(pub T);

impl<T: DeserializeOwned + Send> FromRequestParts<App> for Path<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, ApiError> {
        let path = extract::Path::from_request_parts(parts, app).await;
        Ok(Self(path.map_err(|rejection| ApiError::bad_request(rejection.body_text()))?.0))
    }
}

pub struct IdempotencyKey(pub Option<String>);

impl FromRequestParts<App> for IdempotencyKey {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, ApiError> {
        let key = parts.headers.get(IDEMPOTENCY_KEY).map(|key| key.to_str().map(str::to_owned)).transpose();
        key.map(Self).map_err(|_| ApiError::bad_request("`Idempotency-Key` must be ASCII text"))
    }
}
