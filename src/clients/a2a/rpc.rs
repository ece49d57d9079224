//! One JSON-RPC request to an agent, answered once or by a stream.

use std::sync::Arc;
use std::time::Duration;

use futures::stream::{self, BoxStream};
use futures::{StreamExt, TryStreamExt, future};
use reqwest::RequestBuilder;
use reqwest::header::ACCEPT;
use serde_json::Value;

use super::AgentError;
use crate::conversation::FailureKind;
use crate::net::{self, Authorizer, CallError, HttpResponse, Verdict};
use crate::wire::a2a::{Card, Event, Interface, Outgoing, Task, VERSION_HEADER, Version, read_answer};

/// For one answer or one whole stream. Either may hold files, and a task's history.
const ANSWER_LIMIT: usize = 16 * 1024 * 1024;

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
        let request = self.request(call)?.header(ACCEPT, "text/event-stream");
        let response = self.authorizer.send(request, timeout, future::ok).await?;
        if !net::is_event_stream(&response) {
            let answer = net::within(timeout, net::read(response, ANSWER_LIMIT)).await?;
            let only = Event::from_json(result_of(&answer)?).map_err(AgentError::malformed);
            return Ok(stream::iter([only]).boxed());
        }
        let events =
            net::events(response, ANSWER_LIMIT).map_err(stream_error).try_filter_map(|sse| async move {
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
    match (answer.error(), read_answer(&answer.body)) {
        // Gateways write JSON-RPC errors too, so one does not settle what the status leaves in doubt.
        (Some(error), _)
            if error.verdict() == Verdict::Unknown || error.kind() == FailureKind::Unauthorized =>
        {
            Err(error.into())
        }
        (_, Ok(Err(error))) => Err(AgentError::Rpc(error)),
        (Some(error), _) => Err(error.into()),
        (None, Ok(Ok(result))) => Ok(result),
        (None, Err(error)) => Err(AgentError::malformed(error)),
    }
}

fn event_of(data: &str) -> Result<Event, AgentError> {
    let answer = read_answer(data.as_bytes()).map_err(AgentError::malformed)?;
    let result = answer.map_err(AgentError::Rpc)?;
    Event::from_json(result).map_err(AgentError::malformed)
}

fn stream_error(error: sse_stream::Error) -> AgentError {
    match error {
        sse_stream::Error::Body(cause) => match cause.downcast::<CallError>() {
            Ok(cause) => AgentError::from(*cause),
            Err(cause) => AgentError::lost(cause.to_string()),
        },
        error => AgentError::malformed(error),
    }
}
