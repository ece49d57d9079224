//! Runs over plain HTTP: repeats, refusals and failures.

use reqwest::RequestBuilder;
use serde_json::{Value, json};
use sqlx::Connection;

use crate::support::Baton;
use crate::support::a2a_agent::{Agent, Dialect, Step, artifact, complete};
use crate::support::adviser::with_agent;
use crate::support::baton::json_of;
use crate::support::database::Database;
use crate::support::http::{refused, status};
use crate::support::payments::{PAID, Payments, YES, reach_confirmation};

fn input(id: &str, content: impl Into<Value>) -> Value {
    json!({"threadId": "ada", "runId": "r", "messages": [{"id": id, "role": "user", "content": content.into()}]})
}

fn parse(body: &str) -> Vec<Value> {
    let data = body.split_terminator("\n\n").filter_map(|event| event.strip_prefix("data: "));
    data.map(|data| serde_json::from_str(data).unwrap()).collect()
}

async fn events(run: RequestBuilder) -> Vec<Value> {
    parse(&run.send().await.unwrap().error_for_status().unwrap().text().await.unwrap())
}

fn texts(events: &[Value]) -> Vec<&str> {
    events.iter().filter_map(|event| event["delta"].as_str()).collect()
}

async fn serve(flags: &[&str]) -> Baton {
    with_agent(&Agent::start(Dialect::V10, true).await, json!({})).closed().args(flags).start().await
}

#[tokio::test]
async fn a_run_that_is_sent_again_gets_the_same_messages_and_pays_once() {
    let payments = Payments::start().await;
    let baton = payments.project().start().await;
    reach_confirmation(&baton, "ada").await;
    let run = || events(baton.post("/ag-ui", &input("m1", YES)));
    let (first, second) = tokio::join!(run(), run());
    assert_eq!(texts(&first), PAID);
    assert_eq!(first[..first.len() - 1], second[..second.len() - 1]);
    assert_eq!(payments.calls().len(), 1);
    refused(baton.post("/ag-ui", &input("m1", "/ping")), 409, "different message").await;
}

#[tokio::test]
async fn parts_metadata_and_the_cursor_that_was_seen_are_read() {
    let baton = Payments::start().await.project().start().await;
    let mut run = input("m1", json!([{"type": "text", "text": "/ping"}]));
    run["forwardedProps"] = json!({"metadata": {"page": "home"}, "other": 1});
    let pinged = events(baton.post("/ag-ui", &run)).await;
    assert_eq!(texts(&pinged), ["pong"]);
    let heard = baton.events("ada", "user").await.remove(0);
    assert_eq!((&heard["input_channel"], &heard["metadata"]), (&json!("ag-ui"), &json!({"page": "home"})));

    reach_confirmation(&baton, "ada").await;
    let mut late = input("m2", YES);
    late["forwardedProps"] = json!({"seen": pinged.last().unwrap()["result"]["cursor"].as_i64().unwrap()});
    assert!(texts(&events(baton.post("/ag-ui", &late)).await)[0].contains("no longer open"));
    assert!(json_of(baton.get("/openapi.json")).await["paths"]["/ag-ui"]["post"].is_object());
}

#[tokio::test]
async fn a_bad_run_is_refused_with_its_cause() {
    let baton = serve(&[]).await;
    let with = |field: &str, value: Value| {
        let mut run = input("m1", "/menu");
        run[field] = value;
        run
    };
    for (run, cause) in [
        (json!({"runId": "r", "messages": []}), "threadId"),
        (with("threadId", json!("")), "must not be empty"),
        (with("threadId", json!("a2a::x")), "a2a:"),
        (with("messages", json!([{"id": "a", "role": "assistant"}])), "`user`"),
        (with("messages", json!([7])), "messages[0]"),
        (with("messages", json!([{"role": "user", "content": "hello"}])), "`id`"),
        (with("forwardedProps", json!({"seen": -1})), "`seen`"),
        (input("m1", 7), "`content`"),
        (input("m1", json!([{"type": "image", "source": {}}])), "only text"),
    ] {
        refused(baton.post("/ag-ui", &run), 400, cause).await;
    }
    assert_eq!(status(baton.post("/ag-ui", &with("forwardedProps", json!([1])))).await, 200);
}

#[tokio::test]
async fn callers_are_admitted_as_on_the_webhook_and_the_first_run_gives_the_key() {
    let baton = serve(&[]).await;
    let run = |id| baton.post("/ag-ui", &input(id, "/menu"));
    refused(run("m1").header("x-forwarded-for", "192.0.2.1"), 403, "--trust-senders").await;
    let key = run("m1").send().await.unwrap().headers()["baton-key"].clone();
    assert_eq!(status(baton.get("/conversations/ada/messages").header("baton-key", key)).await, 200);
    assert!(!run("m2").send().await.unwrap().headers().contains_key("baton-key"));

    let secret = "a secret of at least thirty-two bytes";
    let baton = serve(&["--jwt-key", secret]).await;
    let token = |subject: &str| {
        let key = jsonwebtoken::EncodingKey::from_secret(secret.as_bytes()).unwrap();
        jsonwebtoken::encode(&Default::default(), &json!({"sub": subject, "exp": 4_000_000_000_u64}), &key)
            .unwrap()
    };
    let run = || baton.post("/ag-ui", &input("m1", "/menu"));
    refused(run(), 401, "JWT").await;
    refused(run().bearer_auth(token("bob")), 403, "another conversation").await;
    let answer = run().bearer_auth(token("ada")).send().await.unwrap();
    assert!(answer.status().is_success() && !answer.headers().contains_key("baton-key"));
}

#[tokio::test]
async fn a_reply_that_cannot_be_stored_is_taken_back_and_the_run_ends_in_an_error() {
    let (agent, database) = (Agent::start(Dialect::V10, true).await, Database::sqlite().await);
    let baton =
        database.keeps(with_agent(&agent, json!({}))).args(&["--limits", "lease_seconds=1"]).start().await;
    agent.then([artifact("a", "A Kia."), Step::Hold, complete("")]);
    let run = input("m1", "/ask");
    let (mut answer, mut body) = (baton.post("/ag-ui", &run).send().await.unwrap(), String::new());
    while !body.contains("A Kia.") {
        body += str::from_utf8(&answer.chunk().await.unwrap().unwrap()).unwrap();
    }
    let mut other = sqlx::SqliteConnection::connect(&database.url).await.unwrap();
    sqlx::raw_sql("BEGIN IMMEDIATE").execute(&mut other).await.unwrap();
    agent.release();

    let events = parse(&(body + &answer.text().await.unwrap()));
    let [.., end, snapshot, error] = &events[..] else { panic!("{events:?}") };
    assert_eq!((&end["type"], &snapshot["messages"]), (&json!("TEXT_MESSAGE_END"), &run["messages"]));
    assert_eq!((&error["type"], &error["code"]), (&json!("RUN_ERROR"), &json!("503")));
}
