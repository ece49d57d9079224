//! Sends a request with its credential: a fixed header, or a token from OAuth's client-credentials grant.

use std::time::{Duration, Instant};

use reqwest::header::{ACCEPT, AUTHORIZATION, HeaderName, HeaderValue};
use reqwest::{RequestBuilder, Response, StatusCode};
use serde_json::Value;
use tokio::sync::Mutex;
use url::Url;
use url::form_urlencoded::byte_serialize;

use super::{CallError, HttpResponse, post, read, redacted, within};
use crate::project::{Auth, OAuthClient};

const TOKEN_LIMIT: usize = 64 * 1024;
/// For a token that states no lifetime. A 401 renews it sooner.
const ASSUMED_LIFETIME: Duration = Duration::from_secs(60 * 60);

/// One peer's credential. Keep it for as long as the peer, since it caches the token. The default
/// sends none.
#[derive(Default)]
pub struct Authorizer {
    auth: Option<Auth>,
    /// Named in a token request, unless the OAuth client has a `resource` of its own.
    usual_resource: Option<String>,
    /// Locked during a fetch, so that concurrent calls share one.
    token: Mutex<Option<AccessToken>>,
}

struct AccessToken {
    header: HeaderValue,
    fetched: Instant,
    use_for: Duration,
}

impl Authorizer {
    pub fn new(auth: Option<Auth>) -> Self {
        Self { auth, ..Self::default() }
    }

    /// For a peer whose protocol wants a token request to name its address.
    pub fn for_resource(auth: Option<Auth>, url: &str) -> Self {
        let canonical =
            |url: Url| if url.path() == "/" { url.origin().ascii_serialization() } else { redacted(&url) };
        Self { auth, usual_resource: Url::parse(url).ok().map(canonical), ..Self::default() }
    }

    /// The header to send now, if any. Fetching a token may take up to `timeout`.
    pub async fn header(&self, timeout: Duration) -> Result<Option<(HeaderName, HeaderValue)>, CallError> {
        match &self.auth {
            None => Ok(None),
            Some(Auth::Header { name, value }) => {
                let name = HeaderName::try_from(name)
                    .map_err(|_| CallError::NoCredential(format!("`{name}` is not a valid header name")))?;
                Ok(Some((name, secret_header(value.reveal())?)))
            }
            Some(Auth::OAuth(client)) => match within(timeout, self.bearer(client)).await {
                Ok(header) => Ok(Some((AUTHORIZATION, header))),
                Err(refusal @ CallError::NoCredential(_)) => Err(refusal),
                Err(error) => Err(CallError::NotSent(format!("cannot get an OAuth token: {error}"))),
            },
        }
    }

    /// Drops the cached token after the peer has refused it.
    pub async fn forget_token(&self) {
        *self.token.lock().await = None;
    }

    /// Sends a request and reads up to `limit` bytes of its response, all within `timeout`.
    pub async fn call(
        &self,
        request: RequestBuilder,
        timeout: Duration,
        limit: usize,
    ) -> Result<HttpResponse, CallError> {
        self.send(request, timeout, |response| read(response, limit)).await
    }

    /// Sends a request and passes the head of its response to `receive`, all within `timeout`.
    pub async fn send<T, F: Future<Output = Result<T, CallError>>>(
        &self,
        request: RequestBuilder,
        timeout: Duration,
        receive: impl FnOnce(Response) -> F,
    ) -> Result<T, CallError> {
        let unsigned = if matches!(self.auth, Some(Auth::OAuth(_))) { request.try_clone() } else { None };
        let signed = self.sign(request, timeout).await?;
        within(timeout, async {
            let mut response = signed.send().await?;
            // A 401 means that nothing was done, so a revoked token is safely replaced, once.
            if let Some(unsigned) = unsigned.filter(|_| response.status() == StatusCode::UNAUTHORIZED) {
                self.forget_token().await;
                response = self.sign(unsigned, timeout).await?.send().await?;
            }
            receive(response).await
        })
        .await
    }

    async fn sign(&self, request: RequestBuilder, timeout: Duration) -> Result<RequestBuilder, CallError> {
        Ok(match self.header(timeout).await? {
            Some((name, value)) => request.header(name, value),
            None => request,
        })
    }

    async fn bearer(&self, client: &OAuthClient) -> Result<HeaderValue, CallError> {
        let mut cached = self.token.lock().await;
        if let Some(token) = cached.as_ref().filter(|token| token.fetched.elapsed() < token.use_for) {
            return Ok(token.header.clone());
        }
        Ok(cached.insert(fetch_token(client, self.usual_resource.as_deref()).await?).header.clone())
    }
}

fn secret_header(text: &str) -> Result<HeaderValue, CallError> {
    let mut value = HeaderValue::from_str(text.trim()).map_err(|_| {
        CallError::NoCredential("the credential has characters that no header can hold".into())
    })?;
    value.set_sensitive(true);
    Ok(value)
}

async fn fetch_token(client: &OAuthClient, usual_resource: Option<&str>) -> Result<AccessToken, CallError> {
    let fetched = Instant::now();
    let mut response = request_token(client, client.resource.as_deref().or(usual_resource)).await?;
    // RFC 6749 has servers ignore a parameter that they do not know, but Entra ID refuses this one.
    if response.status.is_client_error() && client.resource.is_none() && usual_resource.is_some() {
        response = request_token(client, None).await?;
    }
    if response.status.is_server_error() {
        return Err(CallError::NotSent(format!("HTTP {}", response.status)));
    }
    let body: Value = serde_json::from_slice(&response.body).unwrap_or_default();
    let token = body["access_token"].as_str().ok_or_else(|| {
        // Only the error code is quoted, since the rest may echo the secret.
        let code = body["error"].as_str().unwrap_or("no access_token");
        CallError::NoCredential(format!("the OAuth server gave no token: HTTP {}, {code}", response.status))
    })?;
    let lifetime = body["expires_in"].as_u64().map_or(ASSUMED_LIFETIME, Duration::from_secs);
    let header = secret_header(&format!("Bearer {token}"))?;
    Ok(AccessToken { header, fetched, use_for: lifetime - lifetime / 10 })
}

/// RFC 6749 makes servers accept Basic, yet many register a client for the form alone.
async fn request_token(client: &OAuthClient, resource: Option<&str>) -> Result<HttpResponse, CallError> {
    let (id, secret) = (client.client_id.as_str(), client.client_secret.reveal());
    let request = || post(&client.token_url).map(|request| request.header(ACCEPT, "application/json"));
    let mut form = vec![("grant_type", "client_credentials")];
    form.extend(client.scope.as_deref().map(|scope| ("scope", scope)));
    form.extend(client.audience.as_deref().map(|audience| ("audience", audience)));
    form.extend(resource.map(|resource| ("resource", resource)));
    let encoded = |text: &str| byte_serialize(text.as_bytes()).collect::<String>();
    let with_basic = request()?.basic_auth(encoded(id), Some(encoded(secret)));
    let response = read(with_basic.form(&form).send().await?, TOKEN_LIMIT).await?;
    if !response.status.is_client_error() {
        return Ok(response);
    }
    form.extend([("client_id", id), ("client_secret", secret)]);
    read(request()?.form(&form).send().await?, TOKEN_LIMIT).await
}
