//! What a route may take as arguments. Unlike axum's, the refusals are JSON and name the cause.

use std::error::Error;

use axum::body::Bytes;
use axum::extract::{self, DefaultBodyLimit, FromRequest, FromRequestParts, Request};
use axum::http::StatusCode;
use axum::http::request::Parts;
use serde::de::DeserializeOwned;

use super::auth::token;
use super::error::ApiError;
use super::serve::BodyTooSlow;
use super::state::HttpState;
use crate::channels::caller::Caller;
use crate::runtime::Runtime;

impl FromRequestParts<HttpState> for Runtime {
    type Rejection = ApiError;

    async fn from_request_parts(_: &mut Parts, state: &HttpState) -> Result<Self, ApiError> {
        Ok(state.runtime.clone())
    }
}

impl FromRequestParts<HttpState> for Caller {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, state: &HttpState) -> Result<Self, ApiError> {
        state.auth.identify(parts, token(parts).as_deref())
    }
}

/// Without any byte-order mark.
pub struct RawBody(pub Bytes);

impl FromRequest<HttpState> for RawBody {
    type Rejection = ApiError;

    async fn from_request(mut request: Request, state: &HttpState) -> Result<Self, ApiError> {
        let limit = state.runtime.limits().body_bytes;
        DefaultBodyLimit::max(limit).apply(&mut request);
        let bytes =
            Bytes::from_request(request, state).await.map_err(|rejection| match rejection.status() {
                status @ StatusCode::PAYLOAD_TOO_LARGE => ApiError::new(
                    status,
                    format!("the body is larger than the limit of {limit} bytes (`body_bytes`)"),
                ),
                _ if std::iter::successors(rejection.source(), |&cause| cause.source())
                    .any(|it| it.is::<BodyTooSlow>()) =>
                {
                    ApiError::new(StatusCode::REQUEST_TIMEOUT, BodyTooSlow.to_string())
                }
                status => ApiError::new(status, rejection.body_text()),
            })?;
        Ok(Self(bytes.slice_ref(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes))))
    }
}

/// JSON, whatever the content type says: `curl -d` calls it a form.
pub struct JsonBody<T>(pub T);

impl<T: DeserializeOwned> FromRequest<HttpState> for JsonBody<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, state: &HttpState) -> Result<Self, ApiError> {
        let RawBody(json) = RawBody::from_request(request, state).await?;
        Ok(Self(axum::Json::from_bytes(&json).map_err(ApiError::bad_request)?.0))
    }
}

pub struct Query<T>(pub T);

impl<T: DeserializeOwned> FromRequestParts<HttpState> for Query<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &HttpState) -> Result<Self, ApiError> {
        Ok(Self(extract::Query::try_from_uri(&parts.uri).map_err(ApiError::bad_request)?.0))
    }
}

pub struct Path<T>(pub T);

impl<T: DeserializeOwned + Send> FromRequestParts<HttpState> for Path<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, state: &HttpState) -> Result<Self, ApiError> {
        let path = extract::Path::from_request_parts(parts, state).await;
        Ok(Self(path.map_err(|rejection| ApiError::bad_request(rejection.body_text()))?.0))
    }
}

pub struct IdempotencyKey(pub Option<String>);

impl FromRequestParts<HttpState> for IdempotencyKey {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &HttpState) -> Result<Self, ApiError> {
        let key = parts.headers.get("idempotency-key").map(|key| key.to_str().map(str::to_owned)).transpose();
        key.map(Self).map_err(|_| ApiError::bad_request("`Idempotency-Key` must be ASCII text"))
    }
}
