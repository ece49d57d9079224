//! Agents' ids and cards, and their credentials.

use std::sync::Arc;

use axum::{Json, Router, routing};
use serde_json::{Value, json};
use tokio::sync::Barrier;

use super::{Client, SEND, assert_has, gist, pizzeria, saying};
use crate::support::a2a_agent::{Agent, Dialect, complete};
use crate::support::{Baton, serve};

const CARD: &str = "/.well-known/agent-card.json";

fn each<'v>(items: &'v Value, key: &str) -> Vec<&'v str> {
    items.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap()).collect()
}

#[tokio::test]
async fn the_tools_take_what_tsagents_take_and_declare_their_outputs() {
    let agent = Agent::start(Dialect::V03, false).await;
    let client = Client::of(&[&agent.url]).await;
    let names = ["a2a_cancel_task", "a2a_get_task", "a2a_list_agents", "a2a_send_message"];
    assert_eq!(each(&json!(client.tools), "name"), names);
    assert!(client.tools.iter().all(|tool| tool["outputSchema"]["type"] == "object"));
    assert_eq!(client.tools[2]["inputSchema"].get("required"), None);
    assert_eq!(client.tools[3]["inputSchema"]["required"], json!(["agentId", "message"]));
    client.hang_up().await;
}

#[tokio::test]
async fn a_listing_has_tsagents_shape_and_needs_no_arguments() {
    for dialect in [Dialect::V03, Dialect::V10] {
        let agent = Agent::start(dialect, true).await;
        let provider = json!({"organization": "Acme", "url": "https://acme.example"});
        agent.set().card["provider"] = provider.clone();
        agent.set().card["iconUrl"] = "https://acme.example/icon.png".into();
        agent.set().card["documentationUrl"] = "https://acme.example/docs".into();
        let mut client = Client::of(&[&format!("{}/?key=s3cret", agent.url)]).await;

        let result = client.request("tools/call", json!({"name": "a2a_list_agents"})).await;
        let listed = json!({
            "agentId": "agent_001", "name": "Mock", "description": "Follows a script.", "version": "2.1.0",
            "url": agent.url, "provider": provider,
            "iconUrl": "https://acme.example/icon.png", "documentationUrl": "https://acme.example/docs",
            "skills": [{"id": "obey", "name": "Obey", "description": "Does as told.", "tags": ["test"]}],
            "capabilities": {"streaming": true, "pushNotifications": false, "stateTransitionHistory": false},
        });
        assert_eq!(result["structuredContent"], json!({"agents": [listed]}));
        assert_eq!(client.list().await, result["structuredContent"]);
        let text = result["content"][0]["text"].as_str().unwrap();
        assert!(text.starts_with("Found 1 A2A agents:") && text.contains("Does as told."), "{text}");
        assert!(!client.log().contains("s3cret"));
    }
}

#[tokio::test]
async fn urls_are_numbered_before_projects() {
    let (first, second) = (Agent::start(Dialect::V03, false).await, Agent::start(Dialect::V10, false).await);
    let agents = Client::start(&pizzeria(), &[&first.url, "pizzeria", &second.url]).await.list().await;
    assert_eq!(each(&agents["agents"], "agentId"), ["agent_001", "agent_002", "agent_003"]);
    let urls = each(&agents["agents"], "url");
    assert_eq!(urls[..2], [&first.url, &second.url]);
    assert!(urls[2].starts_with("file://") && urls[2].ends_with("/pizzeria"), "{urls:?}");
    assert_eq!(each(&agents["agents"][2]["skills"], "id"), ["order_pizza"]);
}

#[tokio::test]
async fn an_unreachable_agent_is_explained_keeps_its_id_and_is_tried_again() {
    let (late, up) = (Agent::start(Dialect::V03, false).await, Agent::start(Dialect::V10, false).await);
    late.set().down = true;
    let mut client = Client::of(&[&late.url, &up.url]).await;

    let listing = client.list().await;
    assert_eq!(each(&listing["agents"], "agentId"), ["agent_002"]);
    assert_eq!(each(&listing["unreachable"], "agentId"), ["agent_001"]);
    assert_has(each(&listing["unreachable"], "reason")[0], "503");
    assert_has(&client.error(SEND, saying("hello")).await, "503");

    late.set().down = false;
    assert_eq!(each(&client.list().await["agents"], "agentId"), ["agent_001", "agent_002"]);
    assert_eq!(up.requests(&[CARD]).len(), 1, "a card is kept");
}

#[tokio::test]
async fn cards_are_fetched_side_by_side() {
    let both_asked = Arc::new(Barrier::new(2));
    let card = routing::get(async move || {
        both_asked.wait().await;
        Json(json!({"name": "Twin", "url": "/rpc"}))
    });
    let twin = Router::new().route(CARD, card);
    let mut client = Client::of(&[&serve(twin.clone()).await, &serve(twin).await]).await;
    assert_eq!(each(&client.list().await["agents"], "name"), ["Twin", "Twin"]);
}

#[tokio::test]
async fn an_unknown_id_lists_the_valid_ones() {
    let agent = Agent::start(Dialect::V03, false).await;
    let mut client = Client::of(&[&agent.url, &agent.url]).await;
    for tool in [SEND, super::GET, super::CANCEL] {
        let error = client.error(tool, json!({"agentId": "dealer", "message": "hi", "taskId": "1"})).await;
        assert_eq!(error, "there is no agent `dealer`; the ids are agent_001, agent_002");
    }
    assert_has(&client.error(SEND, json!({"agentId": "agent_001"})).await, "`message`");
}

#[tokio::test]
async fn each_agent_gets_its_own_credential_from_the_environment_and_no_other() {
    let agents = Agent::of_every_kind().await;
    let issuer = routing::post(async || Json(json!({"access_token": "minted", "token_type": "Bearer"})));
    let setup = Baton::project(&[])
        .env("BATON_AGENT_001_TOKEN", "s3cret-1\n")
        .env("BATON_AGENT_002_TOKEN", "s3cret-2")
        .env("BATON_AGENT_002_HEADER", "X-API-Key")
        .env("BATON_AGENT_003_TOKEN_URL", &serve(Router::new().route("/", issuer)).await)
        .env("BATON_AGENT_003_CLIENT_ID", "bridge")
        .env("BATON_AGENT_003_CLIENT_SECRET", "s3cret-3");
    let wanted =
        [("authorization", "Bearer s3cret-1"), ("x-api-key", "s3cret-2"), ("authorization", "Bearer minted")];
    let urls: Vec<_> = agents.iter().map(|agent| agent.url.as_str()).collect();
    let mut client = Client::start(&setup, &urls).await;

    for (number, (agent, (header, value))) in (1..).zip(agents.iter().zip(wanted)) {
        agent.then([complete("Welcome.")]).set().credential = Some((header, value.into()));
        let report = client.ok(SEND, json!({"agentId": format!("agent_00{number}"), "message": "hi"})).await;
        assert_eq!(gist(&report), ("completed", "Welcome."));
    }
    agents[3].set().credential = Some(("authorization", "Bearer s3cret-1".into()));
    assert_has(&client.error(SEND, json!({"agentId": "agent_004", "message": "hi"})).await, "401");
    assert!(!client.log().contains("s3cret"));
}

#[tokio::test]
async fn a_named_agent_keeps_its_id_and_its_token_wherever_it_stands() {
    let (dealer, other) = (Agent::start(Dialect::V10, false).await, Agent::start(Dialect::V10, false).await);
    dealer.set().credential = Some(("authorization", "Bearer s3cret".into()));
    let setup = pizzeria().env("BATON_AGENT_CAR_DEALER_TOKEN", "s3cret");
    let (named, unnamed) = (format!("car-dealer={}", dealer.url), format!("{}/?a=b", other.url));
    for agents in [[&*named, &unnamed, "food=pizzeria"], ["food=pizzeria", &unnamed, &named]] {
        let mut client = Client::start(&setup, &agents).await;
        let listed = client.ok("a2a_list_agents", json!({})).await;
        let mut ids = each(&listed["agents"], "agentId");
        ids.sort_unstable();
        assert_eq!(ids, ["agent_001", "car-dealer", "food"]);
        dealer.then([complete("Welcome.")]);
        let report = client.ok(SEND, json!({"agentId": "car-dealer", "message": "hi"})).await;
        assert_eq!(gist(&report), ("completed", "Welcome."));
        client.hang_up().await;
    }
    assert!(!format!("{:?}", other.requests(&[CARD])).contains("s3cret"));
}

#[tokio::test]
async fn a_card_that_names_another_origin_is_followed_only_when_told() {
    let (front, back) = (Agent::start(Dialect::V03, false).await, Agent::start(Dialect::V03, false).await);
    front.advertise(&back.endpoint());
    assert_has(&Client::of(&[&front.url]).await.error(SEND, saying("hi")).await, "names another origin");
    assert_eq!(back.messages().len(), 0);

    front.then([complete("Front.")]);
    back.then([complete("Back.")]);
    let told = [("ALLOWED_ORIGINS", back.url.clone(), "Back."), ("URL", front.endpoint(), "Front.")];
    for (variable, value, answer) in told {
        let setup = Baton::project(&[]).env(&format!("BATON_AGENT_001_{variable}"), &value);
        assert_eq!(Client::start(&setup, &[&front.url]).await.say("hi").await["response"], answer);
    }
}
