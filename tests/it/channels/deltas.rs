//! Replies as they are written: which are streamed, to whom, and what becomes of a draft.

use std::sync::Arc;

use serde_json::{Value, json};
use tokio::sync::Notify;

use crate::support::Baton;
use crate::support::a2a_agent::{Agent, Dialect, Step, artifact, ask, chunk, complete};
use crate::support::adviser::with_agent;
use crate::support::baton::WEBHOOK;
use crate::support::documents::shop_with_documents;
use crate::support::feed::Feed;
use crate::support::mcp_server::{McpServer, NEW, ToolAnswer};
use crate::support::model::{Completion, Model, on_model};
use crate::support::travel::{PLAN, Travel};

async fn listen(baton: &Baton) -> Feed {
    Feed::open(baton.get("/conversations/ada/messages")).await
}

/// Reads deltas until they add up to `words`.
async fn hears(feed: &mut Feed, words: &str) {
    let mut draft = String::new();
    while draft != words {
        let (name, data) = feed.next().await.unwrap();
        assert!(name != "message" && data["dropped"].is_null(), "{data}");
        draft += data["text"].as_str().filter(|_| name == "delta").unwrap_or_default();
        assert!(words.starts_with(&draft), "{draft}");
    }
}

/// A turn's stream, with each draft joined up as `~words`, and `dropped` where one is.
async fn streamed(baton: &Baton, message: &str) -> Vec<String> {
    let body = json!({"sender": "ada", "message": message});
    let answer = baton.post(&format!("{WEBHOOK}?stream=true&deltas=true"), &body).send().await.unwrap();
    let (mut shown, mut draft) = (Vec::<String>::new(), Value::Null);
    for line in answer.text().await.unwrap().lines() {
        let item: Value = serde_json::from_str(line).unwrap();
        match (&item["delta"], item["delta"]["text"].as_str()) {
            (_, None) => shown.push(item["text"].as_str().unwrap().to_owned()),
            (delta, _) if delta["dropped"] == true => shown.push("dropped".into()),
            (delta, Some(more)) if delta["id"] == draft => *shown.last_mut().unwrap() += more,
            (_, Some(first)) => shown.push(format!("~{first}")),
        }
        draft = item["delta"]["id"].clone();
    }
    shown
}

async fn advised(contract: Value) -> (Agent, Baton) {
    let agent = Agent::start(Dialect::V10, true).await;
    let baton = with_agent(&agent, contract).start().await;
    (agent, baton)
}

#[tokio::test]
async fn an_artifact_is_heard_while_it_is_written_and_a_late_listener_misses_none_of_it() {
    let (agent, baton) = advised(json!({})).await;
    agent.then([
        artifact("a", "Try "),
        chunk("a", "the K"),
        Step::Hold,
        chunk("a", "ia."),
        Step::Hold,
        complete(""),
    ]);
    let mut early = listen(&baton).await;
    let turn = baton.say_in_background("ada", "/ask");
    hears(&mut early, "Try the K").await;
    let mut late = listen(&baton).await;
    agent.release();
    hears(&mut early, "ia.").await;
    hears(&mut late, "Try the Kia.").await;
    assert!(baton.messages("ada").await.is_empty());

    agent.release();
    assert_eq!([early.next_text().await, late.next_text().await], ["Try the Kia."; 2]);
    assert_eq!(turn.await.unwrap().unwrap(), ["Try the Kia."]);
}

#[tokio::test]
async fn a_burst_of_chunks_reaches_a_listener_in_order_and_never_after_its_message() {
    let (agent, baton) = advised(json!({})).await;
    let words = Vec::from_iter((0..200).map(|number| format!("{number},")));
    agent.then(words.iter().map(|word| chunk("a", word)).chain([Step::Hold, complete("")]));
    let mut feed = listen(&baton).await;
    baton.say_in_background("ada", "/ask");
    hears(&mut feed, &words.concat()).await;
    agent.release();
    assert_eq!(feed.next_text().await, words.concat());
    baton.say("ada", "/menu").await;
    while let Some((name, _)) = feed.next().await.filter(|(name, _)| name != "message") {
        assert_eq!(name, "typing");
    }
}

#[tokio::test]
async fn the_words_of_a_task_that_fails_are_dropped_for_a_listener() {
    let (agent, baton) = advised(json!({})).await;
    agent.then([artifact("a", "Try the"), Step::Hold, Step::Status("failed", String::new())]);
    let mut feed = listen(&baton).await;
    baton.say_in_background("ada", "/ask");
    hears(&mut feed, "Try the").await;
    agent.release();
    assert_eq!(feed.next_of("delta").await["dropped"], true);
    assert_eq!(feed.next_text().await, "That failed.");
}

#[tokio::test]
async fn a_draft_is_the_start_of_the_next_reply_or_is_dropped() {
    let (agent, baton) = advised(json!({})).await;
    for (steps, expected) in [
        (vec![chunk("a", "A K"), artifact("a", "A Kia."), complete("")], vec!["~A Kia.", "A Kia."]),
        (vec![chunk("a", "A K"), artifact("a", "No."), complete("")], vec!["~A K", "dropped", "~No.", "No."]),
        (vec![chunk("a", "A"), artifact("b", "B"), chunk("a", "a"), complete("")], vec!["~Aa", "Aa", "B"]),
        (vec![chunk("a", "A K"), Step::Disconnect, chunk("a", "ia."), complete("")], vec!["A Kia."]),
    ] {
        agent.then(steps);
        let mut shown = streamed(&baton, "/ask").await;
        // How much arrives before a connection breaks is a matter of chance.
        shown.retain(|it| expected.len() > 1 || it != "~A K");
        assert_eq!(shown, expected);
    }
}

#[tokio::test]
async fn an_artifact_that_an_agent_sends_again_is_not_streamed_again() {
    let agent = Agent::start(Dialect::V03, true).await;
    let model = Model::start().await;
    let baton = on_model(with_agent(&agent, json!({})), &model).start().await;
    agent.then([artifact("a", "Two."), ask("Which?")]).then([
        artifact("a", "Two."),
        chunk("b", "Sold."),
        complete(""),
    ]);
    assert_eq!(streamed(&baton, "/ask").await, ["~Two.", "Two.", "Which?"]);
    model.says("continue agent");
    assert_eq!(streamed(&baton, "the red one").await, ["~Sold.", "Sold."]);
}

#[tokio::test]
async fn nothing_is_streamed_that_a_contract_could_refuse_or_the_redactor_could_hide() {
    let (agent, baton) =
        advised(json!({"outputs": [{"slot": "price", "value": "data.price", "required": true}]})).await;
    agent.then([artifact("a", "It is yours."), complete("")]);
    assert_eq!(streamed(&baton, "/ask").await, ["That failed."]);

    let (agent, baton) = advised(json!({"slots": ["card"]})).await;
    agent.then([artifact("a", "Card 4111"), chunk("a", "222233334444."), complete("")]);
    baton.say("ada", "/pay").await;
    assert_eq!(streamed(&baton, "/SetSlots(card=4111222233334444)").await, ["Card 4111222233334444."]);
}

#[tokio::test]
async fn a_rest_stream_that_does_not_ask_gets_only_items() {
    let (agent, baton) = advised(json!({})).await;
    agent.then([artifact("a", "A Kia."), complete("")]);
    let _feed = listen(&baton).await;
    let sent = baton.post(&format!("{WEBHOOK}?stream=true"), &json!({"sender": "ada", "message": "/ask"}));
    let lines = sent.send().await.unwrap().text().await.unwrap();
    assert_eq!(lines, "{\"recipient_id\":\"ada\",\"text\":\"A Kia.\"}\n");
}

/// For each call so far, whether it asked for a stream.
fn streams_asked(model: &Model) -> Vec<bool> {
    model.requests().iter().map(|request| request.body["stream"] == true).collect()
}

async fn planning(agent: Value) -> (McpServer, Travel) {
    let server = McpServer::start(NEW).await;
    server.returns("search", ToolAnswer::text("The Aurora."));
    let travel = Travel::start(&server, agent).await;
    (server, travel)
}

const HELMETS: &str = "Can helmets be returned to the shop?";

#[tokio::test]
async fn a_knowledge_answer_is_streamed_only_to_a_listener_and_the_commands_never_are() {
    let (model, gate) = (Model::start().await, Arc::new(Notify::new()));
    let baton = on_model(shop_with_documents(), &model).start().await;
    let answer = Completion::text("Yes, within 30 days [1]. Keep the box.");
    model.says("search and reply").queue(answer.clone());
    let unheard = baton.say("bob", HELMETS).await;

    model.says("search and reply").queue(answer.held(&gate));
    let mut feed = listen(&baton).await;
    let turn = baton.say_in_background("ada", HELMETS);
    hears(&mut feed, "Yes, within 30 days. Keep the box.").await;
    gate.notify_one();
    assert_eq!(feed.next_text().await, "Yes, within 30 days. Keep the box.\nSource: docs/policies.md");
    assert_eq!(turn.await.unwrap().unwrap(), unheard);
    assert_eq!(streams_asked(&model), [false, false, false, true]);
}

#[tokio::test]
async fn a_model_that_finds_no_answer_or_rephrases_streams_nothing() {
    let model = Model::start().await;
    let setup = on_model(shop_with_documents(), &model);
    setup.write("endpoints.yml", "nlg: {type: rephrase}");
    let baton = setup.start().await;
    model.says("Two bikes come to $1200. A bargain.");
    assert_eq!(streamed(&baton, "/price").await, ["Two bikes come to $1200. A bargain."]);
    assert_eq!(streams_asked(&model), [false]);
    for reply in ["[NO_RAG_ANSWER]", "The passages do not say. [NO_RAG_ANSWER]"] {
        model.says("search and reply").says(reply);
        assert_eq!(streamed(&baton, HELMETS).await[0], "Nothing found.");
    }
    model.says("search and reply").says("Yes [1]. [NO_RAG_ANSWER]");
    assert_eq!(streamed(&baton, HELMETS).await[..3], ["~Yes.", "dropped", "Nothing found."]);
}

#[tokio::test]
async fn an_agents_answer_is_streamed_and_words_beside_a_call_or_from_a_broken_stream_are_dropped() {
    let (_server, travel) = planning(json!({})).await;
    let closing = |message| Completion::calls(&[("task_completed", json!({"message": message}))]);
    travel.model.queue(Completion::text_and_calls("Let me look.", &[("search", json!({}))]));
    travel.model.queue(closing("Try the Bellavista.").broken()).queue(closing("Try the \"Aurora\"."));
    let expected = [
        "~Let me look.",
        "dropped",
        "~Try the Bellavista.",
        "dropped",
        "~Try the \"Aurora\".",
        "Try the \"Aurora\".",
        "Planned.",
    ];
    assert_eq!(streamed(&travel.baton, PLAN).await, expected);
}

#[tokio::test]
async fn an_agent_whose_words_could_be_refused_is_not_asked_for_a_stream() {
    for (agent, message) in [
        (json!({"contract": {"outputs": [{"slot": "hotels", "value": "data.names"}]}}), PLAN),
        (json!({"contract": {"returns": {"names": {"type": "list"}}}}), PLAN),
        (json!({"configuration": {"enable_filler_messages": false}}), PLAN),
        (json!({}), "/pick"),
    ] {
        let (_server, travel) = planning(agent).await;
        travel.model.says("For how long?");
        assert_eq!(streamed(&travel.baton, message).await, ["For how long?"]);
        assert_eq!(streams_asked(&travel.model), [false]);
    }
}
