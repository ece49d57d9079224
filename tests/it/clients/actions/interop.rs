//! `actions_module`, served by the real rasa-sdk.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::baton::{Setup, json_of};
use crate::support::installed::installed;
use crate::support::{Baton, eventually};

const ACTIONS: [&str; 7] =
    ["count_visit", "name_processes", "raise", "doubt", "write_loosely", "outlast", "die"];

const DOMAIN: &str = "
slots:
  visits: {type: float, mappings: [{type: controlled}]}
  card: {type: text, sensitive: true, mappings: [{type: controlled}]}
responses:
  utter_visit: [{text: 'Hello {who}, last visit {visits} ({kind}).'}]
  utter_goodbye: [{text: 'That was visit {visits}.'}]
  utter_failed: [{text: Failed.}]
  utter_unknown: [{text: Unknown.}]
";

/// Each action has a flow and an intent of its own.
fn project() -> Setup {
    let flow = |action| {
        let ending = |response| json!([{"action": response, "next": "END"}]);
        let step = json!({"action": action, "on_error": ending("utter_failed"), "on_unknown": ending("utter_unknown")});
        json!({"description": action, "nlu_trigger": [{"intent": action}], "run_pattern_completed": false, "steps": [step]})
    };
    let flows: Value = ACTIONS.iter().map(|action| (format!("do_{action}"), flow(action))).collect();
    Baton::project(&[
        ("data/flows.yml", &json!({"flows": flows, "actions": ACTIONS, "intents": ACTIONS}).to_string()),
        ("domain.yml", DOMAIN),
        ("endpoints.yml", "action_endpoint: {actions_module: actions}"),
        ("actions/shop.py", include_str!("../../support/peers/rasa_actions.py")),
        ("visits.json", r#"{"count": 6, "shop": "Café"}"#),
    ])
}

fn project_with_sdk() -> Setup {
    let setup = project();
    std::os::unix::fs::symlink(installed("BATON_TEST_RASA_SDK"), setup.dir().join(".venv")).unwrap();
    setup
}

fn is_running(pid: &str) -> bool {
    let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
    state.trim_ascii().first().is_some_and(|state| *state != b'Z')
}

#[tokio::test]
#[ignore = "needs Python with rasa-sdk"]
async fn python_actions_run_with_the_domain_and_the_json_helpers() {
    let baton = project_with_sdk().start().await;
    assert_eq!(
        baton.say("ada", "/count_visit").await,
        ["Hello ada, last visit None (float).", "That was visit 7."]
    );
    let saved = std::fs::read_to_string(baton.setup.dir().join("visits.json")).unwrap();
    assert!(saved.contains("\"count\": 7") && saved.contains("Café"), "{saved}");
    baton.logs("counted a visit").await;

    let card = json!({"event": "slot", "name": "card", "value": "4111 2222 3333 4875"});
    json_of(baton.post("/conversations/ada/tracker/events", &card)).await;
    assert_eq!(baton.say("ada", "/raise").await, ["Failed."]);
    let traceback = "\nValueError: no till takes ••••";
    baton.logs(traceback).await;
    assert!(!baton.log().contains("3333 4875"), "{}", baton.log());
}

#[tokio::test]
#[ignore = "needs Python with rasa-sdk"]
async fn an_action_reads_its_key_and_can_say_that_its_outcome_is_unknown() {
    let baton = project_with_sdk().start().await;
    assert_eq!(baton.say("ada", "/doubt").await, ["Unknown."]);
    let key = baton.events("ada", "effect_started").await.remove(0)["id"].take();
    let listed = json_of(baton.get("/unknown_outcomes")).await;
    assert_eq!(listed[0]["reason"], format!("action `doubt`: no word of {}", key.as_str().unwrap()));
}

#[tokio::test]
#[ignore = "needs Python with rasa-sdk"]
async fn the_sdks_own_timeout_is_not_taken_for_an_exception_and_its_json_is_read() {
    let baton = project_with_sdk().start().await;
    assert_eq!(baton.say("ada", "/write_loosely").await, ["Paid \u{fffd}"]);
    assert_eq!(baton.say("ada", "/outlast").await, ["Unknown."]);
    let listed = json_of(baton.get("/unknown_outcomes")).await;
    assert_eq!(listed[0]["reason"], "action `outlast`: HTTP 500 Response Timeout");
}

#[tokio::test]
#[ignore = "needs Python with rasa-sdk"]
async fn a_server_that_dies_leaves_its_action_unknown_and_is_started_again() {
    let baton = project_with_sdk().start().await;
    assert_eq!(baton.say("ada", "/die").await, ["Unknown."]);
    baton.logs("starting it again").await;
    assert_eq!(baton.say("ada", "/count_visit").await[1], "That was visit 7.");
}

#[tokio::test]
#[ignore = "needs Python with rasa-sdk"]
async fn neither_the_server_nor_its_children_outlive_baton() {
    for signal in ["KILL", "TERM"] {
        let mut baton = project_with_sdk().start().await;
        let pids = baton.say("ada", "/name_processes").await.remove(0);
        assert!(pids.split(' ').all(is_running), "{pids}");
        baton.signal(signal);
        baton.exited().await;
        eventually("Python to end", async || (!pids.split(' ').any(is_running)).then_some(())).await;
    }
}

#[tokio::test]
#[ignore = "needs Python with rasa-sdk"]
async fn actions_that_cannot_be_imported_stop_the_start_with_pythons_error() {
    let setup = project_with_sdk();
    setup.write("actions/nlu.py", "from rasa.nlu.extractors import Extractor");
    let run = setup.output(&["run", "--port", "0"]).await;
    assert_eq!(run.code, Some(1));
    assert!(run.stderr.contains("No module named 'rasa.nlu.extractors'"), "{}", run.stderr);
    assert!(run.stderr.contains("the Python actions in `actions` did not start"), "{}", run.stderr);
}

#[tokio::test]
#[ignore = "needs Python"]
async fn without_rasa_sdk_the_error_gives_the_command_that_installs_it() {
    let setup = project();
    let venv = setup.dir().canonicalize().unwrap().join("venv");
    assert!(
        Command::new("python3").args(["-m", "venv", "--without-pip"]).arg(&venv).status().unwrap().success()
    );
    let run = setup.output(&["run", "--port", "0"]).await;
    assert_eq!(run.code, Some(1));
    let command = format!("{}/bin/python -m pip install rasa-sdk", venv.display());
    assert!(run.stderr.contains(&command), "{}", run.stderr);
}

#[tokio::test]
async fn without_python_the_error_says_what_to_do_and_an_actions_url_needs_none() {
    let setup = project().env("PATH", "/nowhere");
    let run = setup.output(&["run", "--port", "0"]).await;
    assert_eq!(run.code, Some(1));
    assert!(run.stderr.contains("`actions_module` needs Python"), "{}", run.stderr);

    let actions = crate::support::action_server::ActionServer::start().await;
    actions.returns("die", json!([]), json!([{"text": "Alive."}]));
    let baton = setup.args(&["--actions-url", &actions.url]).start().await;
    assert_eq!(baton.say("ada", "/die").await, ["Alive."]);
}
