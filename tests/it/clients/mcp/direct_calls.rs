//! A flow's step that calls one tool.

use std::sync::Arc;

use serde_json::json;
use tokio::sync::Notify;

use crate::support::eventually;
use crate::support::mcp_server::{McpServer, NEW, OLD, ToolAnswer};
use crate::support::restaurant::{BOOK, restaurant, serve_restaurant};

const KEY: &str = "baton/idempotencyKey";

#[tokio::test]
async fn every_revision_takes_a_call_over_http_and_stdio() {
    for revision in ["2025-03-26", "2025-06-18", OLD, NEW] {
        let server = McpServer::start(revision).await;
        server.tool("book_table", async |call| ToolAnswer::text(call.params["arguments"].to_string()));
        for endpoints in [server.endpoints("restaurant", ""), server.stdio_endpoints("restaurant", "", "")] {
            let baton = restaurant(&endpoints).start().await;
            assert_eq!(
                baton.say("ada", BOOK).await,
                [r#"Booked: {"name":"Ada"}"#],
                "{revision}: {endpoints}"
            );
        }
        assert_eq!(server.received("tools/call")[0].headers["mcp-protocol-version"], revision);
    }
}

#[tokio::test]
async fn a_named_revision_is_offered_without_a_probe() {
    let server = McpServer::start(OLD).await;
    server.returns("book_table", ToolAnswer::text("done"));
    let baton = serve_restaurant(&server, "protocol_version: '2025-06-18'").await;

    assert_eq!(baton.say("ada", BOOK).await, ["Booked: done"]);
    assert_eq!(server.received("initialize")[0].message["params"]["protocolVersion"], "2025-06-18");
    assert!(server.received("server/discover").is_empty());
}

#[tokio::test]
async fn a_result_with_only_structured_content_reaches_the_mapping() {
    let server = McpServer::start(NEW).await;
    server.returns("book_table", ToolAnswer::Result(json!({"structuredContent": {"summary": "table 4"}})));
    assert_eq!(serve_restaurant(&server, "").await.say("ada", BOOK).await, ["Booked: table 4"]);
}

#[tokio::test]
async fn a_whole_number_in_a_float_slot_is_sent_without_a_point() {
    let server = McpServer::start(NEW).await;
    server.returns("seat", ToolAnswer::text("done"));
    let setup = restaurant(&server.endpoints("restaurant", ""));
    let flow = "
slots: {guests: {type: float, initial_value: 30.0}}
flows:
  seat:
    description: Seat a party.
    nlu_trigger: [intent: seat]
    steps: [{call: seat, mcp_server: restaurant, mapping: {input: [{param: n, slot: guests}], output: []}}]";
    setup.write("flows/seat.yml", flow);
    setup.start().await.say("ada", "/seat").await;
    assert_eq!(server.received("tools/call")[0].message["params"]["arguments"].to_string(), r#"{"n":30}"#);
}

#[tokio::test]
async fn a_result_flagged_as_an_error_is_never_mapped() {
    let server = McpServer::start(OLD).await;
    let flagged = json!({"content": [], "structuredContent": {"summary": "table 4"}, "isError": true});
    server.returns("book_table", ToolAnswer::Result(flagged));
    let baton = serve_restaurant(&server, "").await;

    assert_eq!(baton.say("ada", BOOK).await, ["Failed: failed"]);
    assert_eq!(baton.slot("ada", "summary").await, json!(null));
}

#[tokio::test]
async fn a_protocol_error_takes_on_error_or_gets_an_apology() {
    let server = McpServer::start(NEW).await;
    let baton = serve_restaurant(&server, "").await;

    assert_eq!(baton.say("ada", BOOK).await, ["Failed: failed"]);
    assert_eq!(baton.say("ada", "/hours").await, ["Sorry."]);
    assert_eq!(baton.say("ada", "/wifi").await, ["The password is basil."]);
}

#[tokio::test]
async fn a_call_carries_its_meta_map_and_its_own_idempotency_key() {
    let server = McpServer::start(NEW).await;
    server.returns("book_table", ToolAnswer::text("done"));
    let meta_map = "meta_map: {static: {branch: soho}, from_slots: [{slot: name, param: guest}]}";
    let baton = serve_restaurant(&server, meta_map).await;
    baton.say("ada", BOOK).await;
    baton.say("ada", BOOK).await;

    let [first, second] = &server.received("tools/call")[..] else { panic!("expected two calls") };
    let meta = &first.message["params"]["_meta"];
    assert_eq!((&meta["branch"], &meta["guest"]), (&json!("soho"), &json!("Ada")));
    assert_eq!(first.headers["idempotency-key"], meta[KEY].as_str().unwrap());
    assert_ne!(meta[KEY], second.message["params"]["_meta"][KEY]);
}

#[tokio::test]
async fn a_call_that_is_cut_off_is_unknown_and_not_sent_again() {
    for revision in [OLD, NEW] {
        let server = McpServer::start(revision).await;
        server.returns("book_table", ToolAnswer::HangUp);
        assert_eq!(serve_restaurant(&server, "").await.say("ada", BOOK).await, ["Unknown."]);
        assert_eq!(server.calls("book_table").len(), 1);
    }
}

#[tokio::test]
async fn a_result_that_comes_after_the_timeout_sets_nothing() {
    let server = McpServer::start(OLD).await;
    let (release, answered) = (Arc::new(Notify::new()), Arc::new(Notify::new()));
    let signals = (release.clone(), answered.clone());
    server.tool("book_table", move |_| {
        let (release, answered) = signals.clone();
        async move {
            release.notified().await;
            answered.notify_one();
            ToolAnswer::text("too late")
        }
    });
    server.returns("opening_hours", ToolAnswer::data(json!({"opens": "noon"})));
    let baton = restaurant(&server.stdio_endpoints("restaurant", "", "timeout: 2")).start().await;

    assert_eq!(baton.say("ada", BOOK).await, ["Unknown."]);
    eventually("the call to be cancelled", async || server.received("notifications/cancelled").pop()).await;
    release.notify_one();
    answered.notified().await;

    // This answer follows the late one down the same pipe.
    assert_eq!(baton.say("ada", "/hours").await, ["We open at noon."]);
    assert_eq!(baton.slot("ada", "summary").await, json!(null));
    assert_eq!(server.calls("book_table").len(), 1);
}

#[tokio::test]
async fn a_repeatable_call_that_times_out_is_sent_again_under_the_same_key() {
    let server = McpServer::start(OLD).await;
    let log = server.clone();
    server.tool("book_table", move |_| {
        let is_first = log.calls("book_table").len() == 1;
        async move { if is_first { std::future::pending().await } else { ToolAnswer::text("done") } }
    });
    let baton = serve_restaurant(&server, "timeout: 2, tools: {book_table: {repeatable: true}}").await;

    assert_eq!(baton.say("ada", BOOK).await, ["Booked: done"]);
    let calls = server.calls("book_table");
    assert_eq!(calls[0]["_meta"][KEY], calls[1]["_meta"][KEY]);
}

#[tokio::test]
async fn a_repeatable_call_that_is_lost_twice_is_listed_as_unknown() {
    let server = McpServer::start(OLD).await;
    server.tool("book_table", |_| std::future::pending());
    let baton = serve_restaurant(&server, "timeout: 1, tools: {book_table: {repeatable: true}}").await;

    baton.say("ada", BOOK).await;
    let listed = crate::support::baton::json_of(baton.get("/unknown_outcomes")).await;
    assert_eq!(listed[0]["conversation"], "ada");
}

#[tokio::test]
async fn a_confirmation_that_cannot_be_shown_cannot_be_given() {
    let server = McpServer::start(NEW).await;
    server.returns("book_table", ToolAnswer::text("done"));
    let setup = restaurant(&server.endpoints("restaurant", "tools: {book_table: {confirm: utter_sure}}"));
    setup.write(
        "flows/sure.yml",
        "responses: {utter_sure: [{text: '{{ name | int }}?', metadata: {template: jinja}}]}",
    );
    let baton = setup.start().await;

    assert_eq!(baton.say("ada", BOOK).await, ["Failed: malformed"]);
    baton.say("ada", "yes").await;
    assert!(server.calls("book_table").is_empty());
}

#[tokio::test]
async fn a_flow_asks_before_it_calls_a_tool_that_needs_confirming() {
    let server = McpServer::start(NEW).await;
    server.returns("book_table", ToolAnswer::text("done"));
    let baton = serve_restaurant(&server, "tools: {book_table: {confirm: utter_confirm_booking}}").await;

    assert_eq!(baton.say("ada", BOOK).await, ["Book for Ada?"]);
    assert_eq!(baton.say("ada", "no").await, ["Okay, I won't do that.", "Failed: declined"]);
    assert!(server.calls("book_table").is_empty());

    baton.say("ada", BOOK).await;
    assert_eq!(baton.say("ada", "/SetSlots(name=Grace)").await.last().unwrap(), "Book for Grace?");
    assert_eq!(baton.say("ada", "yes").await, ["Booked: done"]);
    assert_eq!(server.calls("book_table")[0]["arguments"], json!({"name": "Grace"}));
}

#[tokio::test]
async fn progress_reaches_the_live_stream_while_the_call_runs() {
    let server = McpServer::start(NEW).await;
    let seen = Arc::new(Notify::new());
    let release = seen.clone();
    server.tool("book_table", move |call| {
        call.progress("Looking for a table");
        let release = release.clone();
        async move {
            release.notified().await;
            ToolAnswer::text("done")
        }
    });
    let baton = serve_restaurant(&server, "").await;
    let stream = baton.get("/conversations/ada/messages").header("accept", "text/event-stream");
    let mut stream = stream.send().await.unwrap();
    let watch = async {
        let mut events = String::new();
        while !events.contains("Looking for a table") {
            events += std::str::from_utf8(&stream.chunk().await.unwrap().unwrap()).unwrap();
        }
        seen.notify_one();
    };

    assert_eq!(tokio::join!(baton.say("ada", BOOK), watch).0, ["Booked: done"]);
}

#[tokio::test]
async fn a_huge_result_is_cut_on_a_character_boundary_before_it_is_stored() {
    let server = McpServer::start(NEW).await;
    server.tool("book_table", async |_| ToolAnswer::text("€".repeat(20_000_000)));
    let baton = serve_restaurant(&server, "timeout: 55").await;

    let reply = baton.say("ada", BOOK).await.concat();
    assert_eq!(reply, format!("Booked: {}", "€".repeat(256 * 1024 / 3)));
    assert_eq!(baton.say("ada", "/wifi").await, ["The password is basil."]);
    let store = std::fs::read_dir(baton.setup.dir().join(".baton")).unwrap();
    let stored: u64 = store.map(|file| file.unwrap().metadata().unwrap().len()).sum();
    assert!(stored < 12_000_000, "the store holds {stored} bytes");
}

#[tokio::test]
async fn a_setting_under_a_name_that_the_server_lacks_is_warned_of_once() {
    let settings = "tools: {book_tabel: {repeatable: true}, opening_hours: {repeatable: true}}";
    for revision in [OLD, NEW] {
        let server = McpServer::start(revision).await;
        server
            .returns("opening_hours", ToolAnswer::text("noon"))
            .returns("book_table", ToolAnswer::text("done"));
        for endpoints in
            [server.endpoints("restaurant", settings), server.stdio_endpoints("restaurant", "", settings)]
        {
            let baton = restaurant(&endpoints).start().await;
            for sender in ["ada", "ada", "grace"] {
                assert_eq!(baton.say(sender, BOOK).await, ["Booked: done"]);
            }
            let log = eventually("the warning", async || {
                Some(baton.log()).filter(|log| log.contains("has no tool"))
            })
            .await;
            assert_eq!(log.matches("has no tool").count(), 1, "{log}");
            assert!(
                log.contains("`restaurant` has no tool `book_tabel`")
                    && log.contains("nearest is `book_table`")
            );
        }
        assert_eq!(server.received("tools/list").len(), 2);
    }
}

#[tokio::test]
async fn a_server_that_gives_no_list_takes_its_calls_and_is_not_asked_before_each() {
    for revision in [OLD, NEW] {
        let server = McpServer::start(revision).await;
        server.returns("book_table", ToolAnswer::text("done")).ignore_lists();
        let baton = serve_restaurant(&server, "timeout: 2, tools: {book_table: {repeatable: true}}").await;
        for sender in ["ada", "ada", "grace"] {
            assert_eq!(baton.say(sender, BOOK).await, ["Booked: done"]);
        }
        assert_eq!(server.received("tools/list").len(), 1);
        baton.logs("unchecked: `book_table`").await;
        assert!(!baton.log().contains("has no tool"));
    }
}
