//! Providers that fail, stall, or send something other than a clean reply.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::Baton;
use crate::support::bikes::{asked_for, assert_understood, bikes, commands, play};
use crate::support::model::{Completion, Model, on_model, with_models};

const APOLOGY: &str = "error rasa_internal_error_default";

async fn failure(baton: &Baton, sender: &str) -> Value {
    baton.events(sender, "user").await.pop().unwrap()["parse_data"]["model_failure"].take()
}

#[tokio::test]
async fn reasoning_is_never_read_as_commands() {
    let model = Model::start().await;
    let baton = on_model(bikes(), &model).start().await;
    let parts =
        |texts: &[&str]| texts.iter().map(|text| json!({"type": "text", "text": text})).collect::<Value>();
    for content in [
        json!("<think>\nstart flow rent_bike\n</think>\nofftopic reply"),
        json!("start flow rent_bike\n</think>\nofftopic reply"),
        json!("offtopic reply\n<think>\nstart flow rent_bike"),
        json!("[THINK]\nstart flow rent_bike\n[/THINK]offtopic reply"),
        json!("start flow rent_bike\n[/think]\nofftopic reply"),
        json!("◁think▷\nstart flow rent_bike\n◁/think▷offtopic reply"),
        parts(&["<thi", "nk>\nstart flow rent_bike\n</th", "ink>offtopic reply"]),
        json!([{"type": "thinking", "text": "start flow rent_bike\n"}, {"type": "text", "text": "offtopic reply"}]),
    ] {
        model.queue(Completion::message(json!({"content": content, "reasoning": "cancel flow"}), "stop"));
        assert_understood(&baton, &[], &[("anything", "chitchat")]).await;
    }
}

#[tokio::test]
async fn nan_and_half_an_emoji_fail_no_reply() {
    let model = Model::start().await;
    let baton = on_model(bikes(), &model).start().await;
    let message = r#"{"content": "offtopic reply", "reasoning": "Hm \ud83d"}"#;
    let choice = format!(r#"{{"message": {message}, "finish_reason": "stop", "logprob": -Infinity}}"#);
    model.queue(Completion::raw(200, format!(r#"{{"choices": [{choice}]}}"#)));
    assert_understood(&baton, &[], &[("anything", "chitchat")]).await;
}

#[tokio::test]
async fn a_reply_cut_off_by_length_runs_no_command_and_is_recorded_as_truncated() {
    let model = Model::start().await;
    let baton = on_model(bikes(), &model).start().await;
    let cut = "set slot deposit 10";
    for (content, reason) in [("", "length"), (cut, "length"), (cut, "model_length"), (cut, "MAX_TOKENS")] {
        model.queue(Completion::message(json!({"content": content}), reason));
        let sender = play(&baton, asked_for("deposit"), "the usual").await;
        assert_eq!(commands(&baton, &sender).await, APOLOGY);
        assert_eq!(failure(&baton, &sender).await["kind"], "truncated");
    }
}

#[tokio::test]
async fn an_error_under_status_200_gets_an_apology_and_changes_nothing() {
    let model = Model::start().await;
    let baton = on_model(bikes(), &model).start().await;
    for body in [
        r#"{"choices": []}"#,
        r#"{"error": {"message": "upstream failed", "code": 502}}"#,
        r#"{"choices": [{"message": {"content": "cancel flow"}, "error": {"message": "upstream failed"}}]}"#,
        "data: {\"error\": {\"message\": \"upstream failed\"}}\n\n",
    ] {
        model.queue(Completion::raw(200, body));
        let sender = play(&baton, asked_for("deposit"), "the usual").await;
        assert_eq!(commands(&baton, &sender).await, APOLOGY);
        assert_eq!(baton.messages(&sender).await.last().unwrap(), "How much is the deposit?");
        assert_eq!(baton.slot(&sender, "rider").await, "Ada");
        assert_eq!(baton.say(&sender, "50").await, ["For how long?"]);
    }
}

#[tokio::test]
async fn a_rate_limit_is_retried_after_the_servers_delay_and_an_empty_quota_is_not() {
    let model = Model::start().await;
    let baton = on_model(bikes(), &model).start().await;
    let limited = || Completion::raw(429, json!([{"error": {"code": 429, "message": "Slow down."}}]));
    model.queue(limited().header("retry-after", "1")).says("offtopic reply");
    let started = Instant::now();
    assert_understood(&baton, &[], &[("anything", "chitchat")]).await;
    assert!(started.elapsed() >= Duration::from_secs(1));

    model.queue(Completion::raw(429, json!({"error": {"code": "insufficient_quota", "message": "Pay up."}})));
    model.queue(limited().header("retry-after", "86400"));
    assert_understood(&baton, &[], &[("anything", APOLOGY), ("anything", APOLOGY)]).await;
    assert_eq!(model.requests().len(), 4);
}

#[tokio::test]
async fn a_group_fails_over_and_then_asks_the_working_model_first() {
    let (first, second) = (Model::start().await, Model::start().await);
    first.otherwise(Completion::raw(503, "overloaded"));
    second.otherwise(Completion::text("offtopic reply"));
    let [a, b] = [&first, &second].map(|model| format!("model: gpt, api_base: '{}'", model.url()));
    let baton = with_models(bikes(), &[&a, &b]).start().await;
    assert_understood(&baton, &[], &[("anything", "chitchat"), ("anything", "chitchat")]).await;
    assert_eq!((first.requests().len(), second.requests().len()), (1, 2));
}

#[tokio::test]
async fn with_every_model_down_local_understanding_carries_on_and_the_record_says_so() {
    let model = Model::start().await;
    model.otherwise(Completion::raw(500, "down"));
    let baton = on_model(bikes(), &model).start().await;
    assert_eq!(baton.say("ada", "I'd like to hire a bike").await, ["Who is riding?"]);
    assert_eq!(model.requests().len(), 3);
    assert!(failure(&baton, "ada").await["detail"].as_str().unwrap().contains("HTTP 500"));
    baton.wait_for_metric(r#"baton_messages_total{understood_by="fallback"} 1"#).await;
}

#[tokio::test]
async fn a_model_that_stalls_is_given_up_at_its_timeout() {
    let model = Model::start().await;
    model.otherwise(Completion::text("cancel flow").after(Duration::from_secs(600)));
    let baton = with_models(bikes(), &[&format!("model: gpt, api_base: '{}', timeout: 0.3", model.url())])
        .start()
        .await;
    assert_eq!(baton.say("ada", "I'd like to hire a bike").await, ["Who is riding?"]);
    assert_eq!(failure(&baton, "ada").await["kind"], "timed_out");
}

#[tokio::test]
async fn a_model_from_the_command_line_keeps_the_projects_timeout() {
    let model = Model::start().await;
    model.otherwise(Completion::text("cancel flow").after(Duration::from_secs(600)));
    let baton = on_model(with_models(bikes(), &["model: gpt, timeout: 0.3"]), &model).start().await;
    assert_eq!(baton.say("ada", "I'd like to hire a bike").await, ["Who is riding?"]);
    assert_eq!(failure(&baton, "ada").await["kind"], "timed_out");
}

#[tokio::test]
async fn an_empty_or_oversized_reply_is_a_failed_call() {
    let model = Model::start().await;
    let baton = on_model(bikes(), &model).start().await;
    let huge = json!("cancel flow\n".repeat(1_500_000));
    for (content, cause) in [(json!(null), "empty"), (json!("<think>Hm.</think> "), "empty"), (huge, "limit")]
    {
        model.queue(Completion::message(json!({"content": content}), "stop"));
        let sender = play(&baton, &[], "I'd like to hire a bike").await;
        assert_eq!(baton.messages(&sender).await, ["Who is riding?"]);
        assert!(failure(&baton, &sender).await["detail"].as_str().unwrap().contains(cause));
    }
}

/// A flow of eight replies, each to be rephrased.
async fn talkative(model: &Model, timeout: f32) -> Baton {
    let steps = ["action: utter_line"; 8].join(", ");
    let flows = format!(
        "flows: {{recite: {{description: Recite a poem., run_pattern_completed: false, steps: [{steps}]}}}}
responses: {{utter_line: [{{text: Written., metadata: {{rephrase: true}}}}]}}"
    );
    let llm = format!("{{model: gpt, api_base: '{}', timeout: {timeout}}}", model.url());
    let config = format!("pipeline: [{{name: CompactLLMCommandGenerator, llm: {llm}}}]");
    let endpoints = "nlg: {type: rephrase}";
    Baton::project(&[("flows/poem.yml", &flows), ("config.yml", &config), ("endpoints.yml", endpoints)])
        .start()
        .await
}

#[tokio::test]
async fn a_model_that_has_just_timed_out_is_not_asked_to_rephrase() {
    let model = Model::start().await;
    model.otherwise(Completion::text("Reworded.").after(Duration::from_secs(600)));
    assert_eq!(talkative(&model, 0.3).await.say("ada", "recite a poem").await, ["Written."; 8]);
    assert!(model.requests().len() <= 1);
}

#[tokio::test]
async fn a_slow_model_stops_rephrasing_at_the_turns_deadline() {
    let model = Model::start().await;
    model.says("start flow recite").otherwise(Completion::text("Reworded.").after(Duration::from_secs(1)));
    let replies = talkative(&model, 2.5).await.say("ada", "recite a poem").await;
    assert_eq!((replies.len(), replies[7].as_str()), (8, "Written."));
}
