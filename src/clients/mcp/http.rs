//! Streamable HTTP: rmcp's transport over the shared client, with credentials added per request.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures::stream::BoxStream;
use reqwest::header::{HeaderName, HeaderValue};
use rmcp::model::{ClientJsonRpcMessage, GetMeta, JsonRpcMessage};
use rmcp::transport::common::client_side_sse::ExponentialBackoff;
use rmcp::transport::streamable_http_client::{
    SseError, StreamableHttpClient, StreamableHttpClientTransport, StreamableHttpClientTransportConfig,
    StreamableHttpError, StreamableHttpPostResponse, StreamableHttpResponseLimits,
};
use sse_stream::Sse;

use super::error::McpError;
use super::reply::MESSAGE_BYTES;
use crate::conversation::FailureKind;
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
        headers.extend(credential.map_err(|error| HttpError::Client(error.into()))?);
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
        let mut request_id = None;
        if let JsonRpcMessage::Request(request) = &message {
            request_id = Some(request.id.clone());
            // Gateways read headers, not `_meta`.
            for (key, header) in [(IDEMPOTENCY_KEY, "idempotency-key"), (TRACEPARENT, TRACEPARENT)] {
                let text = request.request.get_meta().get(key).and_then(|value| value.as_str());
                let value = text.and_then(|text| HeaderValue::from_str(text).ok());
                headers.extend(value.map(|value| (HeaderName::from_static(header), value)));
            }
        }
        let mut limits = StreamableHttpResponseLimits::default();
        limits.max_json_response_size = net::reply_limit(MESSAGE_BYTES);
        limits.max_sse_event_size = net::reply_limit(MESSAGE_BYTES);
        let post = |headers| {
            let (uri, message, session) = (uri.clone(), message.clone(), session.clone());
            self.inner.post_message_with_response_limits(uri, message, session, None, headers, limits)
        };

        let signed = self.signed(headers.clone()).await?;
        let mut response = post(signed.clone()).await.map_err(classify);
        // A refused request did nothing, so a revoked token is safely replaced, once.
        if let Err(HttpError::Client(McpError::Other(FailureKind::Unauthorized, _))) = response {
            self.authorizer.forget_token().await;
            let renewed = self.signed(headers).await?;
            if renewed != signed {
                response = post(renewed).await.map_err(classify);
            }
        }
        // Servers refuse a request that they have not read under no id or a made-up one, and rmcp
        // would go on waiting.
        if let Ok(StreamableHttpPostResponse::Json(JsonRpcMessage::Error(refusal), _)) = &mut response {
            refusal.id = request_id;
        }
        response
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
        stream.await.map_err(classify)
    }

    async fn delete_session(
        &self,
        uri: Arc<str>,
        session: Arc<str>,
        _: Option<String>,
        headers: Headers,
    ) -> Result<(), HttpError> {
        self.inner.delete_session(uri, session, None, self.signed(headers).await?).await.map_err(classify)
    }
}

/// Keeps the errors that rmcp acts on, and turns the rest into our own.
fn classify(error: StreamableHttpError<reqwest::Error>) -> HttpError {
    use StreamableHttpError as Rmcp;
    let unauthorized = || McpError::Other(FailureKind::Unauthorized, "the credentials were refused".into());
    HttpError::Client(match error {
        Rmcp::SessionExpired => return HttpError::SessionExpired,
        Rmcp::ServerDoesNotSupportSse => return HttpError::ServerDoesNotSupportSse,
        Rmcp::Client(error) => CallError::from(error).into(),
        Rmcp::ResponseBodyTooLarge { max_size } => CallError::TooLarge(max_size).into(),
        Rmcp::AuthRequired(_) | Rmcp::InsufficientScope(_) => unauthorized(),
        Rmcp::HttpStatus(error) if error.status < 500 => {
            McpError::Other(FailureKind::Rejected, error.to_string())
        }
        // rmcp gives other statuses only as text.
        Rmcp::UnexpectedServerResponse(text)
            if text.starts_with("HTTP 401") || text.starts_with("HTTP 403") =>
        {
            unauthorized()
        }
        Rmcp::UnexpectedServerResponse(text) if text.starts_with("HTTP 3") || text.starts_with("HTTP 4") => {
            McpError::Other(FailureKind::Rejected, text.into_owned())
        }
        other => McpError::broken(other.to_string()),
    })
}
