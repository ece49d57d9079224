//! One JSON-RPC request to an agent, answered once or by a stream.

use std::sync::Arc;
use std::time::Duration;

use futures::stream::{self, BoxStream};
use futures::{StreamExt, TryStreamExt, future};
use reqwest::header::{ACCEPT, CONTENT_TYPE};
use reqwest::{RequestBuilder, StatusCode};
use serde_json::Value;
use sse_stream::SseStream;

use super::AgentError;
use crate::conversation::FailureKind;
use crate::net::{self, Authorizer, CallError, HttpResponse};
use crate::wire::a2a::{Card, Event, Interface, Outgoing, Task, VERSION_HEADER, Version, read_answer};

/// For one answer or one whole stream. Either may hold files, and a task's history.
const ANSWER_LIMIT: usize = 16 * 1024 * 1024;
const EVENT_STREAM: &str = "text/event-stream";

pub type Events = BoxStream<'static, Result<Event, AgentError>>;

/// An agent whose card has been read.
pub struct RpcClient {
    pub card: Card,
    pub interface: Interface,
    pub authorizer: Arc<Authorizer>,
}

impl RpcClient {
    pub async fn event(&self, call: Outgoing<'_>, timeout: Duration) -> Result<Event, AgentError> {
        Event::from_json(self.result(call, timeout).await?).map_err(AgentError::malformed)
    }

    pub async fn task(&self, call: Outgoing<'_>, timeout: Duration) -> Result<Task, AgentError> {
        serde_json::from_value(self.result(call, timeout).await?).map_err(AgentError::malformed)
    }

    /// `timeout` covers only the opening of the stream.
    pub async fn events(&self, call: Outgoing<'_>, timeout: Duration) -> Result<Events, AgentError> {
        let request = self.request(call)?.header(ACCEPT, EVENT_STREAM);
        let response = self.authorizer.send(request, timeout, future::ok).await?;
        let media_type = response.headers().get(CONTENT_TYPE).and_then(|value| value.to_str().ok());
        if !response.status().is_success() || !media_type.is_some_and(|text| text.starts_with(EVENT_STREAM)) {
            let answer = net::within(timeout, net::read(response, ANSWER_LIMIT)).await?;
            let only = Event::from_json(result_of(&answer)?).map_err(AgentError::malformed);
            return Ok(stream::iter([only]).boxed());
        }
        let (mut length, limit) = (0, net::reply_limit(ANSWER_LIMIT));
        let bytes = response.bytes_stream().map(move |chunk| {
            let chunk = chunk?;
            length += chunk.len();
            if length > limit { Err(CallError::TooLarge(limit)) } else { Ok(chunk) }
        });
        let events =
            SseStream::from_bytes_stream(bytes).map_err(stream_error).try_filter_map(|sse| async move {
                sse.data.filter(|data| !data.trim().is_empty()).map(|data| event_of(&data)).transpose()
            });
        Ok(events.boxed())
    }

    async fn result(&self, call: Outgoing<'_>, timeout: Duration) -> Result<Value, AgentError> {
        let request = self.request(call)?.header(ACCEPT, "application/json");
        result_of(&self.authorizer.call(request, timeout, ANSWER_LIMIT).await?)
    }

    fn request(&self, call: Outgoing<'_>) -> Result<RequestBuilder, CallError> {
        let Interface { url, version, tenant } = &self.interface;
        let request = net::post(url)?.json(&call.to_json(*version, tenant.as_deref()));
        Ok(match version {
            Version::V0_3 => request,
            Version::V1_0 => request.header(VERSION_HEADER, version.as_str()),
        })
    }
}

fn result_of(answer: &HttpResponse) -> Result<Value, AgentError> {
    let failed = |kind| Err(AgentError::Failed(kind, answer.summary()));
    match (answer.status, read_answer(&answer.body)) {
        // The body is left out, since it may quote the credential.
        (status @ (StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN), _) => Err(AgentError::Failed(
            FailureKind::Unauthorized,
            format!("HTTP {status}: check the credentials"),
        )),
        // A gateway gave up, and the agent behind it may not have.
        (StatusCode::BAD_GATEWAY | StatusCode::GATEWAY_TIMEOUT, _) => {
            Err(AgentError::Unanswered(answer.summary()))
        }
        (_, Ok(Err(error))) => Err(AgentError::Refused(error)),
        (status, Ok(Ok(result))) if status.is_success() => Ok(result),
        (status, Err(error)) if status.is_success() => Err(AgentError::malformed(error)),
        (StatusCode::SERVICE_UNAVAILABLE | StatusCode::TOO_MANY_REQUESTS | StatusCode::NOT_FOUND, _) => {
            failed(FailureKind::Unreachable)
        }
        _ => failed(FailureKind::Failed),
    }
}

fn event_of(data: &str) -> Result<Event, AgentError> {
    let result = read_answer(data.as_bytes()).map_err(AgentError::malformed)?.map_err(AgentError::Refused)?;
    Event::from_json(result).map_err(AgentError::malformed)
}

fn stream_error(error: sse_stream::Error) -> AgentError {
    match error {
        sse_stream::Error::Body(cause) => match cause.downcast::<CallError>() {
            Ok(cause) => AgentError::from(*cause),
            Err(cause) => AgentError::Unanswered(cause.to_string()),
        },
        error => AgentError::malformed(error),
    }
}
