//! Calls that give no clean result: which of them failed, and which are unknown.

use std::convert::Infallible;
use std::sync::Arc;

use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use axum::response::sse::{Event, Sse};
use axum::{Json, Router, routing};
use futures::{StreamExt, stream};
use serde_json::{Value, json};
use tokio::sync::Notify;

use crate::support::action_server::{HALF_EMOJI, NAN};
use crate::support::baton::json_of;
use crate::support::mcp_server::{McpServer, NEW, OLD, ToolAnswer};
use crate::support::restaurant::{BOOK, SIZE_QUESTION, form, restaurant, serve_restaurant};
use crate::support::serve;

const RPC_ERROR: &str = r#"{"jsonrpc": "2.0", "id": null, "error": {"code": -32603, "message": "Oops"}}"#;

#[tokio::test]
async fn only_a_clear_refusal_is_a_failure() {
    for revision in [OLD, NEW] {
        let server = McpServer::start(revision).await;
        let baton = serve_restaurant(&server, "").await;
        for (status, body, reply) in [
            (400, "Bad request", "Failed: rejected"),
            (400, RPC_ERROR, "Failed: failed"),
            (403, RPC_ERROR, "Failed: unauthorized"),
            (429, "", "Failed: rejected"),
            (200, RPC_ERROR, "Failed: failed"),
            (408, "", "Unknown."),
            (500, RPC_ERROR, "Unknown."),
            (503, "", "Unknown."),
            (200, "<html>", "Unknown."),
            (200, r#"{"jsonrpc": "2.0", "id": $ID, "result": {"content": 7}}"#, "Unknown."),
        ] {
            server.answer_next_call(status, body);
            assert_eq!(baton.say("ada", BOOK).await, [reply], "{revision}: {status} {body}");
        }
        assert_eq!(server.calls("book_table").len(), 10);
    }
}

#[tokio::test]
async fn an_answer_past_the_limit_is_unknown() {
    let server = McpServer::start(NEW).await;
    server.returns("book_table", ToolAnswer::text("x".repeat(300_000)));
    server.answer_next_call(200, &"x".repeat(300_000));
    let over_http = server.endpoints("restaurant", "");
    for endpoints in [&over_http, &over_http, &server.stdio_endpoints("restaurant", "", "")] {
        let baton = restaurant(endpoints).args(&["--limits", "reply_bytes=100000"]).start().await;
        assert_eq!(baton.say("ada", BOOK).await, ["Unknown."], "{endpoints}");
    }
}

#[tokio::test]
async fn nan_and_half_an_emoji_fail_no_call() {
    let server = McpServer::start(NEW).await;
    let result = json!({"summary": format!("NaN {HALF_EMOJI}"), "tip": NAN});
    server.returns("book_table", ToolAnswer::data(result));
    let plain = r#"{"jsonrpc": "2.0", "id": $ID, "result": {"structuredContent": {"summary": "NaN \ud83d", "tip": -Infinity}}}"#;
    server.answer_next_call(200, plain);
    let over_http = server.endpoints("restaurant", "");
    for endpoints in [&over_http, &over_http, &server.stdio_endpoints("restaurant", "", "")] {
        let baton = restaurant(endpoints).start().await;
        assert_eq!(baton.say("ada", BOOK).await, ["Booked: NaN \u{fffd}"], "{endpoints}");
    }
}

#[tokio::test]
async fn a_repeat_that_the_tool_calls_an_error_leaves_the_first_attempt_unknown() {
    let server = McpServer::start(NEW).await;
    server.returns("book_table", ToolAnswer::tool_error("That is a duplicate."));
    server.answer_next_call(504, "");
    let baton = serve_restaurant(&server, "tools: {book_table: {repeatable: true}}").await;
    assert_eq!(baton.say("ada", BOOK).await, ["Unknown."]);
    assert_eq!(server.calls("book_table").len(), 2);
    assert_eq!(baton.say("grace", BOOK).await, ["Failed: failed"]);
}

#[tokio::test]
async fn a_call_that_had_begun_is_unknown_when_its_next_round_is_turned_away() {
    let server = McpServer::start(NEW).await;
    let busy =
        r#"{"jsonrpc": "2.0", "id": $ID, "result": {"resultType": "input_required", "requestState": "1"}}"#;
    server.answer_next_call(200, busy).answer_next_call(429, "");
    assert_eq!(serve_restaurant(&server, "").await.say("ada", BOOK).await, ["Unknown."]);
    assert_eq!(server.calls("book_table").len(), 2);
}

#[tokio::test]
async fn a_tool_that_goes_ahead_without_the_users_answer_is_not_called_failed() {
    let server = McpServer::start(OLD).await;
    let (tired, finished) = (Arc::new(Notify::new()), Arc::new(Notify::new()));
    let signals = (tired.clone(), finished.clone());
    server.tool("book_table", move |call| {
        let (tired, finished) = signals.clone();
        call.ask_live(form("How many with Ada?", json!({"size": {"type": "integer"}})));
        async move {
            tired.notified().await;
            finished.notify_one();
            ToolAnswer::text("a table for two")
        }
    });
    server.returns("opening_hours", ToolAnswer::data(json!({"opens": "noon"})));
    let baton = restaurant(&server.stdio_endpoints("restaurant", "", "")).start().await;
    assert_eq!(baton.say("ada", BOOK).await, [SIZE_QUESTION]);
    tired.notify_one();
    finished.notified().await;
    // This answer follows the result down the same pipe.
    baton.say("ada", "/hours").await;
    assert_eq!(baton.say("ada", "4").await, ["Unknown."]);
}

/// A server that forgets its session once it has a call. The client hears of it on resuming the call's
/// own stream, or else the stream that is for no call.
async fn forgetful_server(on_the_calls_stream: bool) -> String {
    let called = Arc::new(Notify::new());
    let resumable = || stream::iter([Ok::<_, Infallible>(Event::default().id("1").data(""))]);
    let notify = called.clone();
    let post = async move |Json(message): Json<Value>| match message["method"].as_str() {
        Some("initialize") => {
            let server = json!({"name": "mock", "version": "1"});
            let result = json!({"protocolVersion": OLD, "capabilities": {}, "serverInfo": server});
            let answer = json!({"jsonrpc": "2.0", "id": message["id"], "result": result});
            ([("mcp-session-id", "s")], Json(answer)).into_response()
        }
        Some("tools/call") if on_the_calls_stream => Sse::new(resumable()).into_response(),
        Some("tools/call") => {
            notify.notify_one();
            Sse::new(resumable().chain(stream::pending())).into_response()
        }
        _ => StatusCode::ACCEPTED.into_response(),
    };
    let get = async move |headers: HeaderMap| {
        if headers.contains_key("last-event-id") {
            return StatusCode::NOT_FOUND.into_response();
        }
        Sse::new(resumable().chain(stream::pending().take_until(called.notified_owned()))).into_response()
    };
    serve(Router::new().route("/", routing::post(post).get(get))).await
}

/// rmcp reports these as if the server had sent an error, so this fails if it rewords them.
#[tokio::test]
async fn a_session_that_ends_under_a_call_leaves_it_unknown() {
    for on_the_calls_stream in [true, false] {
        let url = forgetful_server(on_the_calls_stream).await;
        let endpoints =
            format!("mcp_servers: [{{name: restaurant, url: '{url}', protocol_version: '{OLD}'}}]");
        let baton = restaurant(&endpoints).start().await;
        assert_eq!(baton.say("ada", BOOK).await, ["Unknown."]);
        let listed = json_of(baton.get("/unknown_outcomes")).await.to_string();
        assert!(listed.contains("the session ended before the answer came"), "{listed}");
    }
}
