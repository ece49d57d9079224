//! Replicas that share a PostgreSQL database. Run by .ci/suites/postgres.sh.

use std::time::Duration;

use futures::future::join_all;
use reqwest::Method;

use crate::support::baton::{json_of, texts};
use crate::support::database::Database;
use crate::support::feed::Feed;
use crate::support::mcp_server::{McpServer, NEW, OLD};
use crate::support::payments::{IN_DOUBT, PAID, Payments, YES, reach_confirmation, with_id};
use crate::support::restaurant::{BOOK, SIZE_QUESTION, ask_for_size, restaurant};
use crate::support::{Baton, eventually};

async fn replicas() -> (Payments, Baton, Baton) {
    let payments = Payments::start().await;
    let setup = Database::postgres().await.keeps(payments.project());
    let (one, other) = tokio::join!(setup.clone().start(), setup.start());
    (payments, one, other)
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_conversation_goes_on_at_whichever_replica_takes_its_message() {
    let (payments, one, other) = replicas().await;
    assert_eq!(one.say("u", "/transfer").await, ["To whom?"]);
    assert_eq!(other.say("u", "/SetSlots(recipient=Ada)").await, ["Pay Ada?"]);
    assert_eq!(one.say("u", YES).await, PAID);
    assert_eq!(payments.calls().len(), 1);

    // The first replica still has the conversation in its cache.
    one.say("u", "/transfer").await;
    assert_eq!(other.request(Method::DELETE, "/conversations/u/tracker").send().await.unwrap().status(), 204);
    assert_eq!(one.say("u", "/ping").await, ["pong"]);
    assert_eq!(other.messages("u").await, ["pong"]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_message_sent_to_every_replica_at_once_runs_once() {
    let (payments, one, other) = replicas().await;
    reach_confirmation(&one, "u").await;
    let copies = [&one, &other].repeat(5).into_iter().map(|replica| replica.send(with_id("u", YES, "m1")));
    for answer in join_all(copies).await {
        assert_eq!(texts(&answer), PAID);
    }
    assert_eq!(payments.calls().len(), 1);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_copy_that_arrives_just_as_the_original_is_stored_gets_the_whole_answer() {
    let (_payments, one, other) = replicas().await;
    let (one, other) = (&one, &other);
    let users = (0..8).map(async |user| {
        for round in 0..40 {
            let message = with_id(&format!("u{user}"), "/ping", &format!("m{round}"));
            let copy = async {
                tokio::time::sleep(Duration::from_millis(round % 10)).await;
                other.send(message.clone()).await
            };
            let (first, second) = tokio::join!(one.send(message.clone()), copy);
            assert_eq!([texts(&first), texts(&second)], [["pong"], ["pong"]]);
        }
    });
    join_all(users).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn messages_that_race_through_two_replicas_are_each_stored_once() {
    let (_payments, one, other) = replicas().await;
    let answers =
        join_all([&one, &other].repeat(10).into_iter().map(|replica| replica.say("u", "/ping"))).await;
    assert_eq!(answers, [["pong"]; 20]);
    assert_eq!(one.messages("u").await, ["pong"; 20]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_call_that_outlasts_its_lease_keeps_the_conversation() {
    let (payments, one, other) = replicas().await;
    reach_confirmation(&one, "u").await;
    payments.stall();
    let payment = one.say_in_background("u", YES);
    payments.wait_for_calls(1).await;
    let next = other.say_in_background("u", "/ping");
    tokio::time::sleep(Duration::from_secs(7)).await;
    payments.release();

    assert_eq!(payment.await.unwrap().unwrap(), PAID);
    assert_eq!(next.await.unwrap().unwrap(), ["pong"]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_replica_that_was_frozen_past_its_lease_cannot_write() {
    let (payments, frozen, other) = replicas().await;
    reach_confirmation(&frozen, "u").await;
    payments.stall();
    let payment = frozen.say_in_background("u", YES);
    payments.wait_for_calls(1).await;
    frozen.signal("STOP");
    let told = async || other.messages("u").await.ends_with(&IN_DOUBT.map(String::from)).then_some(());
    eventually("the other replica to take over", told).await;
    payments.release();
    frozen.signal("CONT");

    assert_eq!(payment.await.unwrap().unwrap(), IN_DOUBT);
    assert!(!frozen.messages("u").await.contains(&PAID[1].to_owned()));
    assert_eq!(json_of(frozen.get("/unknown_outcomes")).await.as_array().unwrap().len(), 1);
    assert_eq!(payments.calls().len(), 1);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_live_stream_carries_the_replies_of_another_replica() {
    let (_payments, one, other) = replicas().await;
    let mut feed = Feed::open(one.get("/conversations/u/messages")).await;
    reach_confirmation(&other, "u").await;
    assert_eq!([feed.next_text().await, feed.next_text().await], ["To whom?", "Pay Ada?"]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn only_an_old_style_mcp_question_is_tied_to_its_replica_and_that_is_warned_of() {
    for (revision, is_tied) in [(NEW, false), (OLD, true)] {
        let server = McpServer::start(revision).await;
        server.tool("book_table", ask_for_size);
        let setup = Database::postgres().await.keeps(restaurant(&server.endpoints("restaurant", "")));
        let (one, other) = tokio::join!(setup.clone().start(), setup.start());

        assert_eq!(one.say("ada", BOOK).await, [SIZE_QUESTION]);
        let warning = "only this replica can take the answer";
        if is_tied {
            one.logs(warning).await;
        }
        assert!(is_tied || !one.log().contains(warning));
        let answer = other.say("ada", "four").await;
        if is_tied {
            assert_eq!(answer.last().unwrap(), "Failed: gone");
            assert_eq!(server.calls("book_table").len(), 1);
        } else {
            assert_eq!(answer, ["Booked: Ada, 4"]);
        }
    }
}
