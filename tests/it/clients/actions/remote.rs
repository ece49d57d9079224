//! Custom actions, over the action server protocol.

use serde_json::{Value, json};

use crate::support::Baton;
use crate::support::action_server::{ActionServer, HALF_EMOJI, NAN, Script, slot_event};
use crate::support::baton::json_of;
use crate::support::chat::{Chat, SENDER};

const PARCELS: &str = "
flows:
  track:
    description: Track a parcel.
    nlu_trigger: [{intent: track}]
    run_pattern_completed: false
    steps: [{action: locate}, {action: utter_place}]
  redirect:
    description: Redirect a parcel.
    run_pattern_completed: false
    steps:
      - action: reroute
        on_error: [{action: utter_refused, next: END}]
        on_unknown: [{action: utter_unsure, next: END}]
      - action: utter_redirected
intents: [track]
actions: [locate, reroute]
slots:
  place: {type: text, mappings: [{type: controlled}]}
responses:
  utter_place: [text: 'It is in {place}.']
  utter_refused: [text: Refused.]
  utter_unsure: [text: Unsure.]
  utter_redirected: [text: Redirected.]
";

async fn with_endpoint(settings: &str, files: &[&str]) -> Chat {
    let setup = Chat::project(files);
    setup.write(
        "endpoints.yml",
        format!("action_endpoint: {{url: 'http://127.0.0.1:1/replaced', {settings}}}"),
    );
    Chat::serve(setup).await
}

#[tokio::test]
async fn an_action_is_sent_the_tracker_and_a_key_of_its_own_for_each_run() {
    let chat = Chat::start(&[PARCELS]).await;
    chat.actions.returns("locate", json!([slot_event("place", "Leeds")]), json!([]));
    chat.send(json!({"message": "/track", "metadata": {"app": "ios"}})).await;
    assert_eq!(chat.hears("start flow track", &["utter_place"]).await.texts(), ["It is in Leeds."]);

    let runs = chat.actions.runs("locate");
    let (body, tracker) = (&runs[0].body, &runs[0].body["tracker"]);
    assert_eq!((&body["sender_id"], &tracker["sender_id"]), (&json!(SENDER), &json!(SENDER)));
    assert_eq!(tracker["slots"].get("place"), Some(&Value::Null));
    assert_eq!(tracker["latest_message"]["intent"]["name"], "track");
    assert_eq!(tracker["latest_message"]["intent_ranking"][0]["name"], "track");
    assert_eq!(tracker["latest_message"]["metadata"], json!({"app": "ios"}));
    assert_eq!(tracker["latest_input_channel"], "rest");
    assert_eq!(tracker["stack"][0]["flow_id"], "track");
    assert!(tracker["events"].as_array().unwrap().iter().any(|event| event["text"] == "/track"));
    let commands = &runs[1].body["tracker"]["latest_message"]["commands"];
    assert_eq!(*commands, json!([{"command": "start flow", "flow": "track"}]));
    assert_eq!(
        runs[0].headers["idempotency-key"],
        tracker["latest_message"]["idempotency_key"].as_str().unwrap()
    );
    assert_ne!(runs[0].headers["idempotency-key"], runs[1].headers["idempotency-key"]);
}

#[tokio::test]
async fn the_domain_is_sent_only_when_the_server_asks_for_it_with_a_449() {
    let chat = Chat::start(&[PARCELS]).await;
    chat.actions.returns("locate", json!([]), json!([]));
    chat.types("/track", &["utter_place"]).await;
    chat.types("/track", &["utter_place"]).await;
    chat.actions.forget_domain();
    chat.types("/track", &["utter_place"]).await;

    let requests = chat.actions.requests();
    let with_domain: Vec<_> = requests.iter().map(|call| call.body.get("domain").is_some()).collect();
    assert_eq!(with_domain, [false, true, false, false, true]);
    assert_eq!(requests[1].body["domain"]["responses"]["utter_place"][0]["text"], "It is in {place}.");
    assert_eq!(requests[0].headers["idempotency-key"], requests[1].headers["idempotency-key"]);
}

#[tokio::test]
async fn send_domain_and_versions_before_digests_send_the_domain_unasked() {
    let asking = PARCELS.replace("[locate,", "[{locate: {send_domain: true}},");
    for chat in [Chat::start(&[&asking]).await, Chat::at_version("3.8", &[PARCELS]).await] {
        chat.actions.returns("locate", json!([]), json!([]));
        chat.types("/track", &["utter_place"]).await;
        assert!(chat.actions.requests()[0].body["domain"].is_object());
    }
}

#[tokio::test]
async fn an_action_is_sent_only_a_window_of_recent_events() {
    let chat = with_endpoint("max_events: 12", &[PARCELS]).await;
    chat.actions.returns("locate", json!([]), json!([]));
    for _ in 0..5 {
        chat.types("/track", &["utter_place"]).await;
    }
    assert_eq!(chat.actions.runs("locate")[4].body["tracker"]["events"].as_array().unwrap().len(), 12);
}

#[tokio::test]
async fn the_rest_channel_sends_each_part_of_a_message_as_its_own_item() {
    let chat = Chat::start(&[PARCELS]).await;
    let button = json!({"title": "Map", "url": "/map"});
    let messages = json!([
        {"text": " One.\n\nTwo {place}.\nStill two. ", "image": "van.png", "custom": {"pin": 1}, "attachment": "slip.pdf"},
        {"text": "Kept.\n\nTogether.", "buttons": [button]},
    ]);
    chat.actions.returns("locate", json!([]), messages);
    let mut items = chat.baton.send(json!({"sender": SENDER, "message": "/track"})).await;
    items.pop();
    let expected = json!([
        {"recipient_id": SENDER, "text": "One."},
        {"recipient_id": SENDER, "text": "Two {place}.\nStill two."},
        {"recipient_id": SENDER, "custom": {"pin": 1}},
        {"recipient_id": SENDER, "image": "van.png"},
        {"recipient_id": SENDER, "attachment": "slip.pdf"},
        {"recipient_id": SENDER, "text": "Kept.\n\nTogether.", "buttons": [button]},
    ]);
    assert_eq!(json!(items), expected);
}

#[tokio::test]
async fn a_buttons_payload_stays_an_object_or_text_as_the_action_gave_it() {
    let mut chat = Chat::start(&[PARCELS]).await;
    let buttons = json!([
        {"title": "Object", "payload": {"pin": [1, 2]}},
        {"title": "Text", "payload": "{\"pin\":1}", "colour": "red"},
    ]);
    chat.actions.returns("locate", json!([]), json!([{"text": "Which?", "buttons": buttons}]));
    let items = chat.baton.send(json!({"sender": SENDER, "message": "/track"})).await;
    assert_eq!(items[0]["buttons"], buttons);
    chat.baton.restart().await;
    assert_eq!(chat.baton.events(SENDER, "bot").await[0]["data"]["buttons"], buttons);
}

#[tokio::test]
async fn an_action_that_fails_cancels_its_flow_with_an_apology() {
    let chat = Chat::start(&[PARCELS]).await;
    assert_eq!(chat.types("/track", &["utter_internal_error_rasa"]).await.flows("flow_cancelled"), ["track"]);
    chat.actions.returns("locate", json!([]), json!([]));
    chat.types("/track", &["utter_place"]).await;
}

#[tokio::test]
async fn a_refusal_or_an_exception_takes_on_error_and_operators_see_the_cause() {
    let chat = Chat::start(&[PARCELS]).await;
    for (status, body, cause) in [
        (400, r#"{"error": "not today", "action_name": "reroute"}"#, "HTTP 400 not today"),
        (500, r#"{"error": "KeyError", "request_body": {"pin": "echoed"}}"#, "HTTP 500 KeyError"),
        (449, "{}", "HTTP 449"),
        (429, &"x".repeat(5 << 20), "HTTP 429"),
    ] {
        let body = body.to_owned();
        chat.actions.on("reroute", move |_| Script::Raw(status, body.clone()));
        let turn = chat.hears("start flow redirect", &["utter_refused"]).await;
        let outcome = turn.of("effect_finished").next().unwrap()["outcome"].to_string();
        assert!(outcome.contains(cause) && !outcome.contains("echoed"), "{outcome}");
        assert_eq!(outcome.contains("raised"), status == 500, "{outcome}");
    }
}

#[tokio::test]
async fn any_other_5xx_or_a_bad_reply_takes_on_unknown_and_operators_see_the_cause() {
    let chat = Chat::start(&[PARCELS]).await;
    for (status, body, cause) in [
        (500, r#"{"error": "Response Timeout", "request_body": {"pin": "echoed"}}"#, "Response Timeout"),
        (500, r#"{"error": "upstream reset"}"#, "HTTP 500 upstream reset"),
        (503, "connection termination", "HTTP 503"),
        (408, "", "HTTP 408"),
        (
            200,
            r#"{"events": [{"event": "outcome_unknown", "reason": "the van is silent"}]}"#,
            "van is silent",
        ),
        (200, "<html>", "not JSON"),
        (200, r#"{"status": "ok"}"#, "neither `events` nor `responses`"),
        (
            200,
            r#"{"events": [{"event": "pause"}, {"event": "slot"}]}"#,
            "event 2: a `slot` event needs a `name`",
        ),
        (200, r#"{"events": [{"event": "slots"}]}"#, "`slots` is not a type of event"),
    ] {
        let body = body.to_owned();
        chat.actions.on("reroute", move |_| Script::Raw(status, body.clone()));
        let turn = chat.hears("start flow redirect", &["utter_unsure"]).await;
        let outcome = turn.of("effect_finished").next().unwrap()["outcome"].to_string();
        assert!(outcome.contains(cause) && !outcome.contains("echoed"), "{outcome}");
    }
}

#[tokio::test]
async fn a_redirect_that_may_follow_the_work_is_unknown_whatever_lies_behind_it() {
    let chat = Chat::start(&[PARCELS]).await;
    for (status, reply) in [(302, "utter_unsure"), (303, "utter_unsure"), (307, "utter_refused")] {
        chat.actions.on("reroute", move |_| Script::Redirect(status));
        chat.hears("start flow redirect", &[reply]).await;
    }
}

#[tokio::test]
async fn nan_and_half_an_emoji_fail_no_action() {
    let chat = Chat::start(&[PARCELS]).await;
    let text = json!([{"text": format!("Found {HALF_EMOJI}")}]);
    chat.actions.returns("locate", json!([slot_event("place", json!({"miles": NAN}))]), text);
    assert_eq!(chat.send(json!({"message": "/track"})).await.texts()[0], "Found \u{fffd}");
    assert_eq!(chat.baton.slot(SENDER, "place").await, json!({"miles": null}));
}

#[tokio::test]
async fn a_repeat_that_fails_in_any_way_leaves_the_first_attempt_unknown() {
    let chat = Chat::start(&[&PARCELS.replace("reroute]", "{reroute: {repeatable: true}}]")]).await;
    for status in [401, 409, 500] {
        let raised = r#"{"error": "duplicate", "request_body": {}}"#;
        let attempts =
            std::sync::Mutex::new(vec![Script::Raw(status, raised.into()), Script::Raw(504, "".into())]);
        chat.actions.on("reroute", move |_| attempts.lock().unwrap().pop().unwrap());
        chat.hears("start flow redirect", &["utter_unsure"]).await;
    }
    assert_eq!(chat.actions.runs("reroute").len(), 6);
}

#[tokio::test]
async fn an_action_that_may_have_run_takes_on_unknown_and_is_not_sent_again() {
    let chat = with_endpoint("timeout: 3", &[PARCELS]).await;
    chat.actions.on("reroute", |_| Script::Raw(504, "Gateway Timeout".into()));
    chat.hears("start flow redirect", &["utter_unsure"]).await;
    let huge = json!({"events": [], "responses": [{"text": "x".repeat(5 << 20)}]}).to_string();
    chat.actions.on("reroute", move |_| Script::Raw(200, huge.clone()));
    let turn = chat.hears("start flow redirect", &["utter_unsure"]).await;
    let outcome = turn.of("effect_finished").next().unwrap()["outcome"].to_string();
    assert!(outcome.contains("longer than the limit"), "{outcome}");
    chat.actions.on("reroute", |_| Script::Hang);
    chat.hears("start flow redirect", &["utter_unsure"]).await;
    assert_eq!(chat.actions.runs("reroute").len(), 3);
}

#[tokio::test]
async fn a_repeatable_action_is_tried_again_under_the_same_key() {
    let chat = Chat::start(&[&PARCELS.replace("[locate,", "[{locate: {repeatable: true}},")]).await;
    let answered = std::sync::atomic::AtomicBool::new(false);
    chat.actions.on("locate", move |_| match answered.swap(true, std::sync::atomic::Ordering::SeqCst) {
        false => Script::Raw(504, String::new()),
        true => Script::Reply(json!({"events": []})),
    });
    chat.types("/track", &["utter_place"]).await;
    let runs = chat.actions.runs("locate");
    assert_eq!(runs[0].headers["idempotency-key"], runs[1].headers["idempotency-key"]);
}

#[tokio::test]
async fn the_endpoints_token_goes_with_each_request() {
    let actions = ActionServer::start().await;
    actions.returns("locate", json!([slot_event("place", "Hull")]), json!([]));
    let setup = Chat::project(&[PARCELS]).env("ACTIONS_TOKEN", "s3cret");
    setup.write(
        "endpoints.yml",
        format!("action_endpoint:\n  url: {}\n  token: ${{ACTIONS_TOKEN}}\n", actions.url),
    );
    assert_eq!(setup.start().await.say(SENDER, "/track").await, ["It is in Hull."]);
    assert_eq!(actions.runs("locate")[0].headers["authorization"], "Bearer s3cret");
}

#[tokio::test]
async fn with_no_action_endpoint_the_failure_says_what_to_set() {
    let baton: Baton = Chat::project(&[PARCELS]).start().await;
    assert_eq!(baton.say(SENDER, "/track").await.len(), 1);
    let failed = baton.events(SENDER, "step_failed").await;
    assert!(failed[0]["reason"].as_str().unwrap().contains("set `action_endpoint`"), "{failed:?}");
}

#[tokio::test]
async fn a_session_start_is_sent_the_metadata_before_the_first_message_is_understood() {
    let chat = Chat::start(&[PARCELS, "actions: [action_session_start]"]).await;
    chat.actions.returns("action_session_start", json!([slot_event("place", "Leeds")]), json!([]));
    chat.actions.returns("locate", json!([]), json!([]));
    let turn = chat.send(json!({"message": "/track", "metadata": {"plan": "gold"}})).await;
    assert_eq!(turn.texts(), ["It is in Leeds."]);
    let runs = chat.actions.runs("action_session_start");
    assert_eq!(runs.len(), 1);
    assert_eq!(runs[0].body["tracker"]["slots"]["session_started_metadata"], json!({"plan": "gold"}));
}

#[tokio::test]
async fn an_actions_pause_shows_in_the_tracker_until_an_operator_posts_a_resume() {
    let chat = Chat::start(&[PARCELS]).await;
    chat.actions.returns("locate", json!([{"event": "pause"}]), json!([{"text": "One moment."}]));
    chat.actions.returns("reroute", json!([]), json!([]));
    chat.types("/track", &["One moment."]).await;
    assert_eq!(chat.baton.send(json!({"sender": SENDER, "message": "hello?"})).await, [] as [Value; 0]);
    assert_eq!(chat.baton.tracker(SENDER).await["paused"], true);

    json_of(chat.baton.post(&format!("/conversations/{SENDER}/tracker/events"), &json!({"event": "resume"})))
        .await;
    chat.model.says("start flow redirect");
    assert!(chat.send(json!({"message": "send it elsewhere"})).await.said().contains(&"utter_redirected"));
}

#[tokio::test]
async fn the_server_is_asked_to_put_a_question_and_to_validate_its_answer() {
    let chat = Chat::start(&["
flows: {send: {description: Send., persisted_slots: [depot], run_pattern_completed: false, steps: [collect: depot, action: utter_sent]}}
actions: [action_ask_depot, validate_depot]
slots: {depot: {type: text}}
responses: {utter_sent: [text: Sent.]}
"])
    .await;
    chat.actions.returns("action_ask_depot", json!([]), json!([{"text": "Which depot?"}]));
    chat.actions.on("validate_depot", |call| {
        let upper = call.body["tracker"]["slots"]["depot"]
            .as_str()
            .map(|depot| slot_event("depot", depot.to_uppercase()));
        Script::Reply(json!({"events": Vec::from_iter(upper)}))
    });
    chat.hears("start flow send", &["Which depot?"]).await;
    chat.hears("set slot depot north", &["utter_sent"]).await;
    assert_eq!(chat.baton.slot(SENDER, "depot").await, "NORTH");
}
