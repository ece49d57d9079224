//! Replies that are asked for as streams, because somebody is listening.

use std::sync::Arc;

use serde_json::{Value, json};
use tokio::sync::Notify;

use super::responses::{call, message, planner, reasoning, response};
use crate::support::feed::Feed;
use crate::support::model::{Completion, Model};
use crate::support::travel::{PLAN, Travel};

const WORDS: &str = "Try the \"Aurora\" 😀";

fn finish() -> Completion {
    Completion::calls(&[("task_completed", json!({"message": WORDS}))])
}

fn events(lines: &[String]) -> Completion {
    Completion::raw(200, lines.concat()).header("content-type", "text/event-stream")
}

fn delta(delta: Value) -> String {
    format!("data: {}\n\n", json!({"choices": [{"delta": delta}]}))
}

fn asked_for_streams(model: &Model) -> Vec<bool> {
    model.requests().iter().map(|request| request.body["stream"] == true).collect()
}

async fn listen(travel: &Travel, sender: &str) -> Feed {
    Feed::open(travel.baton.get(&format!("/conversations/{sender}/messages"))).await
}

/// Plans a holiday with a listener, whose last draft must be the reply.
async fn assert_heard(travel: &Travel, sender: &str) {
    let mut feed = listen(travel, sender).await;
    assert_eq!(travel.baton.say(sender, PLAN).await, [WORDS, "Planned."]);
    let (mut id, mut draft) = (Value::Null, String::new());
    while let Some((name, data)) = feed.next().await.filter(|(name, _)| name != "message") {
        if name == "delta" {
            if std::mem::replace(&mut id, data["id"].clone()) != id || data["dropped"] == true {
                draft.clear();
            }
            draft += data["text"].as_str().unwrap();
        }
    }
    assert!(WORDS.starts_with(&draft), "{draft}");
}

#[tokio::test]
async fn either_api_gives_the_words_before_the_reply_ends_and_no_reasoning_or_other_call() {
    let (search, answer) = (json!({"message": "No."}), json!({"message": WORDS}));
    let thought = "[THINK]No.[/THINK]";
    for (api, first, last) in [
        (
            "chat_completions",
            Completion::text_and_calls(thought, &[("search", search.clone())]),
            Completion::text_and_calls(thought, &[("task_completed", answer.clone())]),
        ),
        (
            "responses",
            response(&[reasoning("rs_1"), call("a", "search", search)]),
            response(&[reasoning("rs_2"), call("b", "task_completed", answer)]),
        ),
        (
            "responses",
            response(&[call("a", "search", json!({}))]),
            response(&[reasoning("rs_2"), message(WORDS)]),
        ),
    ] {
        let ((travel, _server), gate) = (planner(json!({"api": api})).await, Arc::new(Notify::new()));
        travel.model.queue(first.clone()).queue(last.clone().held(&gate)).queue(first).queue(last);
        let mut feed = listen(&travel, "ada").await;
        let turn = travel.baton.say_in_background("ada", PLAN);
        let mut draft = String::new();
        while draft != WORDS {
            draft += feed.next_of("delta").await["text"].as_str().unwrap();
            assert!(WORDS.starts_with(&draft), "{draft}");
        }
        gate.notify_one();
        assert_eq!(turn.await.unwrap().unwrap(), travel.baton.say("bob", PLAN).await);

        // The first round came to the same, whether or not it was streamed.
        assert_eq!(asked_for_streams(&travel.model), [true, true, false, false]);
        let history = |at: usize| {
            let body = &travel.model.requests()[at].body;
            body.get("input").unwrap_or(&body["messages"]).as_array().unwrap()[1..].to_vec()
        };
        assert_eq!(history(1), history(3));
    }
}

#[tokio::test]
async fn a_stream_that_fails_is_not_used_and_the_reply_is_asked_for_whole() {
    let (travel, _server) = planner(json!({})).await;
    let begun = || delta(json!({"content": "It costs 15"}));
    let failures = [
        Completion::text("It costs 15").broken(),
        events(&[begun(), "data: {\"error\": {\"message\": \"the stream failed\"}}\n\n".into()]),
        events(&[begun(), "data: <html>\n\n".into()]),
        Completion::raw(500, "Cannot use tools with stream"),
        Completion::refusal("Bad request."),
    ];
    for (sender, failure) in failures.into_iter().enumerate() {
        travel.model.queue(failure).queue(finish());
        assert_heard(&travel, &sender.to_string()).await;
    }
    assert_eq!(asked_for_streams(&travel.model), [true, false].repeat(5));
}

#[tokio::test]
async fn a_refusal_of_streams_or_of_their_options_is_remembered() {
    let (travel, _server) = planner(json!({})).await;
    travel.model.queue(Completion::refusal("Unknown field: stream_options")).queue(finish());
    travel.model.queue(Completion::refusal("You must be verified to stream this model.")).otherwise(finish());
    for sender in ["ada", "bob", "cy"] {
        assert_heard(&travel, sender).await;
    }
    assert_eq!(asked_for_streams(&travel.model), [true, true, true, false, false]);
    assert!(travel.model.requests()[1..].iter().all(|request| request.body["stream_options"].is_null()));
}

#[tokio::test]
async fn a_server_that_ignores_the_request_for_a_stream_is_asked_once() {
    let (travel, _server) = planner(json!({})).await;
    travel.model.queue(finish().header("content-type", "application/json"));
    assert_heard(&travel, "ada").await;
    assert_eq!(asked_for_streams(&travel.model), [true]);
}

#[tokio::test]
async fn calls_stay_apart_with_no_index_or_the_same_one_and_their_reasoning_goes_back_whole() {
    for (index, ids) in [(json!(null), ["", ""]), (json!(0), ["a", "b"])] {
        let (travel, server) = planner(json!({})).await;
        let piece = |id: &str, name: Option<&str>, arguments: &str| {
            let call = json!({"index": index, "id": id, "function": {"name": name, "arguments": arguments}});
            delta(json!({"role": "assistant", "reasoning_content": "Hm.", "tool_calls": [call]}))
        };
        travel.model.queue(events(&[
            "\u{feff}: open\n\n".into(),
            piece(ids[0], Some("search"), r#"{"q": "#),
            piece("", None, "1}"),
            piece(ids[1], Some("search"), r#"{"q": 2}"#),
            "data: [DONE]\n\n".into(),
        ]));
        travel.model.queue(finish());
        assert_heard(&travel, "ada").await;
        let mut asked: Vec<_> = server.calls("search").iter().map(|it| it["arguments"].to_string()).collect();
        asked.sort();
        assert_eq!(asked, [r#"{"q":1}"#, r#"{"q":2}"#]);
        assert_eq!(travel.model.last_request().body["messages"][2]["reasoning_content"], "Hm.Hm.Hm.");
        assert_eq!(asked_for_streams(&travel.model), [true, true]);
    }
}

#[tokio::test]
async fn a_model_that_was_seen_to_start_in_its_reasoning_is_heard_only_after_that() {
    let (travel, _server) = planner(json!({})).await;
    let reply = Completion::text("Let me think.</think>When?");
    travel.model.queue(reply.clone()).queue(Completion::text("Let me think.").broken()).queue(reply);
    assert_eq!(travel.baton.say("bob", PLAN).await, ["When?"]);
    let mut feed = listen(&travel, "ada").await;
    assert_eq!(travel.say(PLAN).await, ["When?"]);
    assert_eq!(feed.next_of("delta").await["text"], "When?");
}

#[tokio::test]
async fn a_stream_that_stalls_is_given_up_at_the_timeout() {
    let (travel, _server) = planner(json!({"timeout": 0.5})).await;
    travel.model.queue(finish().held(&Arc::default()));
    let _feed = listen(&travel, "ada").await;
    assert!(!travel.say(PLAN).await.contains(&WORDS.into()));
    travel.baton.logs("no answer within").await;
}
