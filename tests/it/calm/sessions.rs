//! When a session starts, and what it keeps.

use serde_json::json;

use super::*;
use crate::support::action_server::slot_event;
use crate::support::baton::WEBHOOK;
use crate::support::chat::{Chat, SENDER};

const GREETING: &str = "
flows:
  pattern_session_start:
    description: Greet.
    nlu_trigger: [{intent: session_start}]
    steps: [{action: utter_hello}]
";

/// Sessions last 6 ms, and this waits for longer.
const BRIEF: &str = "session_config:\n  session_expiration_time: 0.0001\n";

async fn let_the_session_expire() {
    tokio::time::sleep(std::time::Duration::from_millis(50)).await;
}

#[tokio::test]
async fn the_first_message_starts_a_session_and_later_ones_do_not() {
    let chat = Chat::start(&[PIZZERIA]).await;
    let first = chat.hears("start flow book", &["utter_ask_guests"]).await;
    let order = [
        json!({"name": "action_session_start"}),
        json!({"event": "session_started"}),
        json!({"name": "action_listen"}),
        json!({"event": "user"}),
    ];
    assert!(order.map(|event| first.position(event)).is_sorted());
    let second = chat.hears("set slot guests 2", &["utter_booked", ANYTHING_ELSE]).await;
    assert_eq!(second.of("session_started").count(), 0);
}

#[tokio::test]
async fn a_greeting_needs_the_client_to_ask_for_it() {
    let chat = Chat::start(&[PIZZERIA, GREETING]).await;
    chat.hears("start flow hours", &["utter_hours", ANYTHING_ELSE]).await;
    chat.types("/session_start", &["utter_hello"]).await;
}

#[tokio::test]
async fn asking_for_a_session_carries_the_slots_and_not_the_stack() {
    let chat = Chat::start(&[PIZZERIA]).await;
    chat.hears("start flow order\nset slot size small", &["utter_ask_quantity"]).await;
    let turn = chat.types("/session_start", &[]).await;
    assert!(turn.position(json!({"event": "session_started"})) < turn.position(json!({"name": "size"})));
    assert!(chat.stack().await.is_empty());
    assert_eq!(chat.slot("size").await, "Small");
}

#[tokio::test]
async fn an_expired_session_is_replaced_with_or_without_its_slots() {
    for (carry, question) in [(true, "utter_ask_quantity"), (false, "utter_ask_size")] {
        let config = format!("{BRIEF}  carry_over_slots_to_new_session: {carry}");
        let chat = Chat::start(&[PIZZERIA, &config]).await;
        chat.hears("start flow order\nset slot size small", &["utter_ask_quantity"]).await;
        let_the_session_expire().await;
        let turn = chat.hears("start flow order", &[question]).await;
        assert_eq!((turn.of("session_started").count(), turn.flows("flow_started")), (1, vec!["order"]));
    }
}

#[tokio::test]
async fn a_button_pressed_after_its_session_has_expired_gets_a_reply_and_fills_nothing() {
    let asks = "responses: {utter_ask_guests: [{text: How many?, buttons: [{title: Two, payload: /SetSlots(guests=2)}]}]}";
    let chat = Chat::start(&[PIZZERIA, BRIEF, asks]).await;
    chat.hears("start flow book", &["utter_ask_guests"]).await;
    let_the_session_expire().await;
    chat.types("/SetSlots(guests=2)", &[REPHRASE]).await;
    chat.types("/SetSlots(guests=2)", &[REPHRASE]).await;
    chat.hears("start flow book", &["utter_ask_guests"]).await;

    // Without a model, its title would have pressed it.
    let local = Chat::project(&[PIZZERIA, BRIEF, asks]).start().await;
    assert_eq!(local.say(SENDER, "book a table").await, ["How many?"]);
    let_the_session_expire().await;
    assert_eq!(local.say(SENDER, "Two").await.len(), 1);
    assert_eq!(local.slot(SENDER, "guests").await, json!(null));
}

#[tokio::test]
async fn a_session_goes_on_if_it_never_expires_or_none_is_to_start_after_expiry() {
    let never = "session_config: {session_expiration_time: 0}";
    for config in [never, &format!("{BRIEF}  start_session_after_expiry: false")] {
        let chat = Chat::start(&[PIZZERIA, config]).await;
        chat.hears("start flow book", &["utter_ask_guests"]).await;
        let_the_session_expire().await;
        chat.hears("set slot guests 2", &["utter_booked", ANYTHING_ELSE]).await;
    }
}

#[tokio::test]
async fn a_custom_session_start_sees_the_metadata_and_its_slots_serve_the_first_message() {
    let chat = Chat::start(&[PIZZERIA, GREETING, "actions: [action_session_start]"]).await;
    chat.actions.returns("action_session_start", json!([slot_event("guests", 4)]), json!([]));
    chat.model.says("start flow book");
    let turn = chat.send(json!({"message": "my usual table", "metadata": {"plan": "gold"}})).await;
    assert_eq!(turn.said(), ["utter_booked", ANYTHING_ELSE]);
    let runs = chat.actions.runs("action_session_start");
    assert_eq!(runs.len(), 1);
    assert_eq!(*runs[0].slot("session_started_metadata"), json!({"plan": "gold"}));
}

#[tokio::test]
async fn a_session_that_has_ended_takes_nothing_more() {
    let chat = Chat::start(&[PIZZERIA]).await;
    chat.hears("start flow book", &["utter_ask_guests"]).await;
    assert_eq!(chat.types("/session_end", &[]).await.of("session_ended").count(), 1);
    let refused =
        chat.baton.post(WEBHOOK, &json!({"sender": SENDER, "message": "hello?"})).send().await.unwrap();
    assert!(refused.status().is_client_error());
    assert_eq!(chat.baton.events(SENDER, "user").await.len(), 2);
    assert!(chat.stack().await.is_empty());
}
