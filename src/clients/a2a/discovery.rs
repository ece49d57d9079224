//! Finds an agent's card, and decides from it where requests may go.

use std::sync::Arc;

use reqwest::StatusCode;
use serde_json::Value;
use url::Url;

use super::AgentError;
use super::rpc::RpcClient;
use crate::conversation::FailureKind;
use crate::net::{self, Authorizer, CallError, redacted};
use crate::project::{A2aAgent, CardSource, json};
use crate::wire::a2a::{CARD_PATHS, Card};

const CARD_LIMIT: usize = 1024 * 1024;

/// No message has been sent when this fails, so no error of it is uncertain.
pub async fn discover(agent: &A2aAgent, authorizer: &Arc<Authorizer>) -> Result<RpcClient, AgentError> {
    let (card, fetched_from) = match &agent.card {
        CardSource::File(card) => {
            let card = Card::from_json(&Value::Object(card.clone()));
            (card.map_err(|error| unusable(format!("the agent card is not valid: {error}")))?, None)
        }
        CardSource::Url(address) => {
            let address = Url::parse(address)
                .map_err(|error| unusable(format!("the card's location is not a URL: {error}")))?;
            // The credential is for the endpoint, and a card may be kept somewhere else.
            let elsewhere = agent.url.as_deref().is_some_and(|url| !has_origin_of(url, &address));
            let anonymous = Authorizer::default();
            let card = fetch_card(&address, if elsewhere { &anonymous } else { authorizer }, agent).await?;
            (card, Some(address))
        }
    };
    let mut interface = card.interface.clone().ok_or_else(|| {
        unusable(format!("the card of {} offers no JSON-RPC endpoint for A2A 0.3 or 1.0", card.name))
    })?;
    match (&agent.url, fetched_from) {
        (Some(url), _) => interface.url.clone_from(url),
        (None, Some(address)) => {
            interface.url = checked_endpoint(&interface.url, &address, &agent.allowed_origins)?.into()
        }
        // A card in the project was put there by its author.
        (None, None) => {}
    }
    Ok(RpcClient { card, interface, authorizer: authorizer.clone() })
}

async fn fetch_card(address: &Url, authorizer: &Authorizer, agent: &A2aAgent) -> Result<Card, AgentError> {
    let mut attempts = Vec::new();
    for url in card_urls(address) {
        let request = net::client(url.as_str())?.get(url.as_str()).header("accept", "application/json");
        let url = redacted(&url);
        let response = authorizer.call(request, agent.timeout, CARD_LIMIT).await.map_err(|error| {
            let is_silent = matches!(error, CallError::TimedOut(_) | CallError::Lost(_));
            let kind = if is_silent { FailureKind::Unreachable } else { error.kind() };
            AgentError::failed(kind, format!("cannot fetch {url}: {error}"))
        })?;
        let outcome = format!("{url} gave HTTP {}", response.status);
        if matches!(response.status, StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN) {
            return Err(AgentError::failed(FailureKind::Unauthorized, outcome));
        }
        match json::parse(&response.body).and_then(|card| Card::from_json(&card)) {
            _ if !response.status.is_success() => attempts.push(outcome),
            Ok(card) => return Ok(card),
            Err(error) => attempts.push(format!("{url} is not a card ({error})")),
        }
    }
    Err(AgentError::failed(FailureKind::Unreachable, format!("found no agent card: {}", attempts.join("; "))))
}

/// Where the card may be, the likeliest first.
fn card_urls(address: &Url) -> Vec<Url> {
    if address.path().ends_with(".json") {
        return vec![address.clone()];
    }
    let base = address.path().trim_end_matches('/');
    let well_known = CARD_PATHS.map(|name| {
        let mut url = address.clone();
        url.set_path(&format!("{base}{name}"));
        url
    });
    well_known.into_iter().chain((!base.is_empty()).then(|| address.clone())).collect()
}

/// A fetched card is the agent's word, and must not steer messages or credentials to a third party.
fn checked_endpoint(
    advertised: &str,
    card_address: &Url,
    allowed_origins: &[String],
) -> Result<Url, AgentError> {
    let invalid = |error| unusable(format!("the card's address `{advertised}` is not a URL: {error}"));
    let mut endpoint = card_address.join(advertised).map_err(invalid)?;
    if endpoint.origin() == card_address.origin()
        || allowed_origins.iter().any(|allowed| has_origin_of(allowed, &endpoint))
    {
        return Ok(endpoint);
    }
    // `localhost` for 127.0.0.1 is only a spelling, and the configured one is known to work.
    if net::is_loopback(&endpoint)
        && net::is_loopback(card_address)
        && (endpoint.scheme(), endpoint.port()) == (card_address.scheme(), card_address.port())
    {
        endpoint.set_host(card_address.host_str()).map_err(invalid)?;
        return Ok(endpoint);
    }
    let cause = format!(
        "the card at {} names another origin, {}, so nothing was sent; set the agent's `url`, or add that \
         origin to its `allowed_origins`",
        redacted(card_address),
        redacted(&endpoint),
    );
    Err(AgentError::failed(FailureKind::Unreachable, cause))
}

fn has_origin_of(address: &str, other: &Url) -> bool {
    Url::parse(address).is_ok_and(|address| address.origin() == other.origin())
}

fn unusable(cause: String) -> AgentError {
    AgentError::failed(FailureKind::Malformed, cause)
}
