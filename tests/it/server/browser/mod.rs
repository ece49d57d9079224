//! The page at `/` in headless Chromium. Each test starts a server and hands it to a script here.

mod inspector;

use std::process::Stdio;
use std::time::Duration;

use serde_json::json;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::process::Command;

use crate::support::Baton;
use crate::support::a2a_agent::{Agent, Dialect, Step, artifact, chunk, complete};
use crate::support::adviser::with_agent;
use crate::support::model::{Completion, Model};
use crate::support::payments::Payments;

const CAFE: (&str, &str) = ("flows/cafe.yml", include_str!("cafe.yml"));
const LOAN: (&str, &str) = ("flows/loan.yml", include_str!("loan.yml"));

async fn browse(baton: &mut Baton, script: &str) {
    browse_with(baton, None, script).await;
}

/// Runs a script to its end, and does to the server or the agent whatever the script asks for on its output.
async fn browse_with(baton: &mut Baton, agent: Option<&Agent>, script: &str) {
    let mut node = Command::new("node")
        .arg(format!("{}/tests/it/server/browser/{script}.mjs", env!("CARGO_MANIFEST_DIR")))
        .arg(&baton.url)
        .current_dir(baton.setup.dir())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .kill_on_drop(true)
        .spawn()
        .expect("Node is not on the PATH");
    let (mut answers, mut wishes) =
        (node.stdin.take().unwrap(), BufReader::new(node.stdout.take().unwrap()).lines());
    while let Some(wish) = wishes.next_line().await.unwrap() {
        match wish.as_str() {
            "kill" => baton.kill(),
            "start on the same port" => {
                let port = baton.url.rsplit(':').next().unwrap();
                *baton = baton.setup.clone().start_on(port).await;
            }
            "restart on another port" => baton.restart().await,
            "let the agent go on" => agent.unwrap().release(),
            other => panic!("the script asked for `{other}`"),
        }
        answers.write_all(format!("{}\n", baton.url).as_bytes()).await.unwrap();
    }
    assert!(node.wait().await.unwrap().success(), "{script}.mjs failed");
}

#[tokio::test]
#[ignore = "needs Node and Chromium"]
async fn the_graph_follows_aces_conversation_which_is_then_saved_as_a_test_that_passes() {
    let mut ace = Baton::demo().closed().start().await;
    browse(&mut ace, "ace").await;
    ace.kill();

    let saved = ace.setup.dir().join("saved.yml");
    let run = ace.setup.output(&["test", env!("CARGO_MANIFEST_DIR"), saved.to_str().unwrap()]).await;
    assert!(run.stdout.contains("1 passed, 0 failed, 0 skipped (1 replayed, 0 live)"), "{run:?}");
    assert!(std::fs::read_to_string(saved).unwrap().contains("{utter_name: utter_application_filed}"));
}

#[tokio::test]
#[ignore = "needs Node and Chromium"]
async fn without_the_token_it_is_a_plain_chat_that_works_by_keyboard_at_phone_width() {
    browse(&mut Baton::project(&[CAFE]).closed().start().await, "plain").await;
}

#[tokio::test]
#[ignore = "needs Node and Chromium"]
async fn a_message_is_taken_once_across_lost_answers_reloads_and_restarts() {
    browse(&mut Baton::project(&[CAFE]).start().await, "outages").await;
}

#[tokio::test]
#[ignore = "needs Node and Chromium"]
async fn a_double_tap_or_click_or_key_does_not_answer_the_next_question() {
    browse(&mut Baton::project(&[LOAN]).closed().start().await, "presses").await;
}

#[tokio::test]
#[ignore = "needs Node and Chromium"]
async fn every_tab_shows_the_whole_chat_and_a_new_conversation_has_a_way_back() {
    browse(&mut Baton::project(&[LOAN]).closed().start().await, "transcript").await;
}

#[tokio::test]
#[ignore = "needs Node and Chromium"]
async fn the_outbox_outlasts_its_tab_and_keeps_no_secret() {
    browse(&mut Baton::project(&[CAFE]).closed().start().await, "outbox").await;
}

#[tokio::test]
#[ignore = "needs Node and Chromium"]
async fn a_hung_or_failing_server_is_reported_and_the_messages_can_be_sent_again() {
    browse(&mut Baton::project(&[LOAN]).closed().start().await, "failures").await;
}

#[tokio::test]
#[ignore = "needs Node and Chromium"]
async fn words_are_shown_as_text_while_they_are_written() {
    let agent = Agent::start(Dialect::V10, true).await;
    let rest = " Kia** <img src=x onerror='window.ran = 1'>";
    agent.then([artifact("a", "Try **the"), Step::Hold, chunk("a", rest), Step::Hold, complete("")]);
    agent.then([artifact("a", "Perhaps"), Step::Hold, Step::Status("failed", String::new())]);
    agent.then([artifact("a", "Or else"), Step::Hold]);
    browse_with(&mut with_agent(&agent, json!({})).closed().start().await, Some(&agent), "words").await;
}

#[tokio::test]
#[ignore = "needs Node and Chromium"]
async fn a_visitor_is_sent_only_the_end_of_a_long_conversation() {
    browse(&mut Baton::project(&[LOAN]).closed().start().await, "earlier").await;
}

#[tokio::test]
#[ignore = "needs Node and Chromium"]
async fn a_tab_confirms_only_the_terms_that_it_showed() {
    let payments = Payments::start().await;
    browse(&mut payments.project().start().await, "tabs").await;
    assert_eq!(payments.calls().len(), 1);
}

#[tokio::test]
#[ignore = "needs Node and Chromium"]
async fn an_operator_opens_another_conversation_and_inspects_it_by_keyboard() {
    let mut baton = Baton::project(&[CAFE]).env("BATON_TOKEN", "sesame").start().await;
    for message in ["/order", "/SetSlots(size=large)"] {
        baton.say("table 7/<b>", message).await;
    }
    browse(&mut baton, "operator").await;
}

#[tokio::test]
#[ignore = "needs Node and Chromium"]
async fn the_timeline_says_why() {
    browse(&mut Baton::project(&[("flows/why.yml", include_str!("why.yml"))]).start().await, "why").await;
}

#[tokio::test]
#[ignore = "needs Node and Chromium"]
async fn only_the_end_of_a_long_conversation_is_drawn_until_more_is_asked_for() {
    let mut baton = Baton::project(&[CAFE]).start().await;
    for _ in 0..130 {
        baton.say("regular", "/order").await;
    }
    browse(&mut baton, "long").await;
}

#[tokio::test]
#[ignore = "needs Node and Chromium"]
async fn markup_from_a_user_or_an_agent_stays_text() {
    const MARKUP: &str = "<script>window.ran = 1</script> <img src=x onerror='window.ran = 1'>";
    let model = Model::start().await;
    model.says("start flow car_research");
    model.queue(Completion::text_and_calls(MARKUP, &[("list_cars", json!({"fuel": "electric"}))]));
    let message = format!("**Try** {MARKUP} [this](javascript:window.ran=1) ![car](https://cars.test/a.png)");
    // The wait leaves the agent's progress on the page for long enough to be seen.
    let done = Completion::calls(&[("task_completed", json!({"message": message, "models": [MARKUP]}))]);
    model.queue(done.after(Duration::from_secs(1)));
    browse(&mut Baton::demo().args(&["--model-url", model.url()]).start().await, "markup").await;
}

#[tokio::test]
#[ignore = "needs Node and Chromium"]
async fn a_broken_edit_shows_its_diagnostics_and_a_good_one_redraws_the_graph() {
    browse(&mut Baton::project(&[CAFE]).args(&["--watch"]).start().await, "watch").await;
}
