//! Posts one message and reads its response. rmcp's own client gives most statuses only as text,
//! hides a 5xx behind the error in its body, and reads only standard JSON.

use futures::{StreamExt, TryStreamExt};
use reqwest::header::{ACCEPT, HeaderMap};
use reqwest::{Response, StatusCode};
use rmcp::model::{ClientJsonRpcMessage, ClientRequest, ErrorData, JsonRpcMessage, ServerJsonRpcMessage};
use rmcp::transport::common::http_header::HEADER_SESSION_ID;
use rmcp::transport::streamable_http_client::StreamableHttpPostResponse::{self, Accepted, Json, Sse};

use super::reply::MESSAGE_BYTES;
use crate::conversation::FailureKind;
use crate::net::{self, CallError, Verdict};
use crate::project::json;

pub async fn send(
    url: &str,
    message: &ClientJsonRpcMessage,
    session: Option<&str>,
    headers: HeaderMap,
) -> Result<Response, CallError> {
    let mut request = net::post(url)?.headers(headers).header(ACCEPT, "text/event-stream, application/json");
    if let Some(session) = session {
        request = request.header(HEADER_SESSION_ID, session);
    }
    Ok(request.json(message).send().await?)
}

pub async fn read(
    response: Response,
    sent: &ClientJsonRpcMessage,
) -> Result<StreamableHttpPostResponse, CallError> {
    let status = response.status();
    let session = response.headers().get(HEADER_SESSION_ID).and_then(|id| id.to_str().ok()).map(Into::into);
    let JsonRpcMessage::Request(sent) = sent else {
        return if status.is_success() { Ok(Accepted) } else { Err(CallError::Status(status, "".into())) };
    };
    if matches!(status, StatusCode::ACCEPTED | StatusCode::NO_CONTENT) {
        return Ok(Accepted);
    }
    if net::is_event_stream(&response) {
        return Ok(Sse(net::events(response, MESSAGE_BYTES).map_ok(mended).boxed(), session));
    }
    let response = net::read(response, MESSAGE_BYTES).await?;
    let message = json::parse::<ServerJsonRpcMessage>(&response.body);
    // Servers refuse a request that they have not read under no id or a made-up one, and rmcp would go
    // on waiting.
    let refusal = |error| Ok(Json(JsonRpcMessage::error(error, Some(sent.id.clone())), None));
    match (response.error(), message, &sent.request) {
        (Some(error), ..) if error.kind() == FailureKind::Unauthorized => Err(error),
        (Some(error), _, ClientRequest::CallToolRequest(_)) if error.verdict() == Verdict::Unknown => {
            Err(error)
        }
        (_, Ok(JsonRpcMessage::Error(answer)), _) => refusal(answer.error),
        // A server from before the probe turns it away in any manner, and is then offered `initialize`.
        (Some(error), _, ClientRequest::DiscoverRequest(_)) if status.is_client_error() => {
            refusal(ErrorData::invalid_request(error.to_string(), None))
        }
        (Some(error), ..) => Err(error),
        (None, Ok(message), _) => Ok(Json(message, session)),
        (None, Err(error), _) => Err(CallError::Unreadable(format!("the answer is not JSON-RPC: {error}"))),
    }
}

/// The event, with its data in standard JSON.
pub fn mended(mut event: sse_stream::Sse) -> sse_stream::Sse {
    if let Some(std::borrow::Cow::Owned(data)) = event.data.as_deref().map(json::mended) {
        event.data = Some(data);
    }
    event
}
