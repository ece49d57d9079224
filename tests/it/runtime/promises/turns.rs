//! No acknowledged turn is lost, none is taken twice, and they keep their order.

use futures::future::join_all;
use serde_json::json;

use crate::support::baton::{WEBHOOK, json_of, texts};
use crate::support::database::Database;
use crate::support::eventually;
use crate::support::payments::{PAID, Payments, YES, reach_confirmation, with_id};

pub async fn a_killed_server_carries_on_at_the_same_question(database: &Database) {
    let payments = Payments::start().await;
    let mut baton = database.keeps(payments.project()).start().await;
    assert_eq!(baton.say("u", "/transfer").await, ["To whom?"]);
    baton.restart().await;
    assert_eq!(baton.say("u", "/SetSlots(recipient=Ada)").await, ["Pay Ada?"]);
    baton.restart().await;
    assert_eq!(baton.say("u", YES).await, PAID);
    baton.restart().await;
    assert_eq!(baton.messages("u").await, ["To whom?", "Pay Ada?", "One moment.", "Paid Ada."]);
    assert_eq!(payments.calls().len(), 1);
}

pub async fn a_flow_three_calls_deep_resumes_after_a_restart(database: &Database) {
    let mut baton = database.keeps(Payments::start().await.project()).start().await;
    assert_eq!(baton.say("u", "/nested").await, ["One moment.", "What shall I call you?"]);
    baton.restart().await;
    assert_eq!(baton.say("u", "/SetSlots(nickname=Bo)").await, ["pong", "Hello, Bo."]);
}

pub async fn concurrent_messages_from_one_sender_are_each_handled_once(database: &Database) {
    let baton = database.keeps(Payments::start().await.project()).start().await;
    let ids: Vec<_> = (10..30).map(|n| n.to_string()).collect();
    for answer in join_all(ids.iter().map(|id| baton.send(with_id("u", "/ping", id)))).await {
        assert_eq!(texts(&answer), ["pong"]);
    }

    let tracker = baton.tracker("u").await;
    let mut said = tracker["events"].as_array().unwrap().clone();
    said.retain(|event| event["event"] == "user" || event["event"] == "bot");
    assert!(said.chunks(2).all(|turn| turn[0]["event"] == "user" && turn[1]["event"] == "bot"));
    let mut recorded: Vec<_> = said.iter().filter_map(|event| event["message_id"].as_str()).collect();
    recorded.sort_unstable();
    assert_eq!(recorded, ids);
}

pub async fn a_message_sent_mid_turn_waits_its_turn(database: &Database) {
    let payments = Payments::start().await;
    let baton = database.keeps(payments.project()).start().await;
    payments.stall();
    let mut turns = Vec::new();
    for message in ["/rates", "/profile", "/SetSlots(nickname=Bo)", "/ping"] {
        turns.push(baton.say_in_background("u", message));
        baton.wait_for_metric(&format!("baton_turns_in_flight {}", turns.len())).await;
    }
    payments.release();
    let answers: Vec<_> =
        join_all(turns).await.into_iter().flat_map(|answer| answer.unwrap().unwrap()).collect();
    assert_eq!(answers, ["Rates are steady.", "What shall I call you?", "Hello, Bo.", "pong"]);
    assert_eq!(baton.messages("u").await, answers);
}

pub async fn a_retried_message_gets_its_first_answer_and_runs_nothing(database: &Database) {
    let payments = Payments::start().await;
    let mut baton = database.keeps(payments.project()).start().await;
    reach_confirmation(&baton, "u").await;
    for answer in join_all([(); 3].map(|()| baton.send(with_id("u", YES, "m1")))).await {
        assert_eq!(texts(&answer), PAID);
    }
    baton.restart().await;
    let by_header =
        baton.post(WEBHOOK, &json!({"sender": "u", "message": YES})).header("Idempotency-Key", "m1");
    assert_eq!(texts(json_of(by_header).await.as_array().unwrap()), PAID);
    assert_eq!(payments.calls().len(), 1);
    assert_eq!(baton.events("u", "user").await.len(), 3);
}

pub async fn an_old_yes_cannot_confirm_the_next_transfer(database: &Database) {
    let payments = Payments::start().await;
    let baton = database.keeps(payments.project()).start().await;
    reach_confirmation(&baton, "u").await;
    baton.send(with_id("u", YES, "m1")).await;
    baton.say("u", "/transfer").await;
    assert_eq!(baton.say("u", "/SetSlots(recipient=Eve)").await, ["Pay Eve?"]);

    assert_eq!(texts(&baton.send(with_id("u", YES, "m1")).await), PAID);
    assert_eq!(payments.calls().len(), 1);
    assert_eq!(texts(&baton.send(with_id("u", YES, "m2")).await), ["One moment.", "Paid Eve."]);
}

pub async fn a_reused_id_with_another_text_is_a_conflict(database: &Database) {
    let baton = database.keeps(Payments::start().await.project()).start().await;
    baton.send(with_id("u", "/ping", "m1")).await;
    let reused = baton.post(WEBHOOK, &with_id("u", "/transfer", "m1")).send().await.unwrap();
    assert_eq!(reused.status(), 409);
    assert_eq!(baton.messages("u").await, ["pong"]);
    assert_eq!(texts(&baton.send(with_id("someone else", "/transfer", "m1")).await), ["To whom?"]);
}

pub async fn a_turn_finishes_after_its_client_hangs_up(database: &Database) {
    let payments = Payments::start().await;
    let baton = database.keeps(payments.project()).start().await;
    reach_confirmation(&baton, "u").await;
    payments.stall();
    let client = baton.say_in_background("u", YES);
    payments.wait_for_calls(1).await;
    client.abort();
    assert!(client.await.unwrap_err().is_cancelled());
    // A round trip, so that the server has seen the connection close.
    baton.say("other", "/ping").await;

    payments.release();
    eventually("the last reply", async || {
        baton.messages("u").await.ends_with(&PAID.map(String::from)).then_some(())
    })
    .await;
}

pub async fn a_message_between_turns_is_read_by_cursor_after_a_restart(database: &Database) {
    let mut baton = database.keeps(Payments::start().await.project()).start().await;
    let answer = baton.post(WEBHOOK, &json!({"sender": "u", "message": "/ping"})).send().await.unwrap();
    let cursor = answer.headers()["baton-cursor"].to_str().unwrap().to_owned();
    for topic in ["the rent", "the milk"] {
        let trigger = json!({"name": "remind", "entities": {"topic": topic}});
        json_of(baton.post("/conversations/u/trigger_intent", &trigger)).await;
    }
    baton.restart().await;

    let after =
        async |cursor: String| json_of(baton.get(&format!("/conversations/u/messages?after={cursor}"))).await;
    let page = after(cursor).await;
    assert_eq!(texts(page["messages"].as_array().unwrap()), ["Remember the rent.", "Remember the milk."]);
    let rest = after(page["messages"][0]["cursor"].to_string()).await;
    assert_eq!(texts(rest["messages"].as_array().unwrap()), ["Remember the milk."]);
    assert_eq!(after(page["cursor"].to_string()).await["messages"], json!([]));
}

pub async fn a_slow_action_holds_up_no_other_conversation(database: &Database) {
    let payments = Payments::start().await;
    let baton = database.keeps(payments.project()).start().await;
    payments.stall();
    let slow = baton.say_in_background("slow", "/rates");
    payments.wait_for_calls(1).await;

    let senders: Vec<_> = (0..100).map(|n| format!("user {n}")).collect();
    assert!(
        join_all(senders.iter().map(|sender| baton.say(sender, "/ping")))
            .await
            .iter()
            .all(|said| said == &["pong"])
    );
    assert!(!slow.is_finished());
    payments.release();
    assert_eq!(slow.await.unwrap().unwrap(), ["Rates are steady."]);
}
