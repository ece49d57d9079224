//! An answer counts only for a question that its sender has seen.

use reqwest::Method;
use serde_json::{Value, json};

use crate::support::Baton;
use crate::support::baton::json_of;
use crate::support::database::Database;
use crate::support::payments::{PAID, Payments, YES, reach_confirmation};
use crate::support::tab::{CLOSED, Tab};

async fn operator_adds(baton: &Baton, events: Value) {
    json_of(baton.post("/conversations/u/tracker/events?include_events=NONE", &events)).await;
}

pub async fn a_yes_to_replaced_terms_pays_nobody_even_when_it_is_retried(database: &Database) {
    let payments = Payments::start().await;
    let mut baton = database.keeps(payments.project()).start().await;
    reach_confirmation(&baton, "u").await;
    let mut tab = Tab::open(&baton, "u").await;
    baton.say("u", "/SetSlots(recipient=Bo)").await;

    let yes = json!({"sender": "u", "message": YES, "message_id": "m1", "seen": tab.seen});
    let first = baton.send(yes.clone()).await;
    assert_eq!([&first[0]["text"], &first[1]["text"]], [CLOSED, "Pay Bo?"]);
    baton.restart().await;
    assert_eq!(baton.send(yes).await, first);
    assert_eq!(tab.say(&baton, "yes").await, [CLOSED, "Pay Bo?"]);
    assert!(payments.calls().is_empty());

    let yes = json!({"sender": "u", "message": YES, "message_id": "m2", "seen": tab.seen});
    let paid = baton.send(yes.clone()).await;
    assert_eq!(paid[1]["text"], "Paid Bo.");
    assert_eq!(baton.send(yes).await, paid);
    assert_eq!(payments.calls().len(), 1);
}

pub async fn a_yes_to_a_closed_read_back_confirms_nothing(database: &Database) {
    let payments = Payments::start().await;
    let baton = database.keeps(payments.project()).start().await;
    reach_confirmation(&baton, "u").await;
    let mut tab = Tab::open(&baton, "u").await;
    assert_eq!(tab.say(&baton, "no, Bo").await, [r#"Shall I change "Ada" to "Bo"?"#]);
    assert_eq!(baton.say("u", "no").await, ["Pay Ada?"]);

    assert_eq!(tab.say(&baton, "yes").await, [CLOSED, "Pay Ada?"]);
    assert!(payments.calls().is_empty());
}

pub async fn a_messages_cursor_serves_as_well_as_its_turns(database: &Database) {
    let baton = database.keeps(Payments::start().await.project()).start().await;
    baton.say("u", "/nested").await;
    let page = json_of(baton.get("/conversations/u/messages")).await;
    let at = |index: usize| Tab { sender: "u", seen: page["messages"][index]["cursor"].as_i64().unwrap() };
    assert_eq!(at(0).say(&baton, "/SetSlots(nickname=Al)").await, [CLOSED, "What shall I call you?"]);
    assert_eq!(at(1).say(&baton, "/SetSlots(nickname=Bo)").await, ["pong", "Hello, Bo."]);
}

pub async fn a_question_that_was_only_asked_again_is_still_open(database: &Database) {
    let baton = database.keeps(Payments::start().await.project()).start().await;
    let mut tab = Tab { sender: "u", seen: 0 };
    assert_eq!(tab.say(&baton, "/transfer").await, ["To whom?"]);
    assert_eq!(tab.say(&baton, "/SetSlots(recipient=Ada)").await, ["Pay Ada?"]);
    assert_eq!(baton.say("u", "hmm").await.last().unwrap(), "Pay Ada?");
    operator_adds(&baton, json!({"event": "bot", "text": "We close at six."})).await;
    operator_adds(&baton, json!({"event": "slot", "name": "customer", "value": "c1"})).await;
    assert_eq!(tab.say(&baton, "yes").await, PAID);
}

pub async fn a_cursor_from_too_long_ago_or_a_deleted_conversation_answers_nothing(database: &Database) {
    let payments = Payments::start().await;
    let baton = database.keeps(payments.project()).start().await;
    reach_confirmation(&baton, "u").await;
    assert_eq!(Tab { sender: "u", seen: 0 }.say(&baton, YES).await, [CLOSED, "Pay Ada?"]);

    let mut tab = Tab::open(&baton, "u").await;
    for _ in 0..10 {
        operator_adds(&baton, vec![json!({"event": "bot", "text": "Still there?"}); 51].into()).await;
    }
    assert_eq!(tab.say(&baton, YES).await, [CLOSED, "Pay Ada?"]);

    baton
        .request(Method::DELETE, "/conversations/u/tracker")
        .send()
        .await
        .unwrap()
        .error_for_status()
        .unwrap();
    reach_confirmation(&baton, "u").await;
    assert_eq!(tab.say(&baton, YES).await, [CLOSED, "Pay Ada?"]);
    assert!(payments.calls().is_empty());
}
