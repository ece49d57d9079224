//! Sending to agents at a URL: questions, results, long work and failures.

use std::sync::Arc;

use axum::{Json, Router, routing};
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use super::{CANCEL, Client, GET, SEND, assert_has, gist, naming, saying};
use crate::support::a2a_agent::{Agent, Dialect, Step, artifact, ask, chunk, complete, data, working};
use crate::support::serve;

#[tokio::test]
async fn the_ids_carry_a_task_through_two_questions_with_no_listing_first() {
    for agent in Agent::of_every_kind().await {
        agent.then([ask("Which city?")]).then([ask("Which day?")]).then([complete("Booked.")]);
        let mut client = Client::of(&[&agent.url]).await;

        let first = client.say("Book a table").await;
        assert_eq!(gist(&first), ("input-required", "Which city?"));
        assert_eq!(gist(&client.ok(GET, naming(&first)).await), ("input-required", "Which city?"));
        let second = client.answer(&first, "Rome").await;
        assert_eq!(gist(&second), ("input-required", "Which day?"));
        // The bridge keeps nothing, so another can take over.
        let third = Client::of(&[&agent.url]).await.answer(&second, "Friday").await;
        assert_eq!(gist(&third), ("completed", "Booked."));
        assert_eq!((&third["taskId"], &third["contextId"]), (&first["taskId"], &first["contextId"]));
        assert_eq!(agent.set().tasks.len(), 1);
    }
}

#[tokio::test]
async fn a_result_has_the_artifacts_and_data_as_text_too_and_no_history() {
    for agent in Agent::of_every_kind().await {
        let steps =
            [working("Looking"), artifact("a", "A red "), chunk("a", "Kia."), data(json!({"price": 9}))];
        agent.then(steps.into_iter().chain([complete("")]));
        let arguments = json!({"agentId": "agent_001", "message": "Find one", "data": {"zip": "94103"}});
        let result = Client::of(&[&agent.url]).await.call(SEND, arguments).await;

        let report = json!({
            "response": "A red Kia.", "taskId": "task-2", "status": "completed", "contextId": "context-1",
            "data": {"price": 9},
        });
        assert_eq!(result["structuredContent"], report);
        assert_eq!(result["content"], json!([{"type": "text", "text": report.to_string()}]));
        assert_eq!(agent.messages()[0]["parts"][1]["data"], json!({"zip": "94103"}));
    }
}

#[tokio::test]
async fn files_come_as_links_images_and_resources() {
    let agent = Agent::start(Dialect::V10, false).await;
    let file = |id, part| Step::Artifact { id, part, append: false };
    agent.then([
        file("link", json!({"url": "https://acme.example/a.pdf", "filename": "a.pdf"})),
        file("photo", json!({"raw": "aGk=", "mediaType": "image/png"})),
        file("sheet", json!({"raw": "YSxi", "filename": "my cars.csv", "mediaType": "text/csv"})),
        complete(""),
    ]);
    let result = Client::of(&[&agent.url]).await.call(SEND, saying("Files, please")).await;
    assert_has(gist(&result["structuredContent"]).1, "a.pdf: https://acme.example/a.pdf");
    assert_eq!(result["content"][1], json!({"type": "image", "data": "aGk=", "mimeType": "image/png"}));
    let sheet = json!({"uri": "attachment:/my%20cars.csv", "mimeType": "text/csv", "blob": "YSxi"});
    assert_eq!(result["content"][2]["resource"], sheet);
}

#[tokio::test]
async fn a_reply_without_a_task_is_completed_and_its_ids_can_be_passed_back() {
    let agent = Agent::start(Dialect::V03, false).await;
    agent.then([Step::Say("Hello.".into())]).then([Step::Say("Again.".into())]);
    let mut client = Client::of(&[&agent.url]).await;
    let first = client.say("hi").await;
    assert_eq!(
        first,
        json!({"response": "Hello.", "taskId": "", "status": "completed", "contextId": "chat"})
    );
    client.answer(&first, "and again").await;
    let sent = &agent.messages()[1];
    assert_eq!((sent.get("taskId"), &sent["contextId"]), (None, &json!("chat")));
}

#[tokio::test]
async fn progress_arrives_while_the_agent_works_and_is_repeated_when_it_is_silent() {
    let agent = Agent::start(Dialect::V10, true).await;
    agent.then([working("Searching"), Step::Hold, complete("Found.")]);
    let mut client = Client::of(&["--wait", "55", &agent.url]).await;

    client.start_call(SEND, saying("Find one")).await;
    for count in [1.0, 2.0] {
        let notice = client.read().await["params"].take();
        assert_eq!((&notice["message"], notice["progress"].as_f64()), (&json!("Searching"), Some(count)));
        assert_eq!(notice["progressToken"], "mine");
    }
    agent.release();
    assert_eq!(gist(&client.result().await["structuredContent"]), ("completed", "Found."));
}

#[tokio::test]
async fn long_work_returns_working_and_can_be_fetched_or_cancelled() {
    let kinds = Agent::of_every_kind().await.into_iter().map(async |agent| {
        let slow = [working("Searching"), Step::Hold, artifact("a", "A Kia."), complete("")];
        agent.then(slow.clone()).then(slow);
        let mut client = Client::of(&["--wait", "1", &agent.url]).await;

        let report = client.say("Find one").await;
        assert_eq!(report["status"], "working");
        assert_eq!(gist(&client.ok(GET, naming(&report)).await), ("working", "Searching"));
        agent.release();
        assert_eq!(gist(&client.outcome(&report).await), ("completed", "A Kia."));

        let report = client.say("Find another").await;
        assert_eq!(client.ok(CANCEL, naming(&report)).await["status"], "canceled");
        assert_eq!(client.ok(GET, naming(&report)).await["status"], "canceled");
        assert_eq!(agent.messages().len(), 2);
    });
    futures::future::join_all(kinds).await;
}

#[tokio::test]
async fn a_slow_answer_to_an_answer_is_working_and_not_the_old_question() {
    let forgetful = Agent::of_every_kind().await.into_iter().inspect(|agent| agent.set().no_history = true);
    let kinds = Agent::of_every_kind().await.into_iter().chain(forgetful).map(async |agent| {
        agent.then([ask("Which city?")]).then([Step::Hold, complete("Booked.")]);
        let mut client = Client::of(&["--wait", "1", &agent.url]).await;
        let asked = client.say("Book").await;
        let asked = client.outcome(&asked).await;
        let report = client.answer(&asked, "Rome").await;
        assert_eq!(gist(&report), ("working", ""));
        assert_eq!(gist(&client.ok(GET, naming(&report)).await), ("working", ""));
        agent.release();
        assert_eq!(gist(&client.outcome(&report).await), ("completed", "Booked."));
    });
    futures::future::join_all(kinds).await;
}

#[tokio::test]
async fn a_question_stands_if_its_answer_is_refused_and_not_if_the_agent_has_yet_to_record_it() {
    let agent = Agent::start(Dialect::V10, false).await;
    agent.then([ask("Which city?")]).then([Step::Http(429, String::new())]).then([Step::Ignore]);
    let asked = Client::of(&[&agent.url]).await.say("Book").await;
    let mut client = Client::of(&["--wait", "1", &agent.url]).await;

    let answer = json!({"agentId": "agent_001", "taskId": asked["taskId"], "message": "Rome"});
    assert_has(&client.error(SEND, answer).await, "429");
    assert_eq!(client.ok(GET, naming(&asked)).await, asked);

    assert_eq!(gist(&client.answer(&asked, "Rome").await), ("working", ""));
    assert_eq!(gist(&client.ok(GET, naming(&asked)).await), ("working", ""));

    agent.set().tasks.get_mut("task-2").unwrap()["status"]["state"] = "TASK_STATE_WORKING".into();
    assert_eq!(gist(&client.ok(GET, naming(&asked)).await), ("working", ""));
}

#[tokio::test]
async fn the_answer_of_a_slow_agent_that_names_no_task_is_not_lost() {
    let gate = Arc::new(Semaphore::new(0));
    let held = gate.clone();
    let answer = routing::post(async move || {
        held.acquire().await.unwrap().forget();
        let parts = json!([{"kind": "text", "text": "Forty-two."}]);
        Json(
            json!({"jsonrpc": "2.0", "id": 1, "result": {"kind": "message", "role": "agent", "parts": parts}}),
        )
    });
    let card = async || Json(json!({"name": "Ponderer", "url": "/rpc"}));
    let url = serve(Router::new().route("/rpc", answer).fallback(card)).await;
    let mut client = Client::of(&["--wait", "1", &url]).await;

    let report = client.say("What is the answer?").await;
    assert_eq!(report["status"], "working");
    assert_eq!(client.ok(GET, naming(&report)).await, report);
    assert_has(&client.error(CANCEL, naming(&report)).await, "has opened no task");
    gate.add_permits(1);
    assert_eq!(gist(&client.outcome(&report).await), ("completed", "Forty-two."));
}

#[tokio::test]
async fn failures_are_errors_in_the_agents_own_words() {
    for agent in Agent::of_every_kind().await {
        let mut client = Client::of(&[&agent.url]).await;
        for (state, is_error) in [("failed", true), ("rejected", true), ("auth-required", false)] {
            agent.then([Step::Status(state, "Not today.".into())]);
            let result = client.call(SEND, saying("Please")).await;
            assert_eq!(gist(&result["structuredContent"]), (state, "Not today."));
            assert_eq!(result["isError"], is_error);
        }
        let unknown: Value = json!({"agentId": "agent_001", "taskId": "nobody's", "message": "hi"});
        for tool in [SEND, GET, CANCEL] {
            let error = client.error(tool, unknown.clone()).await;
            assert_eq!(error, "The mock will not do that (A2A error -32001)");
        }
        agent.then([Step::Http(504, "too slow".into())]);
        assert_has(&client.error(SEND, saying("Pay")).await, "may have acted");
    }
}
