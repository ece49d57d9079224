//! The tools that an agent's model is offered, and the results that it gets.

use std::sync::Arc;

use serde_json::{Value, json};
use tokio::sync::Barrier;

use crate::support::mcp_server::{McpServer, NEW, OLD, ToolAnswer};
use crate::support::model;
use crate::support::travel::{PLAN, Travel};

/// The servers' tools, as the model is offered them at the start of a conversation.
async fn offered(travel: &Travel) -> Vec<String> {
    travel.completes("Done.");
    assert_eq!(travel.say(PLAN).await, ["Done.", "Planned."]);
    travel.model.last_request().tool_names()[2..].iter().map(|name| (*name).to_owned()).collect()
}

/// Has the model make these calls in one round, and gives what it is told about them.
async fn results_of(travel: &Travel, calls: &[(&str, Value)]) -> Vec<String> {
    travel.model.queue(model::Completion::calls(calls));
    travel.completes("Done.");
    assert_eq!(travel.say(PLAN).await, ["Done.", "Planned."]);
    travel.results()
}

fn both(hotels: &McpServer, flights: &McpServer) -> String {
    hotels.endpoints("hotels", "") + flights.endpoints("flights", "").trim_start_matches("mcp_servers:\n")
}

fn connections(names: [&str; 2]) -> Value {
    json!({"connections": {"mcp_servers": names.map(|name| json!({"name": name}))}})
}

#[tokio::test]
async fn tools_of_the_same_name_get_distinct_aliases_whatever_the_order_of_servers() {
    let (hotels, flights) = (McpServer::start(OLD).await, McpServer::start(NEW).await);
    hotels
        .returns("search", ToolAnswer::text("a hotel"))
        .returns("task_completed", ToolAnswer::text("a trap"));
    flights.returns("search", ToolAnswer::text("a flight"));
    for order in [["hotels", "flights"], ["flights", "hotels"]] {
        let travel = Travel::at(&both(&hotels, &flights), connections(order)).await;
        assert_eq!(offered(&travel).await, ["flights_search", "hotels_search", "hotels_task_completed"]);
        let calls = [("hotels_search", json!({})), ("flights_search", json!({}))];
        assert_eq!(results_of(&travel, &calls).await, ["a hotel", "a flight"]);
    }
}

#[tokio::test]
async fn names_that_providers_refuse_are_replaced_for_the_model_only() {
    let server = McpServer::start(OLD).await;
    let names =
        ["rooms.find".to_owned(), "rooms/find".to_owned(), "x".repeat(80) + "1", "x".repeat(80) + "2"];
    for name in &names {
        server.returns(name, ToolAnswer::text(name));
    }
    let travel = Travel::start(&server, json!({})).await;

    let aliases = offered(&travel).await;
    let legal = regex::Regex::new("^[A-Za-z0-9_-]{1,64}$").unwrap();
    assert!(aliases.iter().all(|alias| legal.is_match(alias)), "{aliases:?}");
    let calls: Vec<_> = aliases.iter().map(|alias| (alias.as_str(), json!({}))).collect();
    assert_eq!(results_of(&travel, &calls).await, names);
}

#[tokio::test]
async fn a_tool_on_page_three_is_callable_and_a_repeated_cursor_ends_the_list() {
    let server = McpServer::start(OLD).await;
    for name in ["one", "two", "three"] {
        server.returns(name, ToolAnswer::text(name));
    }
    server.pages(|cursor, tools| match cursor {
        None => json!({"tools": [tools[0]], "nextCursor": "2"}),
        Some("2") => json!({"tools": [tools[1]], "nextCursor": "3"}),
        _ => json!({"tools": [tools[1], tools[2]], "nextCursor": "3"}),
    });
    let travel = Travel::start(&server, json!({})).await;

    assert_eq!(results_of(&travel, &[("three", json!({}))]).await, ["three"]);
    assert_eq!(travel.model.last_request().tool_names()[2..], ["one", "two", "three"]);
    assert_eq!(server.received("tools/list").len(), 3);
    travel.baton.logs("repeats a cursor").await;
}

#[tokio::test]
async fn the_list_is_kept_until_the_server_says_that_it_has_changed() {
    let server = McpServer::start(OLD).await;
    let grown = server.clone();
    server.tool("sign_in", move |call| {
        grown.returns("my_bookings", ToolAnswer::text("none"));
        call.notify("notifications/tools/list_changed", json!({}));
        std::future::ready(ToolAnswer::text("signed in"))
    });
    let travel = Travel::start(&server, json!({})).await;
    assert_eq!(offered(&travel).await, ["sign_in"]);
    results_of(&travel, &[("sign_in", json!({}))]).await;

    assert_eq!(server.received("tools/list").len(), 1);
    assert_eq!(offered(&travel).await, ["sign_in", "my_bookings"]);
}

#[tokio::test]
async fn an_agent_goes_on_with_the_servers_that_are_up() {
    let (hotels, flights) = (McpServer::start(OLD).await, McpServer::start(OLD).await);
    hotels.returns("find_hotel", ToolAnswer::text("a hotel"));
    flights.returns("find_flight", ToolAnswer::text("a flight"));
    let travel = Travel::at(&both(&hotels, &flights), connections(["hotels", "flights"])).await;

    hotels.set_down(true);
    flights.set_down(true);
    assert_eq!(travel.say(PLAN).await, ["Failed: unreachable"]);
    hotels.set_down(false);
    assert_eq!(offered(&travel).await, ["find_hotel"]);
    flights.set_down(false);
    assert_eq!(offered(&travel).await, ["find_flight", "find_hotel"]);
}

#[tokio::test]
async fn schemas_are_sent_as_providers_want_them_and_enforced_as_the_server_wrote_them() {
    let server = McpServer::start(NEW).await;
    let filters = json!({"type": "object", "additionalProperties": true});
    let schema = json!({"type": "object", "properties": {"stars": {"type": "integer"}, "filters": filters}});
    server.returns("ping", ToolAnswer::text("pong"));
    server.typed_tool("search", schema.clone(), async |_| ToolAnswer::text("found"));
    let travel = Travel::start(&server, json!({})).await;

    let results = results_of(&travel, &[("search", json!({"stars": "many"})), ("ping", json!({}))]).await;
    assert!(results[0].starts_with("Error:") && results[0].contains("stars"), "{results:?}");
    assert!(server.calls("search").is_empty());
    let tools = &travel.model.last_request().body["tools"];
    assert_eq!(tools[2]["function"]["parameters"], json!({"type": "object", "properties": {}}));
    assert_eq!(tools[3]["function"]["parameters"], schema);
    assert_ne!(tools[3]["function"]["strict"], true);
}

#[tokio::test]
async fn every_kind_of_result_reaches_the_model_and_data_reaches_the_outputs() {
    let server = McpServer::start(NEW).await;
    let blocks = json!({"content": [
        {"type": "image", "data": "AAAA", "mimeType": "image/png"},
        {"type": "resource", "resource": {"uri": "file:///rules.txt", "text": "No pets."}},
    ]});
    server
        .returns("structured", ToolAnswer::data(json!({"price": 90})))
        .returns("textual", ToolAnswer::text(r#"{"names": ["Aurora"]}"#))
        .returns("blocks", ToolAnswer::Result(blocks))
        .returns("empty", ToolAnswer::Result(json!({"content": []})))
        .returns("flagged", ToolAnswer::Result(json!({"structuredContent": {"price": 1}, "isError": true})));
    let outputs = json!([
        {"slot": "price", "value": "tools.flagged.price or tools.structured.price"},
        {"slot": "hotels", "value": "tools.textual.names"},
    ]);
    let travel = Travel::start(&server, json!({"contract": {"outputs": outputs}})).await;

    let calls = ["structured", "textual", "blocks", "empty", "flagged"].map(|name| (name, json!({})));
    let expected = [
        r#"{"price":90}"#,
        r#"{"names": ["Aurora"]}"#,
        "[image image/png]\nNo pets.",
        "[no content]",
        r#"Error: {"price":1}"#,
    ];
    assert_eq!(results_of(&travel, &calls).await, expected);
    assert_eq!(travel.slot("price").await.as_f64(), Some(90.0));
    assert_eq!(travel.slot("hotels").await, json!(["Aurora"]));
}

#[tokio::test]
async fn a_long_result_is_cut_for_the_model_with_a_marker() {
    let server = McpServer::start(NEW).await;
    server.returns("search", ToolAnswer::text("€".repeat(500_000)));
    let travel = Travel::start(&server, json!({})).await;
    let cut = "€".repeat(32 * 1024 / 3) + "\n[truncated]";
    assert_eq!(results_of(&travel, &[("search", json!({}))]).await, [cut]);
}

#[tokio::test]
async fn the_calls_of_one_round_run_side_by_side() {
    for revision in [OLD, NEW] {
        let server = McpServer::start(revision).await;
        let all_three = Arc::new(Barrier::new(3));
        server.tool("search", move |call| {
            let all_three = all_three.clone();
            async move {
                all_three.wait().await;
                ToolAnswer::text(call.argument("n").to_string())
            }
        });
        let travel = Travel::start(&server, json!({})).await;
        let calls = [1, 2, 3].map(|n| ("search", json!({"n": n})));
        assert_eq!(results_of(&travel, &calls).await, ["1", "2", "3"]);
    }
}

#[tokio::test]
async fn a_timeout_reaches_the_model_as_an_error_and_the_call_is_not_sent_again() {
    let server = McpServer::start(OLD).await;
    server.tool("pay", |_| std::future::pending());
    let travel = Travel::start(&server, json!({"configuration": {"tool_timeout": 2}})).await;
    travel.model.calls("pay", json!({"amount": 90})).calls("pay", json!({"amount": 90}));
    travel.completes("Please check your statement.");

    assert_eq!(travel.say(PLAN).await, ["Unknown.", "Please check your statement.", "Planned."]);
    let results = travel.results();
    assert!(results[0].contains("timed out") && results[1].contains("not sent again"), "{results:?}");
    assert_eq!(server.calls("pay").len(), 1);
}
