//! The REST channel, and reading a conversation as it goes on.

use std::collections::BTreeSet;

use reqwest::Method;
use serde_json::{Value, json};

use crate::support::baton::{WEBHOOK, json_of};
use crate::support::chat::Chat;
use crate::support::feed::Feed;
use crate::support::http::refused;
use crate::support::payments::{Payments, YES, reach_confirmation, with_id};
use crate::support::tab::CLOSED;

const STREAM: &str = "/webhooks/rest/webhook?stream=true";

#[tokio::test]
async fn a_message_is_answered_in_rasas_shape_whatever_its_content_type() {
    let baton = Payments::start().await.project().start().await;
    let body = "\u{feff}{\"sender\": 42, \"message\": \"/ping\", \"metadata\": null, \"unknown\": 1}";
    let answer = json_of(baton.request(Method::POST, WEBHOOK).body(body)).await;
    assert_eq!(answer, json!([{"recipient_id": "42", "text": "pong"}]));
    assert_eq!(json_of(baton.get("/webhooks/rest/")).await, json!({"status": "ok"}));
}

#[tokio::test]
async fn a_bad_request_names_its_cause_and_starts_no_conversation() {
    let baton = Payments::start().await.project().start().await;
    let nested = format!(
        r#"{{"sender": "u", "message": "hi", "metadata": {{"a": {}{}}}}}"#,
        "[".repeat(120),
        "]".repeat(120)
    );
    for (body, cause) in [
        (r#"{"message": "/ping", "metadata": {"sender": "u"}}"#, "missing field `sender`"),
        (r#"{"sender": " ", "message": "/ping"}"#, "`sender` must not be empty"),
        (r#"{"sender": null, "message": "/ping"}"#, "sender"),
        (r#"{"sender": "a\u0000b", "message": "/ping"}"#, "control characters"),
        (r#"{"sender": "u"}"#, "missing field `message`"),
        (r#"{"sender": "u", "message": ["hi"]}"#, "message: invalid type"),
        (r#"{"sender": "u", "message": "hi", "message_id": ""}"#, "`message_id` must not be empty"),
        (r#"{"sender": "u", "message": "hi", "seen": -1}"#, "`seen` must be a whole number"),
        (r#"{"sender": "u", "message": "hi", "seen": 1.5}"#, "`seen` must be a whole number"),
        (r#"{"sender": "u", "message": "hi", "seen": "latest"}"#, "`seen` must be a whole number"),
        (r#"{"sender": "u", "message": "#, "parse the request body as JSON"),
        ("", "parse the request body as JSON"),
        (&nested, "nested deeper"),
    ] {
        for path in [WEBHOOK, STREAM] {
            refused(baton.request(Method::POST, path).body(body.to_owned()), 400, cause).await;
        }
    }
    for sender in ["default", "u"] {
        assert_eq!(baton.tracker(sender).await["events"], json!([]));
    }
    refused(baton.get(WEBHOOK), 405, "does not take GET").await;
    refused(baton.get("/nowhere"), 404, "/nowhere").await;
    refused(baton.get("/conversations/u/messages?after=soon"), 400, "after").await;
}

#[tokio::test]
async fn the_cursor_header_can_be_sent_back_as_it_is_and_a_streamed_turn_heeds_it() {
    let baton = Payments::start().await.project().start().await;
    let asked = baton.post(WEBHOOK, &json!({"sender": "u", "message": "/transfer"})).send().await.unwrap();
    let seen = asked.headers()["baton-cursor"].to_str().unwrap();
    let answer = json!({"sender": "u", "message": "Ada", "seen": seen});
    assert_eq!(baton.send(answer.clone()).await[0]["text"], "Pay Ada?");
    let again = baton.post(STREAM, &answer).send().await.unwrap().text().await.unwrap();
    assert!(again.contains(CLOSED), "{again}");
}

#[tokio::test]
async fn a_deeply_nested_payload_cannot_spoil_the_stored_conversation() {
    let mut baton = Payments::start().await.project().start().await;
    for depth in 118..128 {
        baton.say("u", &format!("/ping{{\"topic\":{}{}}}", "[".repeat(depth), "]".repeat(depth))).await;
    }
    baton.restart().await;
    assert_eq!(baton.say("u", "/ping").await, ["pong"]);
}

#[tokio::test]
async fn any_text_can_be_a_sender_id() {
    let mut baton = Payments::start().await.project().start().await;
    baton.say("Zoë/'; DROP TABLE log; --", "/transfer").await;
    baton.restart().await;
    assert_eq!(baton.messages("Zo%C3%AB%2F';%20DROP%20TABLE%20log;%20--").await, ["To whom?"]);
}

#[tokio::test]
async fn a_streamed_reply_arrives_while_the_action_after_it_is_blocked() {
    let payments = Payments::start().await;
    let baton = payments.project().start().await;
    reach_confirmation(&baton, "u").await;
    payments.stall();
    let mut stream = baton.post(STREAM, &with_id("u", YES, "m1")).send().await.unwrap();
    let (wait, paid) = (
        "{\"recipient_id\":\"u\",\"text\":\"One moment.\"}\n",
        "{\"recipient_id\":\"u\",\"text\":\"Paid Ada.\"}\n",
    );
    assert_eq!(stream.chunk().await.unwrap().unwrap(), wait);
    payments.release();
    assert_eq!(stream.text().await.unwrap(), paid);

    let retry = baton.post(STREAM, &with_id("u", YES, "m1")).send().await.unwrap();
    assert_eq!(retry.text().await.unwrap(), format!("{wait}{paid}"));
}

#[tokio::test]
async fn the_live_stream_catches_up_and_then_shows_typing_and_replies() {
    let payments = Payments::start().await;
    let baton = payments.project().start().await;
    reach_confirmation(&baton, "u").await;
    let mut feed = Feed::open(baton.get("/conversations/u/messages")).await;
    assert_eq!([feed.next_text().await, feed.next_text().await], ["To whom?", "Pay Ada?"]);

    payments.stall();
    baton.say_in_background("u", YES);
    assert_eq!(feed.next().await.unwrap(), ("typing".into(), json!({"typing": true})));
    assert_eq!(feed.next_text().await, "One moment.");
    let seen = feed.last_id.clone().unwrap();
    payments.release();
    assert_eq!(feed.next_text().await, "Paid Ada.");
    assert_eq!(feed.next_of("typing").await, json!({"typing": false}));

    let mut again =
        Feed::open(baton.get("/conversations/u/messages?after=0").header("Last-Event-ID", seen)).await;
    assert_eq!(again.next_text().await, "Paid Ada.");
}

#[tokio::test]
async fn the_live_stream_follows_a_conversation_that_is_deleted_and_begun_again() {
    let baton = Payments::start().await.project().start().await;
    let mut feed = Feed::open(baton.get("/conversations/u/messages")).await;
    baton.say("u", "/transfer").await;
    assert_eq!(feed.next_text().await, "To whom?");
    baton.request(Method::DELETE, "/conversations/u/tracker").send().await.unwrap();
    baton.say("u", "/ping").await;
    assert_eq!(feed.next_text().await, "pong");
}

#[tokio::test]
async fn the_openapi_document_describes_the_routes() {
    let baton = Payments::start().await.project().start().await;
    let document = json_of(baton.get("/openapi.json")).await;
    let webhook = &document["paths"][WEBHOOK]["post"];
    assert_eq!(
        webhook["requestBody"]["content"]["application/json"]["schema"]["$ref"],
        "#/components/schemas/Incoming"
    );
    assert_eq!(document["components"]["schemas"]["Incoming"]["required"], json!(["sender", "message"]));
    assert!(document["paths"]["/conversations/{id}/tracker"]["delete"].is_object());
    let text = document.to_string();
    for reference in text.split("\"$ref\":\"#").skip(1).map(|rest| rest.split('"').next().unwrap()) {
        assert!(document.pointer(reference).is_some_and(Value::is_object), "{reference}");
    }
}

#[tokio::test]
async fn input_channel_picks_the_variations_and_equal_ones_are_drawn_at_random() {
    let chat = Chat::start(&["
flows: {toss: {description: Toss., nlu_trigger: [{intent: toss}], run_pattern_completed: false, steps: [action: utter_coin]}}
intents: [toss]
responses: {utter_coin: [{text: heads}, {text: tails}, {text: token, channel: kiosk}]}
"])
    .await;
    assert_eq!(chat.send(json!({"message": "/toss", "input_channel": "kiosk"})).await.texts(), ["token"]);
    let mut seen = BTreeSet::new();
    for sender in 0..60 {
        seen.extend(chat.baton.say(&sender.to_string(), "/toss").await);
    }
    assert_eq!(Vec::from_iter(seen), ["heads", "tails"]);
}
