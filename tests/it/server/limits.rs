//! Limits on input and load, and what stops start-up.

use serde_json::{Value, json};

use crate::support::Baton;
use crate::support::baton::WEBHOOK;
use crate::support::http::{refused, status};
use crate::support::payments::{FLOWS, Payments};

fn message(sender: &str, text: &str) -> Value {
    json!({"sender": sender, "message": text})
}

#[tokio::test]
async fn input_past_a_size_limit_is_refused_with_that_limit() {
    let limits = "body_bytes=2000,message_bytes=100,sender_bytes=10,slot_bytes=50";
    let baton = Payments::start().await.project().args(&["--limits", limits]).start().await;
    let slot = |size| json!({"event": "slot", "name": "customer", "value": "x".repeat(size)});

    refused(baton.post(WEBHOOK, &message("u", &"x".repeat(2000))), 413, "2000 bytes (`body_bytes`)").await;
    refused(baton.post(WEBHOOK, &message("u", &"x".repeat(101))), 413, "100 bytes (`message_bytes`)").await;
    refused(baton.post(WEBHOOK, &message("eleven long", "/ping")), 400, "limit of 10 bytes").await;
    refused(baton.post("/conversations/u/tracker/events", &slot(49)), 413, "50 bytes (`slot_bytes`)").await;
    assert_eq!(baton.tracker("u").await["events"], json!([]));

    assert!(!baton.say("exactly 10", &"x".repeat(100)).await.is_empty());
    assert_eq!(status(baton.post("/conversations/u/tracker/events", &slot(48))).await, 200);
}

#[tokio::test]
async fn callers_past_the_queue_limits_are_turned_away_at_once() {
    let payments = Payments::start().await;
    let baton = payments.project().env("BATON_LIMITS", "queued_turns=2,turns_in_flight=3").start().await;
    payments.stall();
    let mut turns = vec![baton.say_in_background("u", "/rates"), baton.say_in_background("u", "/rates")];
    baton.wait_for_metric("baton_turns_in_flight 2").await;
    refused(baton.post(WEBHOOK, &message("u", "/ping")), 429, "`queued_turns`").await;

    turns.push(baton.say_in_background("v", "/rates"));
    baton.wait_for_metric("baton_turns_in_flight 3").await;
    refused(baton.post(WEBHOOK, &message("w", "/ping")), 503, "`turns_in_flight`").await;

    payments.release();
    for turn in turns {
        assert_eq!(turn.await.unwrap().unwrap(), ["Rates are steady."]);
    }
    assert_eq!(baton.say("w", "/ping").await, ["pong"]);
}

#[tokio::test]
async fn a_turn_stops_at_the_limit_on_steps() {
    let baton = Payments::start().await.project().args(&["--limits", "steps=3"]).start().await;
    assert!(!baton.say("u", "/nested").await.contains(&"What shall I call you?".into()));
}

#[tokio::test]
async fn a_reply_or_a_template_past_its_limit_fails_only_its_own_step() {
    let payments = Payments::start().await;
    let setup = payments.project().args(&["--limits", "reply_bytes=10,template_fuel=500"]);
    let counting = "{% for n in range(nickname | int) %}.{% endfor %}";
    setup.write(
        "flows/payments.yml",
        FLOWS.replace(r#""Hello, {nickname}."}"#, &format!("'{counting}', metadata: {{template: jinja}}}}")),
    );
    let baton = setup.start().await;
    let doubt = "I sent that, but got no answer, so I can't tell whether it went through. I won't send it again. \
                 Please check before you retry.";
    assert_eq!(baton.say("u", "/rates").await, [doubt, "That failed."]);
    baton.logs("longer than the limit of 10 bytes").await;

    for (sender, dots, renders) in [("few", 3, true), ("many", 900, false)] {
        baton.say(sender, "/profile").await;
        let replies = baton.say(sender, &format!("/SetSlots(nickname={dots})")).await;
        assert_eq!(replies == [".".repeat(dots)], renders, "{replies:?}");
    }
    baton.logs("fuel").await;
}

#[tokio::test]
async fn a_bad_setting_stops_start_up_with_its_cause_and_without_its_secret() {
    let setup = Payments::start().await.project();
    for (flags, cause) in [
        (["--limits", "bodybytes=1"], "the limits are body_bytes"),
        (["--limits", "steps=0"], "from 1 to"),
        (["--retention", "soon"], "such as 90d"),
        (["--store", "mysql://ada:hunter2@localhost/db"], "`sqlite:PATH` or `postgres://"),
        (["--store", "postgres://ada:hunter2@localhost:port/db"], "not valid"),
        (["--store", "sqlite:flows/payments.yml"], "not a database"),
        (["--cors", "example.com"], "https://"),
        (["--token", ""], "BATON_TOKEN is empty"),
        (["--jwt-slots", "customer=sub"], "need BATON_JWT_KEY"),
    ] {
        let finished = setup.output(&[&["run", "--port", "0"], &flags[..]].concat()).await;
        assert_ne!(finished.code, Some(0));
        assert!(finished.stderr.contains(cause) && !finished.stderr.contains("hunter2"), "{finished:?}");
    }
}

#[tokio::test]
async fn a_second_server_on_the_same_port_or_file_is_refused() {
    let baton = Payments::start().await.project().start().await;
    let port = baton.url.rsplit(':').next().unwrap();
    assert!(
        baton.setup.output(&["run", "--port", port]).await.stderr.contains("choose another --host or --port")
    );
    assert!(baton.setup.output(&["run", "--port", "0"]).await.stderr.contains("another baton is using it"));
    assert_eq!(baton.say("u", "/ping").await, ["pong"]);
}

#[tokio::test]
async fn a_project_with_mistakes_lists_them_all_and_does_not_start() {
    let flows = "flows:
  broken:
    description: Names things that do not exist.
    steps:
      - action: no_such_action
      - collect: no_such_slot
      - call: no_such_flow
";
    let finished = Baton::project(&[("flows/broken.yml", flows)]).output(&["run", "--port", "0"]).await;
    assert_eq!(finished.code, Some(1));
    for (line, name) in [(5, "no_such_action"), (6, "no_such_slot"), (7, "no_such_flow")] {
        let place = format!("flows/broken.yml:{line}:");
        assert!(
            finished.stderr.lines().any(|text| text.contains(&place) && text.contains(name)),
            "{finished:?}"
        );
    }
}

#[tokio::test]
async fn a_low_inherited_limit_on_open_files_does_not_cap_the_conversations_in_flight() {
    let payments = Payments::start().await;
    let mut setup = payments.project();
    setup.open_files = Some(64);
    let baton = setup.start().await;
    payments.stall();
    let turns: Vec<_> = (0..60).map(|n| baton.say_in_background(&format!("u{n}"), "/rates")).collect();
    payments.wait_for_calls(60).await;
    payments.release();
    for turn in turns {
        assert_eq!(turn.await.unwrap().unwrap(), ["Rates are steady."]);
    }
}
