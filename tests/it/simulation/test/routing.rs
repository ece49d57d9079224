//! What a replay reads afresh, and what a failure says of it.

use serde_json::json;

use super::{REPAIRS, project, run};
use crate::support::action_server::ActionServer;
use crate::support::baton::{Baton, Setup};
use crate::support::model::Model;

const HOURS: &str = "test_cases:
  - test_case: hours
    steps:
      - user: When is the shop open?
      - utter: utter_hours
";

/// The flow keeps its id and its steps, and is now about something else.
fn sell_a_boat(setup: &Setup) {
    let reworded = "name: buy a boat\n    description: Sell me a boat.";
    setup.write("flows/repairs.yml", REPAIRS.replace("description: Say when the shop is open.", reworded));
}

/// One message, whose words have nothing in common with the flow that it was taken to start.
fn recorded_as(reply: &str) -> Setup {
    let setup = project(&HOURS.replace("When is the shop open?", "Can we pop round tonight?"));
    let entry = format!("{{user: 'Can we pop round tonight?', reply: {reply}}}");
    setup.write(
        "tests/cases.recording.yml",
        format!("recording: {{version: 1, cases: {{hours: [{entry}]}}}}"),
    );
    setup
}

fn without_its_model(setup: Setup) -> Setup {
    setup.with_embeddings().env("BATON_EMBEDDINGS_DIR", "nowhere")
}

#[tokio::test]
async fn a_flow_that_is_reworded_to_sell_a_boat_fails_its_recorded_test() {
    let setup = project(HOURS);
    run(&setup, &["--record"], 0, &["Recorded"]).await;
    run(&setup, &[], 0, &["1 passed, 0 failed, 0 skipped (1 replayed, 0 live)\n"]).await;
    sell_a_boat(&setup);
    let printed = ["tests/cases.yml:4: recorded as `start flow opening_hours`, and now read", "1 failed"];
    run(&setup, &[], 1, &printed).await;
    run(&without_its_model(setup), &[], 1, &printed).await;
}

#[tokio::test]
async fn a_recording_of_the_last_release_is_read_afresh_too() {
    let setup = project(HOURS);
    let entry =
        "{user: 'When is the shop open?', reply: {commands: [{start_flow: opening_hours}], source: local}}";
    setup.write(
        "tests/cases.recording.yml",
        format!("recording: {{version: 1, cases: {{hours: [{entry}]}}}}"),
    );
    run(&setup, &[], 0, &["1 replayed"]).await;
    sell_a_boat(&setup);
    run(&setup, &[], 1, &["recorded as `start flow opening_hours`"]).await;
}

#[tokio::test]
async fn what_only_the_embedding_model_can_read_is_replayed_without_it_and_said_to_be_unchecked() {
    let unchecked = ["tests/cases.yml:4: replayed unchecked", "1 message replayed unchecked for want of"];
    let by_meaning =
        recorded_as("{commands: [{start_flow: opening_hours}], source: local, by_meaning: true}");
    run(&by_meaning, &["--junit", "out.xml"], 0, &unchecked).await;
    assert!(std::fs::read_to_string(by_meaning.dir().join("out.xml")).unwrap().contains(unchecked[0]));

    let older = without_its_model(recorded_as("{commands: [{start_flow: opening_hours}], source: local}"));
    run(&older, &[], 0, &[unchecked[0], unchecked[1], "Matching: by words, because", "nowhere"]).await;
}

#[tokio::test]
async fn a_models_turns_and_payloads_are_replayed_with_no_embedding_model() {
    let by_model = recorded_as("{commands: [{start_flow: opening_hours}], source: model}");
    let payloads = project("test_cases: [{test_case: a, steps: [{user: /restart}]}]");
    for setup in [by_model, payloads] {
        let finished = run(&without_its_model(setup), &[], 0, &["1 passed"]).await;
        assert!(!finished.stdout.contains("Matching"), "{finished:?}");
    }
}

#[tokio::test]
async fn a_models_choice_of_a_reworded_flow_stands_only_if_local_understanding_agrees() {
    let (model, setup) = (Model::start().await, project(HOURS));
    model.says("start flow opening_hours");
    run(&setup, &["--record", "--model-url", model.url()], 0, &["Recorded"]).await;
    setup.write("flows/repairs.yml", REPAIRS.replace("Say when the shop", "Tell when the shop"));
    run(&setup, &["--model-url", model.url()], 0, &["local understanding agrees"]).await;
    sell_a_boat(&setup);
    let printed = ["a description has changed since the model started `opening_hours`", "--record"];
    run(&setup, &["--model-url", model.url()], 1, &printed).await;
    assert_eq!(model.requests().len(), 1);
}

#[tokio::test]
async fn tomorrow_stays_the_day_that_it_was_when_recorded() {
    const VISIT: &str = "
flows: {visit: {description: Plan a visit., steps: [{collect: day}, {action: reserve}]}}
actions: [reserve]
slots: {day: {type: date}}
responses: {utter_ask_day: [{text: Which day?}]}";
    let case = "test_cases: [{test_case: a, steps: [{user: plan a visit}, {user: tomorrow}, {slot_was_set: [day]}]}]";
    let setup = Baton::project(&[("flows/visit.yml", VISIT), ("tests/cases.yml", case)]);
    let actions = ActionServer::start().await;
    actions.returns("reserve", json!([]), json!([]));
    run(&setup, &["--record", "--actions-url", &actions.url], 0, &["Recorded"]).await;
    let replayed = run(&setup, &[], 0, &["1 replayed"]).await;
    assert!(!replayed.stdout.contains("recorded as"), "{replayed:?}");
}

#[tokio::test]
async fn a_failure_says_what_was_near_what_was_dropped_and_what_was_rejected() {
    let setup = project(
        "test_cases:
  - test_case: a
    steps:
      - user: my brakes squeak
      - {user: put it in bay two, commands: [set slot bay two, start flow sail]}
      - user: '99'
      - utter: utter_booked",
    );
    let rejecting = "- {collect: frame_size, rejections: [{if: slots.frame_size > 70, utter: utter_sorry}]}";
    setup.write("flows/repairs.yml", REPAIRS.replace("- collect: frame_size", rejecting));
    let printed = [
        "· near book_repair: ",
        "· dropped set slot bay \"two\": the slot is `controlled`",
        "· dropped start flow sail: the project has no such flow",
        "· rejected frame_size: `slots.frame_size > 70` holds",
    ];
    run(&setup, &[], 1, &printed).await;
}

#[tokio::test]
async fn an_example_that_belongs_to_another_flow_is_reported_and_fails_nothing() {
    let setup = project("test_cases: [{test_case: a, steps: [{user: /restart}]}]");
    assert!(!run(&setup, &[], 0, &[]).await.stdout.contains("another flow"));
    let misplaced = "examples: [my brakes squeak, when is the shop open]";
    setup.write("flows/repairs.yml", REPAIRS.replace("examples: [my brakes squeak]", misplaced));
    let stray = ["like 1 example may", "\"when is the shop open\" of book_repair goes to opening_hours"];
    run(&setup, &[], 0, &stray).await;
    run(&without_its_model(setup), &["--coverage"], 0, &stray).await;
}

#[tokio::test]
async fn a_guard_that_holds_a_flow_back_is_shown_with_its_condition() {
    let setup = project(HOURS);
    setup.write(
        "flows/repairs.yml",
        REPAIRS.replace("  opening_hours:", "  opening_hours:\n    if: slots.member"),
    );
    run(&setup, &[], 1, &["· near opening_hours: ", "held back: its guard `slots.member` does not hold"])
        .await;
}
