//! Rasa's end-to-end format, and what a run reports.

use serde_json::json;

use super::{project, run};
use crate::support::action_server::ActionServer;
use crate::support::model::Model;

const STUB: &str = "stub_custom_actions: {find_bay: {events: [{event: slot, name: bay, value: express}]}}\n";

/// A file of one case for each assertion, on the turn that books a repair.
fn each_asserted(assertions: &[&str]) -> String {
    let case = |assertion: &&str| {
        let step = format!(
            "{{user: fix it, commands: [start flow book_repair, set slot frame_size 54], assertions: [{assertion}]}}"
        );
        format!("  - {{test_case: {assertion:?}, steps: [{step}]}}\n")
    };
    format!("{STUB}test_cases:\n{}", assertions.iter().map(case).collect::<String>())
}

#[tokio::test]
async fn each_assertion_passes_when_it_holds_and_fails_when_it_does_not() {
    let (true_ones, false_ones): (Vec<_>, Vec<_>) = [
        ("flow_started: book_repair", "flow_started: opening_hours"),
        (
            "flow_started: {operator: any, flow_ids: [book_repair, opening_hours]}",
            "flow_started: {operator: all, flow_ids: [book_repair, opening_hours]}",
        ),
        (
            "flow_completed: {flow_id: book_repair, flow_step_id: booked}",
            "flow_completed: {flow_id: book_repair, flow_step_id: discount}",
        ),
        ("flow_completed: book_repair", "flow_cancelled: {flow_id: book_repair}"),
        ("action_executed: find_bay", "action_executed: utter_sorry"),
        ("slot_was_set: [{name: frame_size, value: 54}]", "slot_was_set: [{name: frame_size, value: 56}]"),
        ("slot_was_set: [{name: bay}]", "slot_was_set: [{name: member}]"),
        ("slot_was_not_set: [{name: member}]", "slot_was_not_set: [{name: bay}]"),
        ("bot_uttered: {utter_name: utter_booked}", "bot_uttered: {utter_name: utter_discount}"),
        ("bot_uttered: {text_matches: bay e.press}", "bot_uttered: {text_matches: ^bay}"),
        ("bot_uttered: {text_matches: 'bay [[e]xpress'}", "bot_uttered: {text_matches: 'bay [[a]xpress'}"),
        ("bot_did_not_utter: {utter_name: utter_sorry}", "bot_did_not_utter: {text_matches: Booked}"),
    ]
    .into_iter()
    .unzip();
    run(&project(&each_asserted(&true_ones)), &[], 0, &["12 passed, 0 failed"]).await;
    run(&project(&each_asserted(&false_ones)), &[], 1, &["0 passed, 12 failed"]).await;
}

#[tokio::test]
async fn step_style_checks_see_fixtures_from_a_conftest_and_a_cases_own_stub() {
    let setup = project(&format!(
        "{}test_cases:
  - test_case: member
    fixtures: [member]
    steps:
      - user: my brakes squeak
      - utter: utter_ask_frame_size
      - user: '54'
      - slot_was_set: [{{frame_size: 54}}, bay]
      - bot: Booked in bay two, at the members' price.
  - test_case: guest
    steps: [{{user: my brakes squeak}}, {{user: '54'}}, {{bot: Booked in bay express.}}]",
        STUB.replace("}}\n", "}, 'member::find_bay': {events: [{event: slot, name: bay, value: two}]}}\n")
    ));
    setup.write("tests/conftest.yml", "fixtures: [{member: [{member: true}]}]");
    run(&setup, &[], 0, &["2 passed, 0 failed"]).await;
}

#[tokio::test]
async fn metadata_reaches_actions_and_a_mocked_time_reaches_the_model() {
    let (actions, model) = (ActionServer::start().await, Model::start().await);
    actions.returns("find_bay", json!([]), json!([]));
    model.says("start flow book_repair\nset slot frame_size 54");
    let setup = project(
        "fixtures: [{leap_day: [{mocked_datetime: '2028-02-29T09:30:00Z'}]}]
metadata: [{shop: {device: till, town: Ely}}, {kiosk: {device: kiosk}}]
test_cases:
  - {test_case: a, fixtures: [leap_day], metadata: shop, steps: [{user: fix my 54, metadata: kiosk}, {utter: utter_booked}]}",
    );
    let args = ["--live", "--actions-url", &actions.url, "--model-url", model.url()];
    run(
        &setup,
        &args,
        0,
        &["Pass rate: 100.0% of 1", "1 call in 1 turn, 100 prompt and 10 completion", "median"],
    )
    .await;
    let metadata = &actions.runs("find_bay")[0].body["tracker"]["latest_message"]["metadata"];
    assert_eq!(*metadata, json!({"device": "kiosk", "town": "Ely"}));
    assert!(model.last_request().prompt().contains("2028-02-29 09:30"));
}

#[tokio::test]
async fn a_live_case_fails_if_it_passed_without_the_model_that_it_was_to_test() {
    let refusing = axum::Router::new().fallback(async || axum::http::StatusCode::UNAUTHORIZED);
    let url = crate::support::serve(refusing).await;
    let setup = project(
        "test_cases: [{test_case: a, steps: [{user: my brakes squeak}, {utter: utter_ask_frame_size}]}]",
    );
    for mode in ["--live", "--record"] {
        run(&setup, &[mode, "--model-url", &url], 1, &["the model failed", "0 passed, 1 failed"]).await;
    }
    assert!(!setup.dir().join("tests/cases.recording.yml").exists());
}

#[tokio::test]
async fn a_failure_shows_the_transcript_the_line_and_what_happened_instead() {
    let setup = project(
        "test_cases:
  - test_case: hours
    steps:
      - user: When is the shop open?
        assertions:
          - bot_uttered: {text_matches: ten}
  - test_case: order
    steps:
      - user: my brakes squeak
        assertion_order_enabled: true
        assertions:
          - bot_uttered: {buttons: [{title: Medium, payload: /SetSlots(frame_size=54)}]}
          - flow_started: book_repair",
    );
    let failed = run(&setup, &["--junit", "out/junit.xml"], 1, &[]).await;
    // The scores are understanding's own affair.
    let lines = Vec::from_iter(failed.stdout.lines().filter(|line| !line.contains("· near ")));
    insta::assert_snapshot!(lines.join("\n"));
    let junit = std::fs::read_to_string(setup.dir().join("out/junit.xml")).unwrap();
    assert!(junit.contains(r#"tests="2""#) && junit.contains(r#"failures="2""#), "{junit}");
    assert!(junit.contains("We open at nine."), "{junit}");
}

#[tokio::test]
async fn a_run_in_which_nothing_was_checked_fails() {
    let setup = project(&each_asserted(&["flow_started: book_repair", "flow_started: opening_hours"]));
    run(&setup, &["-k", "BOOK_"], 0, &["1 passed, 0 failed"]).await;
    run(&setup, &["tests/cases.yml::flow_started: book_repair"], 0, &["1 passed, 0 failed"]).await;
    run(&setup, &["-k", "nothing"], 1, &["no test case was found"]).await;
    run(&setup, &[".", "tests/missing.yml"], 1, &["no such file"]).await;
    let misspelt = project(&each_asserted(&["flow_strated: book_repair"]));
    run(&misspelt, &[], 1, &["tests/cases.yml:3:", "did you mean `flow_started`"]).await;
}

#[tokio::test]
async fn a_judged_assertion_is_skipped_without_a_model_and_scored_with_one() {
    let setup = project(&each_asserted(&[
        "generative_response_is_relevant: {threshold: 0.8, utter_name: utter_booked}",
    ]));
    run(&setup, &[], 1, &["0 passed, 0 failed, 1 skipped", "nothing was checked"]).await;

    let model = Model::start().await;
    model.says(r#"{"reason": "It is off the point.", "score": 0.5}"#).says(r#"Here: {"score": 0.9}"#);
    run(&setup, &["--model-url", model.url()], 1, &["0.5 for", "It is off the point."]).await;
    run(&setup, &["--model-url", model.url(), "--record"], 0, &["1 passed"]).await;
    run(&setup, &[], 0, &["1 passed, 0 failed, 0 skipped (1 replayed"]).await;
}

#[tokio::test]
async fn coverage_lists_what_no_test_reached() {
    let setup = project(&each_asserted(&["flow_started: book_repair"]));
    let listed = [
        "Coverage: 3 of 6 steps, 1 of 3 branches",
        "flow book_repair, step find, if: slots.member",
        "flow book_repair, step find, on_error",
        "flow book_repair, step sorry",
        "flow opening_hours",
    ];
    run(&setup, &["--coverage"], 0, &listed).await;
}

#[tokio::test]
async fn a_case_is_held_to_the_servers_limits() {
    let case = |bytes| {
        let step = format!("{{user: {}, commands: start flow opening_hours}}", "a".repeat(bytes));
        project(&format!("test_cases: [{{test_case: long, steps: [{step}]}}]"))
    };
    run(&case(64 * 1024), &[], 0, &["1 passed"]).await;
    run(&case(64 * 1024 + 1), &[], 1, &["longer than the limit of 65536 bytes (`message_bytes`)"]).await;
}
