//! Record and replay.

use serde_json::json;

use super::{REPAIRS, project, run};
use crate::support::action_server::{ActionServer, slot_event};
use crate::support::baton::{Baton, Setup};
use crate::support::mcp_server::{McpServer, NEW, ToolAnswer};
use crate::support::model::Model;
use crate::support::payments::{Payments, YES, reach_confirmation};

const CASE: &str = "test_cases:
  - test_case: books
    steps:
      - user: It makes a dreadful noise
      - user: about fifty-four, I believe
      - bot: Booked in bay express.
";

fn recording(setup: &Setup) -> String {
    std::fs::read_to_string(setup.dir().join("tests/cases.recording.yml")).unwrap()
}

/// Records the case against a model and an action server, which are then gone.
async fn recorded() -> Setup {
    let (actions, model, setup) = (ActionServer::start().await, Model::start().await, project(CASE));
    actions.returns("find_bay", json!([slot_event("bay", "express")]), json!([]));
    model.says("start flow book_repair").says("set slot frame_size 54");
    let args = ["--record", "--actions-url", &actions.url, "--model-url", model.url()];
    run(&setup, &args, 0, &["Recorded tests/cases.recording.yml"]).await;
    setup
}

#[tokio::test]
async fn a_recording_is_readable_and_replays_with_no_server() {
    let setup = recorded().await;
    insta::assert_snapshot!(recording(&setup));
    run(&setup, &[], 0, &["1 passed, 0 failed, 0 skipped (1 replayed, 0 live)"]).await;
    run(&setup, &["--live"], 1, &["(0 replayed, 1 live)"]).await;
}

#[tokio::test]
async fn a_new_flow_a_new_slot_and_new_wording_leave_a_recording_good() {
    let setup = recorded().await;
    setup.write("flows/repairs.yml", REPAIRS.replace("What size is the frame?", "How big is it?"));
    setup.write(
        "flows/more.yml",
        "{flows: {hire: {description: Hire a bike., steps: [{action: utter_hours}]}}, slots: {days: {type: float}}}",
    );
    run(&setup, &[], 0, &["1 passed"]).await;
}

#[tokio::test]
async fn a_call_that_was_not_recorded_fails_and_shows_the_difference() {
    let setup = recorded().await;
    setup.write(
        "flows/repairs.yml",
        REPAIRS.replace("- id: find", "- set_slots: [{frame_size: 60}]\n      - id: find"),
    );
    run(&setup, &[], 1, &["this call is not in the recording", "-   frame_size: 54", "+   frame_size: 60"])
        .await;
}

#[tokio::test]
async fn a_case_that_fails_keeps_its_old_recording() {
    let setup = recorded().await;
    let before = recording(&setup);
    run(&setup, &["--record"], 1, &["0 passed, 1 failed"]).await;
    assert_eq!(recording(&setup), before);
}

#[tokio::test]
async fn secrets_are_left_out_and_a_replay_needs_none_of_the_projects_variables() {
    const SIGN_IN: &str = "
flows:
  sign_in:
    description: Sign in.
    steps:
      - {call: open, mcp_server: bank, mapping: {output: [{slot: session, value: result.structuredContent.access_token}]}}
      - {call: balance, mcp_server: bank, mapping: {input: [{param: session, slot: session}]}}
      - action: utter_done
slots: {session: {type: text, mappings: [{type: controlled}]}}
responses: {utter_done: [{text: Done.}]}";
    let bank = McpServer::start(NEW).await;
    bank.returns("open", ToolAnswer::data(json!({"access_token": "tok-4417-session"})));
    bank.returns("balance", ToolAnswer::text("Seen with key-9920-project.\n- One line\n- And another"));
    let setup = Baton::project(&[
        ("flows/sign_in.yml", SIGN_IN),
        ("config/endpoints.yml", "mcp_servers:\n  - name: bank\n    url: ${BANK}\n    token: ${BANK_PASS}"),
        ("tests/cases.yml", "test_cases: [{test_case: a, steps: [{user: sign in}, {utter: utter_done}]}]"),
    ]);
    let connected = setup.clone().env("BANK", &bank.url).env("BANK_PASS", "key-9920-project");
    run(&connected, &["--record"], 0, &["1 passed"]).await;

    let recorded = recording(&setup);
    assert!(
        recorded.contains("[secret]") && !recorded.contains("4417") && !recorded.contains("9920"),
        "{recorded}"
    );
    run(&setup, &[], 0, &["1 replayed"]).await;
    assert_eq!(bank.calls("balance").len(), 1);
}

#[tokio::test]
async fn a_recording_from_a_later_release_is_refused() {
    let setup = recorded().await;
    setup.write("tests/cases.recording.yml", recording(&setup).replace("version: 1", "version: 99"));
    run(&setup, &[], 1, &["made by a later baton"]).await;
}

#[tokio::test]
async fn a_stored_conversation_is_saved_as_a_test_that_passes() {
    let (actions, model, setup) = (ActionServer::start().await, Model::start().await, project(CASE));
    actions.returns("find_bay", json!([slot_event("bay", "express")]), json!([]));
    model.says("start flow book_repair");
    let baton =
        setup.clone().args(&["--actions-url", &actions.url, "--model-url", model.url()]).start().await;
    let save = async || baton.get("/page/inspector/conversations/ada/test").send().await.unwrap();
    assert_eq!(save().await.status(), 404);

    baton.say("ada", "It makes a \"dreadful\" noise: ${HOME} #1").await;
    baton.say("ada", "54").await;
    setup.write("tests/cases.yml", save().await.text().await.unwrap());
    run(&setup, &[], 0, &["1 passed, 0 failed, 0 skipped (1 replayed"]).await;
    setup.write("flows/repairs.yml", REPAIRS.replace("if: slots.member", "if: not slots.member"));
    run(&setup, &[], 1, &["expected bot_uttered", "utter_booked"]).await;
}

#[tokio::test]
async fn aces_tests_pass_from_their_recordings_and_reach_every_step_and_branch() {
    let ace = env!("CARGO_MANIFEST_DIR");
    let replayed = run(&Baton::project(&[]), &[ace, "--coverage"], 0, &[" 0 live)", "Coverage: "]).await;
    assert!(
        !replayed.stdout.contains("not reached") && !replayed.stdout.contains("no longer made"),
        "{replayed:?}"
    );
}

#[tokio::test]
async fn a_test_that_is_saved_in_the_middle_of_a_turn_says_that_it_is_shortened() {
    let payments = Payments::start().await;
    let baton = payments.project().start().await;
    let save = async || {
        let saved = baton.get("/page/inspector/conversations/u/test").send().await.unwrap();
        (saved.headers().contains_key("baton-shortened"), saved.text().await.unwrap())
    };
    reach_confirmation(&baton, "u").await;
    payments.stall();
    let paying = baton.say_in_background("u", YES);
    payments.wait_for_calls(1).await;
    let (is_shortened, test) = save().await;
    assert!(is_shortened && test.starts_with("# The last message is left out"), "{test}");

    payments.release();
    paying.await.unwrap().unwrap();
    let (is_shortened, test) = save().await;
    assert!(!is_shortened && test.contains(YES), "{test}");
}
