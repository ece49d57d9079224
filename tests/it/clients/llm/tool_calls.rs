//! Tool calls in the shapes that real servers send, through Ace's research agent.

use serde_json::{Value, json};

use crate::support::Baton;
use crate::support::model::{Completion, Model, on_model};

const QUESTION: &str = r#"{"question": "a good minivan"}"#;

/// Has the agent's model send `message` and then finish. Returns the replies, and the messages that
/// the last request ends with: the assistant's and then one for each call.
async fn exchange(message: Value) -> (Vec<String>, Vec<Value>) {
    let model = Model::start().await;
    let baton = on_model(Baton::demo(), &model).start().await;
    model.says("start flow car_research").queue(Completion::message(message, "stop"));
    model.queue(Completion::text_and_calls("<think>Hm.</think>Finished.", &[("task_completed", json!({}))]));
    let replies = baton.say("ada", "anything").await;
    let sent = model.last_request().body["messages"].as_array().unwrap().clone();
    let own = sent.iter().position(|message| message["tool_calls"].is_array()).unwrap_or(sent.len());
    (replies, sent[own..].to_vec())
}

fn call(arguments: impl Into<Value>) -> Value {
    json!({"id": "", "function": {"name": "ask", "arguments": arguments.into()}})
}

fn found_a_minivan(result: &Value) -> bool {
    result["role"] == "tool" && result["content"].as_str().unwrap().contains("Sienna")
}

#[tokio::test]
async fn calls_run_under_a_plain_stop_with_no_ids_and_arguments_in_either_encoding() {
    let as_object = json!({"question": "the best minivan"});
    let (replies, sent) = exchange(json!({"tool_calls": [call(QUESTION), call(as_object)]})).await;
    assert_eq!(replies[0], "Finished.");
    let ids = [0, 1].map(|at| sent[0]["tool_calls"][at]["id"].as_str().unwrap());
    assert!(ids[0] != ids[1] && !ids.contains(&""));
    for (result, id) in sent[1..3].iter().zip(ids) {
        assert!(found_a_minivan(result) && result["tool_call_id"] == id, "{result}");
    }
}

#[tokio::test]
async fn broken_arguments_go_back_to_the_model_a_bounded_number_of_times() {
    let broken = json!({"tool_calls": [call(r#"{"question": "a good minivan"#)]});
    let (_, sent) = exchange(broken.clone()).await;
    assert!(
        sent[1]["content"].as_str().unwrap().contains("JSON") && !found_a_minivan(&sent[1]),
        "{}",
        sent[1]
    );

    let model = Model::start().await;
    model.says("start flow car_research").otherwise(Completion::message(broken, "tool_calls"));
    let replies = on_model(Baton::demo(), &model).start().await.say("ada", "anything").await;
    assert!(replies[0].starts_with("Sorry"), "{replies:?}");
    assert!(model.requests().len() <= 12);
}

#[tokio::test]
async fn a_call_left_in_the_text_is_run_or_refused_and_never_shown() {
    let written = format!(r#"{{"name": "ask", "arguments": {QUESTION}}}"#);
    for content in
        [written.clone(), format!("<tool_call>[{written}]</tool_call>"), format!("```json\n{written}\n```")]
    {
        let (replies, sent) = exchange(json!({"content": content})).await;
        assert_eq!(replies[0], "Finished.");
        assert!(found_a_minivan(&sent[1]));
    }
    let (replies, _) = exchange(json!({"content": written[..written.len() - 3]})).await;
    // The agent's declared call stands in for a model that fails.
    assert!(replies[0].starts_with("Here's") && !replies.concat().contains("arguments"), "{replies:?}");
}

#[tokio::test]
async fn unknown_fields_on_messages_and_calls_are_sent_back_unchanged() {
    let mut signed = call(QUESTION);
    signed["extra_content"] = json!({"google": {"thought_signature": "c2ln"}});
    let (_, sent) = exchange(json!({"reasoning_content": "Look it up.", "tool_calls": [signed]})).await;
    assert_eq!(sent[0]["reasoning_content"], "Look it up.");
    assert_eq!(sent[0]["tool_calls"][0]["extra_content"], signed["extra_content"]);
}
