//! Finding an agent's card, trusting its address, and presenting credentials.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use axum::http::{HeaderMap, StatusCode};
use axum::{Form, Json, Router, routing};
use serde_json::json;

use crate::support::a2a_agent::*;
use crate::support::serve;
use crate::support::shop::Shop;

async fn seller() -> Agent {
    let agent = Agent::start(Dialect::V03, false).await;
    agent.then([complete("Sold.")]);
    agent
}

#[tokio::test]
async fn the_card_is_found_under_either_well_known_name_or_at_a_full_address() {
    for (served_at, configured) in [
        ("/.well-known/agent-card.json", "/"),
        ("/.well-known/agent.json", ""),
        ("/cars/.well-known/agent-card.json", "/cars/"),
        ("/cards/dealer.json", "/cards/dealer.json"),
        ("/card", "/card"),
    ] {
        let agent = seller().await;
        agent.set().card_path = served_at;
        let shop = Shop::configured(json!({"agent_card": format!("{}{configured}", agent.url)})).await;
        assert_eq!(shop.begin().await, ["Sold.", "done"], "{served_at}");
    }
}

#[tokio::test]
async fn a_card_in_the_project_is_trusted_with_its_address() {
    let agent = seller().await;
    let setup = Shop::project(json!({"agent_card": "agent_cards/dealer.json"}), json!({}));
    setup.write("agent_cards/dealer.json", agent.set().card.to_string());
    assert_eq!(Shop::serve(setup).await.begin().await, ["Sold.", "done"]);
}

#[tokio::test]
async fn a_card_that_names_another_origin_gets_no_request_unless_it_is_allowed() {
    let (front, other) = (seller().await, seller().await);
    front.advertise(&other.endpoint());
    let shop = Shop::with(&front).await;
    assert_eq!(shop.begin().await, ["failed: unreachable"]);
    let trace = shop.trace().await;
    assert!(trace.contains(&front.url) && trace.contains(&other.endpoint()), "{trace}");
    assert!(other.messages().is_empty());

    let shop = Shop::configured(json!({"agent_card": front.url, "allowed_origins": [other.url]})).await;
    assert_eq!(shop.begin().await, ["Sold.", "done"]);
    assert_eq!(other.messages().len(), 1);
}

#[tokio::test]
async fn a_configured_address_overrides_the_card_and_alone_gets_the_credential() {
    let (directory, agent) = (seller().await, seller().await);
    agent.set().credential = Some(("authorization", "Bearer s3cret".into()));
    let configuration =
        json!({"agent_card": directory.url, "url": agent.endpoint(), "auth": {"token": "s3cret"}});
    assert_eq!(Shop::configured(configuration).await.begin().await, ["Sold.", "done"]);
    assert!(directory.messages().is_empty());
    assert!(!directory.requests(&["/.well-known/agent-card.json"])[0].headers.contains_key("authorization"));
}

#[tokio::test]
async fn a_card_may_spell_its_own_loopback_address_differently() {
    let agent = seller().await;
    agent.advertise(&agent.endpoint().replace("127.0.0.1", "localhost"));
    assert_eq!(Shop::with(&agent).await.begin().await, ["Sold.", "done"]);
}

#[tokio::test]
async fn a_redirect_to_another_origin_is_not_followed() {
    let agent = seller().await;
    let target = agent.endpoint();
    let redirector =
        serve(Router::new().fallback(async move || axum::response::Redirect::temporary(&target))).await;
    let shop = Shop::configured(json!({"agent_card": agent.url, "url": redirector})).await;
    assert_eq!(shop.begin().await, ["failed: rejected"]);
    assert!(agent.messages().is_empty());
}

#[tokio::test]
async fn a_card_with_no_json_rpc_endpoint_is_explained() {
    let agent = seller().await;
    agent.set().card["preferredTransport"] = "GRPC".into();
    let shop = Shop::with(&agent).await;
    assert_eq!(shop.begin().await, ["failed: malformed"]);
    assert!(shop.trace().await.contains("no JSON-RPC endpoint"));
}

#[tokio::test]
async fn an_agent_that_is_down_at_start_up_stops_nothing_and_works_once_it_is_back() {
    let agent = seller().await;
    agent.set().down = true;
    let shop = Shop::with(&agent).await;
    assert_eq!(shop.means("My balance?", "start flow balance").await, ["balance"]);
    assert_eq!(shop.begin().await, ["failed: unreachable"]);
    agent.set().down = false;
    assert_eq!(shop.begin().await, ["Sold.", "done"]);
}

#[tokio::test]
async fn a_token_or_an_api_key_is_sent_and_is_never_logged() {
    for (auth, header, value) in [
        (json!({"token": "${KEY}"}), "authorization", "Bearer s3cret"),
        (json!({"api_key": "${KEY}"}), "authorization", "Bearer s3cret"),
        (json!({"api_key": "${KEY}", "header_name": "X-Key", "header_format": "{key}"}), "x-key", "s3cret"),
    ] {
        let agent = seller().await;
        agent.set().credential = Some((header, value.into()));
        let setup = Shop::project(json!({"agent_card": agent.url, "auth": auth}), json!({}));
        let shop = Shop::serve(setup.env("KEY", "s3cret")).await;
        assert_eq!(shop.begin().await, ["Sold.", "done"]);
        agent.set().credential = Some((header, "another".into()));
        assert_eq!(shop.begin().await, ["failed: unauthorized"]);
        assert!(!(shop.trace().await + &shop.baton.log()).contains("s3cret"));
    }
}

/// Issues `token-1`, `token-2` and so on to the client `shop`, which must prove itself as told.
async fn oauth_server(in_form: bool) -> (String, Arc<Mutex<usize>>) {
    let issued = Arc::new(Mutex::new(0));
    let count = issued.clone();
    let grant = async move |headers: HeaderMap, Form(form): Form<HashMap<String, String>>| {
        let basic = headers.get("authorization").is_some_and(|value| value == "Basic c2hvcDpzM2NyZXQ=");
        let posted = form.get("client_secret").is_some_and(|secret| secret == "s3cret");
        if !(if in_form { posted } else { basic }) || form["scope"] != "cars" {
            return (StatusCode::UNAUTHORIZED, Json(json!({"error": "invalid_client"})));
        }
        let mut count = count.lock().unwrap();
        *count += 1;
        (StatusCode::OK, Json(json!({"access_token": format!("token-{count}"), "expires_in": 3600})))
    };
    (serve(Router::new().route("/", routing::post(grant))).await, issued)
}

async fn oauth_shop(agent: &Agent, token_url: &str, secret: &str) -> Shop {
    let oauth =
        json!({"client_id": "shop", "client_secret": secret, "token_url": token_url, "scope": "cars"});
    Shop::configured(json!({"agent_card": agent.url, "auth": {"oauth": oauth}})).await
}

#[tokio::test]
async fn an_oauth_token_is_reused_until_the_agent_refuses_it() {
    for in_form in [false, true] {
        let (agent, (token_url, issued)) = (seller().await, oauth_server(in_form).await);
        let shop = oauth_shop(&agent, &token_url, "s3cret").await;
        agent.set().credential = Some(("authorization", "Bearer token-1".into()));
        assert_eq!(shop.begin().await, ["Sold.", "done"]);
        agent.then([complete("Again.")]).set().credential = Some(("authorization", "Bearer token-2".into()));
        assert_eq!(shop.begin().await, ["Again.", "done"]);
        assert_eq!(*issued.lock().unwrap(), 2);
    }
}

#[tokio::test]
async fn a_refused_oauth_client_sends_the_agent_nothing() {
    let (agent, (token_url, _)) = (seller().await, oauth_server(false).await);
    let shop = oauth_shop(&agent, &token_url, "wrong").await;
    assert_eq!(shop.begin().await, ["failed: unauthorized"]);
    assert!(shop.trace().await.contains("invalid_client"));
    assert!(agent.messages().is_empty());
}
