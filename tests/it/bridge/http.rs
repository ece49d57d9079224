//! The bridge over streamable HTTP.

use reqwest::{RequestBuilder, StatusCode};
use serde_json::{Value, json};

use super::{SEND, assert_has, gist, saying};
use crate::support::Baton;
use crate::support::a2a_agent::{Agent, Dialect, complete, working};
use crate::support::baton::{Setup, json_of};
use crate::support::peer::Peer;

async fn listening(setup: &Setup, agent: &Agent) -> Peer {
    let bridge = Peer::start(&mut setup.command(&["bridge", "--http", "0", &agent.url])).await;
    assert!(bridge.url.starts_with("http://127.0.0.1:"), "{}", bridge.url);
    bridge
}

fn call(bridge: &Peer, params: Value) -> RequestBuilder {
    let request = reqwest::Client::builder().no_proxy().build().unwrap().post(&bridge.url);
    let body = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params});
    request.header("accept", "application/json, text/event-stream").json(&body)
}

async fn status_with(bridge: &Peer, header: &str, value: &str) -> StatusCode {
    call(bridge, json!({"name": "a2a_list_agents"})).header(header, value).send().await.unwrap().status()
}

#[tokio::test]
async fn a_call_is_answered_as_json_or_as_a_stream_with_its_progress() {
    let (setup, agent) = (Baton::project(&[]), Agent::start(Dialect::V10, true).await);
    let steps = [working("Searching"), complete("Found.")];
    agent.then(steps.clone()).then(steps);
    let bridge = listening(&setup, &agent).await;

    let mut params = json!({"name": SEND, "arguments": saying("Find one")});
    let answer = json_of(call(&bridge, params.clone())).await;
    assert_eq!(gist(&answer["result"]["structuredContent"]), ("completed", "Found."));

    params["_meta"] = json!({"progressToken": 7});
    let stream = call(&bridge, params).send().await.unwrap().text().await.unwrap();
    assert_has(stream.split_once("Searching").expect(&stream).1, "Found.");
}

#[tokio::test]
async fn baton_itself_can_call_the_bridge_in_either_generation() {
    let (setup, agent) = (Baton::project(&[]), Agent::start(Dialect::V03, false).await);
    let bridge = listening(&setup, &agent).await;
    let output = json!([{"slot": "name", "value": "result.structuredContent.agents[0].name"}]);
    let step = json!({"call": "a2a_list_agents", "mcp_server": "bridge", "mapping": {"output": output}});
    let flow = json!({
        "flows": {"who": {"description": "Name the agent.", "steps": [step, {"action": "utter_name"}]}},
        "slots": {"name": {"type": "text"}},
        "responses": {"utter_name": [{"text": "It is {name}."}]},
    });
    for revision in ["2025-03-26", "2025-11-25", "2026-07-28"] {
        let server =
            json!({"mcp_servers": [{"name": "bridge", "url": bridge.url, "protocol_version": revision}]});
        let files = [("flows/who.yml", &*flow.to_string()), ("endpoints.yml", &*server.to_string())];
        assert_eq!(Baton::project(&files).start().await.say("ada", "/who").await[0], "It is Mock.");
    }
}

#[tokio::test]
async fn another_host_or_origin_is_refused() {
    let (setup, agent) = (Baton::project(&[]), Agent::start(Dialect::V03, false).await);
    let bridge = listening(&setup, &agent).await;
    let foreign = [
        ("host", "evil.example"),
        ("origin", "https://evil.example"),
        ("origin", "http://localhost:1"),
        ("origin", "null"),
    ];
    for (header, value) in foreign {
        assert_eq!(status_with(&bridge, header, value).await, StatusCode::FORBIDDEN, "{value}");
    }
    assert_eq!(status_with(&bridge, "host", "localhost").await, StatusCode::OK);
    assert_eq!(status_with(&bridge, "origin", bridge.url.trim_end_matches("/mcp")).await, StatusCode::OK);
}

#[tokio::test]
async fn a_token_is_required_once_it_is_set() {
    let agent = Agent::start(Dialect::V03, false).await;
    let setup = Baton::project(&[]).env("BATON_TOKEN", "s3cret");
    let bridge = listening(&setup, &agent).await;
    for (header, value) in [("x-nothing", ""), ("authorization", "Bearer guess"), ("authorization", "s3cret")]
    {
        assert_eq!(status_with(&bridge, header, value).await, StatusCode::UNAUTHORIZED);
    }
    assert_eq!(status_with(&bridge, "authorization", "Bearer s3cret").await, StatusCode::OK);
    let card_request = &agent.requests(&["/.well-known/agent-card.json"])[0];
    assert_eq!(card_request.headers.get("authorization"), None);
}
