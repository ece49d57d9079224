//! Streamable HTTP: rmcp's transport over the shared client, with credentials added per request.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures::stream::BoxStream;
use futures::{StreamExt, TryStreamExt};
use reqwest::StatusCode;
use reqwest::header::{HeaderName, HeaderValue};
use rmcp::model::{ClientJsonRpcMessage, GetMeta, JsonRpcMessage};
use rmcp::transport::common::client_side_sse::ExponentialBackoff;
use rmcp::transport::streamable_http_client::{
    SseError, StreamableHttpClient, StreamableHttpClientTransport, StreamableHttpClientTransportConfig,
    StreamableHttpError, StreamableHttpPostResponse,
};
use sse_stream::Sse;

use super::error::McpError;
use super::post;
use super::reply::MESSAGE_BYTES;
use crate::net::trace::TRACEPARENT;
use crate::net::{self, Authorizer, CallError};

/// The `_meta` key under which a call carries its effect's id.
pub const IDEMPOTENCY_KEY: &str = "baton/idempotencyKey";
/// One stateless connection carries the calls of every conversation.
const CONCURRENT_REQUESTS: usize = 1024;
const STREAM_RECONNECTS: usize = 4;
const FIRST_RECONNECT: Duration = Duration::from_millis(250);

type Headers = HashMap<HeaderName, HeaderValue>;
type HttpError = StreamableHttpError<McpError>;

pub fn transport(
    url: &str,
    authorizer: Arc<Authorizer>,
    timeout: Duration,
) -> Result<StreamableHttpClientTransport<SigningClient>, McpError> {
    let mut reconnects = ExponentialBackoff::default();
    reconnects.max_times = Some(STREAM_RECONNECTS);
    reconnects.base_duration = FIRST_RECONNECT;
    let mut config = StreamableHttpClientTransportConfig::with_uri(url)
        .max_concurrent_requests(CONCURRENT_REQUESTS)
        .max_sse_event_size(net::reply_limit(MESSAGE_BYTES));
    config.retry_config = Arc::new(reconnects);
    let client = SigningClient { inner: net::client(url)?, authorizer, timeout };
    Ok(StreamableHttpClientTransport::with_client(client, config))
}

#[derive(Clone)]
pub struct SigningClient {
    inner: &'static reqwest::Client,
    authorizer: Arc<Authorizer>,
    timeout: Duration,
}

impl SigningClient {
    async fn signed(&self, mut headers: Headers) -> Result<Headers, HttpError> {
        let credential = self.authorizer.header(self.timeout).await;
        headers.extend(credential.map_err(own)?);
        Ok(headers)
    }
}

impl StreamableHttpClient for SigningClient {
    type Error = McpError;

    async fn post_message(
        &self,
        uri: Arc<str>,
        message: ClientJsonRpcMessage,
        session: Option<Arc<str>>,
        _: Option<String>,
        mut headers: Headers,
    ) -> Result<StreamableHttpPostResponse, HttpError> {
        if let JsonRpcMessage::Request(request) = &message {
            // Gateways read headers, not `_meta`.
            for (key, header) in [(IDEMPOTENCY_KEY, "idempotency-key"), (TRACEPARENT, TRACEPARENT)] {
                let text = request.request.get_meta().get(key).and_then(|value| value.as_str());
                let value = text.and_then(|text| HeaderValue::from_str(text).ok());
                headers.extend(value.map(|value| (HeaderName::from_static(header), value)));
            }
        }
        let send =
            |headers: Headers| post::send(&uri, &message, session.as_deref(), headers.into_iter().collect());

        let signed = self.signed(headers.clone()).await?;
        let mut response = send(signed.clone()).await.map_err(own)?;
        // A refused request did nothing, so a revoked token is safely replaced, once.
        if matches!(response.status(), StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN) {
            self.authorizer.forget_token().await;
            let renewed = self.signed(headers).await?;
            if renewed != signed {
                response = send(renewed).await.map_err(own)?;
            }
        }
        if response.status() == StatusCode::NOT_FOUND && session.is_some() {
            return Err(HttpError::SessionExpired);
        }
        post::read(response, &message).await.map_err(own)
    }

    async fn get_stream(
        &self,
        uri: Arc<str>,
        session: Option<Arc<str>>,
        last_event: Option<String>,
        _: Option<String>,
        headers: Headers,
    ) -> Result<BoxStream<'static, Result<Sse, SseError>>, HttpError> {
        let (headers, limit) = (self.signed(headers).await?, net::reply_limit(MESSAGE_BYTES));
        let stream =
            self.inner.get_stream_with_max_sse_event_size(uri, session, last_event, None, headers, limit);
        Ok(stream.await.map_err(from_rmcp)?.map_ok(post::mended).boxed())
    }

    async fn delete_session(
        &self,
        uri: Arc<str>,
        session: Arc<str>,
        _: Option<String>,
        headers: Headers,
    ) -> Result<(), HttpError> {
        self.inner.delete_session(uri, session, None, self.signed(headers).await?).await.map_err(from_rmcp)
    }
}

fn own(error: CallError) -> HttpError {
    HttpError::Client(error.into())
}

/// Keeps the errors that rmcp acts on. No call is made by a GET or a DELETE, so none is refused by one.
fn from_rmcp(error: StreamableHttpError<reqwest::Error>) -> HttpError {
    match error {
        StreamableHttpError::SessionExpired => HttpError::SessionExpired,
        StreamableHttpError::ServerDoesNotSupportSse => HttpError::ServerDoesNotSupportSse,
        StreamableHttpError::Client(error) => own(CallError::Lost(CallError::from(error).to_string())),
        other => own(CallError::Lost(other.to_string())),
    }
}
