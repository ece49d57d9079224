//! What is stored stays in proportion, can be deleted, and keeps its sense of time.

use reqwest::Method;
use serde_json::{Value, json};

use crate::support::baton::WEBHOOK;
use crate::support::database::Database;
use crate::support::payments::{Payments, crash_during_a_payment, with_id};
use crate::support::{Baton, eventually};

async fn ping(baton: &Baton, sender: &str, times: usize) {
    for _ in 0..times {
        assert_eq!(baton.say(sender, "/ping").await, ["pong"]);
    }
}

pub async fn a_plain_turn_is_one_row_and_storage_grows_linearly(database: &Database) {
    let baton = database.keeps(Payments::start().await.project()).start().await;
    let mut sizes = Vec::new();
    for _ in 0..3 {
        ping(&baton, "u", 32).await;
        let log = database.number("SELECT sum(length(events)) FROM log").await;
        sizes.push((log, database.number("SELECT sum(length(state)) FROM snapshots").await));
    }
    assert_eq!(database.number("SELECT count(*) FROM log").await, 96);
    // Seeds differ in length by a digit or two.
    assert!((sizes[2].0 - sizes[1].0).abs_diff(sizes[1].0 - sizes[0].0) < 64, "{sizes:?}");
    assert_eq!(sizes[2].1, sizes[1].1);
    assert!(sizes[2].0 / 96 < 2000, "{sizes:?}");
}

pub async fn a_turn_reads_only_the_snapshot_and_a_short_tail(database: &Database) {
    let mut baton = database.keeps(Payments::start().await.project()).start().await;
    baton.say("u", "/profile").await;
    baton.say("u", "/SetSlots(nickname=Bo)").await;
    ping(&baton, "u", 60).await;
    baton.kill();
    let all_but_the_last_16 = "seq < (SELECT seq FROM log ORDER BY seq DESC LIMIT 1 OFFSET 15)";
    database.execute(&format!("UPDATE log SET events = 'unreadable' WHERE {all_but_the_last_16}")).await;

    baton.restart().await;
    assert_eq!(baton.say("u", "/profile").await, ["Hello, Bo."]);
}

pub async fn each_restart_adds_the_same_number_of_events(database: &Database) {
    let baton = database.keeps(Payments::start().await.project()).start().await;
    let mut totals = Vec::new();
    for _ in 0..11 {
        baton.say("u", "/transfer").await;
        baton.say("u", "/restart").await;
        totals.push(baton.tracker("u").await["events"].as_array().unwrap().len());
    }
    let added: Vec<_> = totals.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert_eq!(added, [added[0]; 10]);
    assert_eq!(database.number("SELECT count(DISTINCT seq) FROM log").await, 22);
}

pub async fn deleting_a_conversation_leaves_no_trace(database: &Database) {
    let baton = database.keeps(Payments::start().await.project()).start().await;
    baton.say("u", "/profile").await;
    baton.send(with_id("u", "/SetSlots(nickname=Rumpelstiltskin)", "m1")).await;
    ping(&baton, "u", 20).await;
    ping(&baton, "other", 1).await;
    let traces = "SELECT events FROM log WHERE events LIKE '%Rumpel%'
                  UNION ALL SELECT state FROM snapshots WHERE state LIKE '%Rumpel%'";
    assert_eq!(database.texts(traces).await.len(), 2);

    let delete =
        async || baton.request(Method::DELETE, "/conversations/u/tracker").send().await.unwrap().status();
    assert_eq!(delete().await, 204);
    assert_eq!(delete().await, 404);
    assert!(database.texts(traces).await.is_empty());
    assert!(!database.files().contains("Rumpel"));
    assert!(!baton.log().contains("Rumpel"));
    assert_eq!(baton.slot("u", "nickname").await, Value::Null);
    assert_eq!(baton.send(with_id("u", "/profile", "m1")).await[0]["text"], "What shall I call you?");
    assert_eq!(baton.messages("other").await, ["pong"]);
}

pub async fn retention_deletes_only_idle_conversations(database: &Database) {
    let mut baton = database.keeps(Payments::start().await.project()).start().await;
    baton.say("Rumpelstiltskin", "/transfer").await;
    baton.kill();
    database.age(3 * 24 * 60).await;
    baton.restart().await;
    baton.say("recent", "/transfer").await;

    baton.setup = baton.setup.clone().args(&["--retention", "2d"]);
    baton.restart().await;
    baton.logs("past their retention").await;
    assert_eq!(database.texts("SELECT DISTINCT conversation FROM log").await, ["recent"]);
    eventually("the files to be cleared", async || (!database.files().contains("Rumpel")).then_some(()))
        .await;
    assert_eq!(baton.say("recent", "/SetSlots(recipient=Ada)").await, ["Pay Ada?"]);
}

pub async fn retention_spares_an_unknown_outcome_and_outlasts_a_change_of_limits(database: &Database) {
    let payments = Payments::start().await;
    let mut baton = crash_during_a_payment(database, &payments).await;
    baton.say("u", "/ping").await;
    baton.say("a-long-name", "/ping").await;
    baton.kill();
    database.age(3 * 24 * 60).await;

    baton.setup = baton.setup.clone().args(&["--retention", "2d", "--limits", "sender_bytes=5"]);
    baton.restart().await;
    baton.logs("past their retention").await;
    assert_eq!(database.texts("SELECT DISTINCT conversation FROM log").await, ["u"]);
    assert_eq!(database.texts("SELECT conversation FROM unknown_outcomes").await, ["u"]);
}

async fn idle_for(minutes: i64, baton: &mut Baton, database: &Database) {
    baton.kill();
    database.age(minutes).await;
    baton.restart().await;
}

pub async fn a_session_expires_from_its_last_activity(database: &Database) {
    let mut baton = database.keeps(Payments::start().await.project()).start().await;
    baton.say("u", "/ping").await;
    idle_for(55, &mut baton, database).await;
    baton.say("u", "/transfer").await;
    idle_for(55, &mut baton, database).await;
    assert_eq!(baton.say("u", "/SetSlots(recipient=Ada)").await, ["Pay Ada?"]);
    assert_eq!(baton.events("u", "session_started").await.len(), 1);

    idle_for(61, &mut baton, database).await;
    assert_eq!(baton.say("u", "/ping").await, ["pong"]);
    assert_eq!(baton.events("u", "session_started").await.len(), 2);
}

pub async fn a_session_that_never_expires_starts_once(database: &Database) {
    let setup = database.keeps(Payments::start().await.project());
    setup.write("flows/a_session.yml", "session_config: {session_expiration_time: 0}");
    let mut baton = setup.start().await;
    baton.say("u", "/transfer").await;
    idle_for(7 * 24 * 60, &mut baton, database).await;
    assert_eq!(baton.say("u", "/SetSlots(recipient=Ada)").await, ["Pay Ada?"]);
    assert_eq!(baton.events("u", "session_started").await.len(), 1);
}

pub async fn data_from_a_newer_format_is_refused_and_left_alone(database: &Database) {
    let mut baton = database.keeps(Payments::start().await.project()).start().await;
    baton.say("u", "/transfer").await;
    database.execute("UPDATE log SET version = 99").await;
    baton.restart().await;

    let refused = baton.post(WEBHOOK, &json!({"sender": "u", "message": "/ping"})).send().await.unwrap();
    assert_eq!(refused.status(), 500);
    baton.logs("a newer baton wrote it in format 99").await;
    assert_eq!(database.number("SELECT count(*) FROM log").await, 1);
    ping(&baton, "other", 1).await;
}
