//! Who may use which routes: tokens, origins and JWTs.

use jsonwebtoken::{Algorithm, EncodingKey, Header};
use reqwest::Method;
use serde_json::{Value, json};

use crate::support::Baton;
use crate::support::baton::{WEBHOOK, json_of, texts};
use crate::support::http::{refused, status};
use crate::support::model::Model;
use crate::support::payments::{FLOWS, Payments, YES};

const KEY: &str = "a secret that is long enough for any of the HMAC algorithms to accept it";
const TRACKER: &str = "/conversations/ada/tracker";

fn signed(mut claims: Value, algorithm: Algorithm, key: &str) -> String {
    let in_an_hour = jsonwebtoken::get_current_timestamp() + 3600;
    claims.as_object_mut().unwrap().entry("exp").or_insert(in_an_hour.into());
    jsonwebtoken::encode(&Header::new(algorithm), &claims, &EncodingKey::from_secret(key.as_bytes()).unwrap())
        .unwrap()
}

fn jwt(claims: Value) -> String {
    signed(claims, Algorithm::HS256, KEY)
}

fn ada_says(baton: &Baton, message: &str) -> reqwest::RequestBuilder {
    baton.post(WEBHOOK, &json!({"sender": "ada", "message": message}))
}

#[tokio::test]
async fn with_a_token_every_operator_route_needs_it() {
    let baton = Payments::start().await.project().env("BATON_TOKEN", "s3cret+/").start().await;
    for (method, path) in [
        (Method::GET, TRACKER),
        (Method::DELETE, TRACKER),
        (Method::POST, "/conversations/ada/tracker/events"),
        (Method::POST, "/conversations/ada/trigger_intent"),
        (Method::GET, "/unknown_outcomes"),
        (Method::POST, "/conversations/ada/unknown_outcomes/1/resolve"),
    ] {
        refused(baton.request(method.clone(), path), 401, "token").await;
        refused(baton.request(method, path).bearer_auth("s3cret"), 401, "token").await;
    }
    assert_eq!(status(baton.get(TRACKER).bearer_auth("s3cret+/")).await, 200);
    assert_eq!(status(baton.get(TRACKER).query(&[("token", "s3cret+/")])).await, 200);
    assert_eq!(baton.say("ada", "/ping").await, ["pong"]);
    for open in ["/healthz", "/readyz", "/metrics"] {
        assert_eq!(status(baton.get(open)).await, 200);
    }
    assert!(!baton.log().contains("s3cret"));
}

#[tokio::test]
async fn another_sites_page_cannot_drive_a_server_on_loopback() {
    let baton = Payments::start().await.project().start().await;
    for origin in ["https://shop.example", "http://127.0.0.1:1", "null"] {
        refused(ada_says(&baton, "/ping").header("origin", origin), 403, "--cors").await;
    }
    refused(ada_says(&baton, "/ping").header("host", "shop.example"), 403, "--allowed-hosts").await;
    assert!(baton.messages("ada").await.is_empty());

    assert_eq!(status(ada_says(&baton, "/ping").header("origin", &baton.url)).await, 200);
    assert_eq!(
        status(baton.get(TRACKER).header("host", "localhost:5005").header("origin", "http://localhost:5005"))
            .await,
        200
    );
}

#[tokio::test]
async fn the_page_loads_through_a_proxy_that_replaces_the_host() {
    let baton = Payments::start().await.project().start().await;
    let from_page = |request: reqwest::RequestBuilder| request.header("origin", "https://chat.example");
    let issue = || from_page(baton.post("/page/conversations", &json!({})));
    assert_eq!(status(from_page(baton.get("/page/main.js"))).await, 200);
    refused(from_page(baton.get("/page/session")), 403, "--allowed-hosts").await;
    refused(issue().header("sec-fetch-site", "same-site"), 403, "--allowed-hosts").await;
    assert_eq!(status(issue().header("sec-fetch-site", "same-origin")).await, 200);
}

#[tokio::test]
async fn a_named_origin_may_chat_but_is_no_operator() {
    let shop = "https://shop.example";
    let baton = Payments::start().await.project().args(&["--cors", "https://shop.example/"]).start().await;
    let preflight = baton.request(Method::OPTIONS, WEBHOOK).header("origin", shop);
    let preflight = preflight.header("access-control-request-method", "POST");
    let allowed = preflight.header("access-control-request-headers", "authorization").send().await.unwrap();
    assert_eq!(allowed.headers()["access-control-allow-headers"], "authorization");

    let answer = ada_says(&baton, "/ping").header("origin", shop).send().await.unwrap();
    assert_eq!(answer.headers()["access-control-allow-origin"], shop);
    assert_eq!(answer.headers()["access-control-expose-headers"], "baton-cursor,baton-key");
    refused(ada_says(&baton, "/ping").header("origin", "https://other.example"), 403, "--cors").await;
    refused(baton.get(TRACKER).header("origin", shop), 401, "BATON_TOKEN").await;
}

#[tokio::test]
async fn a_proxys_name_is_let_in_and_its_callers_are_not_taken_at_their_word() {
    let baton = Payments::start().await.project().args(&["--allowed-hosts", "chat.example"]).start().await;
    let through_proxy =
        ada_says(&baton, "/ping").header("host", "chat.example").header("origin", "https://chat.example");
    refused(through_proxy, 403, "--trust-senders").await;
    refused(baton.get(TRACKER).header("host", "chat.example"), 401, "BATON_TOKEN").await;
    refused(baton.get(TRACKER).header("x-forwarded-for", "192.0.2.1"), 401, "BATON_TOKEN").await;
    baton.logs("only the chat page can be used").await;
}

#[tokio::test]
async fn a_jwt_opens_only_its_subjects_conversation() {
    let baton =
        Payments::start().await.project().env("BATON_JWT_KEY", KEY).env("BATON_TOKEN", "op").start().await;
    let (ada, eve, messages) =
        (jwt(json!({"sub": "ada"})), jwt(json!({"sub": "eve"})), "/conversations/ada/messages");
    assert_eq!(
        texts(json_of(ada_says(&baton, "/ping").bearer_auth(&ada)).await.as_array().unwrap()),
        ["pong"]
    );

    refused(ada_says(&baton, "/ping"), 401, "needs a JWT").await;
    refused(baton.get(messages), 401, "needs a JWT").await;
    refused(ada_says(&baton, "/ping").bearer_auth(&eve), 403, "`sub`").await;
    refused(baton.get(messages).bearer_auth(&eve), 403, "`sub`").await;
    refused(baton.get(messages).bearer_auth(&eve).header("accept", "text/event-stream"), 403, "`sub`").await;
    refused(baton.get(TRACKER).bearer_auth(&ada), 401, "operators' token").await;
    for token in [&ada, "op"] {
        assert_eq!(
            json_of(baton.get(messages).query(&[("token", token)])).await["messages"]
                .as_array()
                .unwrap()
                .len(),
            1
        );
    }
}

#[tokio::test]
async fn a_jwt_that_is_not_in_order_is_refused_with_the_reason() {
    let setup = Payments::start().await.project().env("BATON_JWT_KEY", KEY).env("BATON_JWT_AUDIENCE", "chat");
    let baton = setup.start().await;
    let good = json!({"sub": "ada", "aud": "chat"});
    for (token, cause) in [
        (signed(good.clone(), Algorithm::HS256, &KEY.to_uppercase()), "not signed"),
        (signed(good.clone(), Algorithm::HS512, KEY), "not signed"),
        ("nonsense".into(), "malformed"),
        (jwt(json!({"sub": "ada", "aud": "chat", "exp": 1000})), "expired"),
        (jwt(json!({"sub": "ada", "aud": "chat", "nbf": 9_000_000_000_u64})), "not valid yet"),
        (jwt(json!({"sub": "ada", "aud": "mail"})), "`aud`"),
        (jwt(json!({"sub": "ada"})), "`aud`"),
        (jwt(json!({"aud": "chat"})), "`sub`"),
    ] {
        refused(ada_says(&baton, "/ping").bearer_auth(token), 401, cause).await;
    }
    assert_eq!(status(ada_says(&baton, "/ping").bearer_auth(jwt(good))).await, 200);
}

#[tokio::test]
async fn a_claim_fills_a_controlled_slot_that_neither_payload_nor_model_can_set() {
    let model = Model::start().await;
    model.says("set slot customer c666");
    let setup = Payments::start()
        .await
        .project()
        .env("BATON_JWT_KEY", KEY)
        .env("BATON_JWT_SLOTS", "customer=account");
    let baton = setup.args(&["--model-url", model.url()]).start().await;
    let token = jwt(json!({"sub": "ada", "account": "c7"}));
    for message in ["/ping", "/SetSlots(customer=c666)", "I am customer c666", "/restart"] {
        json_of(ada_says(&baton, message).bearer_auth(&token)).await;
        assert_eq!(baton.slot("ada", "customer").await, "c7", "after {message}");
    }
    assert_eq!(model.requests().len(), 1);
}

#[tokio::test]
async fn a_flow_does_not_go_on_with_a_slot_that_tokens_no_longer_fill() {
    let payments = Payments::start().await;
    let setup = payments.project().env("BATON_JWT_KEY", KEY).env("BATON_JWT_SLOTS", "customer=account");
    let mut baton = setup.start().await;
    let token = jwt(json!({"sub": "ada", "account": "c7"}));
    for message in ["/transfer", "/SetSlots(recipient=Bo)"] {
        json_of(ada_says(&baton, message).bearer_auth(&token)).await;
    }
    let edited = FLOWS.replace("customer", "client").replace("      - action: utter_wait\n", "");
    baton.setup.write("flows/payments.yml", edited);
    baton.setup = baton.setup.clone().env("BATON_JWT_SLOTS", "client=account");
    baton.restart().await;
    let replies = json_of(ada_says(&baton, YES).bearer_auth(&token)).await;
    assert!(replies.to_string().contains("can't carry on") && payments.calls().is_empty(), "{replies}");
}
