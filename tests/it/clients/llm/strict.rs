//! Servers that are strict about the order of messages, a tool's schema or the size of a batch.

use serde_json::{Value, json};

use crate::support::Baton;
use crate::support::mcp_server::{McpServer, NEW, ToolAnswer};
use crate::support::model::{Completion, Model, on_model};
use crate::support::travel::{PLAN, Travel};

#[tokio::test]
async fn the_two_sides_speak_in_turn_and_the_user_never_follows_a_tool() {
    let travel = Travel::start(&McpServer::start(NEW).await, json!({})).await;
    travel.completes("Rome it is.");
    assert_eq!(travel.say(PLAN).await, ["Rome it is.", "Planned."]);
    travel.model.calls("user_input", json!({"question": "When?"})).says("continue agent");
    travel.completes("Done.");
    travel.say(PLAN).await;
    assert_eq!(travel.say("Sometime in spring").await, ["Done.", "Planned."]);

    let body = travel.model.last_request().body;
    let sent: Vec<_> =
        body["messages"].as_array().unwrap().iter().map(|it| json!([it["role"], it["content"]])).collect();
    let expected = json!([
        ["user", PLAN],
        ["assistant", "Rome it is.\n\nPlanned."],
        ["user", PLAN],
        ["assistant", null],
        ["tool", "Sent to the user."],
        ["assistant", "When?"],
        ["user", "Sometime in spring"],
    ]);
    assert_eq!(json!(sent[1..]), expected);
}

#[tokio::test]
async fn a_bad_or_empty_generation_is_asked_for_again() {
    let server = McpServer::start(NEW).await;
    let travel = Travel::start(&server, json!({})).await;
    let coded =
        |code| Completion::raw(400, json!({"error": {"message": "It broke the schema.", "code": code}}));
    for bad in [
        coded("tool_use_failed"),
        coded("output_parse_failed"),
        Completion::message(json!({}), "function_call_filter: MALFORMED_FUNCTION_CALL"),
        Completion::message(json!({"content": null}), "stop"),
    ] {
        travel.model.queue(bad);
        travel.completes("Done.");
        assert_eq!(travel.say(PLAN).await, ["Done.", "Planned."]);
    }
}

async fn with_odd_tool(schema: Value) -> (Travel, McpServer) {
    let server = McpServer::start(NEW).await;
    server.typed_tool("odd", schema, async |_| ToolAnswer::text("Ran."));
    server.returns("search", ToolAnswer::text("The Aurora."));
    (Travel::start(&server, json!({})).await, server)
}

fn odd_parameters(model: &Model) -> Vec<Value> {
    let of = |body: Value| {
        let odd = body["tools"].as_array().unwrap().iter().find(|tool| tool["function"]["name"] == "odd");
        odd.map_or(Value::Null, |odd| odd["function"]["parameters"].clone())
    };
    model.requests().into_iter().map(|request| of(request.body)).collect()
}

#[tokio::test]
async fn the_offered_schema_is_repaired_and_calls_are_checked_against_the_original() {
    let either = json!([{"required": ["ids"]}, {"required": ["name"]}]);
    let schema =
        json!({"type": "object", "properties": {"ids": {"type": "array"}, "name": {}}, "anyOf": either});
    let (travel, server) = with_odd_tool(schema).await;
    travel.model.queue(Completion::refusal("Unprocessable."));
    travel.model.calls("odd", json!({})).calls("odd", json!({"ids": [1]}));
    travel.completes("Done.");
    assert_eq!(travel.say(PLAN).await, ["Done.", "Planned."]);

    let offered =
        json!({"type": "object", "properties": {"ids": {"type": "array", "items": {}}, "name": {}}});
    let sent = odd_parameters(&travel.model);
    assert_eq!((&sent[0]["properties"], &sent[0]["anyOf"]), (&offered["properties"], &either));
    assert_eq!(sent[1..], [offered.clone(), offered.clone(), offered]);
    assert!(travel.results()[0].starts_with("Error: "));
    assert_eq!(server.calls("odd").len(), 1);
}

#[tokio::test]
async fn a_tool_that_is_still_refused_is_simplified_and_then_left_out_for_good() {
    let schema = json!({"type": "object", "properties": {"code": {"type": "string", "pattern": "^a"}}});
    let simple = json!({"type": "object", "properties": {"code": {"type": "string"}}});
    for (words, refusals, later) in [
        ("Invalid schema for function 'odd': no patterns.", 2, &Value::Null),
        ("Unknown name at 'tools[0].function_declarations[2].parameters'", 2, &Value::Null),
        ("tools.2.custom.input_schema: invalid", 1, &simple),
        ("JSON schema conversion failed", 1, &simple),
    ] {
        let (travel, _server) = with_odd_tool(schema.clone()).await;
        for _ in 0..refusals {
            travel.model.queue(Completion::refusal(words));
        }
        for sender in ["ada", "bob"] {
            travel.completes("Done.");
            assert_eq!(travel.baton.say(sender, PLAN).await, ["Done.", "Planned."]);
        }
        let offered = odd_parameters(&travel.model);
        assert_eq!((&offered[0], &offered[1], &offered[refusals + 1]), (&schema, &simple, later), "{words}");
        assert!(travel.model.last_request().tool_names().contains(&"search"));
        travel.baton.logs("the tool `odd`").await;
    }
}

#[tokio::test]
async fn a_batch_of_texts_that_is_refused_is_halved_until_it_fits_and_stays_so() {
    let model = Model::start().await;
    model.embed_at_most(10);
    model.otherwise(Completion::text("offtopic reply"));
    let flow = |n| format!("  order_{n}: {{description: Order p{n}., steps: [action: utter_done]}}\n");
    let flows =
        format!("flows:\n{}responses: {{utter_done: [text: Done.]}}", (0..70).map(flow).collect::<String>());
    let retrieval = format!("{{num_flows: 1, embeddings: {{model: vectors, api_base: '{}'}}}}", model.url());
    let config = format!("pipeline: [{{name: CompactLLMCommandGenerator, flow_retrieval: {retrieval}}}]");
    let setup = Baton::project(&[("flows/parts.yml", &flows), ("config.yml", &config)]);
    let baton =
        on_model(setup.with_embeddings().args(&["--embeddings-dir", "missing"]), &model).start().await;
    baton.say("ada", "I need a p57").await;

    assert!(model.last_request().prompt().contains("order_57"));
    let sizes: Vec<_> =
        model.embedding_requests().iter().map(|it| it.body["input"].as_array().unwrap().len()).collect();
    assert_eq!(sizes[..2], [32, 16]);
    assert!(sizes[2..].iter().all(|size| *size <= 8) && sizes[2..].iter().sum::<usize>() > 70, "{sizes:?}");
}
