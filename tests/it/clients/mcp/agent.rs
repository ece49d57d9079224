//! The MCP agent's loop: finishing, asking, waiting, and doing without a model.

use std::time::Duration;

use serde_json::{Value, json};

use crate::support::mcp_server::{McpServer, NEW, OLD, ToolAnswer};
use crate::support::model;
use crate::support::restaurant::{ask_for_size, form};
use crate::support::travel::{self, PLAN, Travel};

async fn searching() -> McpServer {
    let server = McpServer::start(NEW).await;
    server.returns("search", ToolAnswer::text("Try the Aurora or the Bellavista."));
    server
}

fn returning_hotels() -> Value {
    json!({"contract": {
        "slots": ["city"],
        "returns": {"names": {"type": "list", "description": "The hotels recommended."}},
        "outputs": [{"slot": "hotels", "value": "data.names"}],
    }})
}

fn with_declared_call() -> Value {
    let arguments = json!({"question": "user_message", "city": "slots.city"});
    json!({
        "configuration": {"without_model": {"tool": "ask", "arguments": arguments}},
        "contract": {"slots": ["city"], "outputs": [{"slot": "hotels", "value": "data.names"}]},
    })
}

#[tokio::test]
async fn a_server_with_only_a_plain_search_tool_still_fills_slots() {
    let server = searching().await;
    let travel = Travel::start(&server, returning_hotels()).await;
    let answer = json!({"message": "Two good ones.", "names": ["Aurora", "Bellavista"]});
    travel.model.calls("search", json!({"query": "hotels in Rome"})).calls("task_completed", answer);

    assert_eq!(travel.say(PLAN).await, ["Two good ones.", "Planned."]);
    assert_eq!(travel.results(), ["Try the Aurora or the Bellavista."]);
    assert_eq!(travel.slot("hotels").await, json!(["Aurora", "Bellavista"]));
    assert_eq!(server.calls("search")[0]["arguments"], json!({"query": "hotels in Rome"}));
}

#[tokio::test]
async fn the_agents_question_outlasts_a_digression_a_correction_and_a_restart() {
    let server = searching().await;
    let mut travel = Travel::start(&server, returning_hotels()).await;
    travel.model.calls("search", json!({})).calls("user_input", json!({"question": "For how long?"}));
    assert_eq!(travel.say(PLAN).await, ["For how long?"]);

    assert_eq!(travel.say("/wifi").await, ["The password is basil.", "Back to it.", "For how long?"]);
    assert_eq!(travel.say("/SetSlots(city=Paris)").await.last().unwrap(), "For how long?");
    travel.baton.restart().await;
    travel.model.says("continue agent");
    travel.completes("A week in Paris.");
    assert_eq!(travel.say("About a week or so").await, ["A week in Paris.", "Planned."]);

    let prompt = travel.model.last_request().prompt();
    assert!(prompt.contains(r#"city: "Paris""#) && prompt.ends_with("About a week or so"), "{prompt}");
    assert_eq!(travel.results()[0], "Try the Aurora or the Bellavista.");
    assert_eq!(server.calls("search").len(), 1);
    assert_eq!(travel.baton.events("ada", "agent_started").await.len(), 1);
}

#[tokio::test]
async fn a_round_with_two_tools_and_two_pauses_runs_each_tool_once() {
    let server = McpServer::start(OLD).await;
    server.tool("book", ask_for_size).tool("taxi", async |call| {
        let answer = call.ask(form("Taxi.", json!({"bags": {"type": "integer"}}))).await.unwrap();
        ToolAnswer::text(format!("{} bags", answer["content"]["bags"]))
    });
    for endpoints in [server.endpoints("hotels", ""), server.stdio_endpoints("hotels", "", "")] {
        let before = server.received("tools/call").len();
        let travel = Travel::at(&endpoints, json!({})).await;
        travel
            .model
            .queue(model::Completion::calls(&[("book", json!({"name": "Ada"})), ("taxi", json!({}))]));
        travel.completes("Both done.");

        assert_eq!(travel.say(PLAN).await, ["hotels asks: How many with Ada?\nsize?"]);
        assert_eq!(travel.say("2").await, ["hotels asks: Taxi.\nbags?"]);
        assert_eq!(travel.say("3").await, ["Both done.", "Planned."]);
        assert_eq!(travel.results(), ["Ada, 2", "3 bags"]);
        assert_eq!(server.received("tools/call").len() - before, 2);
    }
}

#[tokio::test]
async fn history_stays_well_formed_after_a_cancel_a_crash_and_an_empty_reply() {
    let server = McpServer::start(OLD).await;
    server.tool("book", ask_for_size);
    let mut travel = Travel::start(&server, json!({})).await;
    let book = json!({"name": "Ada"});
    travel.model.calls("book", book.clone()).says("cancel flow");
    travel.say(PLAN).await;
    assert_eq!(travel.say("I have changed my mind about all this").await, ["Stopped."]);

    travel.model.says("").calls("book", book.clone());
    travel.say(PLAN).await;
    travel.baton.restart().await;
    travel.model.calls("book", book).says("Shall I try again?");
    assert_eq!(travel.say("2").await, ["That expired.", "Shall I try again?"]);
    assert_eq!(travel.results().len(), 2);
    assert_eq!(server.calls("book").len(), 2);
}

#[tokio::test]
async fn a_long_exchange_is_trimmed_without_parting_a_call_from_its_result() {
    let travel = Travel::start(&searching().await, json!({})).await;
    for turn in 0..20 {
        travel.model.calls("search", json!({})).calls("user_input", json!({"question": "And?"}));
        assert_eq!(travel.say(&if turn == 0 { PLAN.into() } else { turn.to_string() }).await, ["And?"]);
    }
    assert!((20..39).contains(&travel.results().len()));
}

#[tokio::test]
async fn an_agent_stops_at_its_limit_of_time() {
    let travel =
        Travel::start(&searching().await, json!({"configuration": {"limits": {"seconds": 1}}})).await;
    travel.model.otherwise(model::Completion::text("Too late.").after(Duration::from_secs(600)));
    assert_eq!(travel.say(PLAN).await, ["Failed: timed_out"]);
}

#[tokio::test]
async fn a_plain_turn_costs_one_model_call_and_a_button_costs_none() {
    let server = McpServer::start(NEW).await;
    server.tool("book", async |call| {
        let fields =
            json!({"view": {"type": "string", "enum": ["Sea", "Garden"]}, "bed": {"type": "string"}});
        call.ask(form("Room.", fields)).await.map_or_else(|interim| interim, |_| ToolAnswer::text("booked"))
    });
    let travel = Travel::start(&server, json!({})).await;
    travel.model.says("start flow wifi");
    assert_eq!(travel.say("How do I get online here?").await, ["The password is basil."]);
    assert_eq!(travel.model.requests().len(), 1);

    travel.model.calls("book", json!({}));
    travel.say(PLAN).await;
    assert_eq!(travel.say("Sea").await, ["bed?"]);
    assert_eq!(travel.model.requests().len(), 2);
}

#[tokio::test]
async fn the_declared_call_serves_when_the_model_is_down_and_may_ask_the_user() {
    let server = McpServer::start(NEW).await;
    server.tool("ask", async |call| {
        match call.ask(form("Stars.", json!({"stars": {"type": "integer"}}))).await {
            Ok(answer) => ToolAnswer::text(format!("{} stars.", answer["content"]["stars"])),
            Err(interim) => interim,
        }
    });
    let travel = Travel::start(&server, with_declared_call()).await;
    travel.model.otherwise(model::Completion::raw(503, "overloaded"));

    assert_eq!(travel.say(PLAN).await, ["hotels asks: Stars.\nstars?"]);
    assert_eq!(travel.say("4").await, ["4 stars.", "Planned."]);
}

#[tokio::test]
async fn the_declared_call_does_not_repeat_what_the_model_may_have_done() {
    let server = McpServer::start(NEW).await;
    server.returns("ask", ToolAnswer::text("Try the Aurora."));
    let travel = Travel::start(&server, with_declared_call()).await;
    travel.model.calls("ask", json!({})).otherwise(model::Completion::raw(503, "overloaded"));

    assert!(travel.say(PLAN).await[0].starts_with("Failed:"));
    assert_eq!(server.calls("ask").len(), 1);
}

#[tokio::test]
async fn an_agent_with_neither_a_model_nor_a_declared_call_fails_its_step() {
    let baton = travel::project(&searching().await.endpoints("hotels", ""), json!({})).start().await;
    assert_eq!(baton.say("ada", PLAN).await, ["Failed: unreachable"]);
}
