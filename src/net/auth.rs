//! Puts a credential on a request: a fixed header, or a token from OAuth's client-credentials grant.

use std::time::{Duration, Instant};

use reqwest::header::{ACCEPT, AUTHORIZATION, HeaderName, HeaderValue};
use reqwest::{RequestBuilder, Response, StatusCode};
use serde::Deserialize;
use serde_json::Value;
use tokio::sync::Mutex;
use url::form_urlencoded::byte_serialize;

use super::{Answer, CallError, post, read, within};
use crate::project::{Auth, OAuthClient};

const TOKEN_LIMIT: usize = 64 * 1024;
/// For a token that states no lifetime. A 401 renews it sooner.
const ASSUMED_LIFETIME: Duration = Duration::from_secs(60 * 60);

/// One peer's credential. Keep it for as long as the peer, since it caches the token. The default
/// sends none.
#[derive(Debug, Default)]
pub struct Authorizer {
    auth: Option<Auth>,
    /// Locked during a fetch, so that concurrent calls share one.
    token: Mutex<Option<Token>>,
}

#[derive(Debug)]
struct Token {
    header: HeaderValue,
    fetched: Instant,
    use_for: Duration,
}

impl Authorizer {
    pub fn new(auth: Option<Auth>) -> Self {
        Self { auth, token: Mutex::default() }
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

    pub(super) async fn sign(&self, request: RequestBuilder, timeout: Duration) -> Result<Signed, CallError> {
        let renewable = matches!(self.auth, Some(Auth::OAuth(_)));
        let spare = if renewable { request.try_clone() } else { None };
        let request = match self.header(timeout).await? {
            Some((name, value)) => request.header(name, value),
            None => request,
        };
        Ok(Signed { request, spare })
    }

    /// A 401 means that nothing was done, so a revoked token is safely replaced, once.
    pub(super) async fn send(&self, signed: Signed, timeout: Duration) -> Result<Response, CallError> {
        let response = signed.request.send().await?;
        match signed.spare {
            Some(spare) if response.status() == StatusCode::UNAUTHORIZED => {
                self.forget_token().await;
                Ok(self.sign(spare, timeout).await?.request.send().await?)
            }
            _ => Ok(response),
        }
    }

    async fn bearer(&self, client: &OAuthClient) -> Result<HeaderValue, CallError> {
        let mut cached = self.token.lock().await;
        if let Some(token) = cached.as_ref().filter(|token| token.fetched.elapsed() < token.use_for) {
            return Ok(token.header.clone());
        }
        Ok(cached.insert(fetch_token(client).await?).header.clone())
    }
}

pub(super) struct Signed {
    request: RequestBuilder,
    /// An unsigned copy, if a fresh credential could make a difference.
    spare: Option<RequestBuilder>,
}

fn secret_header(text: &str) -> Result<HeaderValue, CallError> {
    let mut value = HeaderValue::from_str(text.trim()).map_err(|_| {
        CallError::NoCredential("the credential has characters that no header can hold".into())
    })?;
    value.set_sensitive(true);
    Ok(value)
}

#[derive(Deserialize)]
struct Grant {
    access_token: String,
    #[serde(default)]
    expires_in: Value,
}

async fn fetch_token(client: &OAuthClient) -> Result<Token, CallError> {
    let fetched = Instant::now();
    // RFC 6749 makes servers accept Basic, yet many register a client for the form alone.
    let mut answer = request_token(client, ClientProof::Basic).await?;
    if answer.status.is_client_error() {
        answer = request_token(client, ClientProof::Form).await?;
    }
    if answer.status.is_server_error() {
        return Err(CallError::NotSent(format!("HTTP {}", answer.status)));
    }
    let grant: Grant = serde_json::from_slice(&answer.body).map_err(|_| {
        // Only the error code is quoted, since the rest may echo the secret.
        let body: Value = serde_json::from_slice(&answer.body).unwrap_or_default();
        let code = body["error"].as_str().unwrap_or("no access_token");
        CallError::NoCredential(format!("the OAuth server gave no token: HTTP {}, {code}", answer.status))
    })?;
    let lifetime = grant.expires_in.as_u64().map_or(ASSUMED_LIFETIME, Duration::from_secs);
    let header = secret_header(&format!("Bearer {}", grant.access_token))?;
    Ok(Token { header, fetched, use_for: lifetime - lifetime / 10 })
}

enum ClientProof {
    Basic,
    Form,
}

async fn request_token(client: &OAuthClient, proof: ClientProof) -> Result<Answer, CallError> {
    let (id, secret) = (client.client_id.as_str(), client.client_secret.reveal());
    let mut request = post(&client.token_url)?.header(ACCEPT, "application/json");
    let mut form = vec![("grant_type", "client_credentials")];
    form.extend(client.scope.as_deref().map(|scope| ("scope", scope)));
    form.extend(client.audience.as_deref().map(|audience| ("audience", audience)));
    match proof {
        ClientProof::Basic => {
            let encoded = |text: &str| byte_serialize(text.as_bytes()).collect::<String>();
            request = request.basic_auth(encoded(id), Some(encoded(secret)));
        }
        ClientProof::Form => form.extend([("client_id", id), ("client_secret", secret)]),
    }
    read(request.form(&form).send().await?, TOKEN_LIMIT).await
}
