//! What a caller can do with no credentials, with the token that baton makes, and with a conversation's key.

use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};

use crate::support::Baton;
use crate::support::baton::{WEBHOOK, json_of};
use crate::support::feed::Feed;
use crate::support::http::{refused, status};
use crate::support::payments::{Payments, with_id};

const MESSAGES: &str = "/conversations/ada/messages";

async fn closed(flags: &[&str]) -> Baton {
    Payments::start().await.project().closed().args(flags).start().await
}

async fn key_of(request: RequestBuilder) -> Option<String> {
    let response = request.send().await.unwrap().error_for_status().unwrap();
    response.headers().get("baton-key").map(|key| key.to_str().unwrap().to_owned())
}

fn says(baton: &Baton, sender: &str, id: &str) -> RequestBuilder {
    baton.post(WEBHOOK, &with_id(sender, "/ping", id))
}

fn proxied(request: RequestBuilder) -> RequestBuilder {
    request.header("x-forwarded-for", "192.0.2.1")
}

#[tokio::test]
async fn with_no_token_given_one_is_made_kept_and_printed_in_the_pages_address() {
    let mut baton = closed(&[]).await;
    let token = std::fs::read_to_string(baton.setup.dir().join(".baton/token")).unwrap();
    refused(baton.get("/unknown_outcomes"), 401, ".baton/token").await;
    refused(baton.get("/unknown_outcomes?token=guess"), 401, "not the operators' token").await;
    baton.logs(&format!("{}/?token={token}", baton.url)).await;

    baton.setup = baton.setup.clone().env("BATON_LOG_FORMAT", "json");
    baton.restart().await;
    assert_eq!(status(baton.get("/unknown_outcomes").bearer_auth(token.trim())).await, 200);
    assert!(!baton.log().contains(token.trim()));
}

#[tokio::test]
async fn enable_api_opens_the_operator_routes_only_to_a_direct_caller_and_never_beside_a_token() {
    let baton = closed(&["--enable-api"]).await;
    assert_eq!(status(baton.get("/unknown_outcomes")).await, 200);
    for sign in ["via", "x-real-ip", "forwarded", "x-forwarded-host", "x-forwarded-proto", "cf-connecting-ip"]
    {
        refused(baton.get("/unknown_outcomes").header(sign, "proxy"), 401, "token").await;
    }
    refused(baton.get("/unknown_outcomes").version(reqwest::Version::HTTP_10), 401, "token").await;
    refused(closed(&["--enable-api", "--token", "sesame"]).await.get("/unknown_outcomes"), 401, "token")
        .await;
}

#[tokio::test]
async fn only_the_first_message_is_given_the_key_that_reads_its_conversation() {
    let mut baton = closed(&["--token", "sesame"]).await;
    refused(baton.get(MESSAGES), 401, "Baton-Key").await;
    let key = key_of(says(&baton, "ada", "m1")).await.unwrap();
    assert_eq!(key_of(says(&baton, "ada", "m1")).await.as_ref(), Some(&key), "its answer may have been lost");
    assert_eq!(key_of(says(&baton, "ada", "m2")).await, None);
    assert_eq!(key_of(says(&baton, "ada", "m1")).await, None);
    let other = key_of(says(&baton, "bo", "m1").query(&[("stream", "true")])).await.unwrap();
    assert_eq!(status(baton.get("/conversations/bo/messages").header("baton-key", &other)).await, 200);

    baton.restart().await;
    for route in [MESSAGES, "/page/conversations/ada"] {
        refused(baton.get(route), 401, "Baton-Key").await;
        refused(baton.get(route).header("baton-key", &other), 401, "not this conversation's key").await;
        assert_eq!(status(proxied(baton.get(route)).header("baton-key", &key)).await, 200);
    }
    assert_eq!(Feed::open(baton.get(MESSAGES).query(&[("key", &key)])).await.next_text().await, "pong");
    refused(baton.get("/conversations/ada/tracker").header("baton-key", &key), 401, "token").await;

    status(baton.request(Method::DELETE, "/conversations/ada/tracker?token=sesame")).await;
    assert_ne!(key_of(says(&baton, "ada", "m1")).await.unwrap(), key);
    refused(baton.get(MESSAGES).header("baton-key", &key), 401, "not this conversation's key").await;
}

#[tokio::test]
async fn a_conversation_that_an_operator_began_gives_its_key_to_its_users_first_message() {
    let mut baton = closed(&["--token", "sesame"]).await;
    let remind = baton.post("/conversations/ada/trigger_intent?token=sesame", &json!({"name": "ping"}));
    assert_eq!(key_of(remind).await, None);
    baton.restart().await;
    let key = key_of(says(&baton, "ada", "m1")).await.unwrap();
    assert_eq!(key_of(says(&baton, "ada", "m2")).await, None);
    let history = json_of(baton.get(MESSAGES).header("baton-key", key)).await;
    assert_eq!(history["messages"].as_array().unwrap().len(), 3);
}

#[tokio::test]
async fn a_blank_token_file_is_filled() {
    let setup = Payments::start().await.project().closed();
    setup.write(".baton/token", " \r\n");
    let baton = setup.start().await;
    let token = std::fs::read_to_string(baton.setup.dir().join(".baton/token")).unwrap();
    assert_eq!(status(baton.get("/unknown_outcomes").bearer_auth(token.trim_end())).await, 200);
}

#[tokio::test]
async fn a_stream_ends_with_the_conversation_that_its_key_was_for() {
    let baton = closed(&["--token", "sesame"]).await;
    let key = key_of(says(&baton, "ada", "m1")).await.unwrap();
    let mut feed = Feed::open(baton.get(MESSAGES).query(&[("key", &key)])).await;
    assert_eq!(feed.next_text().await, "pong");
    status(baton.request(Method::DELETE, "/conversations/ada/tracker?token=sesame")).await;
    baton.say("ada", "/transfer").await;
    while let Some((name, data)) = feed.next().await {
        assert_ne!(name, "message", "{data}");
    }
}

#[tokio::test]
async fn from_another_machine_only_an_id_that_the_server_gave_is_believed() {
    let baton = closed(&[]).await;
    refused(proxied(says(&baton, "ada", "m1")), 403, "--trust-senders").await;
    refused(proxied(baton.post("/a2a", &json!({}))), 403, "--trust-senders").await;

    let issued = json_of(proxied(baton.post("/page/conversations", &json!({})))).await;
    let [id, key] = ["id", "key"].map(|field| issued[field].as_str().unwrap());
    refused(proxied(says(&baton, id, "m1")), 403, "--trust-senders").await;
    refused(proxied(says(&baton, "ada", "m1")).header("baton-key", key), 403, "--trust-senders").await;
    refused(proxied(says(&baton, id, "m1")).header("baton-key", "stale"), 403, "start a new one").await;
    assert_eq!(status(proxied(says(&baton, id, "m1")).header("baton-key", key)).await, 200);
    let history = json_of(proxied(baton.get(&format!("/conversations/{id}/messages?key={key}")))).await;
    assert_eq!(history["messages"][0]["text"], "pong");

    let trusting = closed(&["--trust-senders"]).await;
    assert_eq!(json_of(proxied(says(&trusting, "ada", "m1"))).await[0]["text"], Value::from("pong"));
    refused(proxied(trusting.get(MESSAGES)), 401, "Baton-Key").await;
}

#[tokio::test]
async fn a_short_jwt_secret_stops_start_up() {
    let setup = Payments::start().await.project().env("BATON_JWT_KEY", &"k".repeat(31));
    let run = setup.output(&["run", "--port", "0"]).await;
    assert!(run.code == Some(1) && run.stderr.contains("under 32 bytes"), "{run:?}");
}
