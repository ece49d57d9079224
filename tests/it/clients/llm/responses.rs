//! The Responses API, and how baton finds out that a model needs it.

use async_openai::types::responses::{CreateResponse, Response};
use serde_json::{Value, json};

use crate::support::bikes::{assert_understood, bikes};
use crate::support::mcp_server::{McpServer, NEW, ToolAnswer};
use crate::support::model::{Completion, Model, with_models};
use crate::support::travel::{self, PLAN, Travel};

const CHAT: &str = "/v1/chat/completions";
const RESPONSES: &str = "/v1/responses";

pub fn reasoning(id: &str) -> Value {
    let summary = json!([{"type": "summary_text", "text": "A private thought."}]);
    json!({"type": "reasoning", "id": id, "summary": summary, "encrypted_content": format!("sealed {id}")})
}

pub fn call(id: &str, name: &str, arguments: Value) -> Value {
    let (item, arguments) = (format!("fc_{id}"), arguments.to_string());
    json!({"type": "function_call", "id": item, "call_id": id, "name": name, "arguments": arguments})
}

pub fn message(text: &str) -> Value {
    let content = json!([{"type": "output_text", "text": text, "annotations": []}]);
    json!({"type": "message", "id": "msg_1", "role": "assistant", "status": "completed", "content": content})
}

/// Checked against the library's own type, so that the script cannot drift from the API.
pub fn response(output: &[Value]) -> Completion {
    let body = json!({
        "id": "resp_1", "object": "response", "created_at": 1, "model": "scripted", "status": "completed",
        "error": null, "output": output,
    });
    serde_json::from_value::<Response>(body.clone()).unwrap();
    Completion::raw(200, body)
}

fn finish() -> Completion {
    response(&[call("z", "task_completed", json!({"message": "Done."}))])
}

fn needs_responses() -> Completion {
    Completion::refusal("Tools with reasoning_effort need /v1/responses. Or set reasoning_effort to 'none'.")
}

/// The planner, with a search tool and a model of its own that has these keys.
pub async fn planner(keys: Value) -> (Travel, McpServer) {
    let (server, model) = (McpServer::start(NEW).await, Model::start().await);
    server.returns("search", ToolAnswer::text("The Aurora."));
    let mut llm = json!({"model": "gpt", "api_base": model.url()});
    llm.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    let setup = travel::project(&server.endpoints("hotels", ""), json!({"configuration": {"llm": llm}}));
    (Travel { baton: setup.start().await, model }, server)
}

fn paths(model: &Model) -> Vec<String> {
    model.requests().into_iter().map(|request| request.path).collect()
}

#[tokio::test]
async fn nothing_is_stored_and_reasoning_goes_back_before_what_it_led_to_even_after_a_restart() {
    let keys = json!({"api": "responses", "reasoning_effort": "low", "max_tokens": 99, "seed": 1});
    let (mut travel, _server) = planner(keys).await;
    let (search, ask) =
        (call("a", "search", json!({})), call("b", "user_input", json!({"question": "When?"})));
    travel.model.queue(response(&[reasoning("rs_1"), message("Looking."), search.clone()]));
    travel.model.queue(response(&[reasoning("rs_2"), ask.clone()])).queue(finish());
    assert_eq!(travel.say(PLAN).await, ["When?"]);
    travel.baton.restart().await;
    assert_eq!(travel.say("Sometime in spring").await, ["Done.", "Planned."]);

    assert_eq!(paths(&travel.model), [RESPONSES; 3]);
    let body = travel.model.last_request().body;
    serde_json::from_value::<CreateResponse>(body.clone()).unwrap();
    let result = |id, text| json!({"type": "function_call_output", "call_id": id, "output": text});
    let rounds = [
        reasoning("rs_1"),
        message("Looking."),
        search,
        result("a", "The Aurora."),
        reasoning("rs_2"),
        ask,
        result("b", "Sent to the user."),
    ];
    assert_eq!(body["input"].as_array().unwrap()[2..9], rounds);
    let options =
        ["store", "include", "reasoning", "max_output_tokens", "max_tokens", "seed"].map(|key| &body[key]);
    assert_eq!(
        json!(options),
        json!([false, ["reasoning.encrypted_content"], {"effort": "low"}, 99, null, null])
    );
    assert_eq!((&body["tools"][2]["name"], &body["tools"][2]["strict"]), (&json!("search"), &json!(false)));
}

#[tokio::test]
async fn a_refusal_of_tools_moves_only_calls_with_tools_to_responses_and_is_remembered() {
    let travel = Travel::start(&McpServer::start(NEW).await, json!({})).await;
    travel
        .model
        .queue(needs_responses())
        .queue(finish())
        .says("start flow plan\nset slot city Rome")
        .queue(finish());
    assert_eq!(travel.say(PLAN).await, ["Done.", "Planned."]);
    assert_eq!(travel.baton.say("bob", "plan a holiday in Rome").await, ["Done.", "Planned."]);
    assert_eq!(paths(&travel.model), [CHAT, RESPONSES, CHAT, RESPONSES]);
}

#[tokio::test]
async fn without_a_responses_api_reasoning_is_turned_off_and_that_is_remembered() {
    for (keys, missing) in
        [(json!({}), Some(404)), (json!({}), Some(501)), (json!({"api": "chat_completions"}), None)]
    {
        let (travel, _server) = planner(keys).await;
        travel.model.queue(needs_responses());
        if let Some(status) = missing {
            travel.model.queue(Completion::raw(status, "No such route"));
        }
        for sender in ["ada", "bob"] {
            travel.completes("Done.");
            assert_eq!(travel.baton.say(sender, PLAN).await, ["Done.", "Planned."]);
            assert_eq!(travel.model.last_request().body["reasoning_effort"], "none");
        }
        assert_eq!(travel.model.requests().len(), 3 + missing.iter().count());
    }
}

#[tokio::test]
async fn a_server_that_refuses_every_way_is_given_up_and_a_configured_effort_is_kept() {
    for (keys, asked) in [(json!({}), 3), (json!({"reasoning_effort": "high"}), 2)] {
        let (travel, _server) = planner(keys).await;
        travel.model.otherwise(needs_responses());
        assert!(!travel.say(PLAN).await.contains(&"Planned.".into()));
        assert_eq!(travel.model.requests().len(), asked);
    }
}

#[tokio::test]
async fn sealed_reasoning_that_is_refused_is_left_out_with_its_ids() {
    let (travel, _server) = planner(json!({"api": "responses"})).await;
    let no_include = json!({"error": {"message": "Encrypted content is not supported.", "param": "include"}});
    travel.model.queue(Completion::raw(400, no_include));
    travel.model.queue(response(&[reasoning("rs_1"), call("a", "search", json!({}))]));
    travel.model.queue(Completion::refusal("The encrypted content could not be verified.")).queue(finish());
    assert_eq!(travel.say(PLAN).await, ["Done.", "Planned."]);
    let sent = travel.model.last_request().body.to_string();
    assert!(["\"include\"", "rs_1", "fc_a"].iter().all(|part| !sent.contains(part)), "{sent}");
}

#[tokio::test]
async fn a_model_with_no_chat_api_is_found_on_azure_too_and_an_unfinished_response_is_not_used() {
    let model = Model::start().await;
    let root = model.url().trim_end_matches("/v1");
    let config = format!("provider: azure, deployment: pro, api_version: '2025-01-01', api_base: '{root}'");
    let baton = with_models(bikes(), &[&config]).env("AZURE_API_KEY", "own").start().await;
    model.queue(Completion::raw(404, json!({"error": {"message": "Only supported in v1/responses."}})));
    model.queue(response(&[reasoning("rs_1"), message("offtopic reply")]));
    assert_understood(&baton, &[], &[("anything", "chitchat")]).await;
    for mut body in [
        json!({"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}}),
        json!({"status": "failed", "error": {"message": "Broke."}}),
        json!({"status": "in_progress"}),
    ] {
        body["output"] = json!([message("offtopic reply")]);
        model.queue(Completion::raw(200, body));
        assert_understood(&baton, &[], &[("anything", "error rasa_internal_error_default")]).await;
    }
    assert_eq!(paths(&model)[1..], ["/openai/v1/responses"; 4]);
    assert_eq!(model.last_request().header("api-key"), Some("own"));
}
