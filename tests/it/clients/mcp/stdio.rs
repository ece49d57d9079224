//! Servers that run as child processes.

use serde_json::json;

use crate::support::eventually;
use crate::support::mcp_server::{McpServer, OLD, ToolAnswer};
use crate::support::restaurant::{BOOK, SIZE_QUESTION, ask_for_size, restaurant};

#[tokio::test]
async fn a_child_that_prints_a_banner_and_floods_stderr_still_serves() {
    let server = McpServer::start(OLD).await;
    server.returns("book_table", ToolAnswer::text("done"));
    let noise =
        "echo 'Restaurant 1.0 starting'; echo '{\"level\": \"info\"}'; yes noise | head -c 1100000 >&2";
    let baton = restaurant(&server.stdio_endpoints("restaurant", noise, "")).start().await;

    assert_eq!(baton.say("ada", BOOK).await, ["Booked: done"]);
    assert!(!baton.log().contains("noise"));
}

#[tokio::test]
async fn a_child_runs_in_the_project_with_only_the_path_and_its_own_variables() {
    let server = McpServer::start(OLD).await;
    server.returns("book_table", ToolAnswer::text("done"));
    let endpoints = server.stdio_endpoints("restaurant", "env > env.txt", "env: {BRANCH: '${WHERE}'}");
    let baton = restaurant(&endpoints).env("WHERE", "soho").env("PRIVATE", "ours").start().await;
    baton.say("ada", BOOK).await;

    let env = std::fs::read_to_string(baton.setup.dir().join("env.txt")).unwrap();
    let set_by_the_shell = ["PWD", "SHLVL", "_"];
    let names = env.lines().filter_map(|line| Some(line.split_once('=')?.0));
    let mut names: Vec<_> = names.filter(|name| !set_by_the_shell.contains(name)).collect();
    names.sort_unstable();
    assert_eq!(names, ["BRANCH", "PATH"]);
    assert!(env.contains("BRANCH=soho"));
}

#[tokio::test]
async fn a_child_that_fails_to_start_is_quoted_in_the_log() {
    let server = McpServer::start(OLD).await;
    let endpoints = server.stdio_endpoints("restaurant", "echo 'no module named menu' >&2; exit 1", "");
    let baton = restaurant(&endpoints).start().await;

    assert_eq!(baton.say("ada", BOOK).await, ["Failed: unreachable"]);
    baton.logs("no module named menu").await;
}

#[tokio::test]
async fn a_child_that_dies_in_a_call_leaves_it_unknown_and_is_started_again() {
    let server = McpServer::start(OLD).await;
    server
        .returns("book_table", ToolAnswer::HangUp)
        .returns("opening_hours", ToolAnswer::data(json!({"opens": "noon"})));
    let baton = restaurant(&server.stdio_endpoints("restaurant", "", "")).start().await;

    assert_eq!(baton.say("ada", BOOK).await, ["Unknown."]);
    assert_eq!(baton.say("ada", "/hours").await, ["We open at noon."]);
    assert_eq!(server.calls("book_table").len(), 1);
}

#[tokio::test]
async fn children_are_limited_and_one_with_an_open_question_is_stopped_last() {
    let server = McpServer::start(OLD).await;
    server
        .tool("book_table", ask_for_size)
        .returns("opening_hours", ToolAnswer::data(json!({"opens": "noon"})));
    let baton = restaurant(&server.stdio_endpoints("restaurant", "", "")).start().await;
    assert_eq!(baton.say("ada", BOOK).await, [SIZE_QUESTION]);

    for guest in 0..70 {
        assert_eq!(baton.say(&format!("guest{guest}"), "/hours").await, ["We open at noon."]);
    }
    eventually("the oldest children to stop", async || (server.open_sessions() == 64).then_some(())).await;
    assert_eq!(baton.say("ada", "4").await, ["Booked: Ada, 4"]);
}

#[tokio::test]
async fn a_child_that_crashes_on_the_probe_is_started_again_without_it() {
    let server = McpServer::start(OLD).await;
    server.returns("book_table", ToolAnswer::text("done"));
    let crash_once = "[ -e probe ] || { head -n 1 > probe; exit 1; }";
    let baton = restaurant(&server.stdio_endpoints("restaurant", crash_once, "")).start().await;

    assert_eq!(baton.say("ada", BOOK).await, ["Booked: done"]);
    assert_eq!(baton.say("grace", BOOK).await, ["Booked: done"]);
    assert!(std::fs::read_to_string(baton.setup.dir().join("probe")).unwrap().contains("server/discover"));
    assert!(server.received("server/discover").is_empty());
}
