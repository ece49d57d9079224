//! The operator's routes.

use serde_json::{Value, json};

use crate::support::baton::json_of;
use crate::support::http::refused;
use crate::support::payments::Payments;

const EVENTS: &str = "/conversations/u/tracker/events";

#[tokio::test]
async fn posting_no_events_starts_a_session_and_reading_starts_none() {
    let baton = Payments::start().await.project().start().await;
    let unknown = baton.tracker("u").await;
    assert_eq!((&unknown["sender_id"], &unknown["events"]), (&json!("u"), &json!([])));
    for _ in 0..2 {
        json_of(baton.post(EVENTS, &json!([]))).await;
        assert_eq!(baton.events("u", "session_started").await.len(), 1);
    }
}

#[tokio::test]
async fn an_operator_sets_a_controlled_slot_and_speaks() {
    let baton = Payments::start().await.project().start().await;
    let events =
        json!([{"event": "slot", "name": "customer", "value": "c7"}, {"event": "bot", "text": "Hello."}]);
    let tracker = json_of(baton.post(&format!("{EVENTS}?include_events=NONE"), &events)).await;
    assert_eq!((&tracker["slots"]["customer"], &tracker["events"]), (&json!("c7"), &Value::Null));
    assert_eq!(baton.messages("u").await, ["Hello."]);
}

#[tokio::test]
async fn one_bad_event_refuses_the_whole_list() {
    let baton = Payments::start().await.project().start().await;
    let events = json!([{"event": "slot", "name": "customer", "value": "c7"}, {"name": "customer"}]);
    refused(baton.post(EVENTS, &events), 400, "event").await;
    refused(baton.get("/conversations/u/tracker?include_events=SOME"), 400, "include_events").await;
    assert_eq!(baton.slot("u", "customer").await, Value::Null);
}

#[tokio::test]
async fn a_triggered_intent_runs_once_for_each_key() {
    let baton = Payments::start().await.project().start().await;
    let path = "/conversations/u/trigger_intent";
    let trigger = json!({"name": "remind", "entities": [{"entity": "topic", "value": "{the} \"rent\""}]});
    for _ in 0..2 {
        let answer = json_of(baton.post(path, &trigger).header("Idempotency-Key", "k")).await;
        assert_eq!(answer["messages"], json!([{"recipient_id": "u", "text": "Remember {the} \"rent\"."}]));
        assert_eq!(answer["tracker"]["sender_id"], "u");
    }
    assert_eq!(baton.messages("u").await.len(), 1);
    refused(baton.post(path, &json!({"name": "nonsense"})), 404, "`nonsense`").await;
    refused(baton.post(path, &json!({})), 400, "`name`").await;
}

#[tokio::test]
async fn after_a_session_has_ended_the_same_sender_starts_another() {
    let baton = Payments::start().await.project().start().await;
    json_of(baton.post(EVENTS, &json!({"event": "session_ended"}))).await;
    assert_eq!(baton.say("u", "/ping").await, ["pong"]);
    assert_eq!(baton.events("u", "session_started").await.len(), 2);
}
