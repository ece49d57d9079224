//! A server's questions, put to the user in the chat.

use std::time::Duration;

use serde_json::{Value, json};

use crate::support::mcp_server::{McpServer, NEW, OLD, ToolAnswer};
use crate::support::restaurant::{BOOK, SIZE_QUESTION, ask_for_size, form, restaurant, serve_restaurant};
use crate::support::tab::{CLOSED, Tab};
use crate::support::{Baton, eventually};

async fn asking(revision: &'static str) -> McpServer {
    let server = McpServer::start(revision).await;
    server
        .tool("book_table", ask_for_size)
        .returns("opening_hours", ToolAnswer::data(json!({"opens": "noon"})));
    server
}

/// A server whose tool asks this and returns the client's answer.
async fn echoing(revision: &'static str, question: Value) -> McpServer {
    let server = McpServer::start(revision).await;
    server.tool("book_table", move |call| {
        let question = question.clone();
        async move {
            call.ask(question).await.map_or_else(|interim| interim, |it| ToolAnswer::text(it.to_string()))
        }
    });
    server
}

async fn buttons(baton: &Baton, message: &str) -> Vec<String> {
    let items = baton.send(json!({"sender": "ada", "message": message})).await;
    let buttons = items.last().unwrap()["buttons"].as_array().unwrap();
    buttons.iter().map(|button| button["title"].as_str().unwrap().to_owned()).collect()
}

#[tokio::test]
async fn a_question_of_either_generation_outlasts_a_digression_to_the_same_server() {
    for revision in [OLD, NEW] {
        let server = asking(revision).await;
        for endpoints in [server.endpoints("restaurant", ""), server.stdio_endpoints("restaurant", "", "")] {
            let baton = restaurant(&endpoints).start().await;
            assert_eq!(baton.say("ada", BOOK).await, [SIZE_QUESTION]);
            assert_eq!(baton.say("ada", "/hours").await, ["We open at noon.", "Back to it.", SIZE_QUESTION]);
            assert_eq!(baton.say("ada", "four").await, ["Booked: Ada, 4"]);
        }
        assert_eq!(server.calls("book_table").len(), if revision == NEW { 4 } else { 2 });
    }
}

#[tokio::test]
async fn an_answer_to_one_field_is_not_taken_for_the_next() {
    let fields = json!({"adults": {"type": "integer"}, "children": {"type": "integer"}});
    let server = echoing(NEW, form("Who is coming?", fields)).await;
    let baton = serve_restaurant(&server, "").await;
    baton.say("ada", BOOK).await;
    let (mut first, mut second) = (Tab::open(&baton, "ada").await, Tab::open(&baton, "ada").await);
    baton.say("ada", "hmm").await;
    let next = first.say(&baton, "2").await;
    assert!(next[0].contains("children"), "{next:?}");
    assert_eq!(second.say(&baton, "3").await, [CLOSED, &next[0]]);
    assert!(second.say(&baton, "1").await[0].contains(r#"{"adults":2,"children":1}"#));
}

#[tokio::test]
async fn fields_are_asked_in_order_with_buttons_and_are_validated() {
    let schema = json!({"type": "object", "required": ["size", "seating", "email"], "properties": {
        "size": {"type": "integer", "title": "Guests", "minimum": 1, "maximum": 8},
        "seating": {"type": "string", "oneOf": [{"const": "t", "title": "Terrace"}, {"const": "i", "title": "Indoors"}]},
        "email": {"type": "string", "format": "email"},
        "dishes": {"type": "array", "items": {"type": "string", "enum": ["Fish and chips", "Soup", "Pie"]}},
        "birthday": {"type": "boolean", "default": false},
        "age": {"anyOf": [{"type": "integer"}, {"type": "null"}], "default": null},
        "note": {"type": "string"},
    }});
    for revision in [OLD, NEW] {
        let server =
            echoing(revision, json!({"message": "Tell me {name}.", "requestedSchema": schema})).await;
        let baton = serve_restaurant(&server, "").await;

        assert_eq!(baton.say("ada", BOOK).await, ["restaurant asks: Tell me {name}.\nGuests?"]);
        assert!(baton.say("ada", "12").await[0].ends_with("a whole number, from 1 to 8."));
        assert_eq!(buttons(&baton, "2").await, ["Terrace", "Indoors", "Decline"]);
        assert_eq!(baton.say("ada", "Terrace").await, ["email?"]);
        assert!(baton.say("ada", "ada at home").await[0].contains("an email address"));
        baton.say("ada", "ada@example.com").await;
        assert_eq!(buttons(&baton, "fish and chips, pie").await, ["Yes", "No", "Keep no", "Decline"]);
        assert_eq!(buttons(&baton, "skip").await, ["Skip", "Decline"]);
        baton.say("ada", "36").await;
        let content = json!({
            "size": 2, "seating": "t", "email": "ada@example.com", "dishes": ["Fish and chips", "Pie"],
            "birthday": false, "age": 36,
        });
        let answer = json!({"action": "accept", "content": content});
        assert_eq!(baton.say("ada", "skip").await, [format!("Booked: {answer}")]);
    }
}

#[tokio::test]
async fn declining_sends_none_of_the_fields_filled_so_far() {
    for revision in [OLD, NEW] {
        let fields = json!({"size": {"type": "integer"}, "phone": {"type": "string"}});
        let baton = serve_restaurant(&echoing(revision, form("Details?", fields)).await, "").await;
        baton.say("ada", BOOK).await;
        baton.say("ada", "2").await;
        assert_eq!(baton.say("ada", "decline").await, [r#"Booked: {"action":"decline"}"#]);
    }
}

#[tokio::test]
async fn a_page_to_open_is_shown_in_full_and_never_fetched() {
    for revision in [OLD, NEW] {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap().into_std().unwrap();
        let url = format!("http://{}/pay?order=7", listener.local_addr().unwrap());
        let question = json!({"mode": "url", "message": "Pay first.", "url": url, "elicitationId": "7"});
        let baton = serve_restaurant(&echoing(revision, question).await, "").await;

        assert!(baton.say("ada", BOOK).await[0].contains(&url));
        assert_eq!(baton.say("ada", "done").await, [r#"Booked: {"action":"accept"}"#]);
        assert!(listener.accept().is_err(), "the page was fetched");
    }
}

#[tokio::test]
async fn a_link_that_is_not_to_a_web_page_is_not_shown() {
    let question = json!({"mode": "url", "message": "Click.", "url": "javascript:void(0)"});
    let baton = serve_restaurant(&echoing(NEW, question).await, "").await;
    assert_eq!(baton.say("ada", BOOK).await, ["Unknown."]);
}

#[tokio::test]
async fn the_timeout_stands_still_while_the_user_thinks() {
    let server = asking(OLD).await;
    let baton = restaurant(&server.stdio_endpoints("restaurant", "", "timeout: 1")).start().await;

    assert_eq!(baton.say("ada", BOOK).await, [SIZE_QUESTION]);
    tokio::time::sleep(Duration::from_secs(5)).await;
    assert_eq!(baton.say("ada", "4").await, ["Booked: Ada, 4"]);
}

#[tokio::test]
async fn a_late_answer_to_a_withdrawn_question_is_explained_and_reruns_nothing() {
    let server = McpServer::start(OLD).await;
    let (asked, mut questions) = tokio::sync::mpsc::unbounded_channel();
    server.tool("book_table", move |call| {
        let (id, _) = call.ask_live(form("How many with Ada?", json!({"size": {"type": "integer"}})));
        asked.send((call, id)).ok();
        std::future::pending()
    });
    server.returns("opening_hours", ToolAnswer::data(json!({"opens": "noon"})));
    let baton = restaurant(&server.stdio_endpoints("restaurant", "", "")).start().await;
    assert_eq!(baton.say("ada", BOOK).await, [SIZE_QUESTION]);

    let (call, id) = questions.recv().await.unwrap();
    call.notify("notifications/cancelled", json!({"requestId": id, "reason": "timed out"}));
    // This answer follows the withdrawal down the same pipe.
    baton.say("ada", "/hours").await;

    assert_eq!(baton.say("ada", "4").await, ["That expired.", "Failed: gone"]);
    assert_eq!(server.calls("book_table").len(), 1);
    assert!(server.answers().is_empty());
}

#[tokio::test]
async fn a_stateless_pause_survives_a_restart_in_mid_form() {
    let fields = json!({"size": {"type": "integer"}, "phone": {"type": "string"}});
    let server = echoing(NEW, form("Details?", fields)).await;
    let mut baton = serve_restaurant(&server, "").await;
    baton.say("ada", BOOK).await;
    baton.say("ada", "2").await;
    baton.restart().await;

    let answer = json!({"action": "accept", "content": {"size": 2, "phone": "555 0100"}});
    assert_eq!(baton.say("ada", "555 0100").await, [format!("Booked: {answer}")]);
    assert_eq!(server.calls("book_table")[1]["requestState"], r#"opaque "stäte" for {"name":"Ada"}"#);
}

#[tokio::test]
async fn a_live_question_lost_in_a_restart_is_asked_again_only_if_the_tool_is_repeatable() {
    let repeatable = "tools: {book_table: {repeatable: true}}";
    for (policy, then, calls) in [("", "Failed: gone", 1), (repeatable, SIZE_QUESTION, 2)] {
        let server = asking(OLD).await;
        let mut baton = serve_restaurant(&server, policy).await;
        baton.say("ada", BOOK).await;
        baton.restart().await;

        assert_eq!(baton.say("ada", "4").await, ["That expired.", then]);
        assert_eq!(server.calls("book_table").len(), calls);
    }
}

#[tokio::test]
async fn state_that_the_server_no_longer_accepts_is_explained() {
    let server = McpServer::start(NEW).await;
    server.tool("book_table", async |call| match call.params.get("requestState") {
        Some(_) => ToolAnswer::rpc_error(-32602, "the request state has expired"),
        None => ask_for_size(call).await,
    });
    let baton = serve_restaurant(&server, "").await;
    baton.say("ada", BOOK).await;
    assert_eq!(baton.say("ada", "4").await, ["That expired.", "Failed: gone"]);
}

#[tokio::test]
async fn a_server_may_ask_several_things_in_a_round_and_take_several_rounds() {
    let server = McpServer::start(NEW).await;
    server.tool("book_table", async |call| {
        let ask = |what: &str| {
            json!({"method": "elicitation/create", "params": form(what, json!({"value": {"type": "integer"}}))})
        };
        let again = |state: Value, requests: Value| {
            let state = state.to_string();
            ToolAnswer::Result(json!({"resultType": "input_required", "requestState": state, "inputRequests": requests}))
        };
        let given = |key: &str| &call.params["inputResponses"][key]["content"]["value"];
        match call.params["requestState"].as_str() {
            None => again(json!(1), json!({"a": ask("Adults."), "b": ask("Children.")})),
            Some("1") => again(json!([given("a"), given("b")]), json!({})),
            Some(state) => ToolAnswer::text(state),
        }
    });
    let baton = serve_restaurant(&server, "").await;

    assert_eq!(baton.say("ada", BOOK).await, ["restaurant asks: Adults.\nvalue?"]);
    assert_eq!(baton.say("ada", "2").await, ["restaurant asks: Children.\nvalue?"]);
    assert_eq!(baton.say("ada", "3").await, ["Booked: [2,3]"]);
}

#[tokio::test]
async fn cancelling_tells_the_server_and_discards_what_the_call_then_returns() {
    let server = echoing(OLD, form("Details?", json!({"size": {"type": "integer"}}))).await;
    let baton = serve_restaurant(&server, "").await;
    baton.say("ada", BOOK).await;

    assert_eq!(baton.say("ada", "never mind").await, ["Stopped."]);
    let answer = eventually("the answer", async || server.answers().pop()).await;
    assert_eq!(answer, json!({"action": "cancel"}));
    assert_eq!(baton.slot("ada", "summary").await, json!(null));
}

#[tokio::test]
async fn a_field_is_read_like_a_slot_and_a_doubt_is_read_back() {
    let schema = json!({"type": "object", "required": ["guests", "day", "name"], "properties": {
        "guests": {"type": "integer"},
        "day": {"type": "string", "format": "date"},
        "name": {"type": "string"},
    }});
    let server = echoing(NEW, json!({"message": "Details.", "requestedSchema": schema})).await;
    let baton = serve_restaurant(&server, "").await;
    baton.say("ada", BOOK).await;
    assert_eq!(baton.say("ada", "my daughter is 12").await, ["Did you mean 12?"]);
    assert!(baton.say("ada", "no").await[0].ends_with("guests?"));
    assert_eq!(baton.say("ada", "four of us").await, ["day?"]);
    let readings = ["Tuesday, March 5, 2030", "Friday, May 3, 2030", "Something else"];
    assert_eq!(buttons(&baton, "5/3/2030").await, readings);
    assert_eq!(baton.say("ada", "the second one").await, ["name?"]);
    let answer =
        json!({"action": "accept", "content": {"guests": 4, "day": "2030-05-03", "name": "Will Smith"}});
    assert_eq!(baton.say("ada", "Will Smith").await, [format!("Booked: {answer}")]);
}
