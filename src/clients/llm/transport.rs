//! async-openai, over a service of our own.
//!
//! The service gives each request the process's connections, its trace and its key. It also checks each
//! answer first, since the library would read one of any size, lose the status of an error in an unusual
//! shape, and log what it cannot parse.

use async_openai::Client;
use async_openai::config::Config;
use async_openai::error::OpenAIError;
use async_openai::middleware::HttpRequestFactory;
use futures::stream::{self, BoxStream};
use futures::{StreamExt, TryStreamExt, future};
use reqwest::header::HeaderMap;
use reqwest::{Body, Response};
use secrecy::SecretString;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sse_stream::Sse;

use super::Endpoint;
use super::error::{self, AttemptError};
use crate::conversation::{Failure, FailureKind};
use crate::net::{self, CallError};
use crate::project::{ModelApi, json};

const REPLY_LIMIT: usize = 16 * 1024 * 1024;

/// One item of the answer to a request for a stream.
#[derive(Serialize, Deserialize)]
pub enum Streamed {
    Event(Value),
    /// The server has said that there is no more.
    Done,
    /// The server ignored `stream`.
    Whole(Value),
    Broken(Failure),
}

pub async fn whole(endpoint: &Endpoint, api: ModelApi, body: &Value) -> Result<Value, AttemptError> {
    let client = client(endpoint, false)?;
    Ok(match api {
        ModelApi::ChatCompletions => client.chat().create_byot(body).await?,
        ModelApi::Responses => client.responses().create_byot(body).await?,
    })
}

pub async fn streamed(
    endpoint: &Endpoint,
    api: ModelApi,
    body: &Value,
) -> Result<BoxStream<'static, Result<Streamed, AttemptError>>, AttemptError> {
    let client = client(endpoint, true)?;
    let items = match api {
        ModelApi::ChatCompletions => client.chat().create_stream_byot(body).await?,
        ModelApi::Responses => client.responses().create_stream_byot(body).await?,
    };
    Ok(items.err_into().boxed())
}

pub async fn embeddings(endpoint: &Endpoint, body: &Value) -> Result<Value, AttemptError> {
    Ok(client(endpoint, false)?.embeddings().create_byot(body).await?)
}

/// The library's own configurations read credentials from the environment, and panic on an odd key. This
/// one holds only the address.
struct Address {
    endpoint: Endpoint,
    no_key: SecretString,
}

impl Config for Address {
    fn headers(&self) -> HeaderMap {
        HeaderMap::new()
    }

    fn url(&self, path: &str) -> String {
        self.endpoint.url(path).into()
    }

    fn query(&self) -> Vec<(&str, &str)> {
        Vec::new()
    }

    fn api_base(&self) -> &str {
        self.endpoint.base.as_str()
    }

    fn api_key(&self) -> &SecretString {
        &self.no_key
    }
}

fn client(endpoint: &Endpoint, streams: bool) -> Result<Client<Address>, CallError> {
    let (pool, _) = net::post(endpoint.base.as_str())?.build_split();
    let address = Address { endpoint: endpoint.clone(), no_key: SecretString::default() };
    let endpoint = endpoint.clone();
    let service = tower::service_fn(move |request| {
        let endpoint = endpoint.clone();
        async move { send(&endpoint, request, streams).await.map_err(|it| OpenAIError::Boxed(it.into())) }
    });
    Ok(Client::build(pool, address).with_http_service(service))
}

async fn send(
    endpoint: &Endpoint,
    request: HttpRequestFactory,
    streams: bool,
) -> Result<Response, AttemptError> {
    let mut built = request.build().await?;
    let request = net::post(built.url().as_str())?
        .headers(built.headers().clone())
        .body(built.body_mut().take().unwrap_or_default());
    let response = endpoint.authorizer().send(request, endpoint.timeout, future::ok).await?;
    let body = if streams && net::is_event_stream(&response) {
        events(net::events(response, REPLY_LIMIT).filter_map(|event| future::ready(item(event))).boxed())
    } else {
        let body = error::check(&net::read(response, REPLY_LIMIT).await?)?;
        if streams { events(stream::iter([Streamed::Whole(body)]).boxed()) } else { body.to_string().into() }
    };
    Ok(hyper::Response::new(body).into())
}

/// `None` for an event that only keeps the connection open.
fn item(event: Result<Sse, sse_stream::Error>) -> Option<Streamed> {
    let broken = |error: &CallError| Streamed::Broken(Failure::new(error.kind(), error.to_string()));
    let unreadable = || broken(&CallError::Unreadable("the stream is not made of JSON events".into()));
    Some(match event {
        Ok(event) if matches!(event.event.as_deref(), Some("ping" | "keepalive")) => return None,
        Ok(event) => match event.data?.trim() {
            "" => return None,
            "[DONE]" => Streamed::Done,
            data => json::parse(data.as_bytes()).map_or_else(|_| unreadable(), Streamed::Event),
        },
        Err(sse_stream::Error::Body(cause)) => cause.downcast_ref().map_or_else(unreadable, broken),
        Err(_) => unreadable(),
    })
}

fn events(items: BoxStream<'static, Streamed>) -> Body {
    Body::wrap_stream(items.map(|item| serde_json::to_string(&item).map(|json| format!("data: {json}\n\n"))))
}

impl From<OpenAIError> for AttemptError {
    fn from(error: OpenAIError) -> Self {
        let unreadable = || Self::permanent(FailureKind::Malformed, "the reply cannot be read");
        match error {
            OpenAIError::Boxed(own) => own.downcast().map_or_else(|_| unreadable(), |own| *own),
            OpenAIError::Reqwest(error) => CallError::from(error).into(),
            _ => unreadable(),
        }
    }
}
