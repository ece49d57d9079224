//! No effect is doubled, and none is taken for a success when its outcome is not known.

use reqwest::Method;
use serde_json::json;

use crate::support::baton::{WEBHOOK, json_of, texts};
use crate::support::database::Database;
use crate::support::eventually;
use crate::support::http::refused;
use crate::support::payments::{
    FLOWS, IN_DOUBT, PAID, Payments, YES, crash_during_a_payment, reach_confirmation, with_id,
};

const BREAK_THE_LOG: &str = "ALTER TABLE log RENAME TO away";
const MEND_THE_LOG: &str = "ALTER TABLE away RENAME TO log";

pub async fn a_call_cut_short_by_a_crash_is_never_resent(database: &Database) {
    let payments = Payments::start().await;
    let baton = crash_during_a_payment(database, &payments).await;

    // Nobody has written since the crash.
    let told = async || baton.messages("u").await.ends_with(&IN_DOUBT.map(String::from)).then_some(());
    eventually("the user to be told", told).await;
    assert_eq!(texts(&baton.send(with_id("u", YES, "m1")).await), IN_DOUBT);
    assert_eq!(baton.say("u", "/ping").await, ["pong"]);
    assert_eq!(payments.calls().len(), 1);
}

pub async fn a_repeatable_call_is_sent_again_under_the_same_key(database: &Database) {
    let payments = Payments::start().await;
    let mut baton = database.keeps(payments.project()).start().await;
    payments.stall();
    baton.say_in_background("u", "/rates");
    payments.wait_for_calls(1).await;
    baton.restart().await;
    payments.release();

    assert_eq!(baton.say("u", "/ping").await, ["pong"]);
    assert_eq!(baton.messages("u").await, ["Rates are steady.", "pong"]);
    let calls = payments.calls();
    assert_eq!(calls.len(), 2);
    assert_eq!(calls[0].key(), calls[1].key());
    assert_eq!(json_of(baton.get("/unknown_outcomes")).await, json!([]));
}

pub async fn an_unknown_outcome_stays_listed_until_it_is_resolved(database: &Database) {
    let payments = Payments::start().await;
    let mut baton = crash_during_a_payment(database, &payments).await;
    baton.say("u", "/restart").await;
    baton.restart().await;

    let effect = payments.calls()[0].key().to_owned();
    let listed = json_of(baton.get("/unknown_outcomes")).await;
    assert_eq!(listed.as_array().unwrap().len(), 1);
    let [conversation, id, target] =
        ["conversation", "effect", "target"].map(|key| listed[0][key].as_str().unwrap());
    assert_eq!([conversation, id, target], ["u", &effect, "action send_money"]);
    baton.wait_for_metric("baton_unknown_outcomes 1").await;

    let path = format!("/conversations/u/unknown_outcomes/{effect}/resolve");
    let resolve =
        async || baton.post(&path, &json!({"took_effect": true, "note": "In the ledger."})).send().await;
    assert_eq!(resolve().await.unwrap().status(), 204);
    assert_eq!(resolve().await.unwrap().status(), 404);
    assert_eq!(json_of(baton.get("/unknown_outcomes")).await, json!([]));
    assert_eq!(baton.events("u", "effect_resolved").await[0]["note"], "In the ledger.");
    assert_eq!(baton.say("u", "/ping").await, ["pong"]);
}

pub async fn a_timeout_is_unknown_and_only_a_repeatable_call_is_retried(database: &Database) {
    let payments = Payments::start().await;
    let setup = database.keeps(payments.project());
    setup.write("endpoints.yml", format!("action_endpoint: {{url: '{}', timeout: 2}}", payments.url));
    let baton = setup.start().await;
    reach_confirmation(&baton, "payer").await;
    payments.stall();

    let (payment, rates) = tokio::join!(baton.say("payer", YES), baton.say("asker", "/rates"));
    assert_eq!(payment, IN_DOUBT);
    assert_eq!(rates.last().unwrap(), "That failed.");
    let sent =
        |action: &str| payments.calls().iter().filter(|call| call.body["next_action"] == action).count();
    assert_eq!((sent("send_money"), sent("fetch_rates")), (1, 2));
    assert_eq!(baton.say("payer", "/ping").await, ["pong"]);
}

pub async fn no_effect_starts_while_the_store_cannot_be_written(database: &Database) {
    let payments = Payments::start().await;
    let baton = database.keeps(payments.project()).start().await;
    reach_confirmation(&baton, "u").await;

    // Reads still work, so the turn gets as far as its commit.
    database.execute("ALTER TABLE log RENAME COLUMN message_id TO away").await;
    for message in [YES, "/ping"] {
        let refused = baton.post(WEBHOOK, &json!({"sender": "u", "message": message})).send().await.unwrap();
        assert_eq!(refused.status(), 503);
        assert!(refused.headers().contains_key("retry-after"));
    }
    assert!(payments.calls().is_empty());

    database.execute("ALTER TABLE log RENAME COLUMN away TO message_id").await;
    assert_eq!(baton.say("u", YES).await, PAID);
    assert_eq!(baton.events("u", "user").await.len(), 3);
}

pub async fn an_outcome_outlasts_a_short_outage_of_the_store(database: &Database) {
    let payments = Payments::start().await;
    let baton = database.keeps(payments.project()).env("BATON_LIMITS", "lease_seconds=60").start().await;
    reach_confirmation(&baton, "u").await;
    payments.stall();
    let turn = baton.say_in_background("u", YES);
    payments.wait_for_calls(1).await;

    database.execute(BREAK_THE_LOG).await;
    payments.release();
    baton
        .wait_for_metric(r#"baton_effects_total{kind="action",name="send_money",outcome="completed"} 1"#)
        .await;
    // This one is queued behind the outcome's commit, so that has failed by now too.
    let other = baton.post(WEBHOOK, &json!({"sender": "other", "message": "/ping"})).send().await.unwrap();
    assert_eq!(other.status(), 503);
    assert!(!turn.is_finished());
    database.execute(MEND_THE_LOG).await;
    assert_eq!(turn.await.unwrap().unwrap(), PAID);
}

pub async fn an_undo_that_a_crash_cut_short_is_listed_and_never_resent(database: &Database) {
    let payments = Payments::start().await;
    let setup = database.keeps(payments.project());
    let hold = "      - collect: recipient\n      - {action: fetch_rates, undo: send_money}\n";
    setup.write("flows/payments.yml", FLOWS.replace("      - collect: recipient\n", hold));
    let mut baton = setup.start().await;
    reach_confirmation(&baton, "u").await;
    payments.stall();
    baton.say_in_background("u", "never mind");
    payments.wait_for_calls(2).await;
    baton.restart().await;

    assert_eq!(baton.say("u", "/ping").await, ["pong"]);
    assert!(baton.messages("u").await[2].contains("couldn't take back"));
    let (listed, calls) = (json_of(baton.get("/unknown_outcomes")).await, payments.calls());
    assert_eq!((calls.len(), &calls[1].body["tracker"]["slots"]["recipient"]), (2, &json!("Ada")));
    assert_eq!((&listed[0]["kind"], &listed[0]["effect"]), (&json!("undo_failed"), &json!(calls[1].key())));
    assert_eq!(listed[0]["target"], "undo send_money of step transfer_1_fetch_rates in flow transfer");
}

pub async fn a_conversation_with_a_call_in_doubt_is_erased_only_by_force(database: &Database) {
    let payments = Payments::start().await;
    let baton = crash_during_a_payment(database, &payments).await;
    baton.say("u", "/ping").await;
    let (erase, calls) = (
        |query| baton.request(Method::DELETE, &format!("/conversations/u/tracker{query}")),
        payments.calls(),
    );
    refused(erase(""), 409, calls[0].key()).await;
    refused(erase("?force=perhaps"), 400, "force").await;
    assert_eq!(json_of(baton.get("/unknown_outcomes")).await[0]["kind"], "unknown");

    assert_eq!(erase("?force=true").send().await.unwrap().status(), 204);
    assert_eq!(json_of(baton.get("/unknown_outcomes")).await, json!([]));
    baton.logs(&format!("deleted with these calls unresolved: {}", calls[0].key())).await;
}
